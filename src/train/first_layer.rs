//! Trains the first layer. Nearly all the weights are here and memory is the limit, so the slopes
//! are 16-bit whole numbers, and a whole row shares the measure of how large they tend to be.

use bytemuck::cast;

use crate::engine::eval::net::symmetric::{Inputs, ONE, Row, WIDTH};
use crate::rules::morris::SYMMETRIES;

/// A row with the first of each pair in one half, and the second in the other.
type Halves<T> = [[T; WIDTH]; 2];

/// The whole number for a pooled product's slope of one, and the most that a factor can multiply.
const SLOPE_ONE: f32 = 32.0;
const MOST_SLOPE: f32 = (i16::MAX / (ONE as i16 + 1)) as f32;
/// Keeps a batch's sums within 16 bits.
const SLOPE_SHIFT: u32 = 4;
/// The share of the learning rate by which weights shrink, so that rare rows do not keep noise.
const DECAY: f32 = 0.02;

pub struct FirstLayer {
    /// The weights as the engine has them.
    pub rounded: Vec<Row>,
    weights: Vec<Halves<f32>>,
    gradient: Vec<Halves<i16>>,
    mean_squares: Vec<f32>,
}

impl FirstLayer {
    /// `active` rows are added up at a time.
    pub fn new(rows: usize, active: usize, rng: &mut fastrand::Rng) -> Self {
        let (mean, reach) = (0.18 / active as f32, 0.18 / (active as f32).sqrt());
        let mut weights = vec![[[0.0; WIDTH]; 2]; rows];
        let all = weights.as_flattened_mut().as_flattened_mut();
        all.fill_with(|| mean + reach * (2.0 * rng.f32() - 1.0));
        Self {
            rounded: weights.iter().map(round).collect(),
            weights,
            gradient: vec![[[0; WIDTH]; 2]; rows],
            mean_squares: vec![0.0; rows],
        }
    }

    /// Adds to the gradient, given each image's sums and the slopes of the pooled products.
    #[inline(always)]
    pub fn backward<const PATCHES: usize>(
        &mut self,
        inputs: &Inputs<PATCHES>,
        sums: &[Row; SYMMETRIES],
        slopes: &[f32; WIDTH],
    ) {
        let (mut whole, mut shared) = ([0; WIDTH], [[0; WIDTH]; 2]);
        for (whole, slope) in whole.iter_mut().zip(slopes) {
            *whole = nearest((slope * SLOPE_ONE).clamp(-MOST_SLOPE, MOST_SLOPE)) as i16;
        }
        let along = |own: i16, other: i16, slope: i16| {
            let factor = other.clamp(0, ONE.into());
            let slope = (slope * factor + (1 << (SLOPE_SHIFT - 1))) >> SLOPE_SHIFT;
            if (own as u16) < ONE as u16 { slope } else { 0 }
        };
        for (image, &sums) in sums.iter().enumerate() {
            let mut slopes = [[0; WIDTH]; 2];
            for (index, pair) in cast::<Row, [i16; WIDTH]>(sums).into_iter().enumerate() {
                let (first, second) = (i16::from_le(pair) << 8 >> 8, i16::from_le(pair) >> 8);
                slopes[0][index] = along(first, second, whole[index]);
                slopes[1][index] = along(second, first, whole[index]);
            }
            add(&mut shared, &slopes);
            for row in inputs.patches(image) {
                add(&mut self.gradient[row], &slopes);
            }
        }
        // So few rows get so many slopes that they need more room.
        for slope in shared.as_flattened_mut() {
            *slope /= 8;
        }
        for row in inputs.counts() {
            add(&mut self.gradient[row], &shared);
        }
    }

    /// Moves each row by its slopes over their recent spread, and clears the gradient.
    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        let rows = self.weights.iter_mut().zip(&mut self.rounded);
        let slopes = self.gradient.iter_mut().zip(&mut self.mean_squares);
        for ((weights, rounded), (slopes, mean_square)) in rows.zip(slopes) {
            let slopes = slopes.as_flattened_mut();
            let mut squares = 0;
            for &slope in slopes.iter() {
                squares += i64::from(i32::from(slope).pow(2));
            }
            // The one keeps an unused row's measure from decaying into slow subnormals.
            *mean_square += 0.01 * (squares as f32 / (2 * WIDTH) as f32 + 1.0 - *mean_square);
            let (kept, pace) = (1.0 - rate * DECAY, rate / mean_square.sqrt());
            for (weight, slope) in weights.as_flattened_mut().iter_mut().zip(slopes) {
                let moved = kept * *weight - pace * f32::from(std::mem::take(slope));
                *weight = moved.clamp(-2.0, 2.0);
            }
            *rounded = round(weights);
        }
    }
}

#[inline(always)]
fn add(sums: &mut Halves<i16>, terms: &Halves<i16>) {
    for (sum, &term) in sums.as_flattened_mut().iter_mut().zip(terms.as_flattened()) {
        *sum = sum.saturating_add(term);
    }
}

/// Rounds a small number by pushing its fraction out of the mantissa, which vectors can do.
#[inline(always)]
fn nearest(number: f32) -> i32 {
    const LARGE: f32 = (3 << 22) as f32;
    (number + LARGE).to_bits() as i32 - LARGE.to_bits() as i32
}

#[inline(always)]
fn round(weights: &Halves<f32>) -> Row {
    let mut pairs = [0u16; WIDTH];
    for (index, pair) in pairs.iter_mut().enumerate() {
        let byte = |half: usize| nearest(weights[half][index] * f32::from(ONE)) & 0xff;
        *pair = ((byte(0) | byte(1) << 8) as u16).to_le();
    }
    cast(pairs)
}
