//! The ring boards as bit sets.
//!
//! A ring is one byte, clockwise from its top-left corner, so corners are the even bits. The
//! middle ring is the lowest byte, then come the outer and the inner. The middle ring is first
//! because every symmetry maps it to itself, which keeps table look-ups close together. Six Men's
//! has only the first two bytes.
//!
//! Questions about one point are looked up in tables made from the [`Layout`]. Those about whole
//! sets are answered by shifts, which a test holds to the same lines.

use super::layouts;
use super::sets::Sets;
use crate::rules::{Layout, Point};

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

/// Each point's neighbours on the board that has every spoke.
const NEIGHBOURS: [u32; Point::TABLE] = layouts::TWELVE.neighbour_sets();

/// Each point's lines on that board: one or two along its ring, and the one across the rings.
const LINES_THROUGH: [[u32; 3]; Point::TABLE] = {
    let mut table = [[NO_LINE; 3]; Point::TABLE];
    let mut index = 0;
    while index < 3 * layouts::TWELVE.lines.len() {
        let line @ [first, middle, last] = layouts::TWELVE.lines[index / 3];
        let slots = &mut table[line[index % 3] as usize];
        let slot = match slots[0] {
            _ if first / 8 != last / 8 => 2,
            NO_LINE => 0,
            _ => 1,
        };
        slots[slot] = 1 << first | 1 << middle | 1 << last;
        index += 1;
    }
    table
};

/// Stands for a line that is not there: no side can fill it.
const NO_LINE: u32 = u32::MAX;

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

    /// The names and lines of a whole board, with no points closed.
    pub fn layout(self) -> &'static Layout {
        match self {
            Self::SIX => &layouts::SIX,
            Self::TWELVE => &layouts::TWELVE,
            _ => &layouts::NINE,
        }
    }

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

    /// The points next to one point, in fewer instructions than [`Self::neighbours`] takes.
    #[inline(always)]
    pub fn neighbours_of(self, point: Point) -> u32 {
        let own_ring = 0xff << (point.0 & 24);
        let open = (self.spokes * EACH_RING) | own_ring;
        NEIGHBOURS[point.index() % Point::TABLE] & open & self.points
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
        let [along, across] = self.between(stones);
        let [middle, outer, inner] = self.on_spokes(stones);
        let ends = (middle & inner) << 8 | (middle & outer) << 16;
        (along | corners | across | ends) & S::each(self.points)
    }

    /// The lines through a point: along its ring, along it again for a corner, and across the
    /// rings. A line that is not there is a set that no side can fill.
    #[inline(always)]
    pub fn lines_through(self, point: Point) -> [u32; 3] {
        let [first, second, across] = LINES_THROUGH[point.index() % Point::TABLE];
        let has_spoke = self.spokes & across != 0;
        [first, second, if has_spoke { across } else { NO_LINE }]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shifts_and_the_tables_follow_the_layout() {
        let mut rng = fastrand::Rng::with_seed(1);
        for board in [Board::NINE, Board::TWELVE, Board::SIX] {
            let layout = board.layout();
            let set_of = |line: &[u8; 3]| line.iter().map(|point| 1 << point).sum::<u32>();
            let lines = Vec::from_iter(layout.lines.iter().map(set_of));
            for point in layout.points() {
                let neighbours = layout.neighbour_sets()[point.index()];
                assert_eq!(board.neighbours(point.bit()), neighbours);
                assert_eq!(board.neighbours_of(point), neighbours);
                let mut through = Vec::from(board.lines_through(point));
                through.retain(|line| line & !board.points == 0);
                let expected = lines.iter().filter(|&line| line & point.bit() != 0);
                assert!(expected.eq(&through));
            }
            for _ in 0..200 {
                let stones = rng.u32(..) & board.points;
                let mills = lines.iter().filter(|&line| line & !stones == 0);
                assert_eq!(board.mills(stones), mills.fold(0, |all, line| all | line));
            }
        }
    }
}
