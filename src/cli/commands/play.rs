//! `moara play`.

use std::path::PathBuf;
use std::time::Duration;

use crate::cli::table_folder::TableFolder;
use crate::cli::terminal::{PlaySettings, Side, Terminal, parse_level, parse_time};
use crate::rules::{Referee, RuleChoice};

/// Play against the engine in the terminal
#[derive(clap::Args)]
pub struct Arguments {
    /// Your side; white moves first, and both is for two people
    #[arg(long, default_value = "white", ignore_case = true)]
    side: Side,

    /// The engine's strength, from 0 to 20
    #[arg(long, default_value = "2", value_parser = parse_level)]
    level: u32,

    /// The longest that the engine thinks, as in 2s, or in milliseconds
    #[arg(long, visible_alias = "time", value_name = "TIME", default_value = "1s", value_parser = parse_time)]
    movetime: Duration,

    /// Go on with the game in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["side", "position"])]
    load: Option<PathBuf>,

    /// Start from this position, in any spelling
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,

    /// Fix the engine's random choices
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    folder: TableFolder,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = choice.rules()?;
    let game = match &arguments.position {
        Some(text) => Referee::from_fen(rules, text)?,
        None => Referee::new(rules),
    };
    let settings = PlaySettings {
        side: arguments.side,
        level: arguments.level,
        time: arguments.movetime,
    };
    let engine = arguments.folder.engine(choice)?;
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..));
    Terminal::new(settings, engine, seed)?.run(&game, arguments.load.clone())
}
