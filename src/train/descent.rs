//! Trains one part of a network by gradient descent, on one thread, so that a seed fixes the result.
//!
//! The forward pass is the engine's own, on rounded weights, so nothing is lost to rounding later.

use super::Sample;
use super::first_layer::FirstLayer;
use super::head::{LearningHead, OUTPUTS};
use crate::cpu::Cpu;
use crate::engine::eval::net::Forecast;
use crate::engine::eval::net::inputs::{self, BUCKETS, Family};
use crate::engine::eval::net::symmetric::{self, Cut, STRAIGHT, WITH_DIAGONALS};
use crate::tablebase::{Wdl, code};

pub const BATCH: usize = 8192;
const PEAK_RATE: f32 = 0.005;
/// The first layer learns so much faster.
const FIRST_LAYER_HASTE: f32 = 2.0;
/// The rate rises over so many steps, or over a tenth of a short training.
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
fn slopes(forecast: Forecast, value: u8) -> [f32; OUTPUTS] {
    let is = |wdl| f32::from(code::wdl(value) == wdl);
    let miss = (1.0 - is(Wdl::Draw)) * (forecast.nearness - nearness(value));
    [
        chance(forecast.win) - is(Wdl::Win),
        chance(forecast.loss) - is(Wdl::Loss),
        NEARNESS_WEIGHT * miss,
    ]
}

/// Returns the part's bytes after `steps` batches, and calls `on_step` after each.
pub fn train(
    cpu: impl Cpu,
    (family, samples): (Family, &mut [Sample]),
    (steps, seed): (u64, u64),
    on_step: &dyn Fn(),
) -> Vec<u8> {
    let lessons = (family, samples, steps, seed);
    match family {
        Family::Twelve => descend(cpu, &WITH_DIAGONALS, lessons, on_step),
        _ => descend(cpu, &STRAIGHT, lessons, on_step),
    }
}

fn descend<const PATCHES: usize>(
    cpu: impl Cpu,
    cut: &Cut<PATCHES>,
    (family, samples, steps, seed): (Family, &mut [Sample], u64, u64),
    on_step: &dyn Fn(),
) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut first = FirstLayer::new(symmetric::rows(family), PATCHES + 1, &mut rng);
    let mut heads = Vec::from_iter((0..BUCKETS).map(|_| LearningHead::new(&mut rng)));
    rng.shuffle(samples);
    let mut samples = samples.iter().cycle();
    // Bucket by bucket, so that one head at a time is in the cache.
    let mut batch = [const { Vec::<Sample>::new() }; BUCKETS];
    for step in 0..steps {
        let warmth = ((step + 1) as f32 / WARM_UP_STEPS.min(steps as f32 / 10.0)).min(1.0);
        let rate = PEAK_RATE * warmth * (1.0 - step as f32 / steps as f32);
        cpu.run(
            #[inline(always)]
            || {
                for &sample in samples.by_ref().take(BATCH) {
                    batch[inputs::bucket(sample.position())].push(sample);
                }
                let mut sums = [[0; _]; _];
                for (head, samples) in heads.iter_mut().zip(&mut batch) {
                    for sample in samples.drain(..) {
                        let inputs = cut.inputs(family, sample.position());
                        let pooled = inputs.pool(&first.rounded, |image, row| sums[image] = *row);
                        let seen = head.rounded.apply(cpu, &pooled);
                        let slopes = slopes(seen.forecast, sample.value);
                        let share = slopes.map(f32::abs).iter().sum::<f32>() / SLIGHT_SLOPE;
                        if rng.f32() < share {
                            let slopes = slopes.map(|slope| slope / share.min(1.0));
                            first.backward(&inputs, &sums, &head.backward(&pooled, &seen, slopes));
                        }
                    }
                    head.step(rate);
                }
                first.step(FIRST_LAYER_HASTE * rate);
            },
        );
        on_step();
    }
    let mut bytes = bytemuck::cast_slice(&first.rounded).to_vec();
    bytes.extend(
        heads
            .iter()
            .flat_map(|head| bytemuck::bytes_of(&head.rounded)),
    );
    bytes
}
