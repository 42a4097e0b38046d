//! The layers in WebAssembly's 128-bit vectors. They are not inlined, which keeps the download
//! small, and leaves the browser's compiler registers enough.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_slice_mut};

use crate::engine::eval::net::weights::{Dense, ONE, Row};

#[inline(always)]
fn widen(bytes: &[i8]) -> v128 {
    // SAFETY: the load reads the eight bytes of the slice.
    unsafe { i16x8_load_extend_i8x8(bytes[..8].as_ptr()) }
}

#[inline(never)]
pub fn pairwise_products<const WIDTH: usize, const ACTIVE: usize>(
    rows: &[&Row<WIDTH>; ACTIVE],
) -> [u8; WIDTH] {
    let clipped_sums = |half: usize, start: usize| {
        let add = |sums, row: &&Row<WIDTH>| i16x8_add(sums, widen(&row[half][start..]));
        let sums = rows.iter().fold(i16x8_splat(0), add);
        i16x8_min(i16x8_max(sums, i16x8_splat(0)), i16x8_splat(ONE))
    };
    let mut products = [0; WIDTH];
    for (index, part) in products.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let mut halves = [i16x8_splat(0); 2];
        for (half, product) in halves.iter_mut().enumerate() {
            let start = 16 * index + 8 * half;
            let second = i16x8_shl(clipped_sums(1, start), 8);
            *product = i16x8_q15mulr_sat(clipped_sums(0, start), second);
        }
        *part = cast(u8x16_narrow_i16x8(halves[0], halves[1]));
    }
    products
}

#[inline(never)]
pub fn affine<const INPUTS: usize, const OUTPUTS: usize>(
    layer: &Dense<INPUTS, OUTPUTS>,
    inputs: &[[u8; 4]],
) -> [i32; OUTPUTS] {
    let inputs = &inputs[..INPUTS / 4];
    let width = OUTPUTS.min(16);
    let mut sums = [0; OUTPUTS];
    for first in (0..OUTPUTS / width).map(|part| part * width) {
        // A vector holds two half sums for each of two outputs.
        let mut halves = [i32x4_splat(0); 8];
        for (&inputs, weights) in inputs.iter().zip(layer.groups()) {
            let inputs = i16x8_extend_low_u8x16(u32x4_splat(u32::from_le_bytes(inputs)));
            for pair in 0..width / 2 {
                let weights = widen(weights[first + 2 * pair..].as_flattened());
                halves[pair] = i32x4_add(halves[pair], i32x4_dot_i16x8(inputs, weights));
            }
        }
        for four in 0..width / 4 {
            let low = halves[2 * four];
            let high = halves[2 * four + 1];
            let even = i32x4_shuffle::<0, 2, 4, 6>(low, high);
            let odd = i32x4_shuffle::<1, 3, 5, 7>(low, high);
            let biases = cast(layer.biases.as_chunks::<4>().0[first / 4 + four]);
            cast_slice_mut::<_, [i32; 4]>(&mut sums)[first / 4 + four] =
                cast(i32x4_add(i32x4_add(even, odd), biases));
        }
    }
    sums
}
