//! `moara train`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, ensure};

use crate::cli::machine::Memory;
use crate::cli::progress::Progress;
use crate::cli::table_folder::{TableFolder, table_rules};
use crate::cpu::with_cpu;
use crate::engine::embedded;
use crate::engine::eval::net::{file, inputs::Family};
use crate::os::write_whole;
use crate::rules::{RuleChoice, Variant};
use crate::tablebase::Bundle;
use crate::train::samples::{self, Samples};
use crate::train::{self, BATCH, Sample, bundles, classic, lifelines, suite};

/// The positions of each stage in a test suite.
const SUITE_SIZE: usize = 3000;
/// The positions of each stage that are kept out of the training.
const UNSEEN: usize = 200_000;
/// One position in so many comes from games, and the others from the network's playouts.
const POSITIONS_PER_GAME_POSITION: usize = 16;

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
    /// lifelines.bin: drawing moves that the embedded network misses where the opening of nine ends
    Lifelines,
    /// critical.tsv: positions in which few moves keep the result, for counting errors
    Suite,
    /// tuning.txt: the numbers with which the search errs least, given the embedded network
    #[cfg(feature = "tune")]
    Tuning,
}

/// Make the engine's embedded files from the tables of `moara solve`, best with --distances
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: TableFolder,

    /// The folder to write to. For any game but nine, the names start with the game's
    #[arg(long, value_name = "DIR", default_value = "trained")]
    out: PathBuf,

    /// What to make [default: all that the engine embeds for the game, but the lifelines]
    #[arg(long, value_delimiter = ',')]
    make: Vec<Product>,

    /// Millions of positions to label for each of the two stages, placing and sliding
    #[arg(long, value_name = "M", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=2000))]
    positions: u32,

    /// How often, on average, the network learns from each position
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1000))]
    passes: u32,

    /// The same seed and tables give the same files
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    memory: Memory,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = table_rules(choice)?;
    let (family, is_nine) = (Family::of(&rules.game), rules.variant == Variant::Nine);
    let wants = |product| match product {
        _ if !arguments.make.is_empty() => arguments.make.contains(&product),
        Product::Endgames => embedded::lender(Bundle::Endgames, rules) == rules,
        Product::Opening => true,
        Product::Classic => is_nine,
        Product::Network => family.is_some(),
        _ => false,
    };
    ensure!(
        family.is_some() || !wants(Product::Network),
        "no network fits {}: they are for nine with up to 9 stones, twelve with 12 and lasker with 10",
        choice.rules()?.summary()
    );
    ensure!(
        is_nine && rules.is_standard() || !wants(Product::Lifelines),
        "lifelines are only for nine, without house rules"
    );
    let prefix = match is_nine && rules.is_standard() {
        true => String::new(),
        false => rules.name() + "-",
    };
    let (folder, out, began) = (arguments.folder.required()?, &arguments.out, Instant::now());
    std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    // A closed pipe must not end a long run, so what cannot be said is dropped.
    let seconds = || began.elapsed().as_secs_f64();
    let say = |line: &str| drop(writeln!(io::stdout(), "{:5.0} s  {line}", seconds()));
    let write = |name: &str, bytes: Vec<u8>| {
        let (path, length) = (out.join(prefix.clone() + name), bytes.len());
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
            let bytes = bundles::pack(bundle, rules, &folder)
                .context("run `moara solve --distances` first")?;
            write(name, bytes)?;
        }
    }
    let (millions, seed, free) = (arguments.positions, arguments.seed, arguments.memory.free());
    if wants(Product::Suite) {
        let tables = arguments.folder.tables(rules, free / 2)?;
        let suite = suite::critical_positions(&tables, SUITE_SIZE, seed)?;
        write("critical.tsv", suite.into())?;
    }
    if wants(Product::Lifelines) {
        let tables = arguments.folder.tables(rules, free / 2)?;
        let positions = lifelines::drawn_positions(&tables);
        let progress = Progress::titled("Searching", positions.len() as u64);
        let (net, on_position) = (file::embedded(Family::Nine), move || progress.advance(1));
        let found = lifelines::find(&tables, net, &positions, on_position)?;
        write("lifelines.bin", found)?;
    }
    #[cfg(feature = "tune")]
    if wants(Product::Tuning) {
        let net = file::embedded(family.context("only a search with a network is tuned")?);
        let tables = arguments.folder.tables(rules, free / 2)?;
        write("tuning.txt", train::tune::run(&tables, net, seed)?.into())?;
    }
    if !(wants(Product::Classic) || wants(Product::Network)) {
        return Ok(());
    }

    let count = millions as usize * 1_000_000;
    let sample_bytes = (2 * count * size_of::<Sample>() + samples::WORKING_BYTES) as u64;
    ensure!(
        sample_bytes < free,
        "not enough memory for so many --positions"
    );
    let tables = arguments.folder.tables(rules, (free - sample_bytes) / 2)?;
    say(&format!(
        "labelling {millions} million positions of each stage"
    ));
    let progress = Progress::titled("Labelling", 2 * count as u64);
    let on_batch = move |made| progress.advance(made);
    let mut samples = Samples::new(&tables, seed, &on_batch);
    let from_games = (count / POSITIONS_PER_GAME_POSITION).max(2 * UNSEEN);
    samples.add_games(from_games)?;
    if wants(Product::Classic) {
        write(
            "classic.rs",
            classic::fit(&rules.game, &samples.stages).into(),
        )?;
    }
    if let Some(family) = family.filter(|_| wants(Product::Network)) {
        // The samples lie game by game, so the first come from games of their own.
        samples.add_playouts(count, file::embedded(family), UNSEEN..from_games)?;
        let mut stages = samples.stages;
        drop((on_batch, tables));
        let [placing, sliding] = stages.each_mut().map(|all| all.split_at_mut(UNSEEN));
        let passes = u64::from(arguments.passes);
        let steps = 2 * (count - UNSEEN) as u64 * passes / BATCH as u64;
        say(&format!("training for {steps} steps"));
        let progress = Progress::titled("Training", steps);
        let (seen, on_step) = ([placing.1, sliding.1], move || progress.advance(1));
        let network = train::network((rules, family), seen, (passes, seed), on_step);
        for (stage, unseen) in [("placing", placing.0), ("sliding", sliding.0)] {
            let marks = with_cpu!(cpu => train::examine(cpu, network.net(), unseen));
            let (wrong, error) = (100.0 * marks.wrong, marks.squared_error);
            say(&format!(
                "{stage}: {wrong:.2}% of unseen results wrong, squared error {error:.4}"
            ));
        }
        write("network.bin", network.bytes().into())?;
    }
    Ok(())
}
