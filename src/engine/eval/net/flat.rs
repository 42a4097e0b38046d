//! The feature transformer of file formats 1 and 2, which sees one image of the board. There is a
//! subnet for each stage.
//!
//! The features are n-tuples: the board is cut into patches of two lines each, and every way to
//! fill a patch has a row of weights. Every link and every mill lies within one patch.

use super::head::{Head, Prediction};
use super::inputs::{self, BUCKETS, Family};
use super::layers;
use super::weights::Row;
use crate::cpu::Cpu;
use crate::rules::PlainPosition;
use crate::rules::morris::board::anticlockwise;

/// The transformer's outputs: for Nine Men's Morris, and for the other families.
const WIDE: usize = 128;
const NARROW: usize = 64;
/// The width of the second layer.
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

/// Which of a patch's rows its stones select.
#[inline(always)]
fn pattern(mine: u32, theirs: u32) -> usize {
    usize::from(TERNARY[mine as usize] + 2 * TERNARY[theirs as usize])
}

/// One side's stones in each patch.
#[inline(always)]
fn patches(stones: u32) -> [u32; 8] {
    // The top and right sides of each ring, then the bottom and left ones.
    let halves = |set: u32| [set & 31, set >> 8 & 31, set >> 16 & 31];
    let [a, b, c] = halves(stones);
    let [d, e, f] = halves(anticlockwise(stones, 4));
    [a, b, c, d, e, f, spokes(stones >> 1), spokes(stones >> 3)]
}

/// The rows of the eight patches. The caller fills in the rest of the active rows.
#[inline(always)]
fn patch_rows<const ACTIVE: usize>(position: PlainPosition) -> [usize; ACTIVE] {
    let mine = patches(position.mine());
    let theirs = patches(position.theirs());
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

/// The bytes of one subnet's rows and heads.
#[inline(always)]
pub const fn subnet_bytes(family: Family) -> usize {
    let (row, head) = match family {
        Family::Nine => (size_of::<Row<WIDE>>(), size_of::<Head<WIDE, SECOND>>()),
        _ => (size_of::<Row<NARROW>>(), size_of::<Head<NARROW, SECOND>>()),
    };
    (first_count_row(family) + family.count_features()) * row + BUCKETS * head
}

#[inline(always)]
pub fn predict(
    cpu: impl Cpu,
    family: Family,
    weights: &[u8],
    position: PlainPosition,
) -> Prediction {
    let length = subnet_bytes(family);
    let subnet = &weights[inputs::stage(position) * length..][..length];
    match family {
        Family::Nine => predict_with::<WIDE, 9>(cpu, Family::Nine, subnet, position),
        Family::Twelve => predict_with::<NARROW, 11>(cpu, Family::Twelve, subnet, position),
        _ => predict_with::<NARROW, 11>(cpu, Family::Lasker, subnet, position),
    }
}

/// `ACTIVE` is the number of features that a position has.
#[inline(always)]
fn predict_with<const WIDTH: usize, const ACTIVE: usize>(
    cpu: impl Cpu,
    family: Family,
    subnet: &[u8],
    position: PlainPosition,
) -> Prediction {
    let mut rows = patch_rows::<ACTIVE>(position);
    for (row, count) in rows
        .iter_mut()
        .rev()
        .zip(family.active_counts(position.into()))
    {
        *row = first_count_row(family) + count;
    }
    if let (Family::Twelve, [.., first, second, _]) = (family, &mut rows[..]) {
        let diagonals = |shift: u32| {
            pattern(
                spokes(position.mine() >> shift),
                spokes(position.theirs() >> shift),
            )
        };
        *first = FIRST_OWN_ROW + diagonals(0);
        *second = FIRST_OWN_ROW + SPOKE_PAIR_ROWS + diagonals(2);
    }
    let row_count = first_count_row(family) + family.count_features();
    let (transformer, heads) = subnet.split_at(row_count * size_of::<Row<WIDTH>>());
    let transformer: &[Row<WIDTH>] = bytemuck::cast_slice(transformer)
        .as_chunks()
        .0
        .as_chunks()
        .0;
    let head: &Head<WIDTH, SECOND> = &bytemuck::cast_slice(heads)[inputs::bucket(position)];
    let mut active = [&transformer[0]; ACTIVE];
    for (weights, row) in active.iter_mut().zip(rows) {
        *weights = &transformer[row];
    }
    head.forward(cpu, &layers::pairwise_products(cpu, &active))
        .prediction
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
