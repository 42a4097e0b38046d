//! Minimax and alpha-beta as textbooks give them. The full search is tested against these.
//!
//! Both are in negamax form: a value is always for the side to move, so the value of a move is
//! the negated value of the position after it, and both sides maximise.
//! `docs/minimax.md` explains them with pictures.

use std::cmp::Reverse;

use super::budget::Stopped;
use super::evaluator::Evaluator;
use super::pv::PvTable;
use super::report::{Line, Report};
use super::root_move::RootMove;
use super::score::Score;
use super::task::Task;
use super::trace::{Method, Recorder};
use super::value::{INFINITE, Value, final_value};
use crate::cpu::Baseline;
use crate::rules::{Game, Move, State};

/// A textbook search of one [`Task`].
pub struct Textbook<'a, G, E> {
    game: G,
    evaluator: E,
    task: Task<'a>,
    method: Method,
    /// Notes the tree, for the command `tree`. It has no part in the search.
    recorder: Recorder,
    pv_table: PvTable,
    report: Report,
    /// Some line was cut short by the depth, so a deeper search could tell more.
    met_horizon: bool,
}

impl<'a, G: Game, E: Evaluator<G>> Textbook<'a, G, E> {
    /// Tries every move to `depth` plies and returns the value of the best.
    fn minimax(&mut self, position: G::Position, depth: u32, ply: usize) -> Result<Value, Stopped> {
        if let Some(value) = self.leaf_value(position, depth, ply)? {
            return Ok(value);
        }
        let mut best = -INFINITE;
        for mv in self.game.moves(position) {
            let next = self.task.path.play(&self.game, position, mv, ply);
            self.recorder.enter(mv, -INFINITE, INFINITE);
            let value = -self.minimax(next, depth - 1, ply + 1)?;
            self.recorder.leave(-value);
            if value > best {
                best = value;
                self.pv_table.update(ply, mv);
            }
        }
        Ok(best)
    }

    /// Minimax without the moves that cannot matter. The mover is already sure of `alpha`, and
    /// the opponent can already hold the mover to `beta`, by other choices earlier in the line.
    fn alphabeta(
        &mut self,
        position: G::Position,
        depth: u32,
        ply: usize,
        mut alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        if let Some(value) = self.leaf_value(position, depth, ply)? {
            return Ok(value);
        }
        let moves = self.moves_in_order(position);
        for (tried, &mv) in moves.iter().enumerate() {
            let next = self.task.path.play(&self.game, position, mv, ply);
            self.recorder.enter(mv, -beta, -alpha);
            let value = -self.alphabeta(next, depth - 1, ply + 1, -beta, -alpha)?;
            self.recorder.leave(-value);
            if value >= beta {
                // The opponent will avoid this position, so its other moves are of no interest.
                self.recorder.cut_off(&moves[tried + 1..]);
                return Ok(beta);
            }
            if value > alpha {
                alpha = value;
                self.pv_table.update(ply, mv);
            }
        }
        Ok(alpha)
    }

    /// Move ordering: the sooner a good move comes, the more is cut off, so it may pay to evaluate
    /// the position after each.
    fn moves_in_order(&self, position: G::Position) -> Vec<Move> {
        let mut moves = self.game.moves(position);
        if self.method == Method::Ordered {
            moves.sort_by_cached_key(|&mv| {
                let next = self.game.play(position, mv);
                match self.game.outcome(next) {
                    Some(outcome) => final_value(outcome, next.plain().side_to_move(), 0),
                    None => self.evaluator.evaluate(Baseline, &self.game, next),
                }
            });
        }
        moves
    }

    /// Counts a node, and gives its value if the search ends there. A win is worth less the
    /// further it lies from the root, so both searches prefer quick wins and slow losses.
    fn leaf_value(
        &mut self,
        position: G::Position,
        depth: u32,
        ply: usize,
    ) -> Result<Option<Value>, Stopped> {
        self.report.nodes += 1;
        let nodes = self.report.nodes;
        let has_move = self.report.depth > 0;
        let is_due = nodes.is_multiple_of(256) || nodes >= self.task.budget.nodes;
        if has_move && is_due && self.task.budget.is_spent(nodes) {
            return Err(Stopped);
        }
        self.pv_table.clear(ply);
        Ok(
            if let Some(value) = self.task.path.ending(&self.game, position, ply) {
                Some(value)
            } else if depth == 0 {
                self.met_horizon = true;
                Some(self.evaluator.evaluate(Baseline, &self.game, position))
            } else {
                None
            },
        )
    }

    /// The value of a position by the chosen method, if it is below `beta`.
    fn value(
        &mut self,
        position: G::Position,
        depth: u32,
        ply: usize,
        beta: Value,
    ) -> Result<Value, Stopped> {
        match self.method {
            Method::Minimax => self.minimax(position, depth, ply),
            _ => self.alphabeta(position, depth, ply, -INFINITE, beta),
        }
    }

    /// The best root moves at `depth`, best first.
    fn best_lines(&mut self, depth: u32) -> Result<Vec<Line>, Stopped> {
        let mut best: Vec<(Value, Line)> = Vec::new();
        for RootMove { mv, .. } in self.task.moves.clone() {
            let to_beat = best.get(self.task.multi_pv - 1);
            let alpha = to_beat.map_or(-INFINITE, |&(value, _)| value);
            let next = self
                .task
                .path
                .play(&self.game, self.task.path.root(), mv, 0);
            let value = -self.value(next, depth - 1, 1, -alpha)?;
            if value > alpha {
                let score = Score::from_value(value);
                let moves = self.pv_table.starting_with(mv);
                best.push((value, Line::new(score, moves)));
                best.sort_by_key(|&(value, _)| Reverse(value));
                best.truncate(self.task.multi_pv);
            }
        }
        Ok(best.into_iter().map(|(_, line)| line).collect())
    }

    pub fn new(game: G, evaluator: E, task: Task<'a>, method: Method) -> Self {
        Self {
            game,
            evaluator,
            task,
            method,
            recorder: Recorder::default(),
            pv_table: PvTable::new(),
            report: Report::default(),
            met_horizon: false,
        }
    }

    /// Searches once, to `depth`. Gives the number of nodes, unless the budget ran out.
    pub fn walk(mut self, depth: u32, recorder: Recorder) -> (Option<u64>, Recorder) {
        self.recorder = recorder;
        self.report.depth = depth;
        let value = self.value(self.task.path.root(), depth, 0, INFINITE);
        let finished = value.map(|value| self.recorder.leave(value));
        (finished.is_ok().then_some(self.report.nodes), self.recorder)
    }

    /// Searches one ply deeper at a time, so that there is a move whenever the budget ends.
    pub fn iterative_deepening(mut self, on_report: &mut dyn FnMut(&Report)) -> Report {
        let budget = self.task.budget;
        for depth in 1..=budget.depth {
            self.met_horizon = false;
            let lines = self.best_lines(depth);
            let report = &mut self.report;
            report.elapsed = budget.elapsed();
            let Ok(lines) = lines else { break };
            report.depth = depth;
            report.seldepth = depth;
            report.lines = lines;
            on_report(report);
            let is_decided = |line: &Line| line.score.mate_in().is_some();
            let is_solved = !self.met_horizon || report.lines.iter().all(is_decided);
            if is_solved || budget.is_enough(report.nodes, report.score(), 1.0) {
                break;
            }
        }
        self.report
    }
}
