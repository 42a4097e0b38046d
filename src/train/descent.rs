//! Trains one subnet by mini-batch gradient descent, on one thread, so that a seed fixes the result.
//!
//! The training is quantization-aware: the forward pass is the engine's own, on quantized weights,
//! and the gradient moves floating-point copies of them (the straight-through estimator). So
//! nothing is lost to rounding afterwards.

use fastrand::Rng;

use super::head::HeadTrainer;
use super::loss;
use super::sample::Sample;
use super::transformer::TransformerTrainer;
use crate::cpu::Cpu;
use crate::engine::eval::net::inputs::{self, BUCKETS, Family};
use crate::engine::eval::net::symmetric::{FeatureSet, Subnet, WITH_DIAGONALS, WITHOUT_DIAGONALS};

pub const BATCH_SIZE: usize = 8192;
const PEAK_LEARNING_RATE: f32 = 0.005;
/// The peak for a network that is already trained. A few times more makes it forget what it knows.
const RESUMED_LEARNING_RATE: f32 = 0.0005;
/// The feature transformer's learning rate is so many times the heads'.
const TRANSFORMER_RATE_FACTOR: f32 = 2.0;
/// The warm-up takes so many steps, or a tenth of a short training.
const WARM_UP_STEPS: f32 = 100.0;
/// Importance sampling: a sample whose gradient is smaller than this gets a backward pass only now
/// and then, and then counts for more. That leaves the gradient unbiased, and skips most passes.
const SMALL_GRADIENT: f32 = 0.3;

/// The settings of one subnet's training.
#[derive(Clone, Copy)]
pub struct Descent<'a> {
    pub family: Family,
    /// The number of batches.
    pub steps: u64,
    pub seed: u64,
    /// The weights to start from in place of random ones.
    pub start: Option<Subnet<'a>>,
    pub weight_step: u8,
    pub trains_moves_left: bool,
}

impl Descent<'_> {
    /// Returns the subnet's bytes, and calls `on_step` after each batch.
    pub fn train(self, cpu: impl Cpu, samples: &mut [Sample], on_step: &dyn Fn()) -> Vec<u8> {
        match self.family {
            Family::Twelve => self.train_with(cpu, &WITH_DIAGONALS, samples, on_step),
            _ => self.train_with(cpu, &WITHOUT_DIAGONALS, samples, on_step),
        }
    }

    /// A linear warm-up, and a linear decay to zero.
    fn learning_rate(self, step: u64) -> f32 {
        let peak = match self.start {
            Some(_) => RESUMED_LEARNING_RATE,
            None => PEAK_LEARNING_RATE,
        };
        let steps = self.steps as f32;
        let warm_up = ((step + 1) as f32 / WARM_UP_STEPS.min(steps / 10.0)).min(1.0);
        peak * warm_up * (1.0 - step as f32 / steps)
    }

    fn train_with<const PATCHES: usize>(
        self,
        cpu: impl Cpu,
        features: &FeatureSet<PATCHES>,
        samples: &mut [Sample],
        on_step: &dyn Fn(),
    ) -> Vec<u8> {
        let mut rng = Rng::with_seed(self.seed);
        let mut transformer =
            TransformerTrainer::new(self.family, PATCHES + 1, self.weight_step, &mut rng);
        let mut heads = Vec::from_iter((0..BUCKETS).map(|_| HeadTrainer::new(&mut rng)));
        if let Some(subnet) = self.start {
            transformer.load(subnet.rows);
            for (head, trained) in heads.iter_mut().zip(subnet.heads) {
                head.load(trained);
            }
        }
        rng.shuffle(samples);
        let mut samples = samples.iter().cycle();
        // A batch is worked through bucket by bucket, so that one head at a time is in the cache.
        let mut batch = [const { Vec::<Sample>::new() }; BUCKETS];
        for step in 0..self.steps {
            let learning_rate = self.learning_rate(step);
            cpu.run(
                #[inline(always)]
                || {
                    for &sample in samples.by_ref().take(BATCH_SIZE) {
                        batch[inputs::bucket(sample.position())].push(sample);
                    }
                    let mut accumulators = [[0; _]; _];
                    for (head, samples) in heads.iter_mut().zip(&mut batch) {
                        for sample in samples.drain(..) {
                            let active = features.active(self.family, sample.position());
                            let keep = |image: usize, sums: &_| accumulators[image] = *sums;
                            let transformed = active.transform(cpu, &transformer.quantized, keep);
                            let activations = head.quantized.forward(cpu, &transformed);
                            let gradient = loss::gradient(
                                activations.prediction,
                                sample,
                                self.trains_moves_left,
                            );
                            if let Some(gradient) = importance_sampled(gradient, &mut rng) {
                                let gradient = head.backward(&transformed, &activations, gradient);
                                transformer.backward(&active, &accumulators, &gradient);
                            }
                        }
                        head.step(learning_rate);
                    }
                    transformer.step(TRANSFORMER_RATE_FACTOR * learning_rate);
                },
            );
            on_step();
        }
        let mut bytes = bytemuck::cast_slice(&transformer.quantized).to_vec();
        for head in &heads {
            bytes.extend(bytemuck::bytes_of(&head.quantized));
        }
        bytes
    }
}

/// Drops a small gradient, or scales it up by as much as its like are dropped.
#[inline(always)]
fn importance_sampled<const N: usize>(gradient: [f32; N], rng: &mut Rng) -> Option<[f32; N]> {
    let probability = gradient.map(f32::abs).iter().sum::<f32>() / SMALL_GRADIENT;
    if rng.f32() < probability {
        Some(gradient.map(|part| part / probability.min(1.0)))
    } else {
        None
    }
}
