//! `moara uci`, and `moara` alone.

use std::io::{self, BufReader, BufWriter, IsTerminal, Write};

use crate::protocol::session::{self, Launch};
use crate::rules::RuleChoice;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
#[group(skip)]
pub struct Arguments {
    /// Make a capture its own token and its own `go`, as Sanmill does
    #[arg(long)]
    split_captures: bool,
}

impl Arguments {
    /// Joins the flags given before the subcommand with those after it.
    pub fn or(self, other: Self) -> Self {
        Self {
            split_captures: self.split_captures || other.split_captures,
        }
    }
}

pub fn run(choice: RuleChoice, arguments: Arguments) -> anyhow::Result<()> {
    choice.rules()?;
    if io::stdin().is_terminal() {
        let hint = "Type help for the commands, or run `moara play` for a game.";
        writeln!(io::stderr(), "{}. {hint}", session::NAME)?;
    }
    let launch = Launch {
        choice,
        split_captures: arguments.split_captures,
    };
    let lines = session::lines(BufReader::new(io::stdin()));
    Ok(session::run(launch, lines, BufWriter::new(io::stdout()))?)
}
