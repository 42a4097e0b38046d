//! The loss that training minimizes: a binary cross-entropy for each of the WDL head's two
//! logits, plus the squared error of the moves-left head.

use super::sample::{Odds, Sample};
use crate::engine::eval::net::head::Prediction;

/// The win logit, the loss logit and the end's proximity.
pub const OUTPUTS: usize = 3;
/// The weight of the moves-left head's error, beside that of the WDL head.
const MOVES_LEFT_WEIGHT: f32 = 4.0;

/// The logistic function. It takes `(1 + x/64)^64` for `exp`, which differs between platforms.
#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    let mut power = 1.0 + logit.abs().min(20.0) / 64.0;
    for _ in 0..6 {
        power *= power;
    }
    if logit > 0.0 {
        power / (1.0 + power)
    } else {
        1.0 / (1.0 + power)
    }
}

#[inline(always)]
pub fn predicted_odds(prediction: Prediction) -> Odds {
    [
        sigmoid(prediction.win_logit),
        sigmoid(prediction.loss_logit),
    ]
}

/// How far the probabilities of a win and of a loss are from the truth.
#[inline(always)]
pub fn wdl_errors(prediction: Prediction, sample: Sample) -> [f32; 2] {
    let [predicted, target] = [predicted_odds(prediction), sample.odds()];
    [predicted[0] - target[0], predicted[1] - target[1]]
}

/// The gradient of the loss with respect to the outputs.
#[inline(always)]
pub fn gradient(prediction: Prediction, sample: Sample, trains_moves_left: bool) -> [f32; OUTPUTS] {
    let [win_error, loss_error] = wdl_errors(prediction, sample);
    // The root spreads out the short wins. A draw has no distance to learn.
    let end_proximity = 1.0 - (f32::from(sample.plies) / 200.0).sqrt();
    let [win, loss] = sample.odds();
    let decidedness = f32::from(trains_moves_left) * (win - loss).abs();
    let proximity_error = decidedness * (prediction.end_proximity - end_proximity);
    [win_error, loss_error, MOVES_LEFT_WEIGHT * proximity_error]
}
