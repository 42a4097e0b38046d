//! Principal variation search (PVS): alpha-beta that expects the first move to be the best, and
//! tries only to prove that of the others, with a null window. Values are fail-soft.

use arrayvec::ArrayVec;

use super::history::Context;
use super::move_picker::MovePicker;
use super::pruning::internal_iterative_reduction;
use super::worker::{Node, Worker};
use crate::cpu::Cpu;
use crate::engine::search::budget::Stopped;
use crate::engine::search::evaluator::Evaluator;
use crate::engine::search::move_order::MoveOrder;
use crate::engine::search::transposition::{Bound, EntryData, TtEntry};
use crate::engine::search::tree_probe::MAX_QUIET_PLIES;
use crate::engine::search::tuning::{EVAL_ORDER_MAX, NEAR_MOVE_LIMIT};
use crate::engine::search::value::{
    INFINITE, MATE, PROVEN_WIN, TABLE_WIN, Value, farther, is_decisive, is_mate, is_proven,
};
use crate::rules::{Move, State};

// `PV` marks the nodes whose window is open: those that may lie on the principal variation.
impl<C: Cpu, G: MoveOrder, E: Evaluator<G>> Worker<'_, C, G, E> {
    /// The value of `position` if that lies between `alpha` and `beta`, and otherwise a bound on it.
    #[inline(always)]
    pub fn search<const PV: bool>(
        &mut self,
        position: G::Position,
        depth: i32,
        ply: usize,
        alpha: Value,
        beta: Value,
        cut_node: bool,
    ) -> Result<Value, Stopped> {
        if depth <= 0 {
            return self.cpu.run(
                #[inline(always)]
                move || self.quiesce::<PV>(position, ply, alpha, beta),
            );
        }
        let node = Node {
            position,
            depth,
            ply,
            alpha,
            beta,
            cut_node,
        };
        self.cpu.run(
            #[inline(always)]
            move || self.search_node::<PV>(node),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        mut node: Node<G::Position>,
    ) -> Result<Value, Stopped> {
        let Node { position, ply, .. } = node;
        if let Some(value) = self.enter::<PV>(position, ply)? {
            return Ok(value);
        }
        // Mate distance pruning: no win from here is quicker than one in the next ply.
        let quickest_win = MATE - ply as Value - 1;
        if node.alpha >= quickest_win {
            return Ok(quickest_win);
        }

        let key = self.key(position, ply);
        let entry = self.table.probe(key);
        // The principal variation is always searched, so that it comes out whole.
        if !PV && let Some(value) = entry.and_then(|entry| self.tt_cutoff(entry, node)) {
            return Ok(value);
        }
        if let Some(value) = self.probe_tables(node) {
            return Ok(value);
        }
        let tt_move = entry.and_then(TtEntry::best_move);
        if let Some(mv) = tt_move {
            // The evaluation covers the wait for memory.
            self.prefetch(node, mv);
        }
        if self.prunes() {
            self.stack[ply].static_eval = self.evaluate(position);
            if !PV && let Some(value) = self.reverse_futility_pruning(node, entry) {
                return Ok(value);
            }
            node.depth -= internal_iterative_reduction(&node, tt_move);
        }
        let found = self.search_moves::<PV>(node, tt_move)?;
        self.table.store(key, ply, found);
        Ok(found.value)
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        mut node: Node<G::Position>,
        tt_move: Option<Move>,
    ) -> Result<EntryData, Stopped> {
        let Node {
            position,
            depth,
            ply,
            ..
        } = node;
        let last = self.stack[ply].previous_move;
        let before_last = self.stack[ply - 1].previous_move;
        let context = Context::new(position.plain().side_to_move(), last, before_last);
        let mut picker = MovePicker::new(tt_move, self.stack[ply].killer, context);
        self.stack[ply + 1].killer = None;
        let pruning = self.move_pruning::<PV>(node);
        let mut quiets_tried = ArrayVec::<Move, 32>::new();
        let mut found = EntryData {
            best_move: None,
            value: -INFINITE,
            depth,
            bound: Bound::Upper,
        };
        let mut moves_tried = 0;
        while let Some((mv, order_score)) = picker.next(
            &self.game,
            position,
            self.history,
            #[inline(always)]
            |mv| self.eval_bonus(node, mv),
        ) {
            // A loss is a claim of proof, so nothing is skipped while every move so far loses.
            if !is_decisive(found.value) && pruning.prunes(mv, order_score, moves_tried) {
                break;
            }
            let reduction = pruning.reduction(mv, order_score, moves_tried);
            let value = self.search_move::<PV>(node, mv, moves_tried == 0, reduction)?;
            moves_tried += 1;
            found.value = found.value.max(value);
            if value >= node.beta {
                found.best_move = Some(mv);
                found.bound = Bound::Lower;
                if mv.capture().is_none() {
                    self.stack[ply].killer = Some(mv);
                    self.history.update(context, mv, &quiets_tried, depth);
                }
                break;
            }
            if PV && value > node.alpha {
                found.best_move = Some(mv);
                found.bound = Bound::Exact;
                node.alpha = value;
                self.pv_table.update(ply, mv);
            } else if mv.capture().is_none() {
                // Moves beyond the list's room just get no history malus.
                let _ = quiets_tried.try_push(mv);
            }
        }
        Ok(found)
    }

    /// Starts to load the hash entry of the position after a move, if that will be probed.
    #[inline(always)]
    fn prefetch(&self, node: Node<G::Position>, mv: Move) {
        if node.depth > 1 {
            // The plain position gives a wrong key for a regional game's rare turns, which costs
            // only a wasted prefetch.
            self.table.prefetch(node.position.plain().after(mv).key());
        }
    }

    /// What the evaluation after a move adds to its order score, where that is worth its cost.
    #[inline(always)]
    fn eval_bonus(&self, node: Node<G::Position>, mv: Move) -> i32 {
        self.prefetch(node, mv);
        if !E::IS_NETWORK || node.depth < self.tuning().eval_order_depth || !self.prunes() {
            return 0;
        }
        let next = self.game.play(node.position, mv);
        let value = match self.game.outcome(next) {
            Some(_) => EVAL_ORDER_MAX,
            None => -self.evaluate(next) - self.stack[node.ply].static_eval,
        };
        value.clamp(-EVAL_ORDER_MAX, EVAL_ORDER_MAX) * self.tuning().eval_order_weight
    }

    /// The value of one move. Any but the first gets a reduced search with a null window. It is
    /// re-searched at full depth, and then with the full window, only as long as it beats alpha.
    #[inline(always)]
    pub fn search_move<const PV: bool>(
        &mut self,
        node: Node<G::Position>,
        mv: Move,
        is_first: bool,
        reduction: i32,
    ) -> Result<Value, Stopped> {
        let Node { alpha, beta, .. } = node;
        let next = self.path.play(&self.game, node.position, mv, node.ply);
        let depth = node.depth - 1;
        let ply = node.ply + 1;
        self.stack[ply].previous_move = Some(mv);
        if !(PV && is_first) {
            let is_reduced = reduction > 0;
            let cut_node = !node.cut_node | is_reduced;
            let mut value = -self.search::<false>(
                next,
                depth - reduction,
                ply,
                -alpha - 1,
                -alpha,
                cut_node,
            )?;
            if value > alpha && is_reduced {
                value =
                    -self.search::<false>(next, depth, ply, -alpha - 1, -alpha, !node.cut_node)?;
            }
            if !PV || value <= alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<true>(next, depth, ply, -beta, -alpha, false)?)
    }

    /// The tables' value, if the line has just entered them.
    #[inline(always)]
    fn probe_tables(&self, node: Node<G::Position>) -> Option<Value> {
        if !self.coverage.may_hold(node.position.plain()) {
            return None;
        }
        // After a zeroing move no position of the game can repeat, so the tables' word is final.
        let quiet_plies = self.path.plies_since_zeroing(node.ply)?;
        if quiet_plies > MAX_QUIET_PLIES {
            return None;
        }
        let value = (self.tree_probe?).value(node.position.into(), quiet_plies, node.depth)?;
        Some(farther(value, node.ply as Value))
    }

    /// The hash key. Values that the move limit bears on, and those of other kinds of
    /// search, are kept apart from the rest.
    #[inline(always)]
    fn key(&self, position: G::Position, ply: usize) -> u64 {
        let shortfall = NEAR_MOVE_LIMIT.saturating_sub(self.path.plies_to_limit(ply));
        let can_repeat = !self.stack[ply].previous_move.is_some_and(Move::is_zeroing);
        let kind = if self.selective {
            0
        } else {
            1 + u64::from(can_repeat)
        };
        let salt = 4 * u64::from(shortfall) + kind;
        // The salt leaves the bucket alone, so a prefetch need not know it.
        position.key() ^ salt
    }

    /// Transposition table cutoff: the entry's value, if that is all there is to know about `node`.
    #[inline(always)]
    fn tt_cutoff(&self, entry: TtEntry, node: Node<G::Position>) -> Option<Value> {
        let value = self.valid_in_this_line(entry.value(node.ply), node.ply)?;
        let needed = if value >= node.beta {
            Bound::Lower
        } else {
            Bound::Upper
        };
        let applies = if self.selective {
            entry.depth() >= node.depth
        } else {
            // Minimax would give another value at another depth, or with other positions to repeat.
            let previous_move = self.stack[node.ply].previous_move;
            entry.depth() == node.depth && previous_move.is_some_and(Move::is_zeroing)
        };
        (applies && entry.proves(needed)).then_some(value)
    }

    /// What holds at `ply` of a win or a loss from the transposition table. It may have been found
    /// at another quiet count, or before some position of the game had come twice (graph history
    /// interaction).
    #[inline(always)]
    fn valid_in_this_line(&self, value: Value, ply: usize) -> Option<Value> {
        if !is_proven(value) || self.path.plies_since_zeroing(ply) == Some(0) {
            return Some(value);
        }
        if !is_mate(value) {
            // How many quiet plies it needs is not known, so here it is no proof.
            return Some(value - (PROVEN_WIN - TABLE_WIN) * value.signum());
        }
        let plies_to_end = (MATE - value.abs() - ply as Value) as u32;
        let needed_plies = plies_to_end + u32::from(self.game.limit_beats_block());
        (needed_plies <= self.path.safe_plies(ply)).then_some(value)
    }
}
