//! The engine's move, analysis and review. A request can bound the effort, and set no more.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::edit::read_record;
use super::view::game_at;
use super::{Refusal, Replies};
use crate::engine::{Control, Engine, Limits, Report, Score};
use crate::study::review::{GameReview, Reviewer};

/// The most milliseconds for a search, for a reviewed move, and for a whole review.
const MAX_MOVETIME: u64 = 30_000;
const MAX_REVIEW_MOVETIME: u64 = 2_000;
const MAX_REVIEW_TIME: u64 = 300_000;
const ANALYSIS_LINES: u32 = 3;

/// Scores are for the side to move.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Move(String),
    Values(Vec<(String, Score)>),
    Search {
        depth: u32,
        lines: Vec<(Score, Vec<String>)>,
    },
    Warning(String),
    Reviewed(usize),
    Review {
        moves: serde_json::Value,
        annotated: String,
    },
}

fn within(milliseconds: u64, most: u64) -> Result<Limits, Refusal> {
    match (1..=most).contains(&milliseconds) {
        true => Ok(Limits::move_time(Duration::from_millis(milliseconds))),
        false => Err(format!("'movetime' must be from 1 to {most}").into()),
    }
}

/// Sets all that any request does, since a worker's engine serves one after another.
fn prepare(engine: &mut Engine, level: u32, seed: u32, lines: u32) -> Result<(), Refusal> {
    for (name, value) in [("Skill Level", level), ("Seed", seed), ("MultiPV", lines)] {
        engine.set_option(name, &value.to_string())?;
    }
    Ok(())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EngineMove {
    record: String,
    level: u32,
    movetime: u64,
    seed: u32,
}

impl EngineMove {
    pub fn answer(
        self,
        engine: &mut Engine,
        control: &Control,
        replies: &mut Replies,
    ) -> Result<(), Refusal> {
        let game = read_record(&self.record)?.game();
        prepare(engine, self.level, self.seed, 1)?;
        let report = engine.search(
            &game,
            &within(self.movetime, MAX_MOVETIME)?,
            control,
            |_| {},
        );
        let best = report.best_move().ok_or("the game is over")?;
        replies.send(Reply::Move(game.rules().move_text(best)));
        Ok(())
    }
}

/// Each move's exact value where it is known, and then the best lines at each depth.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analyse {
    record: String,
    ply: usize,
}

impl Analyse {
    pub fn answer(
        self,
        engine: &mut Engine,
        control: &Control,
        replies: &mut Replies,
    ) -> Result<(), Refusal> {
        let game = game_at(&read_record(&self.record)?, self.ply);
        let text = |&mv: &_| game.rules().move_text(mv);
        prepare(engine, 20, 0, ANALYSIS_LINES)?;
        let values = engine.probe_scores(&game).into_iter();
        let values = values.filter_map(|(mv, score)| Some((text(&mv), score?)));
        replies.send(Reply::Values(values.collect()));
        (engine.take_warnings().into_iter()).for_each(|text| replies.send(Reply::Warning(text)));
        let mut send = |report: &Report| {
            let lines = report.lines.iter();
            let lines = lines.map(|line| (line.score, line.moves.iter().map(text).collect()));
            let (depth, lines) = (report.depth, lines.collect());
            replies.send(Reply::Search { depth, lines });
        };
        let last = engine.search(
            &game,
            &within(MAX_MOVETIME, MAX_MOVETIME)?,
            control,
            &mut send,
        );
        send(&last);
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Review {
    record: String,
    movetime: u64,
}

impl Review {
    pub fn answer(
        self,
        engine: &mut Engine,
        control: &Control,
        replies: &mut Replies,
    ) -> Result<(), Refusal> {
        let record = read_record(&self.record)?;
        let share = MAX_REVIEW_TIME.checked_div(record.main.turns.len() as u64);
        let share = Duration::from_millis(share.ok_or("the game has no move to review")?);
        let mut limits = within(self.movetime, MAX_REVIEW_MOVETIME)?;
        limits.move_time = limits.move_time.min(Some(share));
        prepare(engine, 20, 0, 1)?;
        let mut moves = Vec::new();
        for assessment in Reviewer::new(std::mem::take(engine), limits).moves(&record, control) {
            moves.push(assessment);
            replies.send(Reply::Reviewed(moves.len()));
        }
        if moves.len() == record.main.turns.len() {
            let review = GameReview::new(&record, moves);
            let (moves, annotated) = (review.json(1).collect(), review.annotated().to_string());
            replies.send(Reply::Review { moves, annotated });
        }
        Ok(())
    }
}
