//! Principal variation search: alpha-beta that expects the first move to be the best, and tries
//! only to prove that of the others, with a window of no width.

use arrayvec::ArrayVec;

use super::Worker;
use super::history::Context;
use super::picker::MovePicker;
use super::tuning::{EVAL_ORDER_MOST, NEAR_MOVE_LIMIT};
use crate::cpu::Cpu;
use crate::engine::search::score::{DRAW, INFINITE, PROVEN_WIN, TABLE_WIN, WIN, is_decisive};
use crate::engine::search::transposition::{Bound, EntryData, HashEntry};
use crate::engine::search::{Evaluator, MAX_PLY, MoveOrder, Score, Stopped, Value, is_proven};
use crate::rules::{Move, State};

/// A position under search, with its window.
#[derive(Clone, Copy)]
pub struct Node<P> {
    pub position: P,
    pub depth: i32,
    pub ply: usize,
    pub alpha: Value,
    pub beta: Value,
    /// Some move is expected to reach beta.
    pub expects_cutoff: bool,
}

// `PV` marks the nodes whose window is open: those that may lie on the principal variation.
impl<C: Cpu, G: MoveOrder, E: Evaluator<G>> Worker<'_, C, G, E> {
    /// The value of `position` if that lies between `alpha` and `beta`, and otherwise a bound on it.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        position: G::Position,
        depth: i32,
        ply: usize,
        alpha: Value,
        beta: Value,
        expects_cutoff: bool,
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
            expects_cutoff,
        };
        self.cpu.run(
            #[inline(always)]
            move || self.search_node::<PV>(node),
        )
    }

    /// Counts a node, and gives its value if the line ends there.
    #[inline(always)]
    pub(super) fn enter<const PV: bool>(
        &mut self,
        position: G::Position,
        ply: usize,
    ) -> Result<Option<Value>, Stopped> {
        self.counter.count_node()?;
        self.seldepth = self.seldepth.max(ply);
        if PV {
            self.pv_table.clear(ply);
        }
        let ending = self.path.ending(&self.game, position, ply);
        Ok(ending.or((ply >= MAX_PLY).then_some(DRAW)))
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, position: G::Position) -> Value {
        if !E::IS_DEEP {
            return self.evaluator.evaluate(self.cpu, &self.game, position);
        }
        self.evaluations.get_or(
            position.key(),
            #[inline(always)]
            || self.evaluator.evaluate(self.cpu, &self.game, position),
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
        // No win from here is quicker than one in the next ply.
        let quickest_win = WIN - ply as Value - 1;
        if node.alpha >= quickest_win {
            return Ok(quickest_win);
        }

        let key = self.key(position, ply);
        let entry = self.table.probe(key);
        // The principal variation is always searched, so that it comes out whole.
        if !PV && let Some(value) = entry.and_then(|entry| self.settled_value(entry, node)) {
            return Ok(value);
        }
        if let Some(value) = self.consult_oracle(node) {
            return Ok(value);
        }
        let hash_move = entry.and_then(HashEntry::best_move);
        if self.prunes() {
            self.frames[ply].estimate = self.evaluate(position);
            if !PV && let Some(value) = self.prune_node(node, entry) {
                return Ok(value);
            }
            node.depth -= node.unknown_node_reduction(hash_move);
        }
        let found = self.search_moves::<PV>(node, hash_move)?;
        self.table.store(key, ply, found);
        Ok(found.value)
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        mut node: Node<G::Position>,
        hash_move: Option<Move>,
    ) -> Result<EntryData, Stopped> {
        let Node {
            position,
            depth,
            ply,
            ..
        } = node;
        let (last, before_last) = (self.frames[ply].arrival, self.frames[ply - 1].arrival);
        let context = Context::new(position.plain().side_to_move(), last, before_last);
        let mut picker = MovePicker::new(hash_move, self.frames[ply].killer, context);
        self.frames[ply + 1].killer = None;
        let outlook = self.outlook::<PV>(node);
        let mut failed = ArrayVec::<Move, 32>::new();
        let mut found = EntryData {
            best_move: None,
            value: -INFINITE,
            depth,
            bound: Bound::Upper,
        };
        let mut tried = 0;
        while let Some((mv, rank)) = picker.next(
            &self.game,
            position,
            &self.history,
            #[inline(always)]
            |mv| self.eval_bonus(node, mv),
        ) {
            // A loss is a claim of proof, so nothing is skipped while every move so far loses.
            if !is_proven(found.value) && outlook.is_hopeless(mv, rank, tried) {
                break;
            }
            let reduction = outlook.reduction(mv, rank, tried);
            let value = self.search_move::<PV>(node, mv, tried == 0, reduction)?;
            tried += 1;
            found.value = found.value.max(value);
            if value >= node.beta {
                (found.best_move, found.bound) = (Some(mv), Bound::Lower);
                if mv.capture().is_none() {
                    self.frames[ply].killer = Some(mv);
                    self.history.reward(context, mv, &failed, depth);
                }
                break;
            }
            if PV && value > node.alpha {
                (found.best_move, found.bound, node.alpha) = (Some(mv), Bound::Exact, value);
                self.pv_table.improve(ply, mv);
            } else if mv.capture().is_none() {
                // Moves beyond the list's room just go undebited.
                let _ = failed.try_push(mv);
            }
        }
        Ok(found)
    }

    /// What the evaluation after a move adds to its rank, where that is worth its cost.
    #[inline(always)]
    fn eval_bonus(&self, node: Node<G::Position>, mv: Move) -> i32 {
        if node.depth > 1 {
            // Only a hint, so a regional game's rare turns may miss.
            self.table.prefetch(node.position.plain().after(mv).key());
        }
        if !E::IS_DEEP || node.depth < self.tuning().eval_order_depth || !self.prunes() {
            return 0;
        }
        let next = self.game.play(node.position, mv);
        let value = match self.game.outcome(next) {
            Some(_) => EVAL_ORDER_MOST,
            None => -self.evaluate(next) - self.frames[node.ply].estimate,
        };
        value.clamp(-EVAL_ORDER_MOST, EVAL_ORDER_MOST) * self.tuning().eval_order_rank
    }

    /// The value of one move. Any but the first gets a cheap test against alpha, and is searched
    /// again, deeper and then wider, only as long as it passes.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        node: Node<G::Position>,
        mv: Move,
        is_first: bool,
        reduction: i32,
    ) -> Result<Value, Stopped> {
        let Node { alpha, beta, .. } = node;
        let next = self.path.play(&self.game, node.position, mv, node.ply);
        let (depth, ply) = (node.depth - 1, node.ply + 1);
        self.frames[ply].arrival = Some(mv);
        if !(PV && is_first) {
            let (low, high, refutable) = (-alpha - 1, -alpha, !node.expects_cutoff);
            let (reduced, is_reduced) = (depth - reduction, reduction > 0);
            let mut value =
                -self.search::<false>(next, reduced, ply, low, high, refutable | is_reduced)?;
            if value > alpha && is_reduced {
                value = -self.search::<false>(next, depth, ply, low, high, refutable)?;
            }
            if !PV || value <= alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<true>(next, depth, ply, -beta, -alpha, false)?)
    }

    #[inline(always)]
    fn consult_oracle(
        &self,
        Node {
            position,
            depth,
            ply,
            ..
        }: Node<G::Position>,
    ) -> Option<Value> {
        if !self.coverage.may_hold(position.plain()) {
            return None;
        }
        let win_in = |plies: u32| WIN - ply as Value - plies as Value;
        let safe_plies = self.path.safe_plies(ply);
        Some(
            match self
                .oracle?
                .probe_in_search(position.into().as_plain()?, depth, safe_plies)?
            {
                Score::Estimate(value) => value,
                Score::Draw | Score::CursedWin | Score::BlessedLoss => DRAW,
                Score::Win(plies) => win_in(plies),
                Score::Loss(plies) => -win_in(plies),
                // The evaluation tells the nearer of two such ends.
                Score::Won => self.evaluate(position) + PROVEN_WIN,
                Score::Lost => self.evaluate(position) - PROVEN_WIN,
                Score::TableWin(_) => self.evaluate(position) + TABLE_WIN,
                Score::TableLoss(_) => self.evaluate(position) - TABLE_WIN,
            },
        )
    }

    /// The hash key. Values that the move limit bears on, and those of other kinds of
    /// search, are kept apart from the rest.
    #[inline(always)]
    fn key(&self, position: G::Position, ply: usize) -> u64 {
        let shortfall = NEAR_MOVE_LIMIT.saturating_sub(self.path.plies_to_limit(ply));
        let can_repeat = !self.frames[ply].arrival.is_some_and(Move::is_zeroing);
        let kind = if self.selective {
            0
        } else {
            1 + u64::from(can_repeat)
        };
        let salt = 16 * u64::from(shortfall) + 4 * u64::from(self.oracle_outlook) + kind;
        // The salt leaves the bucket alone, so a prefetch need not know it.
        position.key() ^ salt
    }

    /// The entry's value, if that is all there is to know about `node`.
    #[inline(always)]
    fn settled_value(&self, entry: HashEntry, node: Node<G::Position>) -> Option<Value> {
        let value = entry.value(node.ply);
        let needed = if value >= node.beta {
            Bound::Lower
        } else {
            Bound::Upper
        };
        let applies = if self.selective {
            entry.depth() >= node.depth
        } else {
            // Minimax would give another value at another depth, or with other positions to repeat.
            let arrival = self.frames[node.ply].arrival;
            entry.depth() == node.depth && arrival.is_some_and(Move::is_zeroing)
        };
        let plies_to_end = (WIN - value.abs() - node.ply as Value) as u32;
        let needed_plies = plies_to_end + u32::from(self.game.limit_beats_block());
        let may_be_late = is_decisive(value) && needed_plies > self.path.safe_plies(node.ply);
        (applies && entry.proves(needed) && !may_be_late).then_some(value)
    }
}
