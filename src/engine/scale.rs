//! The WDL model: turns an evaluation's value into the chances of a win, a draw and a loss, and
//! those into centipawns, which so mean the same under every evaluation.

use super::eval::classic::{self, PHASES};
use super::search::{Chances, Line, Score, Value};
use super::settings::EvalKind;
use crate::rules::morris::Board;
use crate::rules::{Position, Rules};

/// The inputs of the WDL model.
pub const MODEL_INPUTS: usize = 4;
/// A logistic regression of "the position is won" on [`model_inputs`].
type Model = [f32; MODEL_INPUTS];
/// A game's models, by evaluation and by phase. `moara train` fits them.
type Models = [[Model; PHASES]; 3];

/// The greatest `cp` of an estimate.
const MOST_CENTIPAWNS: f32 = 2000.0;

/// A bias and the value, each also weighted by the depth, since a deep search is surer.
pub fn model_inputs(value: Value, depth: u32) -> [f32; MODEL_INPUTS] {
    let stones = value as f32 / 100.0;
    let squashed = stones / (1.0 + stones * stones / 36.0).sqrt();
    // It levels off, so that searches deeper than those of the fit claim little more.
    let effort = depth as f32 / (depth as f32 + 8.0);
    [1.0, squashed, effort, squashed * effort]
}

pub fn sigmoid(logit: f32) -> f32 {
    // Unlike the standard library's `exp`, this one rounds alike on every platform.
    1.0 / (1.0 + libm::expf(-logit))
}

/// Turns the values of one evaluation, near one position, into chances and centipawns.
#[derive(Clone, Copy)]
pub struct Scale(Model);

impl Scale {
    /// A game that has no models of its own takes those of the solved game that is most like it.
    pub(super) fn new(rules: Rules, evaluation: EvalKind, position: Position) -> Self {
        const NINE: Models = include!("embedded/scale.rs");
        const TWELVE: Models = include!("embedded/twelve-scale.rs");
        const LASKER: Models = include!("embedded/lasker-scale.rs");
        const SIX: Models = include!("embedded/six-scale.rs");
        let Some(game) = rules.regional().map(|game| game.morris) else {
            return Self(SIX[EvalKind::Simple as usize][0]);
        };
        let models = match game.board {
            Board::SIX => &SIX,
            Board::TWELVE => &TWELVE,
            _ if game.early_slides => &LASKER,
            _ => &NINE,
        };
        Self(models[evaluation as usize][classic::phase(&game, position.plain())])
    }

    /// The chances of a win and of a loss.
    fn win_and_loss(self, value: Value, depth: u32) -> [f32; 2] {
        let [win, loss] = [value, -value].map(|value| {
            let terms = model_inputs(value, depth).into_iter().zip(self.0);
            sigmoid(terms.map(|(input, weight)| input * weight).sum())
        });
        let total = (win + loss).max(1.0);
        [win / total, loss / total]
    }

    /// A hundred times the log-odds of the expected result, where a draw counts half.
    pub fn centipawns(self, value: Value, depth: u32) -> i32 {
        let [win, loss] = self.win_and_loss(value, depth);
        let log_odds = libm::logf((1.0 - loss + win) / (1.0 - win + loss));
        (100.0 * log_odds)
            .clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS)
            .round() as i32
    }

    pub fn chances(self, value: Value, depth: u32) -> Chances {
        let [win, loss] = self.win_and_loss(value, depth);
        Chances::uncertain(win, loss)
    }

    /// Puts a line's estimate on the common scale, and gives it its chances.
    pub fn apply(self, line: &mut Line, depth: u32) {
        if let Score::Estimate(value) = line.score {
            line.score = Score::Estimate(self.centipawns(value, depth));
            line.chances = self.chances(value, depth);
        }
    }
}
