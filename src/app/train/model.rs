//! One stage's network in floating point: its output, its gradient, and its rounding to bytes.

use std::ops::Range;

use bytemuck::Zeroable;

use super::vectors::{add_scaled, clipped, dot, unless_clipped};
use crate::cpu::{Cpu, prefetch};
use crate::engine::eval::net::inputs::{BUCKETS, Family};
use crate::engine::eval::net::layers::{Dense, ONE, WEIGHT_SHIFT};
use crate::engine::eval::net::{Forecast, Head, OUTPUT_GAIN, SECOND, THIRD};

const OUTPUTS: usize = 3;
/// What the last layer's sums are multiplied by.
const GAINS: [f32; OUTPUTS] = [OUTPUT_GAIN, OUTPUT_GAIN, 1.0];

/// A dense layer's part of a head: each output's weights, then the biases.
struct Layer<const IN: usize, const OUT: usize>;
type Second<const WIDTH: usize> = Layer<WIDTH, SECOND>;
type Third = Layer<SECOND, THIRD>;
type Last = Layer<THIRD, OUTPUTS>;
/// Where the layers start in a head. The last is first.
const THIRD_START: usize = Last::SIZE;
const SECOND_START: usize = THIRD_START + Third::SIZE;

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const SIZE: usize = (IN * OUT + OUT).next_multiple_of(16);
    const BIASES: usize = IN * OUT;

    #[inline(always)]
    fn rows(head: &[f32]) -> &[[f32; IN]] {
        head[..Self::BIASES].as_chunks().0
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
        let gradients = gradient[..Self::BIASES].as_chunks_mut().0;
        while live != 0 {
            let output = live.trailing_zeros() as usize;
            add_scaled(&mut gradients[output], slopes[output], inputs);
            add_scaled(&mut input_slopes, slopes[output], &Self::rows(head)[output]);
            live &= live - 1;
        }
        input_slopes
    }

    fn randomise(head: &mut [f32], reach: f32, bias: f32, rng: &mut fastrand::Rng) {
        head[..Self::BIASES].fill_with(|| reach * (2.0 * rng.f32() - 1.0));
        head[Self::BIASES..][..OUT].fill(bias);
    }

    /// `input_one` is the whole number that stands for an input of one.
    fn round<const PADDED: usize>(head: &[f32], input_one: f32, layer: &mut Dense<IN, PADDED>) {
        let sum_one = f32::from(ONE << WEIGHT_SHIFT);
        for (output, weights) in Self::rows(head).iter().enumerate() {
            for (input, weight) in weights.iter().enumerate() {
                layer.set_weight(input, output, (weight * sum_one / input_one).round() as i8);
            }
            // Half a step more turns the shift that follows into rounding.
            let bias =
                (head[Self::BIASES + output] * sum_one).round() as i32 + (1 << WEIGHT_SHIFT) / 2;
            layer.biases[output] = bias.to_le_bytes();
        }
    }
}

/// A stage whose first layer has so many products. All its weights lie in one array: each bucket's
/// head, then the first layer.
pub struct Model<const WIDTH: usize>;

impl<const WIDTH: usize> Model<WIDTH> {
    const HEAD: usize = SECOND_START + Second::<WIDTH>::SIZE;
    const HEADS: usize = BUCKETS * Self::HEAD;

    /// The parts of the array, and how large a weight in each may be if it is to fit a byte.
    pub fn limits(family: Family) -> [(Range<usize>, f32); 2] {
        [
            (0..Self::HEADS, 126.0 / (1 << WEIGHT_SHIFT) as f32),
            (Self::HEADS..Self::HEADS + family.rows() * 2 * WIDTH, 1.0),
        ]
    }

    pub fn randomise(weights: &mut [f32], rng: &mut fastrand::Rng) {
        let (heads, first) = weights.split_at_mut(Self::HEADS);
        first.fill_with(|| 0.02 + 0.06 * (2.0 * rng.f32() - 1.0));
        for head in heads.chunks_mut(Self::HEAD) {
            Second::<WIDTH>::randomise(&mut head[SECOND_START..], 0.3, 0.3, rng);
            Third::randomise(&mut head[THIRD_START..], 0.4, 0.3, rng);
            Last::randomise(head, 0.15, 0.0, rng);
        }
    }

