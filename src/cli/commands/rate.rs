//! `moara rate`.

use clap::Args;

use super::tournament::{asks_for_help, play};
use crate::arena;
use crate::rules::RuleChoice;

const FLAGS: &str = "\
Flags, as in `moara match`:
  -engine KEY=VALUE...   The engine. Its limit is st=0.1 unless it has one
  -rounds N              Pairs of games [default: 50]
  -concurrency N, -srand N, -log file=FILE, -pgnout file=FILE, -resume

Example:
  moara rate -engine cmd=scripts/starter_bot.py depth=3";

/// Rate an engine at Nine Men's Morris, by games against moara's levels
#[derive(Args)]
#[command(override_usage = "moara rate -engine KEY=VALUE... [FLAGS]", after_help = FLAGS, arg_required_else_help = true)]
pub struct Arguments {
    #[arg(hide = true, allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    if asks_for_help::<Arguments>(&arguments.flags)? {
        return Ok(());
    }
    play(arena::parse_rate(choice, &arguments.flags)?)
}
