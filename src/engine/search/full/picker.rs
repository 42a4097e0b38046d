//! Hands out a position's moves, the likeliest refutation first.
//!
//! Most nodes end at their first or second move, so moves are generated in stages and picked one
//! at a time, never sorted.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::tuning::KILLER_RANK;
use crate::engine::search::MoveOrder;
use crate::rules::Move;

/// Room for the moves of any position that take one stone at most: 40 slides and 24 placements,
/// of which fewer than half can close a mill, with 12 victims each.
const CAPACITY: usize = 448;

/// Moves with ranks.
pub struct RankedMoves {
    /// Each pair is one number, rank on top, so that comparing them is cheap.
    packed: ArrayVec<i32, CAPACITY>,
    /// The rare moves that take several stones, and do not fit a number. They come first.
    long: Vec<(Move, i32)>,
}

impl RankedMoves {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            packed: ArrayVec::new(),
            long: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn push<G: MoveOrder>(&mut self, mv: Move, rank: i32) {
        if G::TAKES_SEVERAL && mv.takes_several() {
            return self.long.push((mv, rank));
        }
        // `push` carries a panic path that keeps it from being inlined.
        let pushed = self.packed.try_push(rank << 15 | i32::from(mv.bits()));
        debug_assert!(pushed.is_ok());
    }

    /// Removes the move of the highest rank.
    #[inline(always)]
    pub fn pop_best<G: MoveOrder>(&mut self) -> Option<(Move, i32)> {
        if G::TAKES_SEVERAL
            && let Some(best) = (0..self.long.len()).max_by_key(|&index| self.long[index].1)
        {
            return Some(self.long.swap_remove(best));
        }
        let mut best = self.packed.pop()?;
        // Carrying the best along needs no branch, where remembering its index would mispredict.
        for other in &mut self.packed {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Some((Move::from_bits(best as u32), best >> 15))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Captures,
    Quiets,
    Done,
}

/// The moves of one node: the hash table's, the captures, then the quiet moves.
pub struct MovePicker {
    /// The stage to enter once `ready` is empty.
    next_stage: Stage,
    ready: RankedMoves,
    hash_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(hash_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        Self {
            next_stage: Stage::HashMove,
            ready: RankedMoves::new(),
            hash_move,
            killer,
            context,
        }
    }

    /// The next move and its rank. `eval_bonus` hears of each move as it is generated, and adds to its rank.
    #[inline(always)]
    pub fn next<G: MoveOrder>(
        &mut self,
        game: &G,
        position: G::Position,
        history: &History,
        eval_bonus: impl Fn(Move) -> i32,
    ) -> Option<(Move, i32)> {
        loop {
            match (self.ready.pop_best::<G>(), self.next_stage) {
                (Some((mv, _)), _) if Some(mv) == self.hash_move => {}
                (Some(ranked), _) => return Some(ranked),
                (None, Stage::HashMove) => {
                    self.next_stage = Stage::Captures;
                    if let Some(mv) = self.hash_move
                        && game.is_legal(position, mv)
                    {
                        return Some((mv, 0));
                    }
                }
                (None, Stage::Captures) => {
                    self.next_stage = Stage::Quiets;
                    game.for_each_capture(
                        position,
                        #[inline(always)]
                        |mv, order_score| self.ready.push::<G>(mv, order_score + eval_bonus(mv)),
                    );
                }
                (None, Stage::Quiets) => {
                    self.next_stage = Stage::Done;
                    game.for_each_quiet(
                        position,
                        #[inline(always)]
                        |mv, order_score| {
                            let killer = KILLER_RANK * i32::from(Some(mv) == self.killer);
                            let rank = order_score + killer + history.rank(self.context, mv);
                            self.ready.push::<G>(mv, rank + eval_bonus(mv));
                        },
                    );
                }
                (None, Stage::Done) => return None,
            }
        }
    }
}
