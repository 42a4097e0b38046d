//! `moara match`.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{anyhow, ensure};
use clap::Args;

use crate::arena::{self, Event, MatchConfig, Parsed};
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
      build=NAME                          Replaces the checksum of its files, which -resume compares
      option.TablePath=DIR|<auto>         moara uses table files only if it is given this
  -quick cmd=A cmd=B [book=FILE]          A long match at tc=10+0.1
  -startup-ms N, -ucinewgame-ms N, -ping-ms N     Replace timeout for one kind of answer

Games:
  -game NAME, -rule NAME=VALUE            The same as --game and --rule
  -rounds N              Openings for each two engines [default: 2]
  -games N, -repeat [N]  Games with each opening, colours alternating [default: 2]
  -noswap, -reverse      Keep the colours; start with them swapped
  -tournament roundrobin|gauntlet [-seeds N]      In a gauntlet the first N meet all the others
  -openings [file=FILE] [format=epd|pgn] [order=sequential|random] [plies=N] [start=N]
            [balanced=false]              Without a file, openings are made from the seed
  -srand N               The seed [default: 0]
  -concurrency N         Games at once, or with 0 or less, all the cores but so many.
                         More than the cores needs -force-concurrency
  -use-affinity [LIST]   Give each game its own processors (Linux)
  -wait MS               Pause between games
  -recover               Always in force: an engine that forfeits is restarted
  -strict                Stop at the first forfeit or flawed info line

Adjudication (off by default; scores are centipawns):
  -draw movenumber=N movecount=N score=N
  -resign movecount=N score=N [twosided=true]
  -maxmoves N

Results:
  -sprt elo0=X elo1=X [alpha=0.05] [beta=0.05] [model=normalized|logistic|bayesian]
  -report penta=false    Count single games, not pairs
  -ratinginterval N      Pairs between reports, or 0 for none [default: 10]
  -output format=cutechess [-scoreinterval N]     Report as Cute Chess does
  -pgnout [file=FILE] [append=false] [min=true]   [default: match-ID.pgn]
      nodes seldepth nps hashfull tbhits pv timeleft latency      With =true, added to each move
  -event TEXT, -site TEXT                 Those tags
  -epdout [file=FILE] [append=false]      The last position of each game
  -log file=FILE [append=false] [engine=false]    Each engine's dialogue and standard error
  -resume                Go on with the match in the -pgnout file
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

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    if asks_for_help::<Arguments>(&arguments.flags)? {
        return Ok(());
    }
    play(arena::parse_match(choice, &arguments.flags)?)
}

/// Prints the help or the version if the flags ask for it, where clap no longer looks.
pub fn asks_for_help<A: Args>(flags: &[String]) -> io::Result<bool> {
    let has = |names: &[&str]| flags.iter().any(|flag| names.contains(&flag.as_str()));
    if has(&["-h", "-help", "--help"]) {
        A::augment_args(clap::Command::new("moara")).print_help()?;
    } else if has(&["-version", "--version"]) {
        writeln!(io::stdout(), "moara {}", env!("CARGO_PKG_VERSION"))?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

pub fn warn_of(warnings: &[String]) -> io::Result<()> {
    let warn = |text| writeln!(io::stderr(), "warning: {text}");
    warnings.iter().try_for_each(warn)
}

/// Plays a match, and prints its progress and its report.
pub fn play(parsed: Parsed<MatchConfig>) -> anyhow::Result<()> {
    warn_of(&parsed.warnings)?;
    let outcome = arena::run_match(&parsed.config, halt_on_signals()?, &mut |event| {
        let written = match event {
            Event::Warning(text) => warn_of(&[text]),
            Event::Progress(text) => writeln!(io::stdout(), "{text}"),
        };
        // Here a closed pipe is a failure, because it leaves games unplayed.
        written.map_err(|error| anyhow!("its output failed: {error}"))
    })?;
    write!(io::stdout(), "{}", outcome.report)?;
    ensure!(
        outcome.is_complete,
        "interrupted; the same command with -resume goes on"
    );
    Ok(())
}

/// A flag that Ctrl-C, `kill` and a closed terminal set, so that the work stops in good order.
pub fn halt_on_signals() -> Result<&'static AtomicBool, ctrlc::Error> {
    static HALT: AtomicBool = AtomicBool::new(false);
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
    Ok(&HALT)
}
