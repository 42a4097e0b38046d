//! One stage's network in floating point: its output, its gradient, and its rounding to bytes.

use std::ops::Range;

use super::vectors::{add_scaled, clipped, dot, unless_clipped};
use crate::cpu::{Cpu, prefetch};
use crate::engine::eval::net::file::{SECOND, Stage, THIRD};
use crate::engine::eval::net::inputs::{ACTIVE, BUCKETS, ROWS};
use crate::engine::eval::net::layers::{Dense, ONE, PRODUCTS, SUMS, WEIGHT_SHIFT};
use crate::engine::eval::net::{Forecast, OUTPUT_GAIN};

const OUTPUTS: usize = 3;
/// What the last layer's sums are multiplied by.
const GAINS: [f32; OUTPUTS] = [OUTPUT_GAIN, OUTPUT_GAIN, 1.0];
const FIRST_LAYER: usize = ROWS * SUMS;
const HEAD: usize = Second::SIZE + Third::SIZE + Last::SIZE;
/// All the weights lie in one array: the first layer, then each bucket's head.
pub const PARAMETERS: usize = FIRST_LAYER + BUCKETS * HEAD;
/// The parts of that array, and how large a weight in each may be if it is to fit a byte.
pub const LIMITS: [(Range<usize>, f32); 2] = [
    (0..FIRST_LAYER, 1.0),
    (FIRST_LAYER..PARAMETERS, 126.0 / (1 << WEIGHT_SHIFT) as f32),
];

/// A dense layer's place in a head: each output's weights, then the biases.
struct Layer<const START: usize, const IN: usize, const OUT: usize>;
type Second = Layer<0, PRODUCTS, SECOND>;
type Third = Layer<{ Second::SIZE }, SECOND, THIRD>;
type Last = Layer<{ Second::SIZE + Third::SIZE }, THIRD, OUTPUTS>;

impl<const START: usize, const IN: usize, const OUT: usize> Layer<START, IN, OUT> {
    const SIZE: usize = (IN * OUT + OUT).next_multiple_of(8);
    const BIASES: usize = START + IN * OUT;

    #[inline(always)]
    fn rows(head: &[f32]) -> &[[f32; IN]] {
        head[START..Self::BIASES].as_chunks().0
    }

    #[inline(always)]
    fn forward(cpu: impl Cpu, head: &[f32], inputs: &[f32; IN]) -> [f32; OUT] {
        let mut sums = [0.0; OUT];
        for (output, weights) in Self::rows(head).iter().enumerate().take(OUT) {
            sums[output] = head[Self::BIASES + output] + dot(cpu, weights, inputs);
        }
        sums
    }

    /// Adds to `gradient`, and returns the slopes of the inputs.
    #[inline(always)]
    fn backward(
        head: &[f32],
        gradient: &mut [f32],
        inputs: &[f32; IN],
        slopes: &[f32; OUT],
    ) -> [f32; IN] {
        let (mut input_slopes, mut live) = ([0.0; IN], 0);
        for (output, &slope) in slopes.iter().enumerate() {
            gradient[Self::BIASES + output] += slope;
            live |= u32::from(slope != 0.0) << output;
        }
        let gradients = gradient[START..Self::BIASES].as_chunks_mut().0;
        while live != 0 {
            let output = live.trailing_zeros() as usize;
            add_scaled(&mut gradients[output], slopes[output], inputs);
            add_scaled(&mut input_slopes, slopes[output], &Self::rows(head)[output]);
            live &= live - 1;
        }
        input_slopes
    }

    fn randomise(head: &mut [f32], reach: f32, bias: f32, rng: &mut fastrand::Rng) {
        head[START..Self::BIASES].fill_with(|| reach * (2.0 * rng.f32() - 1.0));
        head[Self::BIASES..][..OUT].fill(bias);
    }

    /// `input_one` is the whole number that stands for an input of one.
    fn round<const GROUPS: usize, const PADDED: usize>(
        head: &[f32],
        input_one: f32,
        layer: &mut Dense<GROUPS, PADDED>,
    ) {
        let sum_one = f32::from(ONE << WEIGHT_SHIFT);
        for (output, weights) in Self::rows(head).iter().enumerate() {
            for (input, weight) in weights.iter().enumerate() {
                layer.weights[input / 4][output][input % 4] =
                    (weight * sum_one / input_one).round() as i8;
            }
            // Half a step more turns the shift that follows into rounding.
            let bias =
                (head[Self::BIASES + output] * sum_one).round() as i32 + (1 << WEIGHT_SHIFT) / 2;
            layer.biases[output] = bias.to_le_bytes();
        }
    }
}

