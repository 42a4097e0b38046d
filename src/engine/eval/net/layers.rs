//! The network's arithmetic, in whole numbers, so that every processor gets the same result.

#[cfg(target_arch = "aarch64")]
#[path = "layers/neon.rs"]
mod simd;
#[cfg(target_feature = "simd128")]
#[path = "layers/wasm.rs"]
mod simd;

use super::inputs::{ACTIVE, ROWS};
use crate::cpu::Cpu;

/// The first layer's sums. They are multiplied in pairs.
pub const SUMS: usize = 256;
pub const PRODUCTS: usize = SUMS / 2;
/// An activation of one. Twice its product with a weight still fits 16 bits.
pub const ONE: i16 = 127;
/// A weight of one in the dense layers is `1 << WEIGHT_SHIFT`.
pub const WEIGHT_SHIFT: i32 = 6;

/// The first layer: a row of weights for each input.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sparse(pub [[i8; SUMS]; ROWS]);

/// A fully connected layer from `4 * GROUPS` inputs.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Dense<const GROUPS: usize, const OUTPUTS: usize> {
    /// Four inputs' weights lie together, as one vector instruction wants them.
    pub weights: [[[i8; 4]; OUTPUTS]; GROUPS],
    /// Little-endian.
    pub biases: [[u8; 4]; OUTPUTS],
}

impl Sparse {
    /// Adds up the rows, clips each sum to between zero and one, and multiplies the two halves.
    #[inline(always)]
    pub fn apply<C: Cpu>(&self, _: C, rows: [usize; ACTIVE]) -> [u8; PRODUCTS] {
        let mut selected = [&self.0[0]; ACTIVE];
        for (selected, row) in selected.iter_mut().zip(rows) {
            *selected = &self.0[row];
        }
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: the token proves AVX2.
            return unsafe { avx2::products(selected) };
        }
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        if cfg!(target_endian = "little") {
            return simd::products(&selected);
        }
        let mut sums = [0i16; SUMS];
        for row in selected {
            for (sum, &weight) in sums.iter_mut().zip(row) {
                *sum += i16::from(weight);
            }
        }
        let clipped = |index: usize| sums[index].clamp(0, ONE);
        std::array::from_fn(|index| ((clipped(index) * clipped(PRODUCTS + index) + 64) >> 7) as u8)
    }
}

impl<const GROUPS: usize, const OUTPUTS: usize> Dense<GROUPS, OUTPUTS> {
    /// The weighted sums.
    #[inline(always)]
    pub fn sums<C: Cpu>(&self, _: C, inputs: &[u8]) -> [i32; OUTPUTS] {
        let inputs = &inputs.as_chunks::<4>().0[..GROUPS];
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: the token proves AVX2.
            return unsafe { avx2::sums(self, inputs) };
        }
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        if cfg!(target_endian = "little") {
            return simd::sums(self, inputs);
        }
        let mut sums = self.biases.map(i32::from_le_bytes);
        for (inputs, weights) in inputs.iter().zip(&self.weights) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let terms =
                    (0..4).map(|index| i32::from(inputs[index]) * i32::from(weights[index]));
                *sum = sum.wrapping_add(terms.sum());
            }
        }
        sums
    }

    /// The weighted sums, clipped to between zero and one.
    #[inline(always)]
    pub fn apply<C: Cpu>(&self, cpu: C, inputs: &[u8]) -> [u8; OUTPUTS] {
        let (sums, mut outputs) = (self.sums(cpu, inputs), [0; OUTPUTS]);
        for (output, sum) in outputs.iter_mut().zip(sums) {
            *output = (sum >> WEIGHT_SHIFT).clamp(0, ONE.into()) as u8;
        }
        outputs
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::{cast, cast_slice, cast_slice_mut, pod_read_unaligned};

    use super::{ACTIVE, Dense, ONE, PRODUCTS, SUMS};

    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    unsafe fn clipped_sums(rows: &[&[i8; SUMS]; ACTIVE], start: usize) -> __m256i {
        // SAFETY: the caller vouches for AVX2.
        unsafe {
            let mut sums = _mm256_setzero_si256();
            for row in rows {
                let weights = pod_read_unaligned(cast_slice(&row[start..start + 16]));
                sums = _mm256_add_epi16(sums, _mm256_cvtepi8_epi16(weights));
            }
            _mm256_min_epi16(
                _mm256_max_epi16(sums, _mm256_setzero_si256()),
                _mm256_set1_epi16(ONE),
            )
        }
    }

    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    pub unsafe fn products(rows: [&[i8; SUMS]; ACTIVE]) -> [u8; PRODUCTS] {
        let mut products = [0; PRODUCTS];
        for (index, part) in products.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            // SAFETY: the caller vouches for AVX2.
            unsafe {
                let mut halves = [_mm256_setzero_si256(); 2];
                for (half, product) in halves.iter_mut().enumerate() {
                    let start = 32 * index + 16 * half;
                    let second = _mm256_slli_epi16::<8>(clipped_sums(&rows, PRODUCTS + start));
                    *product = _mm256_mulhrs_epi16(clipped_sums(&rows, start), second);
                }
                // Packing interleaves the 128-bit lanes, and the permutation undoes that.
                let packed = _mm256_packus_epi16(halves[0], halves[1]);
                *part = cast(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed));
            }
        }
        products
    }

    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    pub unsafe fn sums<const GROUPS: usize, const OUTPUTS: usize>(
        layer: &Dense<GROUPS, OUTPUTS>,
        inputs: &[[u8; 4]],
    ) -> [i32; OUTPUTS] {
        const { assert!(OUTPUTS.is_multiple_of(8)) };
        let mut sums = [0; OUTPUTS];
        cast_slice_mut(&mut sums).copy_from_slice(&layer.biases);
        for (&inputs, weights) in inputs.iter().zip(&layer.weights) {
            let eights = sums
                .as_chunks_mut::<8>()
                .0
                .iter_mut()
                .zip(weights.as_chunks::<8>().0);
            for (sums, &weights) in eights {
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
}
