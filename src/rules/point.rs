//! Points, and sets of them. Hot code keeps a set as a bare `u32`, with a bit for each point.

use std::ops::{BitAnd, BitOr, Sub};

/// A place on the board. Its name depends on the game: see [`crate::Rules::point_name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(crate) u8);

impl Point {
    /// The most points that a board has.
    pub(crate) const COUNT: usize = 24;

    /// The length of a table with an entry for each point. Being a power of two, it lets a mask
    /// take the place of a bounds check.
    pub(crate) const TABLE: usize = Self::COUNT.next_power_of_two();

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

/// The points of a set that has one bit for each.
#[inline(always)]
pub fn points(set: u32) -> PointSet {
    PointSet(set)
}

/// A set of points. It is its own iterator, and `&`, `|` and `-` combine two.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointSet(u32);

impl PointSet {
    /// Whether the set holds `point`.
    pub fn contains(&self, point: Point) -> bool {
        self.0 & point.bit() != 0
    }

    /// Whether the set holds no point.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn bits(&self) -> u32 {
        self.0
    }
}

impl Iterator for PointSet {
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

    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = self.0.count_ones() as usize;
        (length, Some(length))
    }
}

impl ExactSizeIterator for PointSet {}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        Self(points.into_iter().fold(0, |set, point| set | point.bit()))
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for PointSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for PointSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
