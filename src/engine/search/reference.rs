//! Minimax and alpha-beta as textbooks give them. The full search is tested against these.
//!
//! Both are in negamax form: a value is always for the side to move, so the value of a move is
//! the negated value of the position after it, and both sides maximise.

use std::cmp::Reverse;

use super::pv::PvTable;
use super::score::INFINITE;
use super::{Evaluator, Line, Report, Score, Stopped, Task, Value};
use crate::cpu::Baseline;
use crate::rules::Game;

/// A textbook search of one [`Task`].
pub struct Textbook<'a, G, E> {
    game: G,
    evaluator: E,
    task: Task<'a>,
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
            let value = -self.minimax(next, depth - 1, ply + 1)?;
            if value > best {
                best = value;
                self.pv_table.improve(ply, mv);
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
        for mv in self.game.moves(position) {
            let next = self.task.path.play(&self.game, position, mv, ply);
            let value = -self.alphabeta(next, depth - 1, ply + 1, -beta, -alpha)?;
            if value >= beta {
                // The opponent will avoid this position, so its other moves are of no interest.
                return Ok(beta);
            }
            if value > alpha {
                alpha = value;
                self.pv_table.improve(ply, mv);
            }
        }
        Ok(alpha)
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
        let (nodes, has_move) = (self.report.nodes, self.report.depth > 0);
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

    /// The best root moves at `depth`, best first.
    fn best_lines(&mut self, depth: u32, prune: bool) -> Result<Vec<Line>, Stopped> {
        let mut best: Vec<(Value, Line)> = Vec::new();
        for mv in self.task.moves.clone() {
            let to_beat = best.get(self.task.lines - 1);
            let alpha = to_beat.map_or(-INFINITE, |&(value, _)| value);
            let next = self
                .task
                .path
                .play(&self.game, self.task.path.root(), mv, 0);
            let value = -if prune {
                self.alphabeta(next, depth - 1, 1, -INFINITE, -alpha)?
            } else {
                self.minimax(next, depth - 1, 1)?
            };
            if value > alpha {
                let (score, moves) = (Score::from_value(value), self.pv_table.starting_with(mv));
                best.push((value, Line { score, moves }));
                best.sort_by_key(|&(value, _)| Reverse(value));
                best.truncate(self.task.lines);
            }
        }
        Ok(best.into_iter().map(|(_, line)| line).collect())
    }

    /// Searches one ply deeper at a time, so that there is a move whenever the budget ends.
    /// With `prune` it is alpha-beta, and without it minimax.
    pub fn search(
        game: G,
        evaluator: E,
        task: Task<'a>,
        prune: bool,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let budget = task.budget;
        let mut search = Self {
            game,
            evaluator,
            task,
            pv_table: PvTable::new(),
            report: Report::default(),
            met_horizon: false,
        };
        for depth in 1..=budget.depth {
            search.met_horizon = false;
            let lines = search.best_lines(depth, prune);
            let report = &mut search.report;
            report.elapsed = budget.elapsed();
            let Ok(lines) = lines else { break };
            (report.depth, report.seldepth, report.lines) = (depth, depth, lines);
            on_report(report);
            let is_decided = |line: &Line| line.score.mate_in().is_some();
            let is_solved = !search.met_horizon || report.lines.iter().all(is_decided);
            if is_solved || budget.is_enough(report.nodes, report.score(), 1.0) {
                break;
            }
        }
        search.report
    }
}
