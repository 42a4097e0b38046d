//! Trains the feature transformer, with RMSProp and weight decay.
//!
//! Nearly all the weights are here, and memory bandwidth limits the speed. So the gradient is
//! 16-bit fixed point, and a whole row shares one second moment.

use bytemuck::cast;

use crate::engine::eval::net::inputs::Family;
use crate::engine::eval::net::symmetric::{self, ActiveFeatures, ONE, Row, WIDTH};
use crate::rules::morris::SYMMETRIES;

/// A row with the first factor of each product in one half, and the second in the other.
type Halves<T> = [[T; WIDTH]; 2];

/// The fixed-point number for an output's gradient of 1.0.
const GRADIENT_ONE: f32 = 32.0;
/// Gradient clipping, so that the product with an activation fits 16 bits.
const MAX_GRADIENT: f32 = (i16::MAX / (ONE as i16 + 1)) as f32;
/// Scales that product down, so that a batch's sum fits 16 bits too.
const GRADIENT_SHIFT: u32 = 4;
/// Every image of every sample adds to the few rows of stone counts, so they are scaled down more.
const COUNT_GRADIENT_DIVISOR: i16 = 8;
/// Keeps the rows of rare features from holding on to noise.
const WEIGHT_DECAY: f32 = 0.02;
/// How far each step moves the second moment: one less the usual beta.
const SECOND_MOMENT_RATE: f32 = 0.01;
const MAX_WEIGHT: f32 = 2.0;

pub struct TransformerTrainer {
    /// The weights as the engine has them.
    pub quantized: Vec<Row>,
    weights: Vec<Halves<f32>>,
    gradient: Vec<Halves<i16>>,
    second_moments: Vec<f32>,
    /// The rows of the stone counts follow those of the patches.
    patch_rows: usize,
}

impl TransformerTrainer {
    /// Random weights for the stones, scaled so that an image's sum starts within the clipped
    /// range. The other rows start as zero, and cost a file nothing if they are never used.
    pub fn new(family: Family, rng: &mut fastrand::Rng) -> Self {
        let rows = symmetric::features(family);
        let (active, stone_rows) = symmetric::stone_patches(family);
        let mean = 0.18 / active as f32;
        let spread = 0.18 / (active as f32).sqrt();
        let mut weights = vec![[[0.0; WIDTH]; 2]; rows];
        let all = weights[..stone_rows].as_flattened_mut().as_flattened_mut();
        all.fill_with(|| mean + spread * (2.0 * rng.f32() - 1.0));
        let mut trainer = Self {
            quantized: vec![[0; _]; rows],
            weights,
            gradient: vec![[[0; WIDTH]; 2]; rows],
            second_moments: vec![0.0; rows],
            patch_rows: rows - family.count_features(),
        };
        // A step of no length only quantizes.
        trainer.step(0.0, 1);
        trainer
    }

    /// Takes over the rows of a trained network.
    pub fn load(&mut self, rows: &[Row]) {
        for (weights, row) in self.weights.iter_mut().zip(rows) {
            for (index, &weight) in row.iter().enumerate() {
                weights[index % 2][index / 2] = f32::from(weight) / f32::from(ONE);
            }
        }
        self.step(0.0, 1);
    }

