//! The best move of a position, and why a move is good or bad.

use serde::{Deserialize, Serialize};

use super::place::read_place;
use super::refusal::Refusal;
use super::search::{prepare_to_judge, within};
use crate::engine::{Control, Engine, Score};
use crate::study::reasons::{MoveReason, why_bad, why_good};
use crate::study::review::Reviewer;

const MAX_MOVETIME: u64 = 2_000;

/// Finds the best move at full strength.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Advise {
    record: String,
    path: String,
    movetime: u64,
}

/// For the side to move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Advice {
    #[serde(rename = "move")]
    text: String,
    score: Score,
    /// The share of a point to expect.
    chances: f64,
}

impl Advise {
    pub fn answer(self, engine: &mut Engine, control: &Control) -> Result<Advice, Refusal> {
        let game = read_place(&self.record, &self.path)?;
        let any = *game.legal_moves().first().ok_or("the game is over")?;
        prepare_to_judge(engine);
        // The reviewer prefers an exact value to a search's, where it has one.
        let mut reviewer = Reviewer::new(engine, within(self.movetime, MAX_MOVETIME)?);
        let best = reviewer.assess(&game, any, control).best;
        Ok(Advice {
            text: game.rules().move_text(best.mv),
            score: best.value,
            chances: best.value.expectation(),
        })
    }
}

/// Says why the last move of a path is worse than `better`, or without that why it is good.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Explain {
    record: String,
    path: String,
    better: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explanation {
    /// None, where none can be shown.
    reason: Option<MoveReason>,
}

impl Explain {
    pub fn answer(self, engine: &mut Engine) -> Result<Explanation, Refusal> {
        let mut game = read_place(&self.record, &self.path)?;
        let played = game.undo().ok_or("there is no move to explain")?;
        prepare_to_judge(engine);
        let reason = match self.better {
            Some(better) => why_bad(engine, &game, played, game.parse_move(&better)?),
            None => why_good(&game, played),
        };
        Ok(Explanation { reason })
    }
}
