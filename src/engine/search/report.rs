//! What a search has found.

use std::time::Duration;

use super::chances::Chances;
use super::score::Score;
use crate::rules::Move;

/// A root move with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score, for the side to move at the root.
    pub score: Score,
    /// The chances of each result, for the same side.
    pub chances: Chances,
    /// Legal moves that stop where the game ends. Empty only if there is no legal move.
    pub moves: Vec<Move>,
}

impl Line {
    pub(crate) fn new(score: Score, moves: Vec<Move>) -> Self {
        Self {
            score,
            chances: score.into(),
            moves,
        }
    }

    /// Replaces the score with what is known from elsewhere, and the chances with it.
    pub(crate) fn revise(&mut self, score: Score) {
        if score != self.score {
            self.score = score;
            self.chances = score.into();
        }
    }
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The nominal depth reached, in plies.
    pub depth: u32,
    /// The length of the longest line looked at.
    pub seldepth: u32,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The share of the hash table that this search has filled, in thousandths.
    pub hashfull: u32,
    /// The positions found in solved tables.
    pub tbhits: u64,
    /// The engine's choice, then the next best up to `MultiPV`. A search gives at least one.
    pub lines: Vec<Line>,
}

impl Report {
    /// The move to play, or `None` if there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The reply expected to the best move.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The score of the best move, or of the result if the game is over.
    pub fn score(&self) -> Score {
        self.lines
            .first()
            .map_or(Score::Estimate(0), |line| line.score)
    }

    /// Nodes a second.
    pub fn nps(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.elapsed.as_micros().max(1)) as u64
    }
}
