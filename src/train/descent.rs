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
use crate::engine::eval::net::symmetric::{
    self, FeatureSet, Subnet, WITH_DIAGONALS, WITHOUT_DIAGONALS,
};

/// The feature transformer's learning rate is so many times the heads'.
const TRANSFORMER_RATE_FACTOR: f32 = 2.0;
/// The learning rate rises over so many steps, while the optimizer's moments settle.
const WARM_UP_STEPS: f32 = 100.0;
/// Importance sampling: a sample whose gradient is smaller than this gets a backward pass only now
/// and then, and then counts for more. That leaves the gradient unbiased, and skips most passes.
const SMALL_GRADIENT: f32 = 0.3;

/// A small network has few weights to update, so it can afford more steps.
pub const fn batch_size(family: Family) -> usize {
    if family.is_general() { 2048 } else { 8192 }
}

/// The settings of one step.
#[derive(Clone, Copy)]
pub struct Step {
    pub learning_rate: f32,
    /// The patches' weights are multiples of this.
    pub weight_step: u8,
    pub trains_moves_left: bool,
}

/// One subnet's weights, and the state of their optimizers.
pub struct Descent {
    family: Family,
    transformer: TransformerTrainer,
    heads: Vec<HeadTrainer>,
    /// Whether each head has learnt anything.
    is_trained: [bool; BUCKETS],
    steps: u64,
    rng: Rng,
}

impl Descent {
    /// With the weights of `start`, or else random ones.
    pub fn new(family: Family, start: Option<Subnet>, mut rng: Rng) -> Self {
        let mut transformer = TransformerTrainer::new(family, &mut rng);
        let mut heads = Vec::from_iter((0..BUCKETS).map(|_| HeadTrainer::new(&mut rng)));
        let mut is_trained = [false; BUCKETS];
        if let Some(subnet) = start {
            transformer.load(subnet.rows);
            for (bucket, head) in subnet.heads.iter().enumerate() {
                is_trained[bucket] = bytemuck::bytes_of(head).iter().any(|&byte| byte != 0);
                if is_trained[bucket] {
                    heads[bucket].load(head);
                }
            }
        }
        Self {
            family,
            transformer,
            heads,
            is_trained,
            steps: 0,
            rng,
        }
    }

    /// Learns from one batch, which `draw` gives sample by sample.
    pub fn step(&mut self, cpu: impl Cpu, step: Step, draw: &dyn Fn(&mut Rng) -> Sample) {
        // A batch is worked through bucket by bucket, so that one head at a time is in the cache.
        let mut batch = [const { Vec::new() }; BUCKETS];
        let samples = Vec::from_iter((0..batch_size(self.family)).map(|_| draw(&mut self.rng)));
        for sample in samples {
            batch[inputs::bucket(sample.inputs.plain)].push(sample);
        }
        self.steps += 1;
        let step = Step {
            learning_rate: step.learning_rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0),
            ..step
        };
        match self.family {
            Family::Nine | Family::Lasker => self.learn(cpu, &WITHOUT_DIAGONALS, &batch, step),
            Family::Twelve => self.learn(cpu, &WITH_DIAGONALS, &batch, step),
            Family::General { diagonals } => {
                self.learn(cpu, symmetric::general_features(diagonals), &batch, step)
            }
        }
    }

    fn learn<const PATCHES: usize>(
        &mut self,
        cpu: impl Cpu,
        features: &FeatureSet<PATCHES>,
        batch: &[Vec<Sample>; BUCKETS],
        step: Step,
    ) {
        let Self {
            family,
            transformer,
            heads,
            is_trained,
            rng,
            ..
        } = self;
        cpu.run(
            #[inline(always)]
            || {
                let mut accumulators = [[0; _]; _];
                for (bucket, samples) in batch.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
                    let head = &mut heads[bucket];
                    for &sample in samples {
                        let active = features.active(*family, sample.inputs);
                        let keep = |image: usize, sums: &_| accumulators[image] = *sums;
                        let transformed = active.transform(cpu, &transformer.quantized, keep);
                        let activations = head.quantized.forward(cpu, &transformed);
                        let gradient =
                            loss::gradient(activations.prediction, sample, step.trains_moves_left);
                        if let Some(gradient) = importance_sampled(gradient, rng) {
                            let gradient = head.backward(&transformed, &activations, gradient);
                            transformer.backward(&active, &accumulators, &gradient);
                        }
                    }
                    head.step(step.learning_rate);
                    is_trained[bucket] = true;
                }
                transformer.step(
                    TRANSFORMER_RATE_FACTOR * step.learning_rate,
                    step.weight_step,
                );
            },
        );
    }

    /// The subnet as a file has it. A head that no position has used is left zero.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = bytemuck::cast_slice(&self.transformer.quantized).to_vec();
        for (head, &is_trained) in self.heads.iter().zip(&self.is_trained) {
            let head = bytemuck::bytes_of(&head.quantized);
            bytes.extend(head.iter().map(|&byte| byte * u8::from(is_trained)));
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
