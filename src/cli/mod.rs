//! The command line: one small file for each subcommand.

mod perft;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::games::Variant;

/// An engine for Nine Men's Morris, its relatives and tic-tac-toe.
#[derive(Parser)]
#[command(name = "moara", version)]
struct Arguments {
    /// The game: nine, twelve, lasker, six, three or tictactoe [default: nine]
    #[arg(long, global = true)]
    game: Option<Variant>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Perft(perft::Arguments),
}

/// Runs the `moara` program on the process's arguments.
pub fn run_command_line() -> ExitCode {
    env_logger::init();
    let arguments = Arguments::parse();
    let variant = arguments.game.unwrap_or_default();
    let result = match arguments.command {
        Command::Perft(arguments) => perft::run(variant, &arguments),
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
