//! `moara check`.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use clap::Args;

use super::tournament::{asks_for_help, halt_on_signals, warn_of};
use crate::arena::{self, CheckEvent};
use crate::cli::progress::Progress;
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
  moara check -engine cmd=scripts/starter_bot.py";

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
    let mut flags = Vec::new();
    let mut json = false;
    let mut positions = usize::MAX;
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
    let parsed = arena::parse_check(choice, &flags)?;
    warn_of(&parsed.warnings)?;
    let mut progress = None;
    let report = arena::check(
        &parsed.config,
        positions,
        halt_on_signals()?,
        move |event| match event {
            // With `--json` these lines go to standard error. Losing them is no failure.
            CheckEvent::Checked(result) => {
                progress = None;
                let _ = match json {
                    true => writeln!(io::stderr(), "{result}"),
                    false => writeln!(io::stdout(), "{result}"),
                };
            }
            CheckEvent::SuiteStarted(count) => {
                progress = Some(Progress::titled("Suite", count as u64))
            }
            CheckEvent::PositionPlayed => progress.iter().for_each(|bar| bar.advance(1)),
        },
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
