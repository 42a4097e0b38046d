//! Bit slicing: one vector holds the same bit of 256 positions, so one instruction works on all.
//!
//! These are plain operations on arrays, which the compiler maps to AVX2, SSE2 or NEON.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use bytemuck::{Pod, Zeroable};

pub const WORDS: usize = 4;
pub const LANES: usize = 64 * WORDS;

/// A set of lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Lanes(pub [u64; WORDS]);

// SAFETY: the words fill the alignment exactly, so there is no padding, and any bits are valid.
unsafe impl Zeroable for Lanes {}
// SAFETY: as above.
unsafe impl Pod for Lanes {}

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn all_if(condition: bool) -> Self {
        Self([u64::from(condition).wrapping_neg(); WORDS])
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d != 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        let [a, b, c, d] = self.0;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
    }

    #[inline(always)]
    pub fn has(&self, lane: usize) -> bool {
        self.0[lane / 64 % WORDS] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64 % WORDS] |= 1 << (lane % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, lane: usize) {
        self.0[lane / 64 % WORDS] &= !(1 << (lane % 64));
    }

    /// Calls `visit` with each lane, in ascending order.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    /// `inside` in these lanes, and `outside` in the others.
    #[inline(always)]
    pub fn select(self, inside: Self, outside: Self) -> Self {
        outside ^ (self & (inside ^ outside))
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl BitOrAssign for Lanes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl FromIterator<usize> for Lanes {
    fn from_iter<I: IntoIterator<Item = usize>>(lanes: I) -> Self {
        let mut set = Self::NONE;
        lanes.into_iter().for_each(|lane| set.insert(lane));
        set
    }
}
