//! `moara perft`.

use std::io::{self, Write};
use std::time::Instant;

use crate::rules::{Referee, RuleChoice};

/// Count the move sequences of a given length, move by move
#[derive(clap::Args)]
pub struct Arguments {
    /// Start here, not on the empty board
    #[arg(long)]
    position: Option<String>,

    /// The length in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=32))]
    depth: u32,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = choice.rules()?;
    let game = match &arguments.position {
        Some(text) => Referee::from_fen(rules, text)?,
        None => Referee::new(rules),
    };
    let mut out = io::stdout().lock();
    let began = Instant::now();
    let counts = game
        .perft_by_move(arguments.depth, &|| false)
        .unwrap_or_default();
    let mut total = u64::from(arguments.depth == 0);
    for (mv, leaves) in counts {
        writeln!(out, "{} {leaves}", rules.move_text(mv))?;
        total += leaves;
    }
    let seconds = began.elapsed().as_secs_f64();
    writeln!(
        out,
        "{seconds:.3} s, {:.0} million leaves a second",
        total as f64 / seconds / 1e6
    )?;
    writeln!(out, "{total}")?;
    Ok(())
}
