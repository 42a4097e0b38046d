//! `moara bench`.

use std::io::{self, Write};

use crate::engine::Engine;
use crate::rules::RuleChoice;

/// Search a fixed set of positions, and print the nodes and the speed
#[derive(clap::Args)]
pub struct Arguments {
    /// The depth in plies [default: 16, or 5 for a search that skips nothing]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,

    /// Set an engine option, such as Search=alphabeta or Threads=2
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,

    /// Turn off the pruning and the reductions of the full search, so that it gives the minimax value
    #[arg(long)]
    exhaustive: bool,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let mut engine = Engine::new();
    engine.set_table_path("");
    engine.choose_rules(choice)?;
    for option in &arguments.options {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        engine.set_option(name, value)?;
    }
    engine.settings.selective = !arguments.exhaustive;
    let mut out = io::stdout().lock();
    let mut written = Ok(());
    let total = engine.bench(arguments.depth, |game, report| {
        let best = report.best_move().map(|mv| game.rules().move_text(mv));
        let best = best.unwrap_or_default();
        let fen = game.fen();
        let score = report.score();
        written = writeln!(out, "{fen:40} {best:9} {score:>7} {:>10}", report.nodes);
    });
    written?;
    writeln!(out, "{} nodes {} nps", total.nodes, total.nps())?;
    Ok(())
}
