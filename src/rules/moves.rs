//! Moves.

use std::fmt;
use std::iter;

use super::Point;

/// A whole turn: a stone is placed or moved, and takes the stones that it earns. Some games also
/// have turns that only remove stones.
// Five bits each, from the lowest: target, source, first victim, and then each further victim
// plus one. So a move with one victim at most fits the 15 bits of a hash entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

impl Move {
    /// Stands for the hand as a source, and for nobody as a victim.
    const OFF_BOARD: u64 = Point::COUNT as u64;
    /// The sources of the turns in which no stone arrives.
    const REMOVAL: u64 = Self::OFF_BOARD + 1;
    const NOTHING: u64 = Self::OFF_BOARD + 2;
    /// Twelve stones make seven mills at most, and no rule takes more than a stone for each.
    pub(crate) const MOST_CAPTURES: u8 = 7;

    /// The turn of a side that the rules skip. Only a search sees it: see [`super::Game::play`].
    pub(crate) const PASS: Self = Self(Self::NOTHING << 5 | Self::OFF_BOARD << 10);

    #[inline(always)]
    pub(crate) const fn place(to: Point) -> Self {
        Self(to.0 as u64 | Self::OFF_BOARD << 5 | Self::OFF_BOARD << 10)
    }

    #[inline(always)]
    pub(crate) const fn slide(from: Point, to: Point) -> Self {
        Self(to.0 as u64 | (from.0 as u64) << 5 | Self::OFF_BOARD << 10)
    }

    /// A removal alone.
    #[inline(always)]
    pub(crate) const fn removal(victim: Point) -> Self {
        Self(victim.0 as u64 | Self::REMOVAL << 5).taking(victim)
    }

    /// This move's step, taking `victim` and no other.
    #[inline(always)]
    pub(crate) const fn taking(self, victim: Point) -> Self {
        Self(self.0 & 0x3ff | (victim.0 as u64) << 10)
    }

    /// This move with one more capture, up to [`Self::MOST_CAPTURES`].
    #[inline(always)]
    pub(crate) fn then_taking(self, victim: Point) -> Self {
        match self.captures().count() {
            0 => self.taking(victim),
            taken => Self(self.0 | (u64::from(victim.0) + 1) << (10 + 5 * taken)),
        }
    }

    /// This move's step, without its captures.
    #[inline(always)]
    pub(crate) const fn step(self) -> Self {
        Self(self.0 & 0x3ff | Self::OFF_BOARD << 10)
    }

    /// Where the stone comes from, or `None` for the hand and for a removal alone.
    #[inline(always)]
    pub const fn from(self) -> Option<Point> {
        Self::on_board(self.0 >> 5 & 31)
    }

    /// Where the stone goes. For a removal alone, where the first stone is removed.
    #[inline(always)]
    pub const fn to(self) -> Point {
        Point(self.0 as u8 & 31)
    }

    /// Whether the turn only removes stones.
    #[inline(always)]
    pub const fn is_removal(self) -> bool {
        self.0 >> 5 & 31 == Self::REMOVAL
    }

    /// The first stone that is taken, if any.
    #[inline(always)]
    pub const fn capture(self) -> Option<Point> {
        Self::on_board(self.0 >> 10 & 31)
    }

    /// Every stone that is taken, in an order that the rules allow.
    #[inline(always)]
    pub fn captures(self) -> impl Iterator<Item = Point> {
        let mut further = self.0 >> 15;
        iter::successors(self.capture(), move |_| {
            let field = further as u8 & 31;
            further >>= 5;
            field.checked_sub(1).map(Point)
        })
    }

    /// The parts of the turn: its step, if it has one, and a removal for each capture.
    pub(crate) fn tokens(self) -> impl Iterator<Item = Self> {
        let step = (!self.is_removal()).then(|| self.step());
        step.into_iter().chain(self.captures().map(Self::removal))
    }

    /// Whether two moves differ only in the order of their captures.
    pub(crate) fn is_same_turn(self, other: Self) -> bool {
        let parts = |mv: Self| {
            let victims: u32 = mv.captures().fold(0, |set, victim| set | victim.bit());
            ((!mv.is_removal()).then(|| mv.step()), victims)
        };
        parts(self) == parts(other)
    }

    /// Whether the move places or takes a stone. That zeroes the count toward the move limit, and
    /// no earlier position can come again.
    #[inline(always)]
    pub(crate) const fn is_zeroing(self) -> bool {
        self.from().is_none() || self.capture().is_some()
    }

    /// The step and first capture as a number below 2^15 that is never zero. The low ten bits are
    /// the step.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0 as u16 & 0x7fff
    }

    /// The move whose [`Self::bits`] are the low 15 of `bits`.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits as u64 & 0x7fff)
    }

    /// Whether [`Self::bits`] leaves out some of the captures.
    #[inline(always)]
    pub(crate) const fn takes_several(self) -> bool {
        self.0 >> 15 != 0
    }

    #[inline(always)]
    const fn on_board(field: u64) -> Option<Point> {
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
            .field("captures", &Vec::from_iter(self.captures()))
            .finish()
    }
}
