//! Iterative deepening: searches the root moves one ply deeper at a time. Each iteration fills
//! the tables that order the next, and leaves a move to play if time runs out.

use std::cmp::Reverse;

use super::worker::{Node, Worker};
use crate::cpu::Cpu;
use crate::engine::search::budget::Stopped;
use crate::engine::search::evaluator::Evaluator;
use crate::engine::search::limits::MAX_DEPTH;
use crate::engine::search::move_order::MoveOrder;
use crate::engine::search::report::{Line, Report};
use crate::engine::search::root_move::RootMove;
use crate::engine::search::score::Score;
use crate::engine::search::task::{Adviser, Task};
use crate::engine::search::tuning::{
    ASPIRATION_DEPTH, FALLING_EVAL, MOST_NODES_FOR_ADVICE, SAFETY_SLACK, SHARE_BEFORE_ADVICE,
    SHARE_FOR_ADVICE, TIME_BY_STABILITY,
};
use crate::engine::search::value::{INFINITE, MATE, Value, is_decisive};
use crate::rules::Move;

/// A root move, with what the iterations so far have found.
struct Candidate {
    root_move: RootMove,
    /// The move, and the line that followed it when it was last among the best.
    line: Vec<Move>,
    /// The value of that line.
    value: Value,
    /// The effort that the move has taken. A move that is hard to refute may be the next best.
    nodes: u64,
}

impl Candidate {
    fn merit(&self) -> Value {
        self.root_move.merit(self.value)
    }
}

/// About the depth to which all the root moves can be searched in a small part of so many nodes.
fn affordable_depth(nodes: u64) -> u32 {
    1 + nodes.max(1).ilog2() * 3 / 5
}

/// One thread's root moves, the best first.
pub struct Root<'a, C, G, E> {
    worker: Worker<'a, C, G, E>,
    moves: Vec<Candidate>,
    multi_pv: usize,
    /// `None` once it has been asked.
    adviser: Option<&'a dyn Adviser>,
}

impl<'a, C: Cpu, G: MoveOrder, E: Evaluator<G>> Root<'a, C, G, E> {
    pub fn new(mut worker: Worker<'a, C, G, E>, task: &Task<'a>) -> Self {
        worker.stack[0].static_eval = worker.evaluate(task.path.root());
        let moves = task.moves.iter().map(|&root_move| Candidate {
            root_move,
            line: vec![root_move.mv],
            value: -INFINITE,
            nodes: 0,
        });
        Self {
            worker,
            moves: moves.collect(),
            multi_pv: task.multi_pv,
            adviser: task.adviser,
        }
    }

    /// The main thread's work: deepens until the budget says that it is enough.
    pub fn iterative_deepening(mut self, on_report: &mut dyn FnMut(&Report)) -> Report {
        let budget = self.worker.counter.budget;
        let mut report = Report::default();
        let mut stability = 0;
        for depth in 1..=budget.depth {
            let last_move = self.moves[0].line[0];
            let last_value = self.moves[0].value;
            if self.iterate(depth as i32).is_err() {
                return self.unfinished_report(depth - 1).unwrap_or(report);
            }
            self.worker.counter.may_stop = true;
            report = self.report(depth);
            on_report(&report);

            let best = &self.moves[0];
            stability = if best.line[0] == last_move {
                stability + 1
            } else {
                0
            };
            let stretch = self.time_factor(stability, last_value - best.value);
            let is_enough = budget.is_enough(report.nodes, report.score(), stretch);
            if self.is_solved(depth) || is_enough {
                break;
            }
            if self.take_advice(depth).is_err() {
                return self.unfinished_report(depth).unwrap_or(report);
            }
        }
        report
    }

    /// Half an iteration can find a better move. It cannot rank several, nor show a loss, which
    /// takes every move.
    fn unfinished_report(&mut self, depth: u32) -> Option<Report> {
        let best = self.moves[0].value;
        let is_sound = self.multi_pv == 1 && !(best < 0 && is_decisive(best));
        is_sound.then(|| self.report(depth))
    }

