//! The networks of formats 1 and 2, which look at the board from one side only.
//!
//! The board is cut into patches of two lines each, and every way to fill a patch has a row of
//! weights. Every link and every mill lies within one patch.

use super::inputs::{self, BUCKETS, Family};
use super::layers::{self, Row};
use super::{Forecast, Head};
use crate::cpu::Cpu;
use crate::rules::PlainPosition;
use crate::rules::morris::board::anticlockwise;

/// The products of the first layer: for Nine Men's Morris, and for the others.
const WIDE: usize = 128;
const NARROW: usize = 64;
const SECOND: usize = 16;

const HALF_RING_ROWS: usize = 3usize.pow(5);
const SPOKE_PAIR_ROWS: usize = 3usize.pow(6);
const FIRST_SPOKE_ROW: usize = 6 * HALF_RING_ROWS;
/// The first row after those of the eight patches that every family has.
const FIRST_OWN_ROW: usize = FIRST_SPOKE_ROW + 2 * SPOKE_PAIR_ROWS;

/// Six bits read as digits in base three.
const TERNARY: [u16; 64] = {
    let mut table = [0; 64];
    let mut bits = 1;
    while bits < 64 {
        table[bits] = 3 * table[bits / 2] + bits as u16 % 2;
        bits += 1;
    }
    table
};

/// The first and fifth points of each ring, packed into six bits.
#[inline(always)]
fn spokes(set: u32) -> u32 {
    (set & 0x11_11_11).wrapping_mul(0x0420_8100) >> 26
}

#[inline(always)]
fn pattern(mine: u32, theirs: u32) -> usize {
    usize::from(TERNARY[mine as usize] + 2 * TERNARY[theirs as usize])
}

/// One side's stones in each patch.
#[inline(always)]
fn patches(stones: u32) -> [u32; 8] {
    // The top and right sides of each ring, then the bottom and left ones.
    let halves = |set: u32| [set & 31, set >> 8 & 31, set >> 16 & 31];
    let ([a, b, c], [d, e, f]) = (halves(stones), halves(anticlockwise(stones, 4)));
    [a, b, c, d, e, f, spokes(stones >> 1), spokes(stones >> 3)]
}

/// The rows of the eight patches, and room for more.
#[inline(always)]
fn patch_rows<const ACTIVE: usize>(position: PlainPosition) -> [usize; ACTIVE] {
    let (mine, theirs) = (patches(position.mine()), patches(position.theirs()));
    let mut rows = [0; ACTIVE];
    for patch in 0..8 {
        let first = match patch {
            ..6 => patch * HALF_RING_ROWS,
            _ => FIRST_SPOKE_ROW + (patch - 6) * SPOKE_PAIR_ROWS,
        };
        rows[patch] = first + pattern(mine[patch], theirs[patch]);
    }
    rows
}

/// The first row of stone counts. Twelve Men's has two patches of diagonals before it.
const fn first_count_row(family: Family) -> usize {
    match family {
        Family::Twelve => FIRST_OWN_ROW + 2 * SPOKE_PAIR_ROWS,
        _ => FIRST_OWN_ROW,
    }
}

/// The bytes of one stage's rows and heads.
#[inline(always)]
pub const fn stage_bytes(family: Family) -> usize {
    let (row, head) = match family {
        Family::Nine => (size_of::<Row<WIDE>>(), size_of::<Head<WIDE, SECOND>>()),
        _ => (size_of::<Row<NARROW>>(), size_of::<Head<NARROW, SECOND>>()),
    };
    (first_count_row(family) + family.count_rows()) * row + BUCKETS * head
}

#[inline(always)]
pub fn forecast(
    cpu: impl Cpu,
    family: Family,
    weights: &[u8],
    position: PlainPosition,
) -> Forecast {
    let stage = &weights[inputs::stage(position) * stage_bytes(family)..][..stage_bytes(family)];
    match family {
        Family::Nine => forecast_by::<WIDE, 9>(cpu, Family::Nine, stage, position),
        Family::Twelve => forecast_by::<NARROW, 11>(cpu, Family::Twelve, stage, position),
        Family::Lasker => forecast_by::<NARROW, 11>(cpu, Family::Lasker, stage, position),
    }
}

#[inline(always)]
fn forecast_by<const WIDTH: usize, const ACTIVE: usize>(
    cpu: impl Cpu,
    family: Family,
    stage: &[u8],
    position: PlainPosition,
) -> Forecast {
    let mut rows = patch_rows::<ACTIVE>(position);
    for (row, count) in rows.iter_mut().rev().zip(family.counts(position)) {
        *row = first_count_row(family) + count;
    }
    if let (Family::Twelve, [.., first, second, _]) = (family, &mut rows[..]) {
        let (mine, theirs) = (position.mine(), position.theirs());
        *first = FIRST_OWN_ROW + pattern(spokes(mine), spokes(theirs));
        *second = FIRST_OWN_ROW + SPOKE_PAIR_ROWS + pattern(spokes(mine >> 2), spokes(theirs >> 2));
    }
    let row_count = first_count_row(family) + family.count_rows();
    let (first, heads) = stage.split_at(row_count * size_of::<Row<WIDTH>>());
    let first: &[Row<WIDTH>] = bytemuck::cast_slice(first).as_chunks().0.as_chunks().0;
    let head: &Head<WIDTH, SECOND> = &bytemuck::cast_slice(heads)[inputs::bucket(position)];
    let mut selected = [&first[0]; ACTIVE];
    for (selected, row) in selected.iter_mut().zip(rows) {
        *selected = &first[row];
    }
    head.apply(cpu, &layers::products(cpu, &selected)).forecast
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn every_line_lies_in_a_patch_that_tells_its_points_apart() {
        for line in Rules::default().layout().lines {
            let seen = patches(line.iter().map(|point| 1 << point).sum());
            assert!(seen.iter().any(|patch| patch.count_ones() == 3), "{line:?}");
        }
        assert_eq!(patches(0xff_ff_ff), [31, 31, 31, 31, 31, 31, 63, 63]);
        assert_eq!(patches(0x55_55_55)[6..], [0, 0]);
    }
}
