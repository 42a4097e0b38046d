//! The layers in 256-bit vectors.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice_mut};

use crate::engine::eval::net::weights::{Dense, ONE, Row};

/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn pairwise_products<const WIDTH: usize, const ACTIVE: usize>(
    rows: &[&Row<WIDTH>; ACTIVE],
) -> [u8; WIDTH] {
    let mut products = [0; WIDTH];
    for (index, part) in products.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        // SAFETY: the caller vouches for AVX2.
        unsafe {
            let mut words = [_mm256_setzero_si256(); 2];
            for (nth, product) in words.iter_mut().enumerate() {
                let mut sums = [_mm256_setzero_si256(); 2];
                for (half, sum) in sums.iter_mut().enumerate() {
                    for row in rows {
                        let weights = cast(row[half].as_chunks::<16>().0[2 * index + nth]);
                        *sum = _mm256_add_epi16(*sum, _mm256_cvtepi8_epi16(weights));
                    }
                    *sum = _mm256_max_epi16(*sum, _mm256_setzero_si256());
                    *sum = _mm256_min_epi16(*sum, _mm256_set1_epi16(ONE));
                }
                *product = _mm256_mulhrs_epi16(sums[0], _mm256_slli_epi16::<8>(sums[1]));
            }
            // Packing interleaves the 128-bit lanes, and the permutation undoes that.
            let packed = _mm256_packus_epi16(words[0], words[1]);
            *part = cast(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed));
        }
    }
    products
}

/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn affine<const INPUTS: usize, const OUTPUTS: usize>(
    layer: &Dense<INPUTS, OUTPUTS>,
    inputs: &[[u8; 4]],
) -> [i32; OUTPUTS] {
    let mut sums = [0; OUTPUTS];
    cast_slice_mut(&mut sums).copy_from_slice(&layer.biases);
    for (&inputs, weights) in inputs.iter().zip(layer.groups()) {
        let eights = sums.as_chunks_mut::<8>().0.iter_mut();
        for (sums, &weights) in eights.zip(weights.as_chunks::<8>().0) {
            // SAFETY: the caller vouches for AVX2.
            unsafe {
                let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs));
                let pairs = _mm256_maddubs_epi16(inputs, cast(weights));
                let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
                *sums = cast(_mm256_add_epi32(cast(*sums), fours));
            }
        }
    }
    sums
}

/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn pool_products(pool: &mut [u16; 32], accumulator: [i8; 64], one: i8) {
    let mut totals: [__m256i; 2] = cast(*pool);
    for (total, sums) in totals.iter_mut().zip(cast::<_, [__m256i; 2]>(accumulator)) {
        // SAFETY: the caller vouches for AVX2.
        unsafe {
            let sums = _mm256_max_epi8(sums, _mm256_setzero_si256());
            let pairs = _mm256_min_epi8(sums, _mm256_set1_epi8(one));
            // The shift puts each pair's second under its first, and a zero under the second.
            let products = _mm256_maddubs_epi16(pairs, _mm256_srli_epi16::<8>(pairs));
            *total = _mm256_add_epi16(*total, products);
        }
    }
    *pool = cast(totals);
}
