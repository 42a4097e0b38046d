//! Reviews, a move at a time. The page keeps the findings until it has them all, so a review can
//! be broken off and go on, and is written into the game as that then is.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::place::{read_moves, read_place, read_record, write_moves};
use super::refusal::Refusal;
use super::replies::Replies;
use super::search::{prepare_to_judge, within};
use crate::engine::{Control, Engine, Score};
use crate::rules::{Move, Referee, Rules};
use crate::study::record::Record;
use crate::study::review::{Assessment, Choice, GameReview, Reviewer, Verdict};

/// The most milliseconds for one move, and for all the moves together.
const MAX_MOVETIME: u64 = 2_000;
const MAX_TOTAL_TIME: u64 = 300_000;

/// An [`Assessment`] with its moves as text.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Assessed {
    played: Chosen,
    best: Chosen,
    /// The share of a point that White can expect after the move.
    chances: f64,
    verdict: Verdict,
    proven: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Chosen {
    #[serde(rename = "move")]
    text: String,
    /// The mover's.
    #[serde(deserialize_with = "read_score")]
    #[cfg_attr(test, ts(as = "Score"))]
    score: Score,
    sequel: String,
}

/// A score's own reader would hold on to a `value` of any size while it looked for the `kind`.
fn read_score<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<Score, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Fields {
        kind: String,
        value: Option<i32>,
    }
    let Fields { kind, value } = Fields::deserialize(reader)?;
    let fields = serde_json::json!({ "kind": kind, "value": value });
    serde_json::from_value(fields).map_err(serde::de::Error::custom)
}

impl Assessed {
    fn new(rules: Rules, found: Assessment) -> Self {
        let write = |choice: Choice| Chosen {
            text: rules.move_text(choice.mv),
            score: choice.value,
            sequel: write_moves(rules, &choice.sequel),
        };
        Self {
            chances: found.played.after(found.mover).expectation(),
            played: write(found.played),
            best: write(found.best),
            verdict: found.verdict,
            proven: found.proven,
        }
    }

    /// Plays `mv` in `game`, if this is about that move.
    fn read(self, game: &mut Referee, mv: Move) -> Result<Assessment, Refusal> {
        let read = |chosen: Chosen| {
            let mut game = game.clone();
            let mv = game.parse_move(&chosen.text)?;
            let sequel = read_moves(game.rules(), &chosen.sequel)?;
            let value = chosen.score;
            [mv].iter()
                .chain(&sequel)
                .try_for_each(|&mv| game.play(mv))?;
            Ok::<_, Refusal>(Choice { mv, value, sequel })
        };
        let found = Assessment {
            mover: game.position().side_to_move(),
            played: read(self.played)?,
            best: read(self.best)?,
            verdict: self.verdict,
            proven: self.proven,
        };
        game.play(mv)?;
        (found.played.mv == mv)
            .then_some(found)
            .ok_or(OTHER_MOVES.into())
    }
}

const OTHER_MOVES: &str = "the review is of other moves";

/// The record with these findings in place of any earlier review's.
pub fn annotate(record: &Record, found: Vec<Assessed>) -> Result<Record, Refusal> {
    if found.len() != record.main.turns.len() {
        return Err(OTHER_MOVES.into());
    }
    let mut game = record.start();
    let pairs = found.into_iter().zip(&record.main.turns);
    let moves = pairs.map(|(found, turn)| found.read(&mut game, turn.mv));
    Ok(GameReview::new(record, moves.collect::<Result<_, _>>()?).annotated())
}

/// Judges the main line, all but its first `from` moves.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Review {
    record: String,
    movetime: u64,
    from: usize,
}

impl Review {
    pub fn answer(
        self,
        engine: &mut Engine,
        control: &Control,
        replies: &mut Replies,
    ) -> Result<(), Refusal> {
        let record = read_record(&self.record)?;
        let share = MAX_TOTAL_TIME.checked_div(record.main.turns.len() as u64);
        let share = Duration::from_millis(share.ok_or("the game has no move to review")?);
        let mut limits = within(self.movetime, MAX_MOVETIME)?;
        limits.move_time = limits.move_time.min(Some(share));
        prepare_to_judge(engine);
        for found in Reviewer::new(engine, limits).moves_from(&record, self.from, control) {
            replies.send(Assessed::new(record.rules, found));
        }
        Ok(())
    }
}

/// Judges the last move of a path.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Judge {
    record: String,
    path: String,
    movetime: u64,
}

impl Judge {
    pub fn answer(self, engine: &mut Engine, control: &Control) -> Result<Assessed, Refusal> {
        let mut game = read_place(&self.record, &self.path)?;
        let mv = game.undo().ok_or("there is no move to judge")?;
        prepare_to_judge(engine);
        let mut reviewer = Reviewer::new(engine, within(self.movetime, MAX_MOVETIME)?);
        Ok(Assessed::new(
            game.rules(),
            reviewer.assess(&game, mv, control),
        ))
    }
}
