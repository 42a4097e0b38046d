//! Trains the dense layers, with Adam. Nothing here fuses a multiplication with an addition or
//! reorders a sum, so every processor gets the same weights.

use bytemuck::Zeroable;
use fastrand::Rng;

use super::loss::OUTPUTS;
use crate::engine::eval::net::head::{Activations, Head, LOGIT_GAIN, THIRD};
use crate::engine::eval::net::symmetric::{SECOND, WIDTH};
use crate::engine::eval::net::weights::{Dense, ONE, WEIGHT_SHIFT};

/// What the output layer's sums are multiplied by.
const GAINS: [f32; OUTPUTS] = [LOGIT_GAIN, LOGIT_GAIN, 1.0];
/// The quantized weight that stands for 1.0.
const WEIGHT_ONE: f32 = (1 << WEIGHT_SHIFT) as f32;
/// Weight clipping, so that a quantized weight fits a byte.
const MAX_WEIGHT: f32 = 126.0 / WEIGHT_ONE;
/// How far each step moves Adam's moments: one less the usual betas.
const FIRST_MOMENT_RATE: f32 = 0.1;
const SECOND_MOMENT_RATE: f32 = 0.01;
const EPSILON: f32 = 1e-3;

/// Weights with their gradient, and the state of Kingma and Ba's optimizer, Adam.
#[derive(Clone, Copy)]
struct Parameters<const N: usize> {
    values: [f32; N],
    gradient: [f32; N],
    first_moments: [f32; N],
    second_moments: [f32; N],
}

impl<const N: usize> Parameters<N> {
    fn new(values: [f32; N]) -> Self {
        Self {
            values,
            gradient: [0.0; N],
            first_moments: [0.0; N],
            second_moments: [0.0; N],
        }
    }

