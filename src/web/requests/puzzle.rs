//! Puzzles and endgame drills.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::catalogue::Name;
use super::edit::start;
use super::refusal::{Cause, Refusal};
use super::view::View;
use crate::engine::{Engine, Wdl};
use crate::rules::{Move, Rules};
use crate::study::puzzles::{self, Answer, DRILLS};

/// Chooses a puzzle near a difficulty. `skip` lists those to leave out, while others are left.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct NextPuzzle {
    game: String,
    difficulty: u8,
    seed: u64,
    skip: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Posed {
    index: usize,
    #[cfg_attr(test, ts(type = r#""win" | "save""#))]
    goal: Name,
    theme: Name,
    phase: Name,
    difficulty: u8,
    solution: Vec<String>,
    view: View,
}

fn texts(rules: Rules, moves: Vec<Move>) -> Vec<String> {
    moves.into_iter().map(|mv| rules.move_text(mv)).collect()
}

impl NextPuzzle {
    pub fn answer(self) -> Result<Posed, Refusal> {
        let variant = self.game.parse()?;
        let all = puzzles::embedded(variant);
        let skip = self.skip.split(' ').filter_map(|index| index.parse().ok());
        let skip: HashSet<usize> = skip.filter(|&index| index < all.len()).collect();
        let is_skipped = |index| skip.len() < all.len() && skip.contains(&index);
        let index = puzzles::choose(variant, self.difficulty, self.seed, is_skipped);
        let index = index.ok_or("this game has no puzzles")?;
        let puzzle = &all[index];
        let game = puzzle.game();
        let event = format!("moara puzzle {}", index + 1);
        Ok(Posed {
            index,
            goal: puzzle.goal.name(),
            theme: puzzle.theme.name(),
            phase: puzzle.phase(),
            difficulty: puzzle.difficulty,
            solution: texts(game.rules(), puzzle.solution()),
            view: start(&game, &[("Event", Some(event))], None)?,
        })
    }
}

/// Judges a move that follows `step` right ones.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    game: String,
    index: usize,
    step: usize,
    #[serde(rename = "move")]
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Judged {
    /// With no reply, the puzzle is solved.
    Right { reply: Option<String> },
    Wrong {
        #[cfg_attr(test, ts(type = r#""win" | "draw" | "loss""#))]
        result: Name,
        refutation: Vec<String>,
    },
}

impl Attempt {
    pub fn answer(self) -> Result<Judged, Refusal> {
        let puzzle = puzzles::embedded(self.game.parse()?).get(self.index);
        let puzzle = puzzle.ok_or("there is no such puzzle")?;
        let mut game = puzzle.game();
        let solution = puzzle.solution();
        let turns = solution.chunks(2);
        if self.step >= turns.len() {
            return Err("the puzzle has no such step".into());
        }
        (turns.take(self.step).flatten()).try_for_each(|&mv| game.play(mv))?;
        let rules = game.rules();
        Ok(
            match puzzle.judge(self.step, game.parse_move(&self.text)?) {
                Answer::Solved => Judged::Right { reply: None },
                Answer::Right { reply } => Judged::Right {
                    reply: Some(rules.move_text(reply)),
                },
                Answer::Wrong { result, refutation } => Judged::Wrong {
                    result: match result {
                        Wdl::Win => "win",
                        Wdl::Draw => "draw",
                        Wdl::Loss => "loss",
                    },
                    refutation: texts(rules, refutation),
                },
            },
        )
    }
}

/// Starts a drill, as a game with this `Event` tag.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Drill {
    name: String,
    seed: u64,
    event: Option<String>,
}

impl Drill {
    pub fn answer(self, engine: &mut Engine) -> Result<View, Refusal> {
        let drill = DRILLS.iter().find(|drill| drill.name == self.name);
        let game = drill
            .ok_or("there is no such drill")?
            .position(engine, self.seed);
        let game = game
            .ok_or_else(|| Refusal::new(Cause::NoTables, "the endgame tables are not at hand"))?;
        start(&game, &[("Event", self.event)], None)
    }
}
