//! The network's arithmetic, in integers, so that every processor gets the same result.
//!
//! The plain loops here say what is computed. Each instruction set has a file with those kernels in
//! SIMD that the compiler does not reliably find by itself.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
#[path = "layers/neon.rs"]
mod simd;
#[cfg(target_feature = "simd128")]
#[path = "layers/wasm.rs"]
mod simd;

use super::weights::{Dense, ONE, Row, WEIGHT_SHIFT};
use crate::cpu::Cpu;

/// A flat network's feature transformer: adds up the active features' rows, applies the clipped
/// ReLU, and multiplies the two halves pairwise.
#[inline(always)]
pub fn pairwise_products<C: Cpu, const WIDTH: usize, const ACTIVE: usize>(
    _: C,
    rows: &[&Row<WIDTH>; ACTIVE],
) -> [u8; WIDTH] {
    const { assert!(WIDTH.is_multiple_of(64)) };
    #[cfg(target_arch = "x86_64")]
    if C::AVX512 {
        // SAFETY: the token proves AVX-512.
        return unsafe { avx512::pairwise_products(rows) };
    } else if C::AVX2 {
        // SAFETY: the token proves AVX2.
        return unsafe { avx2::pairwise_products(rows) };
    }
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    if cfg!(target_endian = "little") {
        return simd::pairwise_products(rows);
    }
    let mut sums = [[0i16; WIDTH]; 2];
    for row in rows {
        for (sum, &weight) in sums.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
            *sum += i16::from(weight);
        }
    }
    let clipped = |half: usize, index: usize| sums[half][index].clamp(0, ONE);
    std::array::from_fn(|index| ((clipped(0, index) * clipped(1, index) + 64) >> 7) as u8)
}

/// A symmetric network's pooling: clips one image's accumulator to `0..=one`, multiplies each two
/// neighbours, and adds the products to `pool`.
#[inline(always)]
pub fn pool_products<C: Cpu>(_: C, pool: &mut [u16; 32], mut accumulator: [i8; 64], one: i8) {
    #[cfg(target_arch = "x86_64")]
    if C::AVX512 {
        // SAFETY: the token proves AVX-512.
        return unsafe { avx512::pool_products(pool, accumulator, one) };
    } else if C::AVX2 {
        // SAFETY: the token proves AVX2.
        return unsafe { avx2::pool_products(pool, accumulator, one) };
    }
    for sum in &mut accumulator {
        *sum = (*sum).clamp(0, one);
    }
    let pairs: [u16; 32] = bytemuck::cast(accumulator);
    for (total, pair) in pool.iter_mut().zip(pairs) {
        *total += (pair & 0xff) * (pair >> 8);
    }
}

/// A dense layer's weighted sums, with its biases.
#[inline(always)]
pub fn affine<C: Cpu, const INPUTS: usize, const OUTPUTS: usize>(
    _: C,
    layer: &Dense<INPUTS, OUTPUTS>,
    inputs: &[u8; INPUTS],
) -> [i32; OUTPUTS] {
    const { assert!(INPUTS.is_multiple_of(16) && OUTPUTS.is_multiple_of(8)) };
    let inputs = inputs.as_chunks::<4>().0;
    #[cfg(target_arch = "x86_64")]
    if C::AVX512 && OUTPUTS.is_multiple_of(16) {
        // SAFETY: the token proves AVX-512.
        return unsafe { avx512::affine(layer, inputs) };
    } else if C::AVX2 {
        // SAFETY: the token proves AVX2.
        return unsafe { avx2::affine(layer, inputs) };
    }
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    if cfg!(target_endian = "little") {
        return simd::affine(layer, inputs);
    }
    let mut sums = layer.biases.map(i32::from_le_bytes);
    for (inputs, weights) in inputs.iter().zip(layer.groups()) {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let terms = (0..4).map(|index| i32::from(inputs[index]) * i32::from(weights[index]));
            *sum = sum.wrapping_add(terms.sum());
        }
    }
    sums
}

/// The activation function: brings each sum back to the inputs' scale, and clips it to 0.0..=1.0.
#[inline(always)]
pub fn clipped_relu<const WIDTH: usize>(sums: [i32; WIDTH]) -> [u8; WIDTH] {
    let mut activations = [0; WIDTH];
    for (activation, sum) in activations.iter_mut().zip(sums) {
        *activation = (sum >> WEIGHT_SHIFT).clamp(0, ONE.into()) as u8;
    }
    activations
}