    /// Once it is time, lets the adviser weigh the moves in question for the remaining iterations.
    fn take_advice(&mut self, depth: u32) -> Result<(), Stopped> {
        let counter = &mut self.worker.counter;
        let budget = counter.budget;
        // The last iteration takes about as long as all those before it.
        let share_by_depth = if depth + 1 == budget.depth { 0.5 } else { 0.0 };
        let share = budget.share_spent(counter.total()).max(share_by_depth);
        if share < SHARE_BEFORE_ADVICE && counter.nodes < MOST_NODES_FOR_ADVICE {
            return Ok(());
        }
        let nodes = counter.nodes as f64 / share * SHARE_FOR_ADVICE.min(1.0 - share);
        let budget = budget.part((nodes as u64).min(MOST_NODES_FOR_ADVICE));
        let in_question = self.end_of_rank(0);
        let best = self.moves[0].value;
        let has_choice = in_question > 1 && !is_decisive(best);
        let adviser = self.adviser.take().filter(|_| has_choice);
        let Some((adviser, floor)) = adviser.and_then(|it| Some((it, it.floor(best)?))) else {
            return Ok(());
        };
        // The last move's hash entries carry the best line to a depth that no other can afford.
        let affordable = depth.min(affordable_depth(budget.nodes));
        let safe = self.bring_forward(in_question, floor - SAFETY_SLACK, affordable as i32)?;
        let candidates = &mut self.moves[..in_question];
        let mut moves = Vec::from_iter(candidates.iter().map(|it| it.root_move));
        self.worker.counter.nodes += adviser.advise(&mut moves, safe, best, budget);
        for (candidate, root_move) in candidates.iter_mut().zip(moves) {
            candidate.root_move = RootMove { floor, ..root_move };
        }
        candidates[1..].sort_by_key(|it| Reverse(it.root_move.pressure));
        (affordable..depth).try_for_each(|done| self.iterate(done as i32 + 1))
    }

    /// Of the first `count` moves, puts those that are worth `least` right after the best one, and
    /// returns their number with it.
    fn bring_forward(&mut self, count: usize, least: Value, depth: i32) -> Result<usize, Stopped> {
        let mut found = 1;
        for index in 1..count {
            let root_move = self.moves[index].root_move;
            if self.search_move(root_move, index as i32, depth, [least - 1, least])? >= least {
                self.moves[found..=index].rotate_right(1);
                found += 1;
            }
        }
        Ok(found)
    }

    /// A helper's work: deepens until stopped. Every other helper skips depths, to run ahead.
    pub fn help(mut self, helper: usize) {
        self.worker.counter.may_stop = true;
        self.multi_pv = 1;
        for depth in (1..=MAX_DEPTH as i32).step_by(1 + helper % 2) {
            if self.iterate(depth).is_err() {
                break;
            }
        }
    }

    /// Time management by best move stability and falling evaluation: how much of the usual time
    /// the move deserves.
    fn time_factor(&self, stability: usize, fall: Value) -> f64 {
        if self.end_of_rank(0) == 1 {
            return 0.0;
        }
        let by_stability = TIME_BY_STABILITY[stability.min(TIME_BY_STABILITY.len() - 1)];
        let by_fall = 1.0 + f64::from(fall.clamp(0, FALLING_EVAL)) / f64::from(FALLING_EVAL);
        by_stability * by_fall
    }

    /// One past the last move that the tables rank like move number `index`.
    fn end_of_rank(&self, index: usize) -> usize {
        let rank = self.moves[index].root_move.tb_rank;
        (self.moves).partition_point(|it| it.root_move.tb_rank >= rank)
    }

    /// Whether nothing is left to find: no move in question needs a search, or every line is a mate
    /// that reductions are unlikely to hide a quicker one of.
    fn is_solved(&self, depth: u32) -> bool {
        let plies_seen = if self.worker.prunes() {
            depth as Value / 2 - 2
        } else {
            depth as Value
        };
        let is_known = |it: &Candidate| it.root_move.known_value.is_some();
        let is_near_mate = |it: &Candidate| MATE - it.value.abs() <= plies_seen;
        let in_question = &self.moves[..self.end_of_rank(self.multi_pv - 1)];
        in_question.iter().all(is_known) || self.moves[..self.multi_pv].iter().all(is_near_mate)
    }

