//! The ring boards as bit sets.
//!
//! A ring is one byte, clockwise from its top-left corner, so corners are the even bits. The
//! middle ring is the lowest byte, then come the outer and the inner. The middle ring is first
//! because every symmetry maps it to itself, which keeps table look-ups close together. Six Men's
//! has only the first two bytes.

use super::sets::Sets;
use crate::rules::Point;

pub const CORNERS: u32 = 0x55_55_55;
const SIDES: u32 = 0xaa_aa_aa;
const EACH_RING: u32 = 0x01_01_01;

/// Moves every stone `steps` points clockwise on its ring.
#[inline(always)]
pub fn clockwise<S: Sets>(set: S, steps: u32) -> S {
    let wrapped = ((1 << steps) - 1) * EACH_RING;
    (set << steps & S::each(0xff_ff_ff ^ wrapped)) | (set >> (8 - steps) & S::each(wrapped))
}

/// Moves every stone `steps` points anticlockwise on its ring.
#[inline(always)]
pub fn anticlockwise<S: Sets>(set: S, steps: u32) -> S {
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
    pub fn slid<S: Sets>(self, set: S) -> [S; 4] {
        let [middle, outer, inner] = self.on_spokes(set);
        [
            clockwise(set, 1),
            anticlockwise(set, 1),
            middle << 8 | outer,
            (middle << 16 | inner) & S::each(self.points),
        ]
    }

    /// The points of `set` that lie on spokes, ring by ring, each moved to the middle ring.
    #[inline(always)]
    pub fn on_spokes<S: Sets>(self, set: S) -> [S; 3] {
        let spokes = S::each(self.spokes);
        [set & spokes, set >> 8 & spokes, set >> 16 & spokes]
    }

    /// The points next to any in `set`.
    #[inline(always)]
    pub fn neighbours<S: Sets>(self, set: S) -> S {
        let [a, b, c, d] = self.slid(set);
        a | b | c | d
    }

    /// The same for one point, in fewer instructions.
    #[inline(always)]
    pub fn neighbours_of(self, point: Point) -> u32 {
        /// Along the ring, and across the rings if there were a spoke.
        const NEIGHBOURS: [u32; 32] = {
            let (mut table, mut point) = ([0; 32], 0);
            while point < Point::COUNT {
                let (ring, place) = (point / 8 * 8, point % 8);
                let across = if ring == 0 { 0x01_01_00 } else { 1 };
                let along = 0x82_u8.rotate_left(place as u32) as u32;
                table[point] = along << ring | across << place;
                point += 1;
            }
            table
        };
        let open = (self.spokes * EACH_RING) | (0xff << (point.0 & 24));
        NEIGHBOURS[point.index() % 32] & open & self.points
    }

    /// The number of slides that lead from `stones` to `empty`.
    #[inline(always)]
    pub fn count_slides(self, stones: u32, empty: u32) -> u32 {
        let [a, b, c, d] = self.slid(stones);
        let along = (a & empty) as u64 | ((b & empty) as u64) << 32;
        let across = (c & empty) as u64 | ((d & empty) as u64) << 32;
        along.count_ones() + across.count_ones()
    }

    /// The stones that stand in mills.
    #[inline(always)]
    pub fn mills<S: Sets>(self, stones: S) -> S {
        let [along, across] = self.between(stones);
        let (along, across) = (along & stones, across & stones);
        along | clockwise(along, 1) | along >> 1 | across | across << 8 | across << 16
    }

    /// The points, empty or not, that are in line with two of `stones`.
    #[inline(always)]
    pub fn completions<S: Sets>(self, stones: S) -> S {
        let centres = stones & S::each(SIDES);
        let corners =
            clockwise(centres & stones << 1, 1) | (centres & anticlockwise(stones, 1)) >> 1;
        let ([along, across], [middle, outer, inner]) =
            (self.between(stones), self.on_spokes(stones));
        let ends = (middle & inner) << 8 | (middle & outer) << 16;
        (along | corners | across | ends) & S::each(self.points)
    }

    /// The lines through a point. A point that lies on fewer than three has full sets for the
    /// rest, which no side can fill.
    #[inline(always)]
    pub fn lines_through(self, point: Point) -> [u32; 3] {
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
    pub fn between<S: Sets>(self, stones: S) -> [S; 2] {
        let [_, outer, inner] = self.on_spokes(stones);
        [
            stones << 1 & anticlockwise(stones, 1) & S::each(SIDES),
            outer & inner,
        ]
    }

    /// The number of mills among `stones`.
    #[inline(always)]
    pub fn count_mills(self, stones: u32) -> u32 {
        let [along, across] = self.between(stones);
        (along & stones).count_ones() + (across & stones).count_ones()
    }

    /// Whether a stone on `to` makes a mill with two of `stones`.
    #[inline(always)]
    pub fn closes_mill(self, stones: u32, to: Point) -> bool {
        self.completions(stones) & to.bit() != 0
    }
}
