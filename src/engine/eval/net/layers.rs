//! The network's arithmetic, in whole numbers, so that every processor gets the same result.
//!
//! The loops here say what is computed. Each instruction set has the same two kernels in a file.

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

use bytemuck::{Pod, Zeroable};

use crate::cpu::Cpu;

/// An activation of one. Twice its product with a weight still fits 16 bits.
pub const ONE: i16 = 127;
/// A weight of one in the dense layers is `1 << WEIGHT_SHIFT`.
pub const WEIGHT_SHIFT: i32 = 6;

/// One input's weights in the first layer, whose two halves are multiplied.
pub type Row<const WIDTH: usize> = [[i8; WIDTH]; 2];

/// The first layer: adds up the rows, clips each sum to between zero and one, and multiplies the
/// two halves.
#[inline(always)]
pub fn products<C: Cpu, const WIDTH: usize, const ACTIVE: usize>(
    _: C,
    rows: &[&Row<WIDTH>; ACTIVE],
) -> [u8; WIDTH] {
    const { assert!(WIDTH.is_multiple_of(64)) };
    #[cfg(target_arch = "x86_64")]
    if C::AVX512 {
        // SAFETY: the token proves AVX-512.
        return unsafe { avx512::products(rows) };
    } else if C::AVX2 {
        // SAFETY: the token proves AVX2.
        return unsafe { avx2::products(rows) };
    }
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    if cfg!(target_endian = "little") {
        return simd::products(rows);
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

/// A fully connected layer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Dense<const INPUTS: usize, const OUTPUTS: usize> {
    /// Not input by input, but as [`Self::groups`] has them.
    weights: [[i8; OUTPUTS]; INPUTS],
    /// Little-endian.
    pub biases: [[u8; 4]; OUTPUTS],
}

// SAFETY: a layer is nothing but arrays of bytes, so it has no padding and any bits are valid.
unsafe impl<const INPUTS: usize, const OUTPUTS: usize> Zeroable for Dense<INPUTS, OUTPUTS> {}
// SAFETY: as above.
unsafe impl<const INPUTS: usize, const OUTPUTS: usize> Pod for Dense<INPUTS, OUTPUTS> {}

impl<const INPUTS: usize, const OUTPUTS: usize> Dense<INPUTS, OUTPUTS> {
    /// Four inputs' weights for one output lie together, as one vector instruction wants them.
    #[inline(always)]
    fn groups(&self) -> &[[[i8; 4]; OUTPUTS]] {
        self.weights.as_flattened().as_chunks().0.as_chunks().0
    }

    pub fn set_weight(&mut self, input: usize, output: usize, weight: i8) {
        self.weights.as_flattened_mut()[4 * (input / 4 * OUTPUTS + output) + input % 4] = weight;
    }

    /// The weighted sums.
    #[inline(always)]
    pub fn sums<C: Cpu>(&self, _: C, inputs: &[u8; INPUTS]) -> [i32; OUTPUTS] {
        const { assert!(INPUTS.is_multiple_of(16) && OUTPUTS.is_multiple_of(8)) };
        let inputs = inputs.as_chunks::<4>().0;
        #[cfg(target_arch = "x86_64")]
        if C::AVX512 && OUTPUTS.is_multiple_of(16) {
            // SAFETY: the token proves AVX-512.
            return unsafe { avx512::sums(self, inputs) };
        } else if C::AVX2 {
            // SAFETY: the token proves AVX2.
            return unsafe { avx2::sums(self, inputs) };
        }
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        if cfg!(target_endian = "little") {
            return simd::sums(self, inputs);
        }
        let mut sums = self.biases.map(i32::from_le_bytes);
        for (inputs, weights) in inputs.iter().zip(self.groups()) {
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
    pub fn apply<C: Cpu>(&self, cpu: C, inputs: &[u8; INPUTS]) -> [u8; OUTPUTS] {
        let (sums, mut outputs) = (self.sums(cpu, inputs), [0; OUTPUTS]);
        for (output, sum) in outputs.iter_mut().zip(sums) {
            *output = (sum >> WEIGHT_SHIFT).clamp(0, ONE.into()) as u8;
        }
        outputs
    }
}
