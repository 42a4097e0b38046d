//! The `moara` program: a short file for each subcommand, and the terminal game.

mod commands;
pub(crate) mod machine;
pub(crate) mod progress;
pub(crate) mod table_folder;
mod terminal;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::rules::{HouseRules, RULES, RuleChoice, Variant};
use commands::uci;

/// An engine for Nine Men's Morris, its relatives and tic-tac-toe.
///
/// With no command it speaks its protocol on standard input and output: type `help` there.
#[derive(Parser)]
#[command(name = "moara", version)]
struct Arguments {
    #[arg(long, global = true, help = game_help())]
    game: Option<Variant>,

    #[arg(long = "rule", value_name = "NAME=VALUE", help = rule_help())]
    rules: Vec<String>,

    #[command(flatten)]
    protocol: uci::Arguments,

    #[command(subcommand)]
    command: Option<Command>,
}

fn game_help() -> String {
    let names = Vec::from_iter(Variant::ALL.iter().map(|variant| variant.name()));
    format!("The game: {} [default: nine]", names.join(", "))
}

fn rule_help() -> String {
    let names = Vec::from_iter(RULES.iter().map(|rule| rule.name));
    format!("A house rule, any number of times: {}", names.join(", "))
}

#[derive(Subcommand)]
enum Command {
    /// Speak UCI, UGI or GBGP on standard input and output (the default)
    Uci(uci::Arguments),
    Perft(commands::perft::Arguments),
    Bench(commands::bench::Arguments),
    Match(commands::tournament::Arguments),
    Stats(commands::stats::Arguments),
    Check(commands::check::Arguments),
    Rate(commands::rate::Arguments),
    Play(commands::play::Arguments),
    Serve(commands::serve::Arguments),
    Review(commands::review::Arguments),
    Puzzles(commands::puzzles::Arguments),
    Diagram(commands::diagram::Arguments),
    Solve(commands::solve::Arguments),
    Probe(commands::probe::Arguments),
    Verify(commands::verify::Arguments),
    Sample(commands::sample::Arguments),
    Train(commands::train::Arguments),
}

/// Runs the `moara` program on the process's arguments.
pub fn run_command_line() -> ExitCode {
    run_with(std::env::args_os().collect())
}

pub(crate) fn run_with(arguments: Vec<OsString>) -> ExitCode {
    env_logger::init();
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader that has seen enough, such as `head`, is no failure.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Vec<OsString>) -> anyhow::Result<()> {
    // A global flag would keep only the rules on one side of the subcommand, so each gets its own.
    let command = Arguments::command();
    let flag = command
        .get_arguments()
        .find(|flag| flag.get_id() == "rules")
        .cloned();
    let matches = command
        .mut_subcommands(|subcommand| subcommand.args(flag.clone()))
        .get_matches_from(arguments);
    let arguments = Arguments::from_arg_matches(&matches)?;
    crate::cpu::requested()?;
    let later = matches
        .subcommand()
        .and_then(|(_, matches)| matches.get_many::<String>("rules"));
    let mut house_rules = HouseRules::default();
    for rule in arguments.rules.iter().chain(later.into_iter().flatten()) {
        house_rules.assign(rule)?;
    }
    let game = RuleChoice {
        variant: arguments.game,
        house_rules,
    };
    let protocol = arguments.protocol;
    match arguments.command.unwrap_or(Command::Uci(protocol)) {
        Command::Uci(arguments) => uci::run(game, protocol.or(arguments)),
        _ if protocol != uci::Arguments::default() => Err(anyhow::anyhow!(
            "--split-captures applies only to `moara uci`"
        )),
        Command::Perft(arguments) => commands::perft::run(game, &arguments),
        Command::Bench(arguments) => commands::bench::run(game, &arguments),
        Command::Match(arguments) => commands::tournament::run(game, &arguments),
        Command::Stats(arguments) => commands::stats::run(game, &arguments),
        Command::Check(arguments) => commands::check::run(game, &arguments),
        Command::Rate(arguments) => commands::rate::run(game, &arguments),
        Command::Play(arguments) => commands::play::run(game, &arguments),
        Command::Serve(arguments) => commands::serve::run(game, &arguments),
        Command::Review(arguments) => commands::review::run(game, &arguments),
        Command::Puzzles(arguments) => commands::puzzles::run(game, &arguments),
        Command::Diagram(arguments) => commands::diagram::run(game, &arguments),
        Command::Solve(arguments) => commands::solve::run(game, &arguments),
        Command::Probe(arguments) => commands::probe::run(game, &arguments),
        Command::Verify(arguments) => commands::verify::run(game, &arguments),
        Command::Sample(arguments) => commands::sample::run(game, &arguments),
        Command::Train(arguments) => commands::train::run(game, &arguments),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
