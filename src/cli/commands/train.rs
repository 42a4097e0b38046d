//! `moara train`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::anyhow;

use crate::cli::machine::Memory;
use crate::cli::progress::Progress;
use crate::cli::table_folder::TableFolder;
use crate::engine::eval::net::file::NetworkFile;
use crate::rules::RuleChoice;
use crate::tablebase::{TableRules, Tables};
use crate::train::pipeline::{FrontEnd, Pipeline, Product};

/// Train a network for any ring game, from its own play and whatever tables there are. Run it again to resume
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: TableFolder,

    /// The folder to write to. For any game but nine, the names start with the game's
    #[arg(long, value_name = "DIR", default_value = "trained")]
    out: PathBuf,

    /// What to make [default: the network, and the endgames, opening and classic weights that the tables allow]
    #[arg(long, value_delimiter = ',')]
    make: Vec<Product>,

    /// Millions of positions to play for each of the two stages, on average [default: 60 for nine, twelve and lasker, and otherwise 10]
    #[arg(long, value_name = "M", value_parser = millions)]
    positions: Option<f64>,

    /// Epochs: how often the network learns from each position
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1000))]
    passes: u32,

    /// Go on from this network, in place of random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Make most weights multiples of N. The file then compresses better, and is a little less exact
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=20))]
    weight_step: u8,

    /// The same seed and tables give the same files
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    memory: Memory,
}

fn millions(text: &str) -> Result<f64, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|number| (0.01..=2000.0).contains(number));
    number.ok_or("expected a number from 0.01 to 2000")
}

struct Terminal<'a> {
    folder: &'a TableFolder,
    began: Instant,
}

impl FrontEnd for Terminal<'_> {
    fn tables(&self, rules: TableRules, memory: u64) -> anyhow::Result<Tables> {
        self.folder.tables(rules, memory)
    }

    fn say(&self, line: &str) {
        let seconds = self.began.elapsed().as_secs_f64();
        // A closed pipe must not end a long run, so what cannot be said is dropped.
        let _ = writeln!(io::stdout(), "{seconds:5.0} s  {line}");
    }

    fn progress(&self, title: &str, work: u64) -> Box<dyn Fn(u64) + Sync> {
        let progress = Progress::titled(title, work);
        Box::new(move |done| progress.advance(done))
    }
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = choice.rules()?;
    let read = |path: &PathBuf| {
        NetworkFile::read(path).map_err(|error| anyhow!("{} {error}", path.display()))
    };
    let pipeline = Pipeline {
        start: arguments.from.as_ref().map(read).transpose()?,
        weight_step: arguments.weight_step,
        rules,
        products: arguments.make.clone(),
        table_folder: arguments.folder.required().ok(),
        out: arguments.out.clone(),
        positions: arguments
            .positions
            .map(|millions| (2e6 * millions) as usize),
        passes: arguments.passes,
        seed: arguments.seed,
        memory: arguments.memory.free(),
    };
    pipeline.run(&Terminal {
        folder: &arguments.folder,
        began: Instant::now(),
    })
}