    /// The stage's bytes in a network file.
    pub fn round(weights: &[f32]) -> Vec<u8> {
        let ((heads, first), one) = (weights.split_at(Self::HEADS), f32::from(ONE));
        let rounded = first
            .iter()
            .map(|weight| (weight * one).round() as i8 as u8);
        let mut bytes: Vec<u8> = rounded.collect();
        for head in heads.chunks(Self::HEAD) {
            let mut rounded = Head::<WIDTH>::zeroed();
            Second::round(
                &head[SECOND_START..],
                one * one / 128.0,
                &mut rounded.second,
            );
            Third::round(&head[THIRD_START..], one, &mut rounded.third);
            Last::round(head, one, &mut rounded.last);
            bytes.extend(bytemuck::bytes_of(&rounded));
        }
        bytes
    }

    /// Starts fetching the first layer's rows of a position.
    #[inline(always)]
    pub fn prefetch_rows(weights: &[f32], rows: &[usize]) {
        for row in rows {
            weights[Self::HEADS + row * 2 * WIDTH..][..2 * WIDTH]
                .chunks(16)
                .for_each(|line| prefetch(line.as_ptr()));
        }
    }
}

/// Every layer's output for one position.
pub struct Pass<'a, const WIDTH: usize> {
    rows: &'a [usize],
    head: Range<usize>,
    sums: [[f32; WIDTH]; 2],
    products: [f32; WIDTH],
    second: [f32; SECOND],
    third: [f32; THIRD],
    pub forecast: Forecast,
}

impl<'a, const WIDTH: usize> Pass<'a, WIDTH> {
    #[inline(always)]
    pub fn forward(cpu: impl Cpu, weights: &[f32], rows: &'a [usize], bucket: usize) -> Self {
        let (mut sums, mut products) = ([[0.0; WIDTH]; 2], [0.0; WIDTH]);
        let first = weights[Model::<WIDTH>::HEADS..].as_chunks::<64>().0;
        // Part by part, so that the running sums stay in registers.
        let parts = sums.as_flattened_mut().as_chunks_mut().0;
        for (part, sums) in parts.iter_mut().enumerate() {
            let mut running = [0.0; 64];
            for row in rows {
                add_scaled(&mut running, 1.0, &first[row * (WIDTH / 32) + part]);
            }
            *sums = clipped(running);
        }
        for index in 0..WIDTH {
            products[index] = sums[0][index] * sums[1][index];
        }
        let head = bucket * Model::<WIDTH>::HEAD..(bucket + 1) * Model::<WIDTH>::HEAD;
        let own = &weights[head.clone()];
        let second = clipped(Second::forward(cpu, &own[SECOND_START..], &products));
        let third = clipped(Third::forward(cpu, &own[THIRD_START..], &second));
        let [win, loss, nearness] = Last::forward(cpu, own, &third);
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
        Model::<WIDTH>::prefetch_rows(gradient, self.rows);
        let (head, own) = (
            &weights[self.head.clone()],
            &mut gradient[self.head.clone()],
        );
        let slopes = [0, 1, 2].map(|output| GAINS[output] * slopes[output]);
        let mut third = Last::backward(head, own, &self.third, &slopes);
        for (slope, &value) in third.iter_mut().zip(&self.third) {
            *slope = unless_clipped(value, *slope);
        }
        let (head, own) = (&head[THIRD_START..], &mut own[THIRD_START..]);
        let mut second = Third::backward(head, own, &self.second, &third);
        for (slope, &value) in second.iter_mut().zip(&self.second) {
            *slope = unless_clipped(value, *slope);
        }
        let (head, own) = (&head[Third::SIZE..], &mut own[Third::SIZE..]);
        let products = Second::backward(head, own, &self.products, &second);
        let mut sums = [[0.0; WIDTH]; 2];
        for (index, slope) in products.into_iter().enumerate() {
            let (left, right) = (self.sums[0][index], self.sums[1][index]);
            sums[0][index] = unless_clipped(left, slope * right);
            sums[1][index] = unless_clipped(right, slope * left);
        }
        let first = gradient[Model::<WIDTH>::HEADS..].as_chunks_mut().0;
        for row in self.rows {
            add_scaled(&mut first[2 * row], 1.0, &sums[0]);
            add_scaled(&mut first[2 * row + 1], 1.0, &sums[1]);
        }
    }
}
