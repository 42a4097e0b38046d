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
use crate::engine::search::score::Score;
use crate::engine::search::task::Task;
use crate::engine::search::tuning::{ASPIRATION_DEPTH, FALLING_EVAL, TIME_BY_STABILITY};
use crate::engine::search::value::{INFINITE, Value, WIN, is_decisive, is_proven};
use crate::rules::Move;

struct RootMove {
    /// The move, and the line that followed it when it was last among the best.
    line: Vec<Move>,
    /// The value of that line, with the bonus.
    value: Value,
    bonus: Value,
    /// The effort that the move has taken. A move that is hard to refute may be the next best.
    nodes: u64,
}

/// Adds a bonus to an estimate. Forced results stay as they are.
fn shifted(value: Value, bonus: Value) -> Value {
    if is_decisive(value) {
        value
    } else {
        value + bonus
    }
}

/// One thread's root moves, the best first.
pub struct Root<'a, C, G, E> {
    worker: Worker<'a, C, G, E>,
    moves: Vec<RootMove>,
    multi_pv: usize,
}

impl<'a, C: Cpu, G: MoveOrder, E: Evaluator<G>> Root<'a, C, G, E> {
    pub fn new(mut worker: Worker<'a, C, G, E>, task: &Task) -> Self {
        worker.stack[0].static_eval = worker.evaluate(task.path.root());
        let moves = task.moves.iter().enumerate().map(|(index, &mv)| RootMove {
            line: vec![mv],
            value: -INFINITE,
            bonus: task.bonuses.get(index).copied().unwrap_or(0),
            nodes: 0,
        });
        Self {
            worker,
            moves: moves.collect(),
            multi_pv: task.multi_pv,
        }
    }

    /// The main thread's work: deepens until the budget says that it is enough.
    pub fn iterative_deepening(mut self, on_report: &mut dyn FnMut(&Report)) -> Report {
        let budget = self.worker.counter.budget;
        let (mut report, mut stability) = (Report::default(), 0);
        for depth in 1..=budget.depth {
            let (last_move, last_value) = (self.moves[0].line[0], self.moves[0].value);
            if self.iterate(depth as i32).is_err() {
                // Half an iteration can find a better move. It cannot rank several, nor show a
                // loss, which takes every move.
                let best = self.moves[0].value;
                if self.multi_pv == 1 && !(best < 0 && is_proven(best)) {
                    report = self.report(depth - 1);
                }
                break;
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
            let stretch = self.stretch(stability, last_value - best.value);
            if self.is_solved(depth) || budget.is_enough(report.nodes, report.score(), stretch) {
                break;
            }
        }
        report
    }

    /// A helper's work: deepens until stopped. Every other helper skips depths, to run ahead.
    pub fn help(mut self, helper: usize) {
        (self.worker.counter.may_stop, self.multi_pv) = (true, 1);
        for depth in (1..=MAX_DEPTH as i32).step_by(1 + helper % 2) {
            if self.iterate(depth).is_err() {
                break;
            }
        }
    }

    /// How much of the usual time the move deserves.
    fn stretch(&self, stability: usize, fall: Value) -> f64 {
        let doubt = TIME_BY_STABILITY[stability.min(TIME_BY_STABILITY.len() - 1)];
        let alarm = f64::from(fall.clamp(0, FALLING_EVAL)) / f64::from(FALLING_EVAL);
        if self.moves.len() == 1 {
            0.0
        } else {
            doubt * (1.0 + alarm)
        }
    }

    /// Whether every line is a forced result that reductions are unlikely to hide a quicker one of.
    fn is_solved(&self, depth: u32) -> bool {
        let plies_seen = if self.worker.prunes() {
            depth as Value / 2 - 2
        } else {
            depth as Value
        };
        self.moves[..self.multi_pv]
            .iter()
            .all(|root| WIN - root.value.abs() <= plies_seen)
    }

    fn iterate(&mut self, depth: i32) -> Result<(), Stopped> {
        for line in 0..self.multi_pv {
            self.aspiration_search(line, depth)?;
        }
        let (best, rest) = self.moves.split_at_mut(self.multi_pv);
        best.sort_by_key(|root| Reverse(root.value));
        rest.sort_by_key(|root| Reverse(root.nodes));
        Ok(())
    }

    /// Finds the best move from number `first` on. A narrow window around the last value cuts
    /// off more; it is widened whenever the value falls outside.
    fn aspiration_search(&mut self, first: usize, depth: i32) -> Result<(), Stopped> {
        let window = self.worker.tuning().aspiration_window;
        let edge = |centre: Value, reach: Value| {
            let is_open = depth < ASPIRATION_DEPTH || reach.abs() > 64 * window;
            if is_open || is_decisive(centre) || is_decisive(centre + reach) {
                INFINITE * reach.signum()
            } else {
                centre + reach
            }
        };
        let (expected, mut reach) = (self.moves[first].value, window);
        let (mut alpha, mut beta) = (edge(expected, -reach), edge(expected, reach));
        loop {
            let value = self.search_moves(first, depth, alpha, beta)?;
            reach *= 2;
            if value <= alpha {
                alpha = edge(value, -reach);
            } else if value >= beta {
                beta = edge(value, reach);
            } else {
                return Ok(());
            }
        }
    }

    /// Searches the moves from number `first` on, and brings each that raises alpha to that place.
    fn search_moves(
        &mut self,
        first: usize,
        depth: i32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        let (worker, mut best) = (&mut self.worker, -INFINITE);
        for index in first..self.moves.len() {
            let root = &mut self.moves[index];
            let (mv, moves_tried, nodes_before) =
                (root.line[0], index - first, worker.counter.nodes);
            let node = Node {
                position: worker.path.root(),
                depth,
                ply: 0,
                alpha: shifted(alpha, -root.bonus),
                beta: shifted(beta, -root.bonus),
                cut_node: false,
            };
            let reduction = worker
                .move_pruning::<true>(node)
                .reduction(mv, 0, moves_tried as i32);
            let value = worker.search_move::<true>(node, mv, moves_tried == 0, reduction)?;
            let value = shifted(value, root.bonus);
            root.nodes += worker.counter.nodes - nodes_before;
            best = best.max(value);
            if value > alpha {
                alpha = value;
                // Beyond beta there is a bound but no line, so claim no more than beta.
                if value < beta || moves_tried > 0 {
                    root.value = value.min(beta);
                    root.line = worker.pv_table.starting_with(mv);
                }
                self.moves[first..=index].rotate_right(1);
                if value >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    fn report(&mut self, depth: u32) -> Report {
        let lines = self.moves[..self.multi_pv].iter().map(|root| Line {
            score: Score::from_value(shifted(root.value, -root.bonus)),
            moves: root.line.clone(),
        });
        Report {
            depth,
            seldepth: self.worker.seldepth as u32,
            nodes: self.worker.counter.total(),
            elapsed: self.worker.counter.budget.elapsed(),
            hashfull: self.worker.table.hashfull(),
            lines: lines.collect(),
            ..Report::default()
        }
    }
}