    /// MultiPV: finds the best move, then the best of the rest, and so on.
    fn iterate(&mut self, depth: i32) -> Result<(), Stopped> {
        for pv_index in 0..self.multi_pv {
            self.aspiration_search(pv_index, depth)?;
        }
        let (best, rest) = self.moves.split_at_mut(self.multi_pv);
        best.sort_by_key(|it| Reverse((it.root_move.tb_rank, it.merit())));
        rest.sort_by_key(|it| Reverse((it.root_move.tb_rank, it.root_move.pressure, it.nodes)));
        Ok(())
    }

    /// Finds the best move from number `first` on. An aspiration window, a narrow one around the
    /// last value, cuts off more. It is widened whenever the search fails low or high.
    fn aspiration_search(&mut self, first: usize, depth: i32) -> Result<(), Stopped> {
        let first_delta = self.worker.tuning().aspiration_window;
        let edge = |centre: Value, delta: Value| {
            let is_open = depth < ASPIRATION_DEPTH || delta.abs() > 64 * first_delta;
            if is_open || is_decisive(centre) || is_decisive(centre + delta) {
                INFINITE * delta.signum()
            } else {
                centre + delta
            }
        };
        let mut delta = first_delta;
        let mut alpha = edge(self.moves[first].merit(), -delta);
        let mut beta = edge(self.moves[first].merit(), delta);
        loop {
            let merit = self.search_moves(first, depth, alpha, beta)?;
            delta *= 2;
            if merit <= alpha {
                alpha = edge(merit, -delta);
            } else if merit >= beta {
                beta = edge(merit, delta);
            } else {
                return Ok(());
            }
        }
    }

    /// Searches the moves from number `first` to the last of its rank, and brings each that raises
    /// alpha to that place. The window and the result are merits.
    fn search_moves(
        &mut self,
        first: usize,
        depth: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        let mut best = -INFINITE;
        for index in first..self.end_of_rank(first) {
            let moves_tried = (index - first) as i32;
            let root_move = self.moves[index].root_move;
            let nodes_before = self.worker.counter.nodes;
            let window = root_move.window(alpha, beta);
            let value = self.search_move(root_move, moves_tried, depth, window)?;
            let merit = root_move.merit(value);
            let candidate = &mut self.moves[index];
            candidate.nodes += self.worker.counter.nodes - nodes_before;
            best = best.max(merit);
            if merit > alpha {
                alpha = merit;
                // Beyond beta there is a bound but no line, so claim no more than beta.
                if merit < beta || moves_tried > 0 {
                    candidate.value = value.min(window[1]);
                    candidate.line = self.worker.pv_table.starting_with(root_move.mv);
                }
                self.moves[first..=index].rotate_right(1);
                if merit >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// The value of one root move.
    fn search_move(
        &mut self,
        root_move: RootMove,
        moves_tried: i32,
        depth: i32,
        [alpha, beta]: [Value; 2],
    ) -> Result<Value, Stopped> {
        let mv = root_move.mv;
        let worker = &mut self.worker;
        if let Some(value) = root_move.known_value {
            worker.counter.count_node()?;
            worker.pv_table.clear(1);
            return Ok(value);
        }
        let node = Node {
            position: worker.path.root(),
            depth,
            ply: 0,
            alpha,
            beta,
            cut_node: false,
        };
        let pruning = worker.move_pruning::<true>(node);
        let reduction = pruning.reduction(mv, 0, moves_tried);
        worker.search_move::<true>(node, mv, moves_tried == 0, reduction)
    }

    fn report(&mut self, depth: u32) -> Report {
        let lines = self.moves[..self.multi_pv]
            .iter()
            .map(|it| Line::new(Score::from_value(it.value), it.line.clone()));
        Report {
            depth,
            seldepth: self.worker.seldepth.max(1) as u32,
            nodes: self.worker.counter.total(),
            elapsed: self.worker.counter.budget.elapsed(),
            hashfull: self.worker.table.hashfull(),
            lines: lines.collect(),
            ..Report::default()
        }
    }
}
