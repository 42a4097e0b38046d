//! Past the nominal depth, plays out the captures, so that no line is judged in mid-exchange.

use super::Worker;
use super::picker::RankedMoves;
use super::tuning::QUIESCENCE_CAPTURES;
use crate::cpu::Cpu;
use crate::engine::search::{Evaluator, MoveOrder, Stopped, Value};

impl<C: Cpu, G: MoveOrder, E: Evaluator<G>> Worker<'_, C, G, E> {
    /// The mover may stand on the static evaluation, or try the most promising captures.
    #[inline(always)]
    pub(super) fn quiesce<const PV: bool>(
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
            self.frames[ply].estimate = best;
            best -= (best + self.frames[ply - 1].estimate) * self.tuning().parent_share / 16;
        }
        if best >= beta || !self.selective {
            return Ok(best);
        }
        let mut captures = RankedMoves::new();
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
                self.pv_table.improve(ply, mv);
            }
        }
        Ok(best)
    }
}
