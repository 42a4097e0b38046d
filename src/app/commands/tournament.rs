//! `moara match`.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{anyhow, ensure};
use clap::Args;

use crate::app::arena::{self, Event, MatchSettings};
use crate::rules::RuleChoice;

const USAGE: &str = "moara match -engine KEY=VALUE... -engine KEY=VALUE... [FLAGS]";

const FLAGS: &str = "\
Engines:
  -engine KEY=VALUE...   One engine; give two or more
  -each KEY=VALUE...     Keys for every engine that does not set them itself
      cmd=PROGRAM  args='A B'  dir=FOLDER  name=NAME  option.NAME=VALUE
      proto=uci|ugi|gbgp|sanmill          [default: uci]
      tc=[MOVES/][MIN:]SEC[+INC]          A clock, in seconds
      st=SEC  nodes=N  depth=N            Limits for each move
      timemargin=MS                       Overrun allowed [default: 0, with st 100]
      timeout=SEC                         Wait for an untimed answer [default: 60]
      restart=on                          A fresh process for each game

Games:
  -game NAME             The same as --game
  -rounds N              Openings for each pairing, played with both colours [default: 2]
  -tournament roundrobin|gauntlet         In a gauntlet the first engine meets each other one
  -openings [file=FILE] [format=epd|pgn] [order=sequential|random] [plies=N] [start=N]
                         Without a file, distinct openings are made from the seed
  -srand N               The seed [default: 0]
  -concurrency N         Games at once; more than the cores needs -force-concurrency
  -repeat, -games 2, -recover             Always in force

Adjudication (off by default; scores are hundredths of a stone):
  -draw movenumber=N movecount=N score=N
  -resign movecount=N score=N [twosided=true]
  -maxmoves N

Results:
  -sprt elo0=X elo1=X [alpha=0.05] [beta=0.05] [model=normalized|logistic]
  -report penta=false    Count single games, not pairs
  -ratinginterval N      Pairs between reports, or 0 for none [default: 10]
  -pgnout file=FILE [append=false]        [default: match-ID.pgn]
  -resume                Go on with the match in that file
  -shard I/N             Play part I of N; `moara stats` merges the parts

Example:
  moara match -engine cmd=./new -engine cmd=./old -each tc=1+0.01 -rounds 100 -pgnout file=games.pgn";

/// Play a match or a tournament between engines, with fastchess's flags
#[derive(Args)]
#[command(override_usage = USAGE, after_help = FLAGS, arg_required_else_help = true)]
pub struct Arguments {
    // clap knows no long flags with a single dash.
    #[arg(hide = true, allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

static HALT: AtomicBool = AtomicBool::new(false);

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let variant = choice.variant;
    if arguments
        .flags
        .iter()
        .any(|flag| matches!(flag.as_str(), "-h" | "-help" | "--help"))
    {
        return Ok(Arguments::augment_args(clap::Command::new("match")).print_help()?);
    }
    let settings = MatchSettings::parse(variant.unwrap_or_default(), &arguments.flags)?;
    halt_on_signals()?;

    let mut out = io::stdout().lock();
    let standings = arena::run(&settings, &HALT, &mut |event| {
        let written = match event {
            Event::Warning(text) => writeln!(io::stderr(), "warning: {text}"),
            Event::Progress(line) => writeln!(out, "{line}"),
        };
        // Here a closed pipe is a failure, because it leaves games unplayed.
        written.map_err(|error| anyhow!("the match stopped because its output failed: {error}"))
    })?;
    write!(out, "{}", standings.final_report())?;
    ensure!(
        settings.is_complete(&standings),
        "interrupted; the same command with -resume goes on"
    );
    Ok(())
}

/// Makes Ctrl-C, `kill` and a closed terminal stop the match in good order.
fn halt_on_signals() -> Result<(), ctrlc::Error> {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no code to run.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let under_nohup = ignore_hangups() == libc::SIG_IGN;
    ctrlc::set_handler(|| HALT.store(true, Ordering::Relaxed))?;
    #[cfg(unix)]
    if under_nohup {
        ignore_hangups();
    }
    Ok(())
}
