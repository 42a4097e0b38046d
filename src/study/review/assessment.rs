//! What a review says of one move.

use super::verdict::Verdict;
use crate::engine::Score;
use crate::rules::{Move, Player};

/// What the review found out about one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// Who made it.
    pub mover: Player,
    /// The move.
    pub played: Choice,
    /// The best move found, which may be the one played.
    pub best: Choice,
    /// How the two compare.
    pub verdict: Verdict,
    /// Exact values establish the verdict. If not, it is an estimate.
    pub proven: bool,
}

/// A move and what it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// For the side that makes the move, with plies counted from before it.
    pub value: Score,
    /// The play expected to follow.
    pub sequel: Vec<Move>,
}

impl Choice {
    /// The worth to White of the position after `mover` has made this move.
    pub fn after(&self, mover: Player) -> Score {
        self.value.later(-1).for_white(mover)
    }
}
