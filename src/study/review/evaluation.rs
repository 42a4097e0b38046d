//! What a move is worth: known exactly, or estimated.

use std::fmt;

use crate::engine::{Exact, Score, Wdl};
use crate::rules::Player;

/// The worth of a move to one side. Wins and losses carry their length in plies, if it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Win(Option<u32>),
    Draw,
    Loss(Option<u32>),
    /// In hundredths of a stone.
    Estimate(i32),
}

impl Evaluation {
    pub fn is_exact(self) -> bool {
        !matches!(self, Self::Estimate(_))
    }

    /// The share of a point to expect. On this scale a stone matters less to a side far ahead.
    pub fn expectation(self) -> f64 {
        match self {
            Self::Win(_) => 1.0,
            Self::Draw => 0.5,
            Self::Loss(_) => 0.0,
            Self::Estimate(hundredths) => {
                let stones = f64::from(hundredths.clamp(-2000, 2000)) / 100.0;
                1.0 / (1.0 + (-stones).exp())
            }
        }
    }

    /// A quicker win and a slower loss count as better, where both lengths are known.
    pub fn is_better_than(self, other: Self) -> bool {
        match (self, other) {
            (Self::Win(Some(ours)), Self::Win(Some(theirs))) => ours < theirs,
            (Self::Loss(Some(ours)), Self::Loss(Some(theirs))) => ours > theirs,
            _ => self.expectation() > other.expectation(),
        }
    }

    /// The worth to the opponent.
    pub fn reversed(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies),
            Self::Estimate(hundredths) => Self::Estimate(-hundredths),
        }
    }

    /// The same result, with its length changed by `plies`.
    pub fn later(self, plies: i32) -> Self {
        let shift = |length: Option<u32>| length.map(|length| length.saturating_add_signed(plies));
        match self {
            Self::Win(length) => Self::Win(shift(length)),
            Self::Loss(length) => Self::Loss(shift(length)),
            other => other,
        }
    }

    /// From the worth of `mover`'s move, the worth to White of the position after it.
    pub fn after_move_by(self, mover: Player) -> Self {
        match mover {
            Player::White => self.later(-1),
            Player::Black => self.later(-1).reversed(),
        }
    }
}

impl From<Score> for Evaluation {
    fn from(score: Score) -> Self {
        match score {
            Score::Win(plies) => Self::Win(Some(plies)),
            Score::Loss(plies) => Self::Loss(Some(plies)),
            Score::Estimate(hundredths) => Self::Estimate(hundredths),
            Score::Draw => Self::Draw,
            Score::Won | Score::TableWin(_) => Self::Win(None),
            Score::Lost | Score::TableLoss(_) => Self::Loss(None),
        }
    }
}

impl From<Exact> for Evaluation {
    fn from(exact: Exact) -> Self {
        let plies = exact.plies.map(u32::from);
        match exact.wdl {
            Wdl::Win => Self::Win(plies),
            Wdl::Draw => Self::Draw,
            Wdl::Loss => Self::Loss(plies),
        }
    }
}

/// White's view: `+0.35`, `#3` and `#-3` as the engine has them, or else the result.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win(None | Some(0)) => f.pad("1-0"),
            Self::Loss(None | Some(0)) => f.pad("0-1"),
            Self::Draw => f.pad("draw"),
            Self::Win(Some(plies)) => Score::Win(plies).fmt(f),
            Self::Loss(Some(plies)) => Score::Loss(plies).fmt(f),
            Self::Estimate(hundredths) => Score::Estimate(hundredths).fmt(f),
        }
    }
}
