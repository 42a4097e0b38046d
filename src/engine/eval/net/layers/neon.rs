//! The layers in the vectors that every 64-bit ARM processor has.

use std::arch::aarch64::*;

use bytemuck::cast;

use crate::engine::eval::net::weights::{Dense, ONE, Row};

#[inline(always)]
pub fn pairwise_products<const WIDTH: usize, const ACTIVE: usize>(
    rows: &[&Row<WIDTH>; ACTIVE],
) -> [u8; WIDTH] {
    let mut products = [0; WIDTH];
    for (index, part) in products.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        // SAFETY: the target has NEON.
        unsafe {
            let mut factors = [vdupq_n_u8(0); 2];
            for (half, factor) in factors.iter_mut().enumerate() {
                let (mut low, mut high) = (vdupq_n_s16(0), vdupq_n_s16(0));
                for row in rows {
                    let weights = cast(row[half].as_chunks::<16>().0[index]);
                    low = vaddw_s8(low, vget_low_s8(weights));
                    high = vaddw_high_s8(high, weights);
                }
                let bytes = vqmovun_high_s16(vqmovun_s16(low), high);
                *factor = vminq_u8(bytes, vdupq_n_u8(ONE as u8));
            }
            let [left, right] = factors;
            let low = vrshrn_n_u16::<7>(vmull_u8(vget_low_u8(left), vget_low_u8(right)));
            *part = cast(vrshrn_high_n_u16::<7>(low, vmull_high_u8(left, right)));
        }
    }
    products
}

#[inline(always)]
pub fn affine<const INPUTS: usize, const OUTPUTS: usize>(
    layer: &Dense<INPUTS, OUTPUTS>,
    inputs: &[[u8; 4]],
) -> [i32; OUTPUTS] {
    let mut sums = [0; OUTPUTS];
    for (index, four) in sums.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        // SAFETY: the target has NEON.
        unsafe {
            // A vector holds two half sums for each of two outputs.
            let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
            for (&inputs, weights) in inputs.iter().zip(layer.groups()) {
                // No activation is above `ONE`, so it fits a signed byte.
                let inputs = cast(vdupq_n_u32(u32::from_le_bytes(inputs)));
                let weights = cast(weights.as_chunks::<4>().0[index]);
                low = vpadalq_s16(low, vmull_s8(vget_low_s8(inputs), vget_low_s8(weights)));
                high = vpadalq_s16(high, vmull_high_s8(inputs, weights));
            }
            let biases = cast(layer.biases.as_chunks::<4>().0[index]);
            *four = cast(vaddq_s32(vpaddq_s32(low, high), biases));
        }
    }
    sums
}
