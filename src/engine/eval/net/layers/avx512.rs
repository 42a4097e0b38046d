//! The layers in 512-bit vectors, with VNNI's dot products.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::engine::eval::net::weights::{Dense, ONE, Row};

/// # Safety
/// The processor must have AVX-512 with BW.
#[inline(always)]
pub unsafe fn pairwise_products<const WIDTH: usize, const ACTIVE: usize>(
    rows: &[&Row<WIDTH>; ACTIVE],
) -> [u8; WIDTH] {
    let mut products = [0; WIDTH];
    for (index, part) in products.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        // SAFETY: the caller vouches for AVX-512.
        unsafe {
            let mut sums = [_mm512_setzero_si512(); 2];
            for (half, sum) in sums.iter_mut().enumerate() {
                for row in rows {
                    let weights = cast(row[half].as_chunks::<32>().0[index]);
                    *sum = _mm512_add_epi16(*sum, _mm512_cvtepi8_epi16(weights));
                }
                *sum = _mm512_max_epi16(*sum, _mm512_setzero_si512());
                *sum = _mm512_min_epi16(*sum, _mm512_set1_epi16(ONE));
            }
            let words = _mm512_mulhrs_epi16(sums[0], _mm512_slli_epi16::<8>(sums[1]));
            *part = cast(_mm512_cvtepi16_epi8(words));
        }
    }
    products
}

/// # Safety
/// The processor must have AVX-512 with VNNI.
#[inline(always)]
pub unsafe fn affine<const INPUTS: usize, const OUTPUTS: usize>(
    layer: &Dense<INPUTS, OUTPUTS>,
    inputs: &[[u8; 4]],
) -> [i32; OUTPUTS] {
    let mut sums = [0; OUTPUTS];
    for (index, sixteen) in sums.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        // SAFETY: the caller vouches for AVX-512.
        unsafe {
            // Four accumulators, so that a dot product need not wait for the one before.
            let mut parts = [_mm512_setzero_si512(); 4];
            parts[0] = cast(layer.biases.as_chunks::<16>().0[index]);
            let fours = inputs.as_chunks::<4>().0.iter();
            for (inputs, weights) in fours.zip(layer.groups().as_chunks::<4>().0) {
                for nth in 0..4 {
                    let inputs = _mm512_set1_epi32(i32::from_le_bytes(inputs[nth]));
                    let weights = cast(weights[nth].as_chunks::<16>().0[index]);
                    parts[nth] = _mm512_dpbusd_epi32(parts[nth], inputs, weights);
                }
            }
            let [a, b, c, d] = parts;
            *sixteen = cast(_mm512_add_epi32(
                _mm512_add_epi32(a, b),
                _mm512_add_epi32(c, d),
            ));
        }
    }
    sums
}

/// # Safety
/// The processor must have AVX-512 with BW.
#[inline(always)]
pub unsafe fn pool_products(pool: &mut [u16; 32], accumulator: [i8; 64], one: i8) {
    // SAFETY: the caller vouches for AVX-512.
    unsafe {
        let sums = _mm512_max_epi8(cast(accumulator), _mm512_setzero_si512());
        let pairs = _mm512_min_epi8(sums, _mm512_set1_epi8(one));
        // The shift puts each pair's second under its first, and a zero under the second.
        let products = _mm512_maddubs_epi16(pairs, _mm512_srli_epi16::<8>(pairs));
        *pool = cast(_mm512_add_epi16(cast(*pool), products));
    }
}
