//! Trains the layers after the first. Nothing here fuses a multiplication with an addition or
//! reorders a sum, so every processor gets the same weights.

use bytemuck::Zeroable;

use crate::engine::eval::net::layers::{Dense, ONE, WEIGHT_SHIFT};
use crate::engine::eval::net::symmetric::{SECOND, WIDTH};
use crate::engine::eval::net::{Activations, Head, OUTPUT_GAIN, THIRD};

pub const OUTPUTS: usize = 3;
/// What the last layer's sums are multiplied by.
const GAINS: [f32; OUTPUTS] = [OUTPUT_GAIN, OUTPUT_GAIN, 1.0];
/// The largest weight that fits a byte.
const LIMIT: f32 = 126.0 / (1 << WEIGHT_SHIFT) as f32;

/// Weights under Kingma and Ba's optimiser, Adam: each moves by its recent mean slope over its
/// recent spread.
#[derive(Clone, Copy)]
struct Weights<const N: usize> {
    values: [f32; N],
    gradient: [f32; N],
    means: [f32; N],
    mean_squares: [f32; N],
}

impl<const N: usize> Weights<N> {
    fn new(values: [f32; N]) -> Self {
        Self {
            values,
            gradient: [0.0; N],
            means: [0.0; N],
            mean_squares: [0.0; N],
        }
    }

    /// Takes a step, and clears the gradient.
    #[inline(always)]
    fn step(&mut self, rate: f32) {
        for index in 0..N {
            // The trace keeps unused weights' moments from decaying into slow subnormals.
            let slope = std::mem::take(&mut self.gradient[index]) + 1e-12;
            self.means[index] += 0.1 * (slope - self.means[index]);
            self.mean_squares[index] += 0.01 * (slope * slope - self.mean_squares[index]);
            let step = rate * self.means[index] / (self.mean_squares[index].sqrt() + 1e-3);
            self.values[index] = (self.values[index] - step).clamp(-LIMIT, LIMIT);
        }
    }
}

#[repr(C, align(64))]
struct Layer<const IN: usize, const OUT: usize> {
    outputs: [Weights<IN>; OUT],
    biases: Weights<OUT>,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    fn new(reach: f32, bias: f32, rng: &mut fastrand::Rng) -> Self {
        let mut random = || reach / (IN as f32).sqrt() * (2.0 * rng.f32() - 1.0);
        Self {
            outputs: [(); OUT].map(|()| Weights::new([(); IN].map(|()| random()))),
            biases: Weights::new([bias; OUT]),
        }
    }

    /// Adds to the gradient, and returns the slopes of the inputs. An input that is `least` or more
    /// but not full can still move.
    #[inline(always)]
    fn backward(&mut self, inputs: &[u8; IN], least: u8, slopes: &[f32; OUT]) -> [f32; IN] {
        let (mut values, mut input_slopes, mut live) = ([0.0; IN], [0.0; IN], 0u64);
        for (value, &input) in values.iter_mut().zip(inputs) {
            *value = f32::from(input) * (1.0 / f32::from(ONE));
        }
        for (output, &slope) in slopes.iter().enumerate() {
            self.biases.gradient[output] += slope;
            live |= u64::from(slope != 0.0) << output;
        }
        while live != 0 {
            let output = live.trailing_zeros() as usize;
            let (weights, slope) = (&mut self.outputs[output], slopes[output]);
            for index in 0..IN {
                weights.gradient[index] += slope * values[index];
                input_slopes[index] += slope * weights.values[index];
            }
            live &= live - 1;
        }
        for (slope, &input) in input_slopes.iter_mut().zip(inputs) {
            let can_move = (input >= least) & (input < ONE as u8);
            *slope = if can_move { *slope } else { 0.0 };
        }
        input_slopes
    }

    #[inline(always)]
    fn step<const PADDED: usize>(&mut self, rate: f32, rounded: &mut Dense<IN, PADDED>) {
        const WEIGHT_ONE: f32 = (1 << WEIGHT_SHIFT) as f32;
        self.biases.step(rate);
        for (output, weights) in self.outputs.iter_mut().enumerate() {
            weights.step(rate);
            for (input, weight) in weights.values.iter().enumerate() {
                rounded.set_weight(input, output, (weight * WEIGHT_ONE).round() as i8);
            }
            let bias = self.biases.values[output] * WEIGHT_ONE * f32::from(ONE);
            rounded.biases[output] = (bias as i32).to_le_bytes();
        }
    }
}

/// One bucket's head.
#[repr(C)]
pub struct LearningHead {
    /// The weights as the engine has them.
    pub rounded: Head<WIDTH, SECOND>,
    second: Layer<WIDTH, SECOND>,
    third: Layer<SECOND, THIRD>,
    last: Layer<THIRD, OUTPUTS>,
}

impl LearningHead {
    pub fn new(rng: &mut fastrand::Rng) -> Self {
        let mut head = Self {
            rounded: Head::zeroed(),
            second: Layer::new(2.0, 0.3, rng),
            third: Layer::new(1.6, 0.3, rng),
            last: Layer::new(0.8, 0.0, rng),
        };
        head.step(0.0);
        head
    }

    /// Adds to the gradient, given the slopes of the error along the three parts of the forecast.
    /// Returns its slopes along the inputs.
    #[inline(always)]
    pub fn backward(
        &mut self,
        inputs: &[u8; WIDTH],
        seen: &Activations<SECOND>,
        slopes: [f32; OUTPUTS],
    ) -> [f32; WIDTH] {
        let last = [0, 1, 2].map(|output| GAINS[output] * slopes[output]);
        let third = self.last.backward(&seen.third, 1, &last);
        let second = self.third.backward(&seen.second, 1, &third);
        self.second.backward(inputs, 0, &second)
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        self.second.step(rate, &mut self.rounded.second);
        self.third.step(rate, &mut self.rounded.third);
        self.last.step(rate, &mut self.rounded.last);
    }
}