    /// Updates the values, and clears the gradient.
    #[inline(always)]
    fn step(&mut self, learning_rate: f32) {
        for index in 0..N {
            // The tiny addend keeps unused weights' moments from decaying into slow subnormals.
            let gradient = std::mem::take(&mut self.gradient[index]) + 1e-12;
            let first = &mut self.first_moments[index];
            let second = &mut self.second_moments[index];
            *first += FIRST_MOMENT_RATE * (gradient - *first);
            *second += SECOND_MOMENT_RATE * (gradient * gradient - *second);
            let step = learning_rate * *first / (second.sqrt() + EPSILON);
            self.values[index] = (self.values[index] - step).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}

/// A dense layer in floating point.
#[repr(C, align(64))]
struct Layer<const IN: usize, const OUT: usize> {
    /// Each output's weights.
    weights: [Parameters<IN>; OUT],
    biases: Parameters<OUT>,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    /// The weights start uniform within `gain / sqrt(IN)` of zero.
    fn new(gain: f32, bias: f32, rng: &mut Rng) -> Self {
        let mut random = || gain / (IN as f32).sqrt() * (2.0 * rng.f32() - 1.0);
        Self {
            weights: [(); OUT].map(|()| Parameters::new([(); IN].map(|()| random()))),
            biases: Parameters::new([bias; OUT]),
        }
    }

    fn load<const PADDED: usize>(&mut self, quantized: &Dense<IN, PADDED>) {
        for (output, weights) in self.weights.iter_mut().enumerate() {
            for (input, weight) in weights.values.iter_mut().enumerate() {
                *weight = f32::from(quantized.weight(input, output)) / WEIGHT_ONE;
            }
            let bias = i32::from_le_bytes(quantized.biases[output]) as f32;
            self.biases.values[output] = bias / WEIGHT_ONE / f32::from(ONE);
        }
    }

    /// Adds one sample's gradient, and returns that of the inputs. An input that is saturated, or
    /// below `least_unclipped`, gets none.
    #[inline(always)]
    fn backward(
        &mut self,
        inputs: &[u8; IN],
        least_unclipped: u8,
        output_gradient: &[f32; OUT],
    ) -> [f32; IN] {
        let mut values = [0.0; IN];
        for (value, &input) in values.iter_mut().zip(inputs) {
            *value = f32::from(input) * (1.0 / f32::from(ONE));
        }
        // Most outputs were clipped and have no gradient. A bit set skips them without branches.
        let mut unclipped_outputs = 0u64;
        for (output, &gradient) in output_gradient.iter().enumerate() {
            self.biases.gradient[output] += gradient;
            unclipped_outputs |= u64::from(gradient != 0.0) << output;
        }
        let mut input_gradient = [0.0; IN];
        while unclipped_outputs != 0 {
            let output = unclipped_outputs.trailing_zeros() as usize;
            let weights = &mut self.weights[output];
            let gradient = output_gradient[output];
            for index in 0..IN {
                weights.gradient[index] += gradient * values[index];
                input_gradient[index] += gradient * weights.values[index];
            }
            unclipped_outputs &= unclipped_outputs - 1;
        }
        for (gradient, &input) in input_gradient.iter_mut().zip(inputs) {
            let is_unclipped = (input >= least_unclipped) & (input < ONE as u8);
            *gradient = if is_unclipped { *gradient } else { 0.0 };
        }
        input_gradient
    }

    /// Updates the weights, and quantizes them again.
    #[inline(always)]
    fn step<const PADDED: usize>(&mut self, learning_rate: f32, quantized: &mut Dense<IN, PADDED>) {
        self.biases.step(learning_rate);
        for (output, weights) in self.weights.iter_mut().enumerate() {
            weights.step(learning_rate);
            for (input, weight) in weights.values.iter().enumerate() {
                quantized.set_weight(input, output, (weight * WEIGHT_ONE).round() as i8);
            }
            let bias = self.biases.values[output] * WEIGHT_ONE * f32::from(ONE);
            quantized.biases[output] = (bias as i32).to_le_bytes();
        }
    }
}

/// One bucket's head.
#[repr(C)]
pub struct HeadTrainer {
    /// The weights as the engine has them.
    pub quantized: Head<WIDTH, SECOND>,
    second: Layer<WIDTH, SECOND>,
    third: Layer<SECOND, THIRD>,
    output: Layer<THIRD, OUTPUTS>,
}

impl HeadTrainer {
    pub fn new(rng: &mut Rng) -> Self {
        let mut head = Self {
            quantized: Head::zeroed(),
            second: Layer::new(2.0, 0.3, rng),
            third: Layer::new(1.6, 0.3, rng),
            output: Layer::new(0.8, 0.0, rng),
        };
        // A step of no length only quantizes.
        head.step(0.0);
        head
    }

    /// Takes over the weights of a trained head.
    pub fn load(&mut self, head: &Head<WIDTH, SECOND>) {
        self.second.load(&head.second);
        self.third.load(&head.third);
        self.output.load(&head.output);
        self.step(0.0);
    }

    /// Backpropagates one sample's gradient of the loss, and returns that of the inputs.
    #[inline(always)]
    pub fn backward(
        &mut self,
        inputs: &[u8; WIDTH],
        activations: &Activations<SECOND>,
        loss_gradient: [f32; OUTPUTS],
    ) -> [f32; WIDTH] {
        let gradient = [0, 1, 2].map(|output| GAINS[output] * loss_gradient[output]);
        let gradient = self.output.backward(&activations.third, 1, &gradient);
        let gradient = self.third.backward(&activations.second, 1, &gradient);
        // The transformer clips before it pools, so an input of zero may still have a gradient.
        self.second.backward(inputs, 0, &gradient)
    }

    #[inline(always)]
    pub fn step(&mut self, learning_rate: f32) {
        self.second.step(learning_rate, &mut self.quantized.second);
        self.third.step(learning_rate, &mut self.quantized.third);
        self.output.step(learning_rate, &mut self.quantized.output);
    }
}
