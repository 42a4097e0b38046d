//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;

use crate::rules::{Outcome, Position};

/// A [`Score`] as the search computes with it: one number that negation hands to the other side.
pub type Value = i32;

pub const DRAW: Value = 0;
/// A game won at the root. A win `n` plies later is `WIN - n`, so the quickest is the best.
pub const WIN: Value = 16_000;
pub const INFINITE: Value = WIN + 1;
/// Values beyond this are forced results.
pub const MAX_ESTIMATE: Value = WIN - 1000;

#[inline(always)]
pub const fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_ESTIMATE
}

/// The value, to its side to move, of a position in which the game ended `ply` plies from the root.
#[inline(always)]
pub fn final_value(outcome: Outcome, position: Position, ply: usize) -> Value {
    match outcome.winner {
        None => DRAW,
        Some(winner) if winner == position.side_to_move() => WIN - ply as Value,
        Some(_) => ply as Value - WIN,
    }
}

/// The worth of a position to the side to move. A greater score is a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, in hundredths of a stone. A draw is zero.
    Estimate(i32),
    /// A forced win in so many plies.
    Win(u32),
    /// A forced loss in so many plies. Zero means that the game is already lost.
    Loss(u32),
}

impl Score {
    /// For a forced result, the winner's moves until the end: negative if the side to move loses.
    pub const fn mate_in(self) -> Option<i32> {
        match self {
            Self::Estimate(_) => None,
            Self::Win(plies) => Some(plies.div_ceil(2) as i32),
            Self::Loss(plies) => Some(-(plies.div_ceil(2) as i32)),
        }
    }

    pub(crate) const fn from_value(value: Value) -> Self {
        if !is_decisive(value) {
            Self::Estimate(value)
        } else if value > 0 {
            Self::Win((WIN - value) as u32)
        } else {
            Self::Loss((WIN + value) as u32)
        }
    }

    fn rank(self) -> (i8, i64) {
        match self {
            Self::Loss(plies) => (-1, plies.into()),
            Self::Estimate(hundredths) => (0, hundredths.into()),
            Self::Win(plies) => (1, -i64::from(plies)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The same position's worth to the other side.
impl std::ops::Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Estimate(hundredths) => Self::Estimate(hundredths.saturating_neg()),
            Self::Win(plies) => Self::Loss(plies),
            Self::Loss(plies) => Self::Win(plies),
        }
    }
}

/// For people: `+0.35` in stones, `#3` for a win in three moves and `#-3` for a loss.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Estimate(hundredths) => format!("{:+.2}", f64::from(hundredths) / 100.0),
            Self::Win(plies) => format!("#{}", plies.div_ceil(2)),
            Self::Loss(plies) => format!("#-{}", plies.div_ceil(2)),
        })
    }
}
