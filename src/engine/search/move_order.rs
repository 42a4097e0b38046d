//! What the full search wants to know of a game beyond its rules.

use crate::rules::{Game, Move, Position};

/// Hints that order moves. The defaults give none, which suits a game small enough to
/// be searched to its end.
///
/// A move's *promise* ranks it among its kind. It lies within 16,000 either way, and a quiet move
/// that fully deserves attention, such as a block, has about 6,000.
pub trait MoveOrder: Game {
    /// Whether the game is so large that unpromising moves must be searched less deeply.
    const IS_LARGE: bool = false;

    /// Calls `visit` with each capture in an unfinished position, and its promise.
    #[inline(always)]
    fn for_each_capture(&self, _: Position, _visit: impl FnMut(Move, i32)) {}

    /// Calls `visit` with each other move in an unfinished position, and its promise.
    #[inline(always)]
    fn for_each_quiet(&self, position: Position, mut visit: impl FnMut(Move, i32)) {
        self.for_each_move(position, |mv| visit(mv, 0));
    }

    /// Whether a move from some other position is legal in this unfinished one.
    #[inline(always)]
    fn is_legal(&self, position: Position, mv: Move) -> bool {
        let mut found = false;
        self.for_each_move(position, |legal| found |= legal == mv);
        found
    }
}
