//! `moara train`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, anyhow, ensure};

use crate::app::machine::Memory;
use crate::app::progress::Progress;
use crate::app::table_folder::TableFolder;
use crate::app::train::samples::{self, CHUNK, Sample};
use crate::app::train::{self, BATCH, bundles, classic, suite};
use crate::cpu::with_cpu;
use crate::engine::eval::net::Net;
use crate::os::write_whole;
use crate::rules::RuleChoice;
use crate::tablebase::{Bundle, Tables, folder};

/// The positions of each stage in a test suite.
const SUITE_SIZE: usize = 3000;
/// More memory than this for decompressed blocks gains nothing.
const LARGEST_CACHE: u64 = 14 << 30;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Product {
    /// endgames.bin: the tables up to four stones a side
    Endgames,
    /// opening.bin: the tables of the first plies
    Opening,
    /// classic.rs: the weights of Eval=classic
    Classic,
    /// network.bin: the network of Eval=net
    Network,
    /// critical.tsv: positions in which few moves keep the result, for counting errors
    Suite,
}

/// Make the engine's embedded files from the tables of `moara solve --distances`
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: TableFolder,

    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = "trained")]
    out: PathBuf,

    /// What to make
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "endgames,opening,classic,network"
    )]
    make: Vec<Product>,

    /// Millions of positions to label for each of the two stages, placing and sliding
    #[arg(long, value_name = "M", default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..=2000))]
    positions: u32,

    /// How often, on average, the network learns from each position
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
    passes: u32,

    /// The same seed and tables give the same files
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    memory: Memory,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    ensure!(
        choice.rules()? == crate::rules::Rules::default(),
        "only the game nine can be trained on"
    );
    let (folder, out, began) = (arguments.folder.required()?, &arguments.out, Instant::now());
    std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let wants = |product| arguments.make.contains(&product);
    // A closed pipe must not end a long run, so what cannot be said is dropped.
    let seconds = || began.elapsed().as_secs_f64();
    let say = |line: &str| drop(writeln!(io::stdout(), "{:5.0} s  {line}", seconds()));
    let write = |name: &str, bytes: Vec<u8>| {
        let (path, length) = (out.join(name), bytes.len());
        write_whole(&path, &[bytes], true)
            .with_context(|| format!("cannot write {}", path.display()))?;
        say(&format!("wrote {}, {length} bytes", path.display()));
        anyhow::Ok(())
    };

    for (product, bundle, name) in [
        (Product::Endgames, Bundle::Endgames, "endgames.bin"),
        (Product::Opening, Bundle::Opening, "opening.bin"),
    ] {
        if wants(product) {
            let bytes =
                bundles::pack(bundle, &folder).context("run `moara solve --distances` first")?;
            write(name, bytes)?;
        }
    }
    if !(wants(Product::Classic) || wants(Product::Network) || wants(Product::Suite)) {
        return Ok(());
    }

    let count = arguments.positions as usize * 1_000_000;
    let (sample_bytes, free) = (
        2 * (count * size_of::<Sample>()) as u64,
        arguments.memory.free(),
    );
    ensure!(
        sample_bytes < free,
        "not enough memory for so many --positions"
    );
    let cache_bytes = ((free - sample_bytes) / 4 * 3).min(LARGEST_CACHE) as usize;
    let (rules, millions, seed) = (Bundle::rules(), arguments.positions, arguments.seed);
    let ids = folder::list(&folder, rules)?.into_iter();
    let files = ids.map(|id| (id, id.file_in(&folder))).collect();
    let tables = Tables::new(rules, files, cache_bytes);
    say(&format!(
        "labelling {millions} million positions of each stage"
    ));
    let chunks = count / CHUNK;
    let progress = Progress::titled("Labelling", chunks as u64);
    let on_chunk = move || progress.advance(1);
    let stages = with_cpu!(cpu => samples::generate(cpu, &tables, chunks, seed, on_chunk));
    let faults = tables.take_faults().into_iter().map(|fault| fault + "; ");
    let stages = stages.map_err(|error| anyhow!("{}{error}", faults.collect::<String>()))?;
    if wants(Product::Suite) {
        let suite = suite::critical_positions(&tables, &stages, SUITE_SIZE, seed)?;
        write("critical.tsv", suite.into())?;
    }
    drop(tables);
    if wants(Product::Classic) {
        write("classic.rs", classic::fit(&rules.game, &stages).into())?;
    }
    if wants(Product::Network) {
        // The first chunks come from games of their own, and are kept out of the training.
        let [placing, sliding] = stages.each_ref().map(|samples| samples.split_at(4 * CHUNK));
        let steps = (count / BATCH) as u64 * u64::from(arguments.passes);
        say(&format!("training for {steps} steps"));
        let progress = Progress::titled("Training", 2 * steps);
        let network = train::network([placing.1, sliding.1], steps, seed, move || {
            progress.advance(1)
        })
        .context("out of memory")?;
        for (stage, unseen) in [("placing", placing.0), ("sliding", sliding.0)] {
            let marks = with_cpu!(cpu => train::examine(cpu, Net(network.weights()), unseen));
            let (wrong, error) = (100.0 * marks.wrong, marks.squared_error);
            say(&format!(
                "{stage}: {wrong:.2}% of unseen results wrong, squared error {error:.4}"
            ));
        }
        write("network.bin", network.bytes().into())?;
    }
    Ok(())
}