    /// Adds one sample's gradient, given each image's accumulator from the forward pass.
    #[inline(always)]
    pub fn backward<const PATCHES: usize>(
        &mut self,
        active: &ActiveFeatures<PATCHES>,
        accumulators: &[Row; SYMMETRIES],
        output_gradient: &[f32; WIDTH],
    ) {
        let mut fixed_point = [0; WIDTH];
        for (fixed, part) in fixed_point.iter_mut().zip(output_gradient) {
            *fixed = round((part * GRADIENT_ONE).clamp(-MAX_GRADIENT, MAX_GRADIENT)) as i16;
        }
        let mut of_all_images = [[0; WIDTH]; 2];
        for (image, &accumulator) in accumulators.iter().enumerate() {
            let mut gradient = [[0; WIDTH]; 2];
            for (index, pair) in cast::<Row, [i16; WIDTH]>(accumulator)
                .into_iter()
                .enumerate()
            {
                let first = i16::from_le(pair) << 8 >> 8;
                let second = i16::from_le(pair) >> 8;
                gradient[0][index] = factor_gradient(first, second, fixed_point[index]);
                gradient[1][index] = factor_gradient(second, first, fixed_point[index]);
            }
            add(&mut of_all_images, &gradient);
            active.for_each_patch(
                image,
                #[inline(always)]
                |feature| add(&mut self.gradient[feature], &gradient),
            );
        }
        for part in of_all_images.as_flattened_mut() {
            *part /= COUNT_GRADIENT_DIVISOR;
        }
        for feature in active.counts() {
            add(&mut self.gradient[feature], &of_all_images);
        }
    }

    /// Updates the weights, and clears the gradient. Those of the patches are quantized to
    /// multiples of `weight_step`.
    #[inline(always)]
    pub fn step(&mut self, learning_rate: f32, weight_step: u8) {
        let decay = 1.0 - learning_rate * WEIGHT_DECAY;
        let rows = self.weights.iter_mut().zip(&mut self.quantized);
        let gradients = self.gradient.iter_mut().zip(&mut self.second_moments);
        for (row, ((weights, quantized), (gradient, second_moment))) in
            rows.zip(gradients).enumerate()
        {
            let gradient = gradient.as_flattened_mut();
            let mut squares = 0;
            for &part in gradient.iter() {
                squares += i64::from(i32::from(part).pow(2));
            }
            // The added one keeps an unused row's moment from decaying into slow subnormals.
            let mean_square = squares as f32 / (2 * WIDTH) as f32 + 1.0;
            *second_moment += SECOND_MOMENT_RATE * (mean_square - *second_moment);
            let step_size = learning_rate / second_moment.sqrt();
            for (weight, part) in weights.as_flattened_mut().iter_mut().zip(gradient) {
                let moved = decay * *weight - step_size * f32::from(std::mem::take(part));
                *weight = moved.clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
            let is_patch = row < self.patch_rows;
            *quantized = quantize(weights, if is_patch { weight_step.into() } else { 1 });
        }
    }
}

/// The product rule, for two sums that are clipped and multiplied. A clipped factor has no gradient.
#[inline(always)]
fn factor_gradient(factor: i16, other_factor: i16, product_gradient: i16) -> i16 {
    let gradient = product_gradient * other_factor.clamp(0, ONE.into());
    let rounded = (gradient + (1 << (GRADIENT_SHIFT - 1))) >> GRADIENT_SHIFT;
    if (factor as u16) < ONE as u16 {
        rounded
    } else {
        0
    }
}

#[inline(always)]
fn add(sums: &mut Halves<i16>, terms: &Halves<i16>) {
    for (sum, &term) in sums.as_flattened_mut().iter_mut().zip(terms.as_flattened()) {
        *sum = sum.saturating_add(term);
    }
}

/// Rounds a small number by pushing its fraction out of the mantissa, which vectorizes well.
#[inline(always)]
fn round(number: f32) -> i32 {
    const LARGE: f32 = (3 << 22) as f32;
    (number + LARGE).to_bits() as i32 - LARGE.to_bits() as i32
}

#[inline(always)]
fn quantize(weights: &Halves<f32>, step: i32) -> Row {
    let scale = f32::from(ONE) / step as f32;
    let mut pairs = [0u16; WIDTH];
    for (index, pair) in pairs.iter_mut().enumerate() {
        let byte = |half: usize| (round(weights[half][index] * scale) * step) & 0xff;
        *pair = ((byte(0) | byte(1) << 8) as u16).to_le();
    }
    cast(pairs)
}
