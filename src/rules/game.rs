//! What a search needs of a game.

use super::{Move, MoveList, Outcome, Position};

/// The rules of one game, as far as a single position shows them. Draws that depend on the
/// game's history are the business of whoever keeps that history.
///
/// Implementations mark their methods `#[inline(always)]`; [`crate::cpu`] says why.
pub trait Game: Copy + Send + Sync + 'static {
    /// Calls `visit` with each legal move. A finished game has none.
    fn for_each_move(&self, position: Position, visit: impl FnMut(Move));

    /// How the game ended: `Some` exactly when there is no legal move.
    fn outcome(&self, position: Position) -> Option<Outcome>;

    /// The legal moves.
    #[inline(always)]
    fn moves(&self, position: Position) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_move(position, |mv| moves.push(mv));
        moves
    }

    /// The number of legal moves, for games that can count faster than they can list.
    #[inline(always)]
    fn count_moves(&self, position: Position) -> u32 {
        let mut count = 0;
        self.for_each_move(position, |_| count += 1);
        count
    }
}
