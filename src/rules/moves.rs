//! Points and moves.

use std::fmt;

/// A place on the board. Its name depends on the game: see [`crate::Rules::point_name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(crate) u8);

impl Point {
    /// The most points that a board has.
    pub(crate) const COUNT: usize = 24;

    /// The set that holds only this point.
    #[inline(always)]
    pub(crate) const fn bit(self) -> u32 {
        1 << self.0
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The points of a set that has one bit for each, lowest first.
#[inline(always)]
pub fn points(set: u32) -> Points {
    Points(set)
}

/// See [`points`].
#[derive(Clone)]
pub struct Points(u32);

impl Iterator for Points {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.0 == 0 {
            return None;
        }
        let lowest = Point(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// A whole turn: a stone is placed or moved, and if it closes a mill another is taken.
// Five bits each, from the lowest: target, source, victim.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

/// Room for the moves of any position: at most 40 slides and 24 placements, of which fewer than
/// half can close a mill, with at most 12 victims each.
pub type MoveList = arrayvec::ArrayVec<Move, 448>;

impl Move {
    /// Stands for the hand as a source, and for nobody as a victim.
    const OFF_BOARD: u16 = Point::COUNT as u16;

    #[inline(always)]
    pub(crate) const fn place(to: Point) -> Self {
        Self(to.0 as u16 | Self::OFF_BOARD << 5 | Self::OFF_BOARD << 10)
    }

    #[inline(always)]
    pub(crate) const fn slide(from: Point, to: Point) -> Self {
        Self(to.0 as u16 | (from.0 as u16) << 5 | Self::OFF_BOARD << 10)
    }

    /// The same step, taking `victim`.
    #[inline(always)]
    pub(crate) const fn taking(self, victim: Point) -> Self {
        Self(self.0 & 0x3ff | (victim.0 as u16) << 10)
    }

    /// The same step without its capture.
    #[inline(always)]
    pub(crate) const fn step(self) -> Self {
        Self(self.0 & 0x3ff | Self::OFF_BOARD << 10)
    }

    /// Where the stone comes from, or `None` for the hand.
    #[inline(always)]
    pub const fn from(self) -> Option<Point> {
        Self::on_board(self.0 >> 5 & 31)
    }

    /// Where the stone goes.
    #[inline(always)]
    pub const fn to(self) -> Point {
        Point(self.0 as u8 & 31)
    }

    /// The stone that is taken, if any.
    #[inline(always)]
    pub const fn capture(self) -> Option<Point> {
        Self::on_board(self.0 >> 10)
    }

    /// Whether the move places or takes a stone, so that no earlier position can come again.
    #[inline(always)]
    pub(crate) const fn is_progress(self) -> bool {
        self.from().is_none() || self.capture().is_some()
    }

    /// The move as a number below 2^15 that is never zero. The low ten bits are the step.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    const fn on_board(field: u16) -> Option<Point> {
        if field < Self::OFF_BOARD {
            Some(Point(field as u8))
        } else {
            None
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Move")
            .field("from", &self.from())
            .field("to", &self.to())
            .field("capture", &self.capture())
            .finish()
    }
}
