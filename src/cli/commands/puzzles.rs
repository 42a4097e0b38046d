//! `moara puzzles`.

use std::io::{self, Write};

use anyhow::ensure;

use crate::cli::progress::Progress;
use crate::cli::table_folder::TableFolder;
use crate::rules::RuleChoice;
use crate::study::puzzles::{Miner, embedded};
use crate::tablebase::TableRules;

/// Mining gives up after so many games in a row without a puzzle.
const MOST_FRUITLESS_GAMES: u32 = 300;

/// Mine puzzles from solved tables, or list those that are built in
#[derive(clap::Args)]
pub struct Arguments {
    /// Print the built-in puzzles: the position, a tab and the solution
    #[arg(long, conflicts_with_all = ["count", "seed", "tables"])]
    list: bool,

    /// How many puzzles to mine
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,

    /// The same seed and tables give the same puzzles
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    folder: TableFolder,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = choice.rules()?;
    let mut out = io::stdout().lock();
    let variant = rules.variant;
    if arguments.list {
        let puzzles = embedded(variant);
        let has_any = puzzles.first().is_some_and(|it| it.game().rules() == rules);
        ensure!(
            has_any,
            "only nine, twelve and morabaraba, with no house rule, have built-in puzzles"
        );
        for puzzle in puzzles {
            let moves = puzzle.solution().into_iter().map(|mv| rules.move_text(mv));
            let solution = moves.collect::<Vec<_>>().join(" ");
            writeln!(out, "{}\t{solution}", puzzle.game().fen())?;
        }
        return Ok(());
    }
    ensure!(
        TableRules::for_any_phase(&rules).is_some(),
        "these rules have no tables to mine"
    );
    let mut tables = arguments.folder.engine(choice)?;
    let mut miner = Miner::new(&mut tables, arguments.count as usize, arguments.seed);
    let progress = Progress::titled("Mining", arguments.count.into());
    let mut found = 0;
    let mut fruitless_games = 0;
    while !miner.is_done() && fruitless_games < MOST_FRUITLESS_GAMES {
        fruitless_games += 1;
        for puzzle in miner.mine_game() {
            progress.suspend(|| writeln!(out, "{puzzle}"))?;
            progress.advance(1);
            found += 1;
            fruitless_games = 0;
        }
    }
    drop(progress);
    for warning in tables.take_warnings() {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    ensure!(
        found == arguments.count,
        "only {found} puzzles were found; `moara solve --game {variant}` makes the tables for more"
    );
    Ok(())
}
