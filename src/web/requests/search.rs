//! The engine's move, and analysis. A request can bound the effort, and set no more.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::place::read_place;
use super::refusal::Refusal;
use super::replies::Replies;
use crate::engine::{Control, Engine, FULL_STRENGTH, Limits, Report, Score, Trap};

/// The most milliseconds for a search.
const MAX_MOVETIME: u64 = 30_000;
const ANALYSIS_LINES: usize = 3;

pub fn within(milliseconds: u64, most: u64) -> Result<Limits, Refusal> {
    match (1..=most).contains(&milliseconds) {
        true => Ok(Limits::move_time(Duration::from_millis(milliseconds))),
        false => Err(Refusal::bad_request(format!(
            "'movetime' must be from 1 to {most}"
        ))),
    }
}

/// Sets all that any request does, since a worker's engine serves one after another.
fn prepare(engine: &mut Engine, level: u32, seed: u64, lines: usize) {
    engine.settings.level = level;
    engine.settings.seed = seed;
    engine.settings.multi_pv = lines;
}

pub fn prepare_to_judge(engine: &mut Engine) {
    prepare(engine, FULL_STRENGTH, 0, 1);
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Valued {
    #[serde(rename = "move")]
    text: String,
    score: Option<Score>,
}

impl EngineMove {
    pub fn answer(self, engine: &mut Engine, control: &Control) -> Result<Valued, Refusal> {
        let game = read_place(&self.record, &self.path)?;
        let limits = within(self.movetime, MAX_MOVETIME)?;
        if self.level > FULL_STRENGTH {
            return Err(Refusal::bad_request(format!(
                "'level' must be from 0 to {FULL_STRENGTH}"
            )));
        }
        prepare(engine, self.level, self.seed.into(), 1);
        let report = engine.search(&game, &limits, control, |_| {});
        let best = report.best_move().ok_or("the game is over")?;
        Ok(Valued {
            text: game.rules().move_text(best),
            score: Some(report.score()),
        })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Analyse {
    record: String,
    path: String,
}

/// The exact values come first, and then the best lines at each depth.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Analysis {
    Exact {
        values: Vec<Valued>,
    },
    /// For each drawing move, how many of the replies lose, and how hard it is to meet.
    Traps {
        traps: BTreeMap<String, Trap>,
    },
    Search {
        depth: u32,
        lines: Vec<BestLine>,
    },
    Tables {
        warning: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BestLine {
    score: Score,
    /// The share of a point that the side to move can expect.
    chances: f64,
    moves: Vec<String>,
}

impl Analyse {
    pub fn answer(
        self,
        engine: &mut Engine,
        control: &Control,
        replies: &mut Replies,
    ) -> Result<(), Refusal> {
        let game = read_place(&self.record, &self.path)?;
        let limits = within(MAX_MOVETIME, MAX_MOVETIME)?;
        let text = |mv| game.rules().move_text(mv);
        prepare(engine, FULL_STRENGTH, 0, ANALYSIS_LINES);
        let scores = engine.probe_scores(&game);
        if scores.iter().any(|(_, score)| score.is_some()) {
            let values = scores.iter().map(|&(mv, score)| Valued {
                text: text(mv),
                score,
            });
            replies.send(Analysis::Exact {
                values: values.collect(),
            });
            let moves = scores.iter().take_while(|_| !control.is_stopped());
            let traps = moves.filter_map(|&(mv, _)| Some((text(mv), engine.trap(&game, mv)?)));
            let traps = traps.collect();
            replies.send(Analysis::Traps { traps });
        }
        for warning in engine.take_warnings() {
            replies.send(Analysis::Tables { warning });
        }
        let mut send = |report: &Report| {
            let lines = report.lines.iter().map(|line| BestLine {
                score: line.score,
                chances: line.score.expectation(),
                moves: line.moves.iter().copied().map(text).collect(),
            });
            replies.send(Analysis::Search {
                depth: report.depth,
                lines: lines.collect(),
            });
        };
        let last = engine.search(&game, &limits, control, &mut send);
        send(&last);
        Ok(())
    }
}
