//! Whatever meets a person or the system, from the command line down.

mod arena;
mod commands;
mod machine;
mod progress;
mod table_folder;
mod terminal;
mod train;
mod web;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::rules::Variant;
use commands::uci;

/// An engine for Nine Men's Morris, its relatives and tic-tac-toe.
///
/// With no command it speaks its protocol on standard input and output: type `help` there.
#[derive(Parser)]
#[command(name = "moara", version)]
struct Arguments {
    /// The game: nine, twelve, lasker, six, three or tictactoe [default: nine]
    #[arg(long, global = true)]
    game: Option<Variant>,

    #[command(flatten)]
    protocol: uci::Arguments,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Speak UCI, UGI or GBGP on standard input and output (the default)
    Uci(uci::Arguments),
    Perft(commands::perft::Arguments),
    Bench(commands::bench::Arguments),
    Match(commands::tournament::Arguments),
    Stats(commands::stats::Arguments),
    Play(commands::play::Arguments),
    Serve(commands::serve::Arguments),
    Review(commands::review::Arguments),
    Solve(commands::solve::Arguments),
    Probe(commands::probe::Arguments),
    Verify(commands::verify::Arguments),
    Train(commands::train::Arguments),
}

/// Runs the `moara` program on the process's arguments.
pub fn run_command_line() -> ExitCode {
    env_logger::init();
    let arguments = Arguments::parse();
    let game = arguments.game;
    let protocol = arguments.protocol;
    let result = match arguments.command.unwrap_or(Command::Uci(protocol)) {
        Command::Uci(arguments) => uci::run(game, protocol.or(arguments)),
        _ if protocol != uci::Arguments::default() => Err(anyhow::anyhow!(
            "--split-captures applies only to `moara uci`"
        )),
        Command::Perft(arguments) => commands::perft::run(game, &arguments),
        Command::Bench(arguments) => commands::bench::run(game, &arguments),
        Command::Match(arguments) => commands::tournament::run(game, &arguments),
        Command::Stats(arguments) => commands::stats::run(game, &arguments),
        Command::Play(arguments) => commands::play::run(game, &arguments),
        Command::Serve(arguments) => commands::serve::run(game, &arguments),
        Command::Review(arguments) => commands::review::run(game, &arguments),
        Command::Solve(arguments) => commands::solve::run(game, &arguments),
        Command::Probe(arguments) => commands::probe::run(game, &arguments),
        Command::Verify(arguments) => commands::verify::run(game, &arguments),
        Command::Train(arguments) => commands::train::run(game, &arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // A reader that has seen enough, such as `head`, is no failure.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The date in UTC, as a record's `Date` tag has it.
fn today() -> String {
    let now = humantime::format_rfc3339(std::time::SystemTime::now()).to_string();
    now[.."YYYY-MM-DD".len()].replace('-', ".")
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
