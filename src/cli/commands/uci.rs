//! `moara uci`, and `moara` alone.

use std::io::{self, BufReader, IsTerminal, Write};

use crate::protocol::session::{self, Launch, pipe};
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
    let lines = pipe::lines(BufReader::new(io::stdin()));
    Ok(pipe::run(launch, lines, io::stdout())?)
}
