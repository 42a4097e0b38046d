//! The ring boards as bit sets.
//!
//! A ring is one byte, clockwise from its top-left corner, so corners are the even bits. The
//! middle ring is the lowest byte, then come the outer and the inner. The middle ring is first
//! because every symmetry maps it to itself, which keeps table look-ups close together. Six Men's
//! has only the first two bytes.

use crate::rules::Point;

const CORNERS: u32 = 0x55_55_55;
const SIDES: u32 = 0xaa_aa_aa;
const EACH_RING: u32 = 0x01_01_01;

/// Moves every stone `steps` points clockwise on its ring.
#[inline(always)]
pub const fn clockwise(set: u32, steps: u32) -> u32 {
    let wrapped = ((1 << steps) - 1) * EACH_RING;
    (set << steps & (0xff_ff_ff ^ wrapped)) | (set >> (8 - steps) & wrapped)
}

/// Moves every stone `steps` points anticlockwise on its ring.
#[inline(always)]
pub const fn anticlockwise(set: u32, steps: u32) -> u32 {
    clockwise(set, 8 - steps)
}

/// The points and lines of a ring board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Every point.
    pub points: u32,
    /// The points of one ring at which lines cross to the other rings.
    pub spokes: u32,
}

impl Board {
    pub const NINE: Self = Self {
        points: 0xff_ff_ff,
        spokes: 0xaa,
    };
    pub const TWELVE: Self = Self {
        points: 0xff_ff_ff,
        spokes: 0xff,
    };
    pub const SIX: Self = Self {
        points: 0xff_ff,
        spokes: 0xaa,
    };

    /// The set slid one step in each of the four directions: clockwise, anticlockwise, between
    /// the middle and outer rings, and between the middle and inner rings.
    #[inline(always)]
    pub const fn slid(self, set: u32) -> [u32; 4] {
        let middle = set & self.spokes;
        [
            clockwise(set, 1),
            anticlockwise(set, 1),
            middle << 8 | set >> 8 & self.spokes,
            (middle << 16 | set >> 16 & self.spokes) & self.points,
        ]
    }

    /// The points next to any in `set`.
    #[inline(always)]
    pub const fn neighbours(self, set: u32) -> u32 {
        let [a, b, c, d] = self.slid(set);
        a | b | c | d
    }

    /// The number of slides that lead from `stones` to `empty`.
    #[inline(always)]
    pub const fn count_slides(self, stones: u32, empty: u32) -> u32 {
        let [a, b, c, d] = self.slid(stones);
        let along = (a & empty) as u64 | ((b & empty) as u64) << 32;
        let across = (c & empty) as u64 | ((d & empty) as u64) << 32;
        along.count_ones() + across.count_ones()
    }

    /// The stones that stand in mills.
    #[inline(always)]
    pub const fn mills(self, stones: u32) -> u32 {
        let centres = stones & SIDES & clockwise(stones, 1) & anticlockwise(stones, 1);
        let across = stones & stones >> 8 & stones >> 16 & self.spokes;
        centres | clockwise(centres, 1) | centres >> 1 | (across * EACH_RING)
    }

    /// The points, empty or not, that are in line with two of `stones`.
    #[inline(always)]
    pub const fn completions(self, stones: u32) -> u32 {
        let (before, after) = (clockwise(stones, 1), anticlockwise(stones, 1));
        let corners = before & clockwise(stones, 2) | after & anticlockwise(stones, 2);
        let next_ring = stones >> 8 | stones << 16;
        let third_ring = stones >> 16 | stones << 8;
        let across = next_ring & third_ring & (self.spokes * EACH_RING);
        (before & after & SIDES | corners & CORNERS | across) & self.points
    }

    /// The lines through a point. A point that lies on fewer than three has full sets for the
    /// rest, which no side can fill.
    #[inline(always)]
    pub const fn lines_through(self, point: Point) -> [u32; 3] {
        let bit = point.bit();
        let (before, after) = (anticlockwise(bit, 1), clockwise(bit, 1));
        let across = match self.spokes & 1 << (point.0 % 8) {
            0 => u32::MAX,
            spoke => spoke * EACH_RING,
        };
        if bit & SIDES != 0 {
            [before | bit | after, u32::MAX, across]
        } else {
            let (first, last) = (anticlockwise(bit, 2), clockwise(bit, 2));
            [first | before | bit, bit | after | last, across]
        }
    }

    /// The points, empty or not, that lie on a line between two of `stones`: along a ring, and
    /// across the rings.
    #[inline(always)]
    pub const fn between(self, stones: u32) -> [u32; 2] {
        let along = clockwise(stones, 1) & anticlockwise(stones, 1) & SIDES;
        [along, stones >> 8 & stones >> 16 & self.spokes]
    }

    /// The number of mills among `stones`.
    #[inline(always)]
    pub const fn count_mills(self, stones: u32) -> u32 {
        let [along, across] = self.between(stones);
        (along & stones).count_ones() + (across & stones).count_ones()
    }

    /// Whether a stone on `to` makes a mill with two of `stones`.
    #[inline(always)]
    pub const fn closes_mill(self, stones: u32, to: Point) -> bool {
        self.completions(stones) & to.bit() != 0
    }
}
