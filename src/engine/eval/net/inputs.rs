//! What the network sees of a position.
//!
//! The board is cut into patches of two lines each, and every way to fill a patch has a row of
//! weights. Every link and every mill lies within one patch, so the first layer can count
//! mobility, threats and mills outright.

use crate::rules::PlainPosition;
use crate::rules::morris::board::anticlockwise;
use crate::rules::morris::{Board, Morris};

const HALF_RING_ROWS: usize = 3usize.pow(5);
const SPOKE_PAIR_ROWS: usize = 3usize.pow(6);
const FIRST_SPOKE_ROW: usize = 6 * HALF_RING_ROWS;
/// The first row after those of the eight patches that every family has.
const FIRST_OWN_ROW: usize = FIRST_SPOKE_ROW + 2 * SPOKE_PAIR_ROWS;

/// Games that share their inputs, and so can share a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Nine,
    Twelve,
    Lasker,
}

impl Family {
    pub fn of(game: &Morris) -> Option<Self> {
        match (game.board, game.early_slides, game.stones) {
            (Board::NINE, false, ..=9) => Some(Self::Nine),
            (Board::TWELVE, false, 12) => Some(Self::Twelve),
            (Board::NINE, true, 10) => Some(Self::Lasker),
            _ => None,
        }
    }

    /// The rows of the first layer.
    pub const fn rows(self) -> usize {
        FIRST_OWN_ROW
            + match self {
                Self::Nine => 18 * 16,
                Self::Twelve => 2 * SPOKE_PAIR_ROWS + 24 * 16,
                Self::Lasker => 2 * 11 * 8 + 21 * 15,
            }
    }
}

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

#[inline(always)]
pub fn stage(position: PlainPosition) -> usize {
    usize::from(position.my_hand() == 0)
}

#[inline(always)]
pub fn bucket(position: PlainPosition) -> usize {
    let (mine, theirs) = (position.my_total(), position.their_total());
    let bucket = match (
        position.my_hand(),
        u32::from(position.my_hand() + position.their_hand()),
    ) {
        (0, _) if mine <= 3 => 0,
        (0, _) => mine.min(theirs).clamp(3, 9) - 2,
        (_, hands @ ..=6) => hands - 1,
        (_, hands) => 6 + u32::from(hands > 8),
    };
    bucket as usize % BUCKETS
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

/// The stone counts, in a game of so many `stones` whose hands empty in turn.
#[inline(always)]
fn counts(position: PlainPosition, stones: u32) -> usize {
    let (my_losses, their_losses) = (
        stones - position.my_total(),
        stones - position.their_total(),
    );
    let counts = match u32::from(position.my_hand()) {
        0 => (stones - 2) * my_losses + their_losses,
        hand => {
            let hands = hand + u32::from(position.their_hand());
            16 * (hands - 1) + 4 * my_losses.min(3) + their_losses.min(3)
        }
    };
    counts as usize
}

/// The rows for an unfinished position of [`Family::Nine`].
#[inline(always)]
pub fn nine_rows(position: PlainPosition) -> [usize; 9] {
    let mut rows = patch_rows(position);
    rows[8] = FIRST_OWN_ROW + counts(position, 9);
    rows
}

/// The same for the other families. Twelve Men's adds the diagonals, and Lasker each side's hand.
#[inline(always)]
pub fn other_rows(family: Family, position: PlainPosition) -> [usize; 11] {
    let (mine, theirs) = (position.mine(), position.theirs());
    let own = if family == Family::Twelve {
        [
            pattern(spokes(mine), spokes(theirs)),
            SPOKE_PAIR_ROWS + pattern(spokes(mine >> 2), spokes(theirs >> 2)),
            2 * SPOKE_PAIR_ROWS + counts(position, 12),
        ]
    } else {
        let [my_hand, their_hand] = [position.my_hand(), position.their_hand()].map(usize::from);
        let [mine, theirs] = [position.my_total(), position.their_total()].map(|n| n as usize);
        [
            8 * my_hand + 10 - mine,
            8 * (11 + their_hand) + 10 - theirs,
            2 * 11 * 8 + 15 * (10 + my_hand - their_hand) + 7 + mine - theirs,
        ]
    };
    let mut rows = patch_rows(position);
    for (row, own) in rows[8..].iter_mut().zip(own) {
        *row = FIRST_OWN_ROW + own;
    }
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
