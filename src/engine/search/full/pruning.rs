//! Forward pruning and reductions: which nodes and moves to skip, and which to search less deeply.
//!
//! They may miss a win, but they never make one up: no skipped move lies behind a forced result.
//! There is no null move pruning, because in Morris having to move is often what loses.

use super::worker::{Node, Worker};
use crate::cpu::Cpu;
use crate::engine::search::evaluator::Evaluator;
use crate::engine::search::move_order::MoveOrder;
use crate::engine::search::transposition::{Bound, TtEntry};
use crate::engine::search::tuning::{FUTILITY_DEPTH, IIR_DEPTH, PLY, RFP_DEPTH};
use crate::engine::search::value::{Value, is_decisive};
use crate::rules::Move;

/// How one node prunes and reduces its later moves. It is worked out once, before the move loop.
#[derive(Clone, Copy)]
pub struct MovePruning {
    /// The moves to search before late move pruning sets in.
    move_count_limit: i32,
    /// The static evaluation is so far below alpha that an ordinary quiet move will not reach it.
    is_futile: bool,
    futility_exempt_score: i32,
    base_reduction: i32,
    reduction_per_log: i32,
    max_reduction: i32,
    order_score_per_ply: i32,
}

/// Sixteen times the binary logarithm of a positive number, linear between powers of two.
#[inline(always)]
fn log2_sixteenths(number: i32) -> i32 {
    let whole = (number | 1).ilog2() as i32;
    16 * (whole - 1) + (number << 4 >> whole)
}

impl MovePruning {
    /// Searches every move in full.
    const NONE: Self = Self {
        move_count_limit: i32::MAX,
        is_futile: false,
        futility_exempt_score: 0,
        base_reduction: 0,
        reduction_per_log: 0,
        max_reduction: 0,
        order_score_per_ply: 1,
    };

    /// Whether to skip this move, and with it all that are ordered after it.
    #[inline(always)]
    pub fn prunes(&self, mv: Move, order_score: i32, moves_tried: i32) -> bool {
        // Late move pruning (LMP, or move count pruning): with good move ordering, a quiet move
        // that comes this late hardly ever causes a cutoff.
        let is_late = moves_tried >= self.move_count_limit;
        // Futility pruning, which spares blocks and the like by their high order score.
        let is_futile = self.is_futile && order_score < self.futility_exempt_score;
        mv.capture().is_none() && (is_late || is_futile)
    }

    /// Late move reductions (LMR): the plies to take off the first search of a move. The later it
    /// comes and the lower its order score, the less likely it is to be the best.
    #[inline(always)]
    pub fn reduction(&self, mv: Move, order_score: i32, moves_tried: i32) -> i32 {
        if moves_tried == 0 {
            return 0;
        }
        let lateness = self.reduction_per_log * log2_sixteenths(moves_tried + 1) / 256;
        let merit = match mv.capture() {
            Some(_) => PLY,
            None => order_score * PLY / self.order_score_per_ply,
        };
        ((self.base_reduction + lateness - merit) / PLY)
            .min(self.max_reduction)
            .max(0)
    }
}

/// Internal iterative reductions (IIR): a deep cut node with no move in the transposition table was
/// of no interest to earlier iterations, and its moves are ill ordered, so it gets a ply less.
#[inline(always)]
pub fn internal_iterative_reduction<P>(node: &Node<P>, tt_move: Option<Move>) -> i32 {
    i32::from(node.depth >= IIR_DEPTH && node.cut_node && tt_move.is_none())
}

impl<C: Cpu, G: MoveOrder, E: Evaluator<G>> Worker<'_, C, G, E> {
    #[inline(always)]
    pub fn move_pruning<const PV: bool>(&self, node: Node<G::Position>) -> MovePruning {
        let tuning = self.tuning();
        if !self.prunes() {
            // One divisor on both paths lets the compiler multiply instead.
            return MovePruning {
                order_score_per_ply: tuning.lmr_score_per_ply,
                ..MovePruning::NONE
            };
        }
        let Node { depth, ply, .. } = node;
        let static_eval = self.stack[ply].static_eval;
        // The mover stands no worse than on its last turn, so its moves deserve more care.
        let improving = ply < 2 || static_eval >= self.stack[ply - 2].static_eval;
        let futility_margin = tuning.futility_base + tuning.futility_per_ply * depth;
        MovePruning {
            move_count_limit: if PV {
                i32::MAX
            } else {
                tuning.lmp_base + tuning.lmp_growth * depth * depth / 16
            },
            is_futile: !PV
                && depth <= FUTILITY_DEPTH
                && static_eval + futility_margin <= node.alpha,
            futility_exempt_score: tuning.futility_exempt_score,
            base_reduction: tuning.lmr_base - tuning.lmr_less_on_pv * i32::from(PV)
                + tuning.lmr_more_at_cut_node * i32::from(node.cut_node)
                + tuning.lmr_more_unless_improving * i32::from(!improving),
            reduction_per_log: tuning.lmr_scale * log2_sixteenths(depth),
            max_reduction: depth - 2,
            order_score_per_ply: tuning.lmr_score_per_ply,
        }
    }

    /// Reverse futility pruning (RFP, or static null move pruning): a shallow node that is far
    /// above beta is taken to fail high without a search.
    #[inline(always)]
    pub fn reverse_futility_pruning(
        &self,
        node: Node<G::Position>,
        entry: Option<TtEntry>,
    ) -> Option<Value> {
        let mut eval = self.stack[node.ply].static_eval;
        // Even a shallow search knows better than the static evaluation.
        if let Some(entry) = entry {
            let value = entry.value(node.ply);
            let needed = if value > eval {
                Bound::Lower
            } else {
                Bound::Upper
            };
            if entry.proves(needed) {
                eval = value;
            }
        }
        let margin = self.tuning().rfp_base + self.tuning().rfp_per_ply * node.depth;
        let is_far_above = node.depth <= RFP_DEPTH && eval - margin >= node.beta;
        let prunes = is_far_above && !is_decisive(node.beta) && !is_decisive(eval);
        prunes.then_some((eval + node.beta) / 2)
    }
}
