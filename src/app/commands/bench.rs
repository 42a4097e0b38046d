//! `moara bench`.

use std::io::{self, Write};

use crate::engine::{Control, Engine, Limits, Report};
use crate::rules::{Referee, RuleChoice, Rules};

/// The plies of the sample game after which a position is searched.
const SAMPLED_PLIES: [usize; 12] = [0, 3, 6, 8, 10, 12, 14, 17, 20, 27, 36, 45];

/// Search a fixed set of positions, and print the nodes and the speed
#[derive(clap::Args)]
pub struct Arguments {
    /// The depth in plies [default: 16, or 5 for a search that skips nothing]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,

    /// Set an engine option, such as Search=alphabeta or Threads=2
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,

    /// Turn off the guesses of the full search, so that it gives the minimax value
    #[arg(long)]
    exhaustive: bool,
}

/// Positions from a game between two textbook players, so that any game can be measured.
fn positions(rules: Rules) -> anyhow::Result<Vec<Referee>> {
    let mut player = Engine::new();
    player.set_option("Search", "alphabeta")?;
    let (mut game, mut sample) = (Referee::new(rules), Vec::new());
    while sample.len() < SAMPLED_PLIES.len() && game.outcome().is_none() {
        if SAMPLED_PLIES.contains(&game.moves().len()) {
            sample.push(game.clone());
        }
        let report = player.search(&game, &Limits::depth(4), &Control::new(), |_| {});
        game.play(report.best_move().expect("an unfinished game has a move"))?;
    }
    Ok(sample)
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let mut engine = Engine::new();
    engine.set_option("TablePath", "")?;
    engine.choose_rules(choice)?;
    for option in &arguments.options {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        engine.set_option(name, value)?;
    }
    engine.set_selective(!arguments.exhaustive);
    let usual_depth = if engine.is_selective() { 16 } else { 5 };
    let limits = Limits::depth(arguments.depth.unwrap_or(usual_depth));

    let (mut out, mut total) = (io::stdout().lock(), Report::default());
    for game in positions(engine.rules())? {
        engine.new_game();
        let report = engine.search(&game, &limits, &Control::new(), |_| {});
        let best = report.best_move().map(|mv| game.rules().move_text(mv));
        let (best, score) = (best.unwrap_or_default(), report.score());
        writeln!(
            out,
            "{:40} {best:9} {score:>6} {:>10}",
            game.fen(),
            report.nodes
        )?;
        total.nodes += report.nodes;
        total.elapsed += report.elapsed;
    }
    writeln!(out, "{} nodes {} nps", total.nodes, total.nps())?;
    Ok(())
}
