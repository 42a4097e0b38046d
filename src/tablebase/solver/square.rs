//! Transposes squares of 64 by 64 bits.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use super::lanes::WORDS;
use crate::cpu::Cpu;

/// `N` squares side by side, which the vector unit works on at once: a word of each in every row.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Squares<const N: usize>([[u64; N]; 64]);

// SAFETY: 64 rows of words fill a multiple of the alignment, and any bits are valid.
unsafe impl<const N: usize> Zeroable for Squares<N> {}
// SAFETY: as above.
unsafe impl<const N: usize> Pod for Squares<N> {}

impl<const N: usize> Deref for Squares<N> {
    type Target = [[u64; N]; 64];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<const N: usize> DerefMut for Squares<N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// The rows of all, one after another.
#[inline(always)]
pub fn rows<const N: usize>(all: &mut [Squares<N>]) -> &mut [[u64; N]] {
    bytemuck::cast_slice_mut(all).as_chunks_mut().0
}

impl<const N: usize> Squares<N> {
    pub const ZERO: Self = Self([[0; N]; 64]);

    /// Mirrors each square in its diagonal, by swapping ever smaller quarters.
    #[inline(always)]
    pub fn transpose<C: Cpu>(&mut self, cpu: C) {
        let vectors = bytemuck::cast_slice_mut(std::slice::from_mut(self));
        let vectors = vectors.as_chunks_mut().0;
        swap_quarters::<C, N, 8, 3>(cpu, vectors);
        if N >= WORDS {
            return swap_quarters::<C, N, 1, 3>(cpu, vectors);
        }
        // Two rows share a vector, so the last round swaps within it.
        swap_quarters::<C, N, 2, 2>(cpu, vectors);
        for [low, high] in self.0.as_chunks_mut().0 {
            for word in 0..N {
                swap_bits(1, &mut low[word], &mut high[word]);
            }
        }
    }
}

type Vector = [u64; WORDS];

/// The last so many `ROUNDS` of three, which swap quarters of four, two and one times `SIDE` rows.
/// Eight vectors at a time fit the registers.
#[inline(always)]
fn swap_quarters<C: Cpu, const N: usize, const SIDE: i32, const ROUNDS: usize>(
    cpu: C,
    vectors: &mut [Vector],
) {
    let gap = SIDE as usize * N / WORDS;
    for batch in 0..2 * N {
        // Left to itself, the compiler would put different batches in one vector, at great cost.
        let batch = std::hint::black_box(batch) % (2 * N);
        let first = batch / gap * 8 * gap + batch % gap;
        let at = |nth: usize| vectors[first + nth * gap];
        let mut eight = [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)];
        let [a, b, c, d, e, f, g, h] = &mut eight;
        if ROUNDS == 3 {
            swap(cpu, 4 * SIDE, [[a, e], [b, f], [c, g], [d, h]]);
        }
        swap(cpu, 2 * SIDE, [[a, c], [b, d], [e, g], [f, h]]);
        swap(cpu, SIDE, [[a, b], [c, d], [e, f], [g, h]]);
        for nth in 0..8 {
            vectors[first + nth * gap] = eight[nth];
        }
    }
}

/// The lower half of every `2 * side` bits.
const fn lower_halves(side: i32) -> u64 {
    u64::MAX / ((1 << side) + 1)
}

/// Swaps the upper halves of `low` with the lower halves of `high`.
#[inline(always)]
fn swap_bits(side: i32, low: &mut u64, high: &mut u64) {
    let changes = (*low >> side ^ *high) & lower_halves(side);
    (*low, *high) = (*low ^ changes << side, *high ^ changes);
}

#[inline(always)]
fn swap(cpu: impl Cpu, side: i32, pairs: [[&mut Vector; 2]; 4]) {
    let [first, second, third, fourth] = pairs;
    swap_vectors(cpu, side, first);
    swap_vectors(cpu, side, second);
    swap_vectors(cpu, side, third);
    swap_vectors(cpu, side, fourth);
}

#[inline(always)]
fn swap_vectors<C: Cpu>(_: C, side: i32, [low, high]: [&mut Vector; 2]) {
    // Without this the compiler keeps the vectors in memory, which takes three times as long.
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        use std::arch::x86_64::*;

        use bytemuck::cast;
        // SAFETY: the token proves AVX2.
        return unsafe {
            let (shift, keep) = (_mm_cvtsi32_si128(side), cast([lower_halves(side); WORDS]));
            let differences = _mm256_xor_si256(_mm256_srl_epi64(cast(*low), shift), cast(*high));
            let changes = _mm256_and_si256(differences, keep);
            *low = cast(_mm256_xor_si256(
                cast(*low),
                _mm256_sll_epi64(changes, shift),
            ));
            *high = cast(_mm256_xor_si256(cast(*high), changes));
        };
    }
    for word in 0..WORDS {
        swap_bits(side, &mut low[word], &mut high[word]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn swaps_rows_and_columns<const N: usize>() {
        let mut rng = fastrand::Rng::with_seed(1);
        let before = Squares([(); 64].map(|()| [(); N].map(|()| rng.u64(..))));
        for (_, level) in crate::cpu::levels() {
            let mut after = before;
            crate::cpu::with_cpu!(level, cpu => after.transpose(cpu));
            for (row, column, nth) in (0..N << 12).map(|bit| (bit % 64, bit / 64 % 64, bit >> 12)) {
                assert_eq!(
                    before[row][nth] >> column & 1,
                    after[column][nth] >> row & 1
                );
            }
        }
    }

    #[test]
    fn transposing_swaps_each_bits_row_and_column() {
        swaps_rows_and_columns::<2>();
        swaps_rows_and_columns::<4>();
        swaps_rows_and_columns::<8>();
    }
}