pub fn randomise(weights: &mut [f32], rng: &mut fastrand::Rng) {
    weights[..FIRST_LAYER].fill_with(|| 0.02 + 0.06 * (2.0 * rng.f32() - 1.0));
    for head in weights[FIRST_LAYER..].chunks_mut(HEAD) {
        Second::randomise(head, 0.3, 0.3, rng);
        Third::randomise(head, 0.4, 0.3, rng);
        Last::randomise(head, 0.15, 0.0, rng);
    }
}

pub fn round(weights: &[f32], stage: &mut Stage) {
    let one = f32::from(ONE);
    for (rounded, weight) in stage.first.0.as_flattened_mut().iter_mut().zip(weights) {
        *rounded = (weight * one).round() as i8;
    }
    for (rounded, head) in stage
        .heads
        .iter_mut()
        .zip(weights[FIRST_LAYER..].chunks(HEAD))
    {
        Second::round(head, one * one / 128.0, &mut rounded.second);
        Third::round(head, one, &mut rounded.third);
        Last::round(head, one, &mut rounded.last);
    }
}

/// Starts fetching the first layer's rows of a position.
#[inline(always)]
pub fn prefetch_rows(weights: &[f32], rows: &[usize; ACTIVE]) {
    for row in rows {
        weights[row * SUMS..][..SUMS]
            .chunks(16)
            .for_each(|line| prefetch(line.as_ptr()));
    }
}

/// Every layer's output for one position.
pub struct Pass {
    rows: [usize; ACTIVE],
    head: Range<usize>,
    sums: [f32; SUMS],
    products: [f32; PRODUCTS],
    second: [f32; SECOND],
    third: [f32; THIRD],
    pub forecast: Forecast,
}

impl Pass {
    #[inline(always)]
    pub fn forward(cpu: impl Cpu, weights: &[f32], rows: [usize; ACTIVE], bucket: usize) -> Self {
        let (mut sums, mut products) = ([0.0; SUMS], [0.0; PRODUCTS]);
        // Part by part, so that the running sums stay in registers.
        for (part, sums) in sums.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut running = [0.0; 64];
            for row in rows {
                add_scaled(
                    &mut running,
                    1.0,
                    &weights.as_chunks().0[row * (SUMS / 64) + part],
                );
            }
            *sums = clipped(running);
        }
        for index in 0..PRODUCTS {
            products[index] = sums[index] * sums[PRODUCTS + index];
        }
        let head = FIRST_LAYER + bucket * HEAD..FIRST_LAYER + (bucket + 1) * HEAD;
        let second = clipped(Second::forward(cpu, &weights[head.clone()], &products));
        let third = clipped(Third::forward(cpu, &weights[head.clone()], &second));
        let [win, loss, nearness] = Last::forward(cpu, &weights[head.clone()], &third);
        let forecast = Forecast {
            win: GAINS[0] * win,
            loss: GAINS[1] * loss,
            nearness: GAINS[2] * nearness,
        };
        Self {
            rows,
            head,
            sums,
            products,
            second,
            third,
            forecast,
        }
    }

    /// Adds to `gradient`, given the slopes of the error along the three parts of the forecast.
    #[inline(always)]
    pub fn backward(&self, weights: &[f32], gradient: &mut [f32], slopes: [f32; OUTPUTS]) {
        prefetch_rows(gradient, &self.rows);
        let (head, head_gradient) = (
            &weights[self.head.clone()],
            &mut gradient[self.head.clone()],
        );
        let slopes = [0, 1, 2].map(|output| GAINS[output] * slopes[output]);
        let mut third = Last::backward(head, head_gradient, &self.third, &slopes);
        for (slope, &value) in third.iter_mut().zip(&self.third) {
            *slope = unless_clipped(value, *slope);
        }
        let mut second = Third::backward(head, head_gradient, &self.second, &third);
        for (slope, &value) in second.iter_mut().zip(&self.second) {
            *slope = unless_clipped(value, *slope);
        }
        let products = Second::backward(head, head_gradient, &self.products, &second);
        let mut sums = [0.0; SUMS];
        for (index, slope) in products.into_iter().enumerate() {
            let (left, right) = (self.sums[index], self.sums[PRODUCTS + index]);
            sums[index] = unless_clipped(left, slope * right);
            sums[PRODUCTS + index] = unless_clipped(right, slope * left);
        }
        for row in self.rows {
            add_scaled(&mut gradient.as_chunks_mut().0[row], 1.0, &sums);
        }
    }
}
