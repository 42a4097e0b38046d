//! The guesses: which nodes and moves to skip, and which to search less deeply.
//!
//! A guess may miss a win, but it never makes one up: no skipped move lies behind a forced result.

use super::Worker;
use super::node::Node;
use super::tuning::*;
use crate::cpu::Cpu;
use crate::engine::search::transposition::{Bound, HashEntry};
use crate::engine::search::{Evaluator, MoveOrder, Value, is_proven};
use crate::rules::Move;

/// How one node treats its later moves.
#[derive(Clone, Copy)]
pub struct MovePruning {
    /// The moves worth searching at all.
    move_count: i32,
    /// Only an urgent move could lift the evaluation to alpha.
    is_futile: bool,
    base_reduction: i32,
    reduction_per_log: i32,
    most_reduction: i32,
    urgent_rank: i32,
    rank_per_ply: i32,
}

/// Sixteen times the binary logarithm of a positive number, straight between powers of two.
#[inline(always)]
fn log2_sixteenths(number: i32) -> i32 {
    let whole = (number | 1).ilog2() as i32;
    16 * (whole - 1) + (number << 4 >> whole)
}

impl MovePruning {
    /// Searches every move in full.
    const THOROUGH: Self = Self {
        move_count: i32::MAX,
        is_futile: false,
        base_reduction: 0,
        reduction_per_log: 0,
        most_reduction: 0,
        urgent_rank: 0,
        rank_per_ply: 1,
    };

    /// Whether to skip this move, and so all that rank below it.
    #[inline(always)]
    pub fn is_hopeless(&self, mv: Move, rank: i32, tried: i32) -> bool {
        let is_dull = self.is_futile && rank < self.urgent_rank;
        mv.capture().is_none() && (tried >= self.move_count || is_dull)
    }

    /// The plies to take off the first search of a move: the later and duller, the more.
    #[inline(always)]
    pub fn reduction(&self, mv: Move, rank: i32, tried: i32) -> i32 {
        if tried == 0 {
            return 0;
        }
        let lateness = self.reduction_per_log * log2_sixteenths(tried + 1) / 256;
        let merit = match mv.capture() {
            Some(_) => PLY,
            None => rank * PLY / self.rank_per_ply,
        };
        ((self.base_reduction + lateness - merit) / PLY)
            .min(self.most_reduction)
            .max(0)
    }
}

impl<P> Node<P> {
    /// A deep node with no hash move was of no interest to earlier iterations.
    #[inline(always)]
    pub fn unknown_node_reduction(&self, hash_move: Option<Move>) -> i32 {
        i32::from(self.depth >= UNKNOWN_NODE_DEPTH && self.expects_cutoff && hash_move.is_none())
    }
}

impl<C: Cpu, G: MoveOrder, E: Evaluator<G>> Worker<'_, C, G, E> {
    #[inline(always)]
    pub(super) fn tuning(&self) -> &Tuning {
        #[cfg(feature = "tune")]
        if let Some(trial) = &self.trial {
            return trial;
        }
        if E::IS_DEEP {
            &Tuning::DEEP
        } else {
            &Tuning::QUICK
        }
    }

    #[inline(always)]
    pub(super) fn prunes(&self) -> bool {
        G::IS_LARGE && self.selective
    }

    #[inline(always)]
    pub(super) fn outlook<const PV: bool>(&self, node: Node<G::Position>) -> MovePruning {
        if !self.prunes() {
            // One divisor on both paths lets the compiler multiply instead.
            return MovePruning {
                rank_per_ply: self.tuning().rank_per_ply,
                ..MovePruning::THOROUGH
            };
        }
        let Node { depth, ply, .. } = node;
        let (estimate, tuning) = (self.frames[ply].estimate, self.tuning());
        let is_worsening = ply >= 2 && estimate < self.frames[ply - 2].estimate;
        let best_hope = estimate + tuning.futility_base + tuning.futility_per_ply * depth;
        MovePruning {
            move_count: if PV {
                i32::MAX
            } else {
                tuning.late_moves_base + tuning.late_moves_growth * depth * depth / 16
            },
            is_futile: !PV && depth <= FUTILITY_DEPTH && best_hope <= node.alpha,
            base_reduction: tuning.reduction_base - tuning.reduction_less_on_pv * i32::from(PV)
                + tuning.reduction_more_at_cut_node * i32::from(node.expects_cutoff)
                + tuning.reduction_more_if_worsening * i32::from(is_worsening),
            reduction_per_log: tuning.reduction_scale * log2_sixteenths(depth),
            most_reduction: depth - 2,
            urgent_rank: tuning.urgent_rank,
            rank_per_ply: tuning.rank_per_ply,
        }
    }

    /// A value of beta or more, if the node looks too good to need searching.
    #[inline(always)]
    pub(super) fn prune_node(
        &self,
        node: Node<G::Position>,
        entry: Option<HashEntry>,
    ) -> Option<Value> {
        let Node {
            depth, ply, beta, ..
        } = node;
        let (mut estimate, tuning) = (self.frames[ply].estimate, self.tuning());
        // Even a shallow search knows better than the evaluation.
        if let Some(entry) = entry {
            let value = entry.value(ply);
            let needed = if value > estimate {
                Bound::Lower
            } else {
                Bound::Upper
            };
            if entry.proves(needed) {
                estimate = value;
            }
        }
        let margin = tuning.reverse_futility_base + tuning.reverse_futility_per_ply * depth;
        let is_ample = depth <= REVERSE_FUTILITY_DEPTH && estimate - margin >= beta;
        (is_ample && !is_proven(beta) && !is_proven(estimate)).then_some((estimate + beta) / 2)
    }
}
