//! Quiescence search: past the nominal depth, plays out the captures, so that no line is judged in
//! the middle of an exchange (the horizon effect).

use super::move_picker::ScoredMoves;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::engine::search::budget::Stopped;
use crate::engine::search::evaluator::Evaluator;
use crate::engine::search::move_order::MoveOrder;
use crate::engine::search::tuning::QUIESCENCE_CAPTURES;
use crate::engine::search::value::Value;

impl<C: Cpu, G: MoveOrder, E: Evaluator<G>> Worker<'_, C, G, E> {
    /// The mover may stand pat on the static evaluation, or try the most promising captures.
    #[inline(always)]
    pub fn quiesce<const PV: bool>(
        &mut self,
        position: G::Position,
        ply: usize,
        mut alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        if let Some(value) = self.enter::<PV>(position, ply)? {
            return Ok(value);
        }
        let mut best = self.evaluate(position);
        if self.tuning().parent_share != 0 && self.prunes() {
            // Blending with the parent's evaluation tempers a lucky estimate.
            self.stack[ply].static_eval = best;
            best -= (best + self.stack[ply - 1].static_eval) * self.tuning().parent_share / 16;
        }
        if best >= beta || !self.selective {
            return Ok(best);
        }
        let mut captures = ScoredMoves::new();
        self.game.for_each_capture(
            position,
            #[inline(always)]
            |mv, order_score| captures.push::<G>(mv, order_score),
        );
        for _ in 0..QUIESCENCE_CAPTURES {
            let Some((mv, _)) = captures.pop_best::<G>() else {
                break;
            };
            alpha = alpha.max(best);
            let next = self.path.play(&self.game, position, mv, ply);
            best = best.max(-self.search::<PV>(next, 0, ply + 1, -beta, -alpha, false)?);
            if best >= beta {
                break;
            }
            if PV && best > alpha {
                self.pv_table.update(ply, mv);
            }
        }
        Ok(best)
    }
}
