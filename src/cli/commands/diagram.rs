//! `moara diagram`.

use std::io::{self, Write};

use anyhow::{Context, anyhow, ensure};

use crate::protocol::session::read_game;
use crate::rules::{Referee, RuleChoice, Rules, excerpt};
use crate::study::diagram::{Diagram, Exercise, situation, worksheet};
use crate::study::puzzles::{self, HARDEST};

/// Draw a position as SVG, or positions and puzzles as an HTML worksheet to print
#[derive(clap::Args)]
pub struct Arguments {
    /// Each in quotes: a position, or startpos, with any `moves d6 f4` after it
    #[arg(value_name = "POSITION", required_unless_present = "puzzles")]
    positions: Vec<String>,

    /// The text under a diagram [default: who is to move], or a worksheet's title
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,

    /// The width of a diagram [default: 400]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(16..=10_000),
        conflicts_with_all = ["worksheet", "puzzles"])]
    size: Option<u32>,

    /// Write the positions as a worksheet, six to a page
    #[arg(long)]
    worksheet: bool,

    /// Write a worksheet with so many built-in puzzles, and their solutions on the last page
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=600))]
    puzzles: Option<u32>,

    /// The puzzles' difficulty, from 1 to 10 [default: 3]
    #[arg(long, requires = "puzzles", value_parser = clap::value_parser!(u8).range(1..=i64::from(HARDEST)))]
    difficulty: Option<u8>,

    /// The same seed gives the same puzzles [default: new ones each time]
    #[arg(long, requires = "puzzles")]
    seed: Option<u64>,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = choice.rules()?;
    let read = |text: &String| {
        read_game(rules, text)
            .map_err(|reason| anyhow!("cannot draw '{}': {reason}", excerpt(text)))
    };
    let games: Vec<Referee> = arguments
        .positions
        .iter()
        .map(read)
        .collect::<Result<_, _>>()?;
    let caption = arguments.caption.clone();
    let text = if arguments.worksheet || arguments.puzzles.is_some() {
        let mut exercises = Vec::from_iter(games.into_iter().map(Exercise::from));
        exercises.extend(choose_puzzles(rules, arguments)?);
        worksheet(&caption.unwrap_or_else(|| rules.summary()), &exercises)
    } else {
        ensure!(
            games.len() == 1,
            "a diagram has one position: for {} of them, add --worksheet",
            games.len()
        );
        let caption = caption.unwrap_or_else(|| situation(&games[0]));
        let diagram = Diagram::new(&games[0]).with_caption(&caption);
        diagram.svg(arguments.size.unwrap_or(400)) + "\n"
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Different puzzles, as near to the difficulty as there are any, the easiest first.
fn choose_puzzles(rules: Rules, arguments: &Arguments) -> anyhow::Result<Vec<Exercise>> {
    let Some(count) = arguments.puzzles else {
        return Ok(Vec::new());
    };
    let all = puzzles::embedded(rules.variant);
    ensure!(
        all.first().is_some_and(|it| it.game().rules() == rules),
        "{} has no built-in puzzles",
        rules.summary()
    );
    let mut rng = (arguments.seed).map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let difficulty = arguments.difficulty.unwrap_or(3);
    let mut chosen = Vec::new();
    for _ in 0..count {
        let is_taken = |index| chosen.contains(&index);
        let index = puzzles::choose(rules.variant, difficulty, rng.u64(..), is_taken);
        chosen.push(index.with_context(|| format!("there are only {} puzzles", all.len()))?);
    }
    chosen.sort_by_key(|&index| all[index].difficulty);
    Ok(chosen.iter().map(|&index| (&all[index]).into()).collect())
}
