//! The WDL model: turns an evaluation's value into the chances of a win, a draw and a loss, and
//! those into centipawns, which so mean the same under every evaluation.

// A fitted weight can be 3.14 by chance.
#![allow(clippy::approx_constant)]

use super::eval::classic::{self, PHASES};
use super::eval::net::head::sigmoid;
use super::search::{Chances, Line, Score, Value};
use super::settings::EvalKind;
use crate::rules::morris::Board;
use crate::rules::{Position, Rules};

/// The inputs of the WDL model. All but the first so many biases rise with the value.
pub const MODEL_INPUTS: usize = 8;
#[cfg(feature = "cli")]
pub const MODEL_BIASES: usize = 2;
/// A logistic regression of "the position is won" on [`model_inputs`].
type Model = [f32; MODEL_INPUTS];
/// A game's models, by evaluation and by phase. `moara train` fits them.
type Models = [[Model; PHASES]; 3];

const NINE: Models = include!("embedded/scale.rs");
const TWELVE: Models = include!("embedded/twelve-scale.rs");
const LASKER: Models = include!("embedded/lasker-scale.rs");
const SIX: Models = include!("embedded/six-scale.rs");

/// The greatest `cp` of an estimate.
const MOST_CENTIPAWNS: f32 = 2000.0;

/// A linear spline of the value, since one straight line is too sure of the close cases. The rest
/// is weighted by the depth, since a deep search is surer.
pub fn model_inputs(value: Value, depth: u32) -> [f32; MODEL_INPUTS] {
    let stones = value as f32 / 100.0;
    let squashed = stones / (1.0 + stones * stones / 36.0).sqrt();
    let between = |low: f32| (squashed - low).clamp(0.0, 1.0);
    // It levels off, so that searches deeper than those of the fit claim little more.
    let effort = depth as f32 / (depth as f32 + 8.0);
    [
        1.0,
        effort,
        squashed * effort,
        squashed.min(0.0),
        between(0.0),
        between(1.0),
        between(2.0),
        (squashed - 3.0).max(0.0),
    ]
}

/// Turns the values of one evaluation, near one position, into chances and centipawns.
#[derive(Clone, Copy)]
pub struct Scale(Model);

impl Scale {
    /// A game that has no models of its own takes those of the solved game that is most like it.
    pub(super) fn new(rules: Rules, evaluation: EvalKind, position: Position) -> Self {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_greater_value_never_shows_as_less() {
        for model in [NINE, TWELVE, LASKER, SIX].as_flattened().as_flattened() {
            for depth in [0, 5, 60] {
                let shown = |value| Scale(*model).centipawns(value, depth);
                let mut steps = (-1500..1500).map(|value| shown(value + 1) - shown(value));
                assert!(steps.all(|step| step >= 0), "{model:?} at depth {depth}");
                assert!(shown(0) == 0 && shown(400) > 0);
            }
        }
    }
}
