//! The dense layers after the feature transformer, and the score that their outputs come to.

use bytemuck::{Pod, Zeroable};

use super::layers;
use super::weights::{Dense, ONE, WEIGHT_SHIFT};
use crate::cpu::Cpu;
use crate::engine::eval::Term;
use crate::engine::search::Value;

/// The width of the third layer.
pub const THIRD: usize = 32;
/// Three outputs, padded to a whole vector.
const PADDED_OUTPUTS: usize = 8;

/// The weights of the logits are stored divided by this, so that they fit a byte.
pub const LOGIT_GAIN: f32 = 4.0;
/// The score of a certain but distant win, and what one that is about to happen gets on top.
const SURE_WIN: f32 = 250.0;
const NEAR_WIN: f32 = 250.0;
/// The larger this is, the more slowly the score follows a logit.
const SOFTNESS: f32 = 16.0;

/// The probability that has these log-odds.
pub fn sigmoid(logit: f32) -> f32 {
    // Unlike the standard library's `exp`, this one rounds alike on every platform.
    1.0 / (1.0 + libm::expf(-logit))
}

/// A network's outputs, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// The WDL head: the log-odds of a win, and of a loss. What remains is a draw.
    pub win_logit: f32,
    pub loss_logit: f32,
    /// The moves-left head: how soon a decided game ends, from 0 for very late to 1 for now.
    pub end_proximity: f32,
}

impl Prediction {
    /// The score for the side to move.
    #[inline(always)]
    pub fn value(self) -> Value {
        self.scaled(self.win_logit) - self.scaled(self.loss_logit)
    }

    /// The two parts of that score.
    pub fn terms(self) -> Vec<Term> {
        let percent = |logit: f32| (100.0 * sigmoid(logit)).round() as i32;
        vec![
            Term {
                name: "% chance to win",
                counts: [percent(self.win_logit), 0],
                value: self.scaled(self.win_logit),
            },
            Term {
                name: "% risk to lose",
                counts: [percent(self.loss_logit), 0],
                value: -self.scaled(self.loss_logit),
            },
        ]
    }

    /// What one logit adds to the score. The scale grows as the end nears, so that the winner
    /// makes progress.
    #[inline(always)]
    fn scaled(self, logit: f32) -> Value {
        let scale = SURE_WIN + NEAR_WIN * self.end_proximity.clamp(0.0, 1.0);
        // An algebraic sigmoid. Its tails are longer than the logistic's, so a safe draw still
        // differs from a narrow one, and unlike `exp`, a root rounds alike on all processors.
        (scale * (0.5 + 0.5 * logit / (logit * logit + SOFTNESS).sqrt())) as Value
    }
}

/// The layers of one output bucket: Stockfish's "layer stack".
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Head<const WIDTH: usize, const SECOND: usize> {
    pub second: Dense<WIDTH, SECOND>,
    pub third: Dense<SECOND, THIRD>,
    pub output: Dense<THIRD, PADDED_OUTPUTS>,
}

// SAFETY: the layers are bytes, so there is no padding between them, and any bits are valid.
unsafe impl<const WIDTH: usize, const SECOND: usize> Zeroable for Head<WIDTH, SECOND> {}
// SAFETY: as above.
unsafe impl<const WIDTH: usize, const SECOND: usize> Pod for Head<WIDTH, SECOND> {}

/// What each layer of a head gives. Backpropagation needs them all.
pub struct Activations<const SECOND: usize> {
    pub second: [u8; SECOND],
    pub third: [u8; THIRD],
    pub prediction: Prediction,
}

impl<const WIDTH: usize, const SECOND: usize> Head<WIDTH, SECOND> {
    #[inline(always)]
    pub fn forward(&self, cpu: impl Cpu, inputs: &[u8; WIDTH]) -> Activations<SECOND> {
        const DEQUANTIZE: f32 = 1.0 / ((ONE as i32) << WEIGHT_SHIFT) as f32;
        const TO_LOGIT: f32 = LOGIT_GAIN * DEQUANTIZE;
        let second = layers::clipped_relu(layers::affine(cpu, &self.second, inputs));
        let third = layers::clipped_relu(layers::affine(cpu, &self.third, &second));
        let [win, loss, proximity, ..] = layers::affine(cpu, &self.output, &third);
        let prediction = Prediction {
            win_logit: win as f32 * TO_LOGIT,
            loss_logit: loss as f32 * TO_LOGIT,
            end_proximity: proximity as f32 * DEQUANTIZE,
        };
        Activations {
            second,
            third,
            prediction,
        }
    }
}
