//! The command line: one small file for each subcommand.

mod bench;
mod machine;
mod perft;
mod play;
mod probe;
mod progress;
mod review;
mod serve;
mod solve;
mod stats;
mod table_folder;
mod tournament;
mod train;
mod uci;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::games::Variant;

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
    Perft(perft::Arguments),
    Bench(bench::Arguments),
    Match(tournament::Arguments),
    Stats(stats::Arguments),
    Play(play::Arguments),
    Serve(serve::Arguments),
    Review(review::Arguments),
    Solve(solve::Arguments),
    Probe(probe::Arguments),
    Verify(verify::Arguments),
    Train(train::Arguments),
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
        Command::Perft(arguments) => perft::run(game, &arguments),
        Command::Bench(arguments) => bench::run(game, &arguments),
        Command::Match(arguments) => tournament::run(game, &arguments),
        Command::Stats(arguments) => stats::run(game, &arguments),
        Command::Play(arguments) => play::run(game, &arguments),
        Command::Serve(arguments) => serve::run(game, &arguments),
        Command::Review(arguments) => review::run(game, &arguments),
        Command::Solve(arguments) => solve::run(game, &arguments),
        Command::Probe(arguments) => probe::run(game, &arguments),
        Command::Verify(arguments) => verify::run(game, &arguments),
        Command::Train(arguments) => train::run(game, &arguments),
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

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
