//! A table's values for 256 positions at once, as a vector for each of their `BITS` bits.
//!
//! Both kinds of table number their values from worst to best, with zero for a lost game. So the
//! solver is the same for both, and win/draw/loss pays for only two bits.

use std::io;
use std::ops::{Deref, DerefMut};

use super::buffer::Buffer;
use super::lanes::Lanes;
use crate::tablebase::Wdl;
use crate::tablebase::value::code;

/// The bits of win, draw or loss.
pub const WDL: usize = 2;
/// The bits of a value with its distance.
pub const DISTANCES: usize = 8;

/// The lowest bit comes first.
pub type Values<const BITS: usize> = [Lanes; BITS];

/// In every lane, the value that [`code`] numbers so.
#[inline(always)]
pub fn constant<const BITS: usize>(value: u8) -> Values<BITS> {
    let number = match BITS {
        WDL => code::wdl(value) as u8,
        _ => value,
    };
    numbered(number)
}

/// In every lane, the value that a table stores as `number`.
#[inline(always)]
pub fn numbered<const BITS: usize>(number: u8) -> Values<BITS> {
    let mut bits = [Lanes::NONE; BITS];
    for (bit, lanes) in bits.iter_mut().enumerate() {
        *lanes = Lanes::all_if(number >> bit & 1 == 1);
    }
    bits
}

/// The result in one lane of win/draw/loss.
pub fn wdl_in<const BITS: usize>(values: &Values<BITS>, lane: usize) -> Wdl {
    match [values[0].has(lane), values[1].has(lane)] {
        [_, true] => Wdl::Win,
        [true, false] => Wdl::Draw,
        [false, false] => Wdl::Loss,
    }
}

/// The lanes in which `one` is better than `other`.
#[inline(always)]
pub fn better<const BITS: usize>(one: &Values<BITS>, other: &Values<BITS>) -> Lanes {
    let mut lanes = Lanes::NONE;
    for bit in 0..BITS {
        lanes = (one[bit] ^ other[bit]).select(one[bit], lanes);
    }
    lanes
}

/// The lanes in which the values are the same.
#[inline(always)]
pub fn equal<const BITS: usize>(one: &Values<BITS>, other: &Values<BITS>) -> Lanes {
    let mut different = Lanes::NONE;
    for bit in 0..BITS {
        different |= one[bit] ^ other[bit];
    }
    !different
}

#[inline(always)]
pub fn assign<const BITS: usize>(values: &mut Values<BITS>, new: &Values<BITS>, lanes: Lanes) {
    for bit in 0..BITS {
        values[bit] = lanes.select(new[bit], values[bit]);
    }
}

/// Keeps the better of the two in each of `lanes`.
#[inline(always)]
pub fn raise<const BITS: usize>(best: &mut Values<BITS>, other: &Values<BITS>, lanes: Lanes) {
    if BITS == WDL {
        best[1] |= other[1] & lanes;
        best[0] = (best[0] | other[0] & lanes) & !best[1];
    } else {
        assign(best, other, better(other, best) & lanes);
    }
}

/// Turns the replies in `lanes` into the values of the moves that allow them, and the rest into zero.
#[inline(always)]
pub fn back_up<const BITS: usize>(values: &mut Values<BITS>, lanes: Lanes) {
    if BITS == WDL {
        (values[0], values[1]) = (values[0] & lanes, !(values[0] | values[1]) & lanes);
    } else {
        let mut carry = values[BITS - 1];
        for bit in values {
            (*bit, carry) = ((!*bit ^ carry) & lanes, !*bit & carry);
        }
    }
}

/// Half the plies of the soonest win or loss among `lanes`, which must hold one.
#[inline(always)]
pub fn soonest<const BITS: usize>(values: &Values<BITS>, mut lanes: Lanes) -> u8 {
    let won = values[BITS - 1];
    let mut half = 0;
    for bit in (0..BITS - 1).rev().filter(|_| BITS == DISTANCES) {
        let sooner = lanes & !(values[bit] ^ won);
        let is_later = !sooner.any();
        half |= u8::from(is_later) << bit;
        lanes = sooner | lanes & Lanes::all_if(is_later);
    }
    half
}

/// Hints that one of `columns` will be read soon.
#[inline(always)]
pub fn prefetch<const BITS: usize>(columns: &[Values<BITS>], column: usize) {
    let first = columns.as_ptr().wrapping_add(column);
    for line in 0..size_of::<Values<BITS>>() / 64 {
        crate::cpu::prefetch(first.wrapping_byte_add(64 * line));
    }
}

/// An array of values that starts as all zero.
pub struct Columns<const BITS: usize>(Buffer);

impl<const BITS: usize> Columns<BITS> {
    pub fn new(length: usize) -> io::Result<Self> {
        Buffer::new(length * size_of::<Values<BITS>>()).map(Self)
    }
}

impl<const BITS: usize> Deref for Columns<BITS> {
    type Target = [Values<BITS>];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        bytemuck::cast_slice(&self.0).as_chunks().0
    }
}

impl<const BITS: usize> DerefMut for Columns<BITS> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        bytemuck::cast_slice_mut(&mut self.0).as_chunks_mut().0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tablebase::solver::lanes::LANES;

    fn sliced<const BITS: usize>(value: impl Fn(u8) -> u8) -> Values<BITS> {
        let mut values = [Lanes::NONE; BITS];
        for lane in 0..LANES {
            let only = Lanes::from_iter([lane]);
            assign(&mut values, &constant(value(lane as u8)), only);
        }
        values
    }

    fn agrees_with_the_codes<const BITS: usize>() {
        let mut values = sliced::<BITS>(|code| code);
        raise(&mut values, &sliced(u8::reverse_bits), Lanes::ALL);
        assert_eq!(values, sliced(|code| code.max(code.reverse_bits())));
        // The longest loss has no reply that fits.
        let fitting = |code| if code == code::DRAW - 1 { 0 } else { code };
        let mut values = sliced::<BITS>(fitting);
        back_up(&mut values, Lanes::ALL);
        assert_eq!(values, sliced(|code| code::backed_up(fitting(code))));
    }

    #[test]
    fn sliced_values_behave_like_their_codes() {
        agrees_with_the_codes::<WDL>();
        agrees_with_the_codes::<DISTANCES>();
        let lanes = [41, 30, 57].map(|plies| code::in_plies(plies).into());
        let values = sliced::<DISTANCES>(|code| code);
        assert_eq!(soonest(&values, Lanes::from_iter(lanes)), 15);
    }
}
