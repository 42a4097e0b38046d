//! What the full search wants to know of a game beyond its rules.

use crate::rules::{Game, Move};

/// Hints that order moves. The defaults give none, which suits a game small enough to
/// be searched to its end.
///
/// A move's *order score* ranks it among its kind. It lies within 16,000 either way, and a quiet move
/// that fully deserves attention, such as a block, has about 6,000.
pub trait MoveOrder: Game {
    /// Whether the game is so large that unpromising moves must be searched less deeply.
    const IS_LARGE: bool = false;
    /// Whether a move may take more than one stone.
    const TAKES_SEVERAL: bool = false;

    /// Calls `visit` with each move that wins material in an unfinished position, and its order score.
    #[inline(always)]
    fn for_each_capture(&self, _: Self::Position, _visit: impl FnMut(Move, i32)) {}

    /// Calls `visit` with each other move in an unfinished position, and its order score.
    #[inline(always)]
    fn for_each_quiet(&self, position: Self::Position, mut visit: impl FnMut(Move, i32)) {
        self.for_each_move(position, |mv| visit(mv, 0));
    }
}
