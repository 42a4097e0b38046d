//! Lets the board's shifts and masks work on one set of points, or on both sides' at once.

use std::ops::{BitAnd, BitOr, Shl, Shr};

/// One set of points in a `u32`, or a [`Pair`].
pub trait Sets:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// `set` in every place.
    fn each(set: u32) -> Self;
}

impl Sets for u32 {
    #[inline(always)]
    fn each(set: u32) -> Self {
        set
    }
}

/// Two sets in the first lanes of a vector. In a `u64` their masks would crowd out the registers.
pub type Pair = wide::u32x4;

impl Sets for Pair {
    #[inline(always)]
    fn each(set: u32) -> Self {
        Self::splat(set)
    }
}

#[inline(always)]
pub fn pair([first, second]: [u32; 2]) -> Pair {
    Pair::new([first, second, 0, 0])
}

/// The two sets of a pair.
#[inline(always)]
pub fn halves(pair: Pair) -> [u32; 2] {
    let [both, _]: [u64; 2] = bytemuck::cast(pair);
    bytemuck::cast(both)
}

/// The size of each set. Where only the difference is used, one count of bits is left.
#[inline(always)]
pub fn sizes(sets: Pair) -> [i32; 2] {
    let [second_inverted, _]: [u64; 2] = bytemuck::cast(sets ^ pair([0, u32::MAX]));
    let lead = second_inverted.count_ones() as i32 - 32;
    let first = halves(sets)[0].count_ones() as i32;
    [first, first - lead]
}
