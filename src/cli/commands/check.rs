//! `moara check`.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use clap::Args;

use super::tournament::{asks_for_help, halt_on_signals};
use crate::arena::{self, Launcher, MatchSettings};
use crate::rules::RuleChoice;

const FLAGS: &str = "\
Flags:
  -engine KEY=VALUE...   The engine, with the keys of `moara match`
      cmd=PROGRAM  args='A B'  dir=FOLDER  name=NAME  option.NAME=VALUE
      proto=uci|ugi|gbgp|sanmill          [default: uci]
      st=SEC  nodes=N  depth=N            The limit for each position [default: st=0.05]
      timemargin=MS                       Overrun allowed in the checks of time [default: 1000]
      timeout=SEC                         The longest wait for an answer [default: 10]
  -game NAME, -rule NAME=VALUE            The same as --game and --rule
  -positions N           How much of the suite to try, or 0 for none [default: all]
  -log file=FILE         Write down the dialogue and the engine's standard error
  --json                 Print the report as one JSON object

Example:
  moara check -engine cmd=python3 args=scripts/starter_bot.py";

/// Test an engine's protocol, and count its errors in positions of known value
#[derive(Args)]
#[command(override_usage = "moara check -engine KEY=VALUE... [FLAGS]", after_help = FLAGS, arg_required_else_help = true)]
pub struct Arguments {
    #[arg(hide = true, allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    if asks_for_help::<Arguments>(&arguments.flags)? {
        return Ok(());
    }
    let (mut flags, mut json, mut positions) = (Vec::new(), false, usize::MAX);
    let mut words = arguments.flags.iter();
    while let Some(word) = words.next() {
        match word.as_str() {
            "--json" | "-json" => json = true,
            "--positions" | "-positions" => {
                let count = words.next().and_then(|count| count.parse().ok());
                positions = count.context("-positions needs a number")?;
            }
            _ => flags.push(word.clone()),
        }
    }
    let settings = MatchSettings::for_check(choice, &flags)?;
    for warning in &settings.warnings {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    // With `--json` the lines of progress go to standard error. Losing them is no failure.
    let show = |text: &dyn std::fmt::Display| match json {
        true => drop(writeln!(io::stderr(), "{text}")),
        false => drop(writeln!(io::stdout(), "{text}")),
    };
    let report = arena::check(
        &Launcher::new(&settings, halt_on_signals()?)?,
        positions,
        show,
    )?;
    let text = if json {
        serde_json::to_string(&report)? + "\n"
    } else {
        report.to_string()
    };
    let written = io::stdout().write_all(text.as_bytes());
    ensure!(report.failures() == 0, "the engine fails the check");
    Ok(written?)
}
