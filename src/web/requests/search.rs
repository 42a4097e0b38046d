//! The engine's move, and analysis. A request can bound the effort, and set no more.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::game::read_tree;
use super::refusal::Refusal;
use super::replies::Replies;
use crate::engine::{Control, Engine, FULL_STRENGTH, Limits, Report, Score};

/// The most milliseconds for a search.
const MAX_MOVETIME: u64 = 30_000;
const ANALYSIS_LINES: u32 = 3;

pub fn within(milliseconds: u64, most: u64) -> Result<Limits, Refusal> {
    match (1..=most).contains(&milliseconds) {
        true => Ok(Limits::move_time(Duration::from_millis(milliseconds))),
        false => Err(format!("'movetime' must be from 1 to {most}").into()),
    }
}

/// Sets all that any request does, since a worker's engine serves one after another.
pub fn prepare(engine: &mut Engine, level: u32, seed: u32, lines: u32) -> Result<(), Refusal> {
    for (name, value) in [("Skill Level", level), ("Seed", seed), ("MultiPV", lines)] {
        engine.set_option(name, &value.to_string())?;
    }
    Ok(())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EngineMove {
    record: String,
    path: String,
    level: u32,
    movetime: u64,
    seed: u32,
}

/// A move, and what is known of it for the side that plays it.
#[derive(Serialize)]
pub struct Valued {
    #[serde(rename = "move")]
    text: String,
    score: Option<Score>,
}

impl EngineMove {
    pub fn answer(self, engine: &mut Engine, control: &Control) -> Result<Valued, Refusal> {
        let tree = read_tree(&self.record, &self.path)?;
        let limits = within(self.movetime, MAX_MOVETIME)?;
        prepare(engine, self.level, self.seed, 1)?;
        let report = engine.search(tree.game(), &limits, control, |_| {});
        let best = report.best_move().ok_or("the game is over")?;
        Ok(Valued {
            text: tree.game().rules().move_text(best),
            score: Some(report.score()),
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analyse {
    record: String,
    path: String,
}

/// The exact values come first, and then the best lines at each depth.
#[derive(Serialize)]
#[serde(untagged)]
enum Analysis {
    Exact { values: Vec<Valued> },
    Search { depth: u32, lines: Vec<Line> },
    Tables { warning: String },
}

#[derive(Serialize)]
struct Line {
    score: Score,
    moves: Vec<String>,
}

impl Analyse {
    pub fn answer(
        self,
        engine: &mut Engine,
        control: &Control,
        replies: &mut Replies,
    ) -> Result<(), Refusal> {
        let tree = read_tree(&self.record, &self.path)?;
        let (game, limits) = (tree.game(), within(MAX_MOVETIME, MAX_MOVETIME)?);
        let text = |mv| game.rules().move_text(mv);
        prepare(engine, FULL_STRENGTH, 0, ANALYSIS_LINES)?;
        let scores = engine.probe_scores(game);
        if scores.iter().any(|(_, score)| score.is_some()) {
            let values = scores.into_iter().map(|(mv, score)| Valued {
                text: text(mv),
                score,
            });
            replies.send(Analysis::Exact {
                values: values.collect(),
            });
        }
        for warning in engine.take_warnings() {
            replies.send(Analysis::Tables { warning });
        }
        let mut send = |report: &Report| {
            let lines = report.lines.iter().map(|line| Line {
                score: line.score,
                moves: line.moves.iter().copied().map(text).collect(),
            });
            let (depth, lines) = (report.depth, lines.collect());
            replies.send(Analysis::Search { depth, lines });
        };
        let last = engine.search(game, &limits, control, &mut send);
        send(&last);
        Ok(())
    }
}
