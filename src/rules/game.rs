//! What a search needs of a game.

use super::{Move, Outcome, State};

/// The rules of one game, as far as a single position shows them. Draws that depend on the
/// game's history are the business of whoever keeps that history.
///
/// Implementations mark their methods `#[inline(always)]`; [`crate::cpu`] says why.
pub trait Game: Copy + Send + Sync + 'static {
    /// As much of a [`super::Position`] as this game needs.
    type Position: State;

    /// Whether stones are ever taken.
    const TAKES_STONES: bool = false;

    /// The position after a legal move, always with the other side to move, as negamax needs.
    /// Where the rules give a side two turns in a row, the only move between is [`Move::PASS`].
    fn play(&self, position: Self::Position, mv: Move) -> Self::Position;

    /// Calls `visit` with each legal move. A finished game has none.
    fn for_each_move(&self, position: Self::Position, visit: impl FnMut(Move));

    /// How the game ended: `Some` exactly when there is no legal move.
    fn outcome(&self, position: Self::Position) -> Option<Outcome>;

    /// The legal moves.
    #[inline(always)]
    fn moves(&self, position: Self::Position) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        self.for_each_move(position, |mv| moves.push(mv));
        moves
    }

    /// The number of legal moves, for games that can count faster than they can list.
    #[inline(always)]
    fn count_moves(&self, position: Self::Position) -> u32 {
        let mut count = 0;
        self.for_each_move(position, |_| count += 1);
        count
    }

    /// Whether a move from some other position is legal in this unfinished one.
    #[inline(always)]
    fn is_legal(&self, position: Self::Position, mv: Move) -> bool {
        let mut found = false;
        self.for_each_move(position, |legal| found |= legal == mv);
        found
    }

    /// The quiet plies that draw in this position, where `usual` ones do in most.
    #[inline(always)]
    fn move_limit(&self, _: Self::Position, usual: u32) -> u32 {
        usual
    }

    /// Whether a move that reaches the move limit draws even though it blocks the opponent.
    #[inline(always)]
    fn limit_beats_block(&self) -> bool {
        false
    }
}
