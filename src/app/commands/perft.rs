//! `moara perft`.

use std::io::{self, Write};
use std::time::Instant;

use crate::rules::{Referee, Rules, Variant};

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

pub fn run(variant: Option<Variant>, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = Rules::new(variant.unwrap_or_default());
    let game = match &arguments.position {
        Some(text) => Referee::from_fen(rules, text)?,
        None => Referee::new(rules),
    };
    let mut out = io::stdout().lock();
    let began = Instant::now();
    let mut total = u64::from(arguments.depth == 0);
    if let Some(depth) = arguments.depth.checked_sub(1) {
        for mv in game.legal_moves() {
            let leaves = rules.perft(game.position().after(mv), depth);
            writeln!(out, "{} {leaves}", rules.move_text(mv))?;
            total += leaves;
        }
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
