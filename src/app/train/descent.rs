//! Trains one stage's network by gradient descent, on one thread, so that a seed fixes the result.

use std::ops::Range;

use super::Sample;
use super::model::{Model, Pass};
use crate::cpu::{Cpu, prefetch};
use crate::engine::eval::net::inputs::{self, Family};
use crate::engine::eval::net::{Forecast, NARROW, WIDE};
use crate::os;
use crate::rules::PlainPosition;
use crate::rules::morris::{Board, SYMMETRIES};
use crate::tablebase::{Wdl, code};

pub const BATCH: usize = 8192;
const PEAK_RATE: f32 = 0.005;
const WARM_UP_STEPS: f32 = 100.0;
/// How much a wrong distance counts beside a wrong result.
const NEARNESS_WEIGHT: f32 = 4.0;
/// A position whose error has less slope than this is learnt from only now and then, but then
/// counts for more. That leaves the gradient unbiased, and skips most backward passes.
const SLIGHT_SLOPE: f32 = 0.3;

/// The chance that log-odds stand for. It avoids `exp`, which differs between platforms.
#[inline(always)]
pub fn chance(odds: f32) -> f32 {
    let mut power = 1.0 + odds.abs().min(20.0) / 64.0;
    for _ in 0..6 {
        power *= power;
    }
    if odds > 0.0 {
        power / (1.0 + power)
    } else {
        1.0 / (1.0 + power)
    }
}

/// The target for [`Forecast::nearness`]. The root spreads out the short wins.
#[inline(always)]
pub fn nearness(value: u8) -> f32 {
    1.0 - (f32::from(code::plies(value)) / 200.0).sqrt()
}

/// The slopes of the cross-entropies of a win and a loss, and of the squared error of nearness.
#[inline(always)]
fn slopes(forecast: Forecast, value: u8) -> [f32; 3] {
    let is = |wdl| f32::from(code::wdl(value) == wdl);
    let miss = (1.0 - is(Wdl::Draw)) * (forecast.nearness - nearness(value));
    [
        chance(forecast.win) - is(Wdl::Win),
        chance(forecast.loss) - is(Wdl::Loss),
        NEARNESS_WEIGHT * miss,
    ]
}

/// Kingma and Ba's optimiser: each weight moves by its recent mean slope over its recent spread.
struct Adam<'a> {
    mean: &'a mut [f32],
    mean_square: &'a mut [f32],
    /// The parts of the weights, and how large each may grow.
    limits: [(Range<usize>, f32); 2],
}

impl Adam<'_> {
    /// Takes a step, and clears the gradient.
    #[inline(always)]
    fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        for (part, limit) in self.limits.clone() {
            let moments = self.mean[part.clone()]
                .iter_mut()
                .zip(&mut self.mean_square[part.clone()]);
            let slopes = weights[part.clone()].iter_mut().zip(&mut gradient[part]);
            for ((weight, slope), (mean, mean_square)) in slopes.zip(moments) {
                // The trace keeps unused weights' moments from decaying into slow subnormals.
                let slope = std::mem::take(slope) + 1e-12;
                *mean += 0.1 * (slope - *mean);
                *mean_square += 0.01 * (slope * slope - *mean_square);
                *weight =
                    (*weight - rate * *mean / (mean_square.sqrt() + 1e-3)).clamp(-limit, limit);
            }
        }
    }
}

/// A sample under a random symmetry, and its value.
#[inline(always)]
fn random_image(sample: Sample, rng: &mut fastrand::Rng) -> (PlainPosition, u8) {
    let (position, symmetry) = (sample.position(), rng.usize(..SYMMETRIES));
    let stones = [position.mine(), position.theirs()].map(|set| Board::NINE.image(set, symmetry));
    let hands = [position.my_hand(), position.their_hand()];
    let image = PlainPosition::new(stones, hands, crate::rules::Player::White);
    (image, sample.value)
}

/// Returns a stage's bytes after `steps` batches, and calls `on_step` after each.
pub fn train<C: Cpu>(
    cpu: C,
    (family, samples): (Family, &[Sample]),
    (steps, seed): (u64, u64),
    on_step: &dyn Fn(),
) -> std::io::Result<Vec<u8>> {
    let lessons = (family, samples, steps, seed);
    match family {
        Family::Nine => descend::<C, WIDE, 9>(cpu, lessons, inputs::nine_rows, on_step),
        _ => {
            let rows = |position| inputs::other_rows(family, position);
            descend::<C, NARROW, 11>(cpu, lessons, rows, on_step)
        }
    }
}

fn descend<C: Cpu, const WIDTH: usize, const ACTIVE: usize>(
    cpu: C,
    (family, samples, steps, seed): (Family, &[Sample], u64, u64),
    rows: impl Fn(PlainPosition) -> [usize; ACTIVE],
    on_step: &dyn Fn(),
) -> std::io::Result<Vec<u8>> {
    let (mut rng, limits) = (
        fastrand::Rng::with_seed(seed),
        Model::<WIDTH>::limits(family),
    );
    let count = limits[1].0.end;
    let mut memory = os::zeroed(4 * count * size_of::<f32>())?;
    let (weights, rest) = bytemuck::cast_slice_mut(&mut memory).split_at_mut(count);
    let (gradient, moments) = rest.split_at_mut(count);
    let (mean, mean_square) = moments.split_at_mut(count);
    let mut adam = Adam {
        mean,
        mean_square,
        limits,
    };
    Model::<WIDTH>::randomise(weights, &mut rng);
    let mut batch = Vec::with_capacity(BATCH);
    for step in 0..steps {
        let warmth = ((step + 1) as f32 / WARM_UP_STEPS).min(1.0);
        let rate = PEAK_RATE * warmth * (1.0 - step as f32 / steps as f32);
        cpu.run(
            #[inline(always)]
            || {
                batch.clear();
                while batch.len() < BATCH {
                    let drawn = [(); 32].map(|()| &samples[rng.usize(..samples.len())]);
                    drawn.iter().for_each(|&sample| prefetch(sample));
                    for sample in drawn {
                        let (image, value) = random_image(*sample, &mut rng);
                        batch.push((rows(image), inputs::bucket(image), value));
                    }
                }
                for (index, &(ref rows, bucket, value)) in batch.iter().enumerate() {
                    Model::<WIDTH>::prefetch_rows(weights, &batch[(index + 1) % BATCH].0);
                    let pass = Pass::<WIDTH>::forward(cpu, weights, rows, bucket);
                    let slopes = slopes(pass.forecast, value);
                    let share =
                        (slopes[0].abs() + slopes[1].abs() + slopes[2].abs()) / SLIGHT_SLOPE;
                    if rng.f32() < share {
                        pass.backward(
                            weights,
                            gradient,
                            slopes.map(|slope| slope / share.min(1.0)),
                        );
                    }
                }
                adam.step(weights, gradient, rate);
            },
        );
        on_step();
    }
    Ok(Model::<WIDTH>::round(weights))
}
