//! What the network sees of a position.
//!
//! The board is cut into eight patches of two lines each, and every way to fill a patch has a
//! row of weights. Every link and every mill lies within one patch, so the first layer can count
//! mobility, threats and mills outright.

use crate::rules::PlainPosition;
use crate::rules::morris::board::anticlockwise;

/// The rows that one position selects: one for each patch, and one for the stone counts.
pub const ACTIVE: usize = 9;
const HALF_RING_ROWS: usize = 3usize.pow(5);
const SPOKE_PAIR_ROWS: usize = 3usize.pow(6);
const FIRST_SPOKE_ROW: usize = 6 * HALF_RING_ROWS;
const FIRST_COUNT_ROW: usize = FIRST_SPOKE_ROW + 2 * SPOKE_PAIR_ROWS;
pub const ROWS: usize = FIRST_COUNT_ROW + 18 * 16;

/// Placing and sliding are such different games that each has its own network.
pub const STAGES: usize = 2;
/// Within a stage, the later layers come in so many versions.
pub const BUCKETS: usize = 8;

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

/// One side's stones in each patch.
#[inline(always)]
fn patches(stones: u32) -> [u32; 8] {
    // The top and right sides of each ring, then the bottom and left ones.
    let halves = |set: u32| [set & 31, set >> 8 & 31, set >> 16 & 31];
    // The multiplication packs two points of each ring into six bits.
    let spokes = |set: u32| (set & 0x11_11_11).wrapping_mul(0x0420_8100) >> 26;
    let ([a, b, c], [d, e, f]) = (halves(stones), halves(anticlockwise(stones, 4)));
    [a, b, c, d, e, f, spokes(stones >> 1), spokes(stones >> 3)]
}

#[inline(always)]
pub fn stage(position: PlainPosition) -> usize {
    usize::from(position.my_hand() == 0)
}

#[inline(always)]
pub fn bucket(position: PlainPosition) -> usize {
    let (mine, theirs) = (position.mine().count_ones(), position.theirs().count_ones());
    let bucket = match (
        position.my_hand(),
        u32::from(position.my_hand() + position.their_hand()),
    ) {
        (0, _) if mine <= 3 => 0,
        (0, _) => mine.min(theirs).max(3) - 2,
        (_, hands @ ..=6) => hands - 1,
        (_, hands) => 6 + u32::from(hands > 8),
    };
    bucket as usize % BUCKETS
}

/// The rows for an unfinished position of Nine Men's Morris.
#[inline(always)]
pub fn rows(position: PlainPosition) -> [usize; ACTIVE] {
    let (mine, theirs) = (patches(position.mine()), patches(position.theirs()));
    let mut rows = [0; ACTIVE];
    for patch in 0..8 {
        let first = match patch {
            ..6 => patch * HALF_RING_ROWS,
            _ => FIRST_SPOKE_ROW + (patch - 6) * SPOKE_PAIR_ROWS,
        };
        let digits = TERNARY[mine[patch] as usize] + 2 * TERNARY[theirs[patch] as usize];
        rows[patch] = first + usize::from(digits);
    }
    let (my_losses, their_losses) = (9 - position.my_total(), 9 - position.their_total());
    let counts = match u32::from(position.my_hand()) {
        0 => 7 * my_losses + their_losses,
        hand => {
            let hands = hand + u32::from(position.their_hand());
            16 * (hands - 1) + 4 * my_losses.min(3) + their_losses.min(3)
        }
    };
    rows[8] = FIRST_COUNT_ROW + counts as usize;
    rows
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
