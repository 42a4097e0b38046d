//! How quantized weights lie in memory, which is also how they lie in a network file.

use bytemuck::{Pod, Zeroable};

/// The activation that stands for 1.0. Twice its product with a weight still fits 16 bits.
pub const ONE: i16 = 127;
/// In the dense layers, the weight that stands for 1.0 is `1 << WEIGHT_SHIFT`.
pub const WEIGHT_SHIFT: i32 = 6;

/// One feature's weights in a flat network's first layer, whose two halves are multiplied.
pub type Row<const WIDTH: usize> = [[i8; WIDTH]; 2];

/// A fully connected layer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Dense<const INPUTS: usize, const OUTPUTS: usize> {
    /// In the order of [`Self::groups`], not input by input.
    weights: [[i8; OUTPUTS]; INPUTS],
    /// 32-bit numbers, little-endian.
    pub biases: [[u8; 4]; OUTPUTS],
}

// SAFETY: a layer is nothing but arrays of bytes, so it has no padding and any bits are valid.
unsafe impl<const INPUTS: usize, const OUTPUTS: usize> Zeroable for Dense<INPUTS, OUTPUTS> {}
// SAFETY: as above.
unsafe impl<const INPUTS: usize, const OUTPUTS: usize> Pod for Dense<INPUTS, OUTPUTS> {}

impl<const INPUTS: usize, const OUTPUTS: usize> Dense<INPUTS, OUTPUTS> {
    /// For each four inputs and each output, four weights: a dot-product instruction takes them so.
    #[inline(always)]
    pub(super) fn groups(&self) -> &[[[i8; 4]; OUTPUTS]] {
        self.weights.as_flattened().as_chunks().0.as_chunks().0
    }

    pub fn weight(&self, input: usize, output: usize) -> i8 {
        self.groups()[input / 4][output][input % 4]
    }

    pub fn set_weight(&mut self, input: usize, output: usize, weight: i8) {
        let group = input / 4 * OUTPUTS + output;
        self.weights.as_flattened_mut()[4 * group + input % 4] = weight;
    }
}
