//! Staged move generation: hands out a position's moves, the likeliest to cause a cutoff first.
//!
//! Most nodes end at their first or second move, so moves are generated in stages and picked one
//! at a time, never sorted.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use crate::engine::search::move_order::MoveOrder;
use crate::engine::search::tuning::KILLER_BONUS;
use crate::rules::Move;

/// Room for the moves of any position that take one stone at most: 40 slides and 24 placements,
/// of which fewer than half can close a mill, with 12 victims each.
const CAPACITY: usize = 448;

/// Moves with order scores.
pub struct ScoredMoves {
    /// Each pair is one number, the score on top, so that comparing them is cheap.
    packed: ArrayVec<i32, CAPACITY>,
    /// The rare moves that take several stones, and do not fit a number. They come first.
    long: Vec<(Move, i32)>,
}

impl ScoredMoves {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            packed: ArrayVec::new(),
            long: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn push<G: MoveOrder>(&mut self, mv: Move, score: i32) {
        if G::TAKES_SEVERAL && mv.takes_several() {
            return self.long.push((mv, score));
        }
        // `push` carries a panic path that keeps it from being inlined.
        let pushed = self.packed.try_push(score << 15 | i32::from(mv.bits()));
        debug_assert!(pushed.is_ok());
    }

    /// Removes the move of the highest score.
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
    TtMove,
    Captures,
    Quiets,
    Done,
}

/// The moves of one node: the transposition table's, the captures, then the quiet moves.
pub struct MovePicker {
    /// The stage to enter once `ready` is empty.
    next_stage: Stage,
    ready: ScoredMoves,
    tt_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        Self {
            next_stage: Stage::TtMove,
            ready: ScoredMoves::new(),
            tt_move,
            killer,
            context,
        }
    }

    /// The next move and its order score. `eval_bonus` hears of each move as it is generated, and adds
    /// to that score.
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
                (Some((mv, _)), _) if Some(mv) == self.tt_move => {}
                (Some(scored), _) => return Some(scored),
                (None, Stage::TtMove) => {
                    self.next_stage = Stage::Captures;
                    if let Some(mv) = self.tt_move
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
                            let killer = KILLER_BONUS * i32::from(Some(mv) == self.killer);
                            let learnt = killer + history.score(self.context, mv);
                            self.ready
                                .push::<G>(mv, order_score + learnt + eval_bonus(mv));
                        },
                    );
                }
                (None, Stage::Done) => return None,
            }
        }
    }
}
