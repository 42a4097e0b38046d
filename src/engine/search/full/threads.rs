//! Lazy SMP: every thread searches the same tree, and they share only the transposition table,
//! through which each spares the others work.

use std::sync::PoisonError;

use super::node_counter::SharedProgress;
use super::root::Root;
use super::thread_tables::ThreadTables;
use super::worker::Worker;
use super::workspace::Workspace;
use crate::cpu::Cpu;
use crate::engine::search::evaluator::Evaluator;
use crate::engine::search::move_order::MoveOrder;
use crate::engine::search::report::Report;
use crate::engine::search::task::Task;

/// Runs the task on the workspace's threads. The calling thread's result counts.
pub fn run<C: Cpu, G: MoveOrder, E: Evaluator<G>>(
    cpu: C,
    game: G,
    evaluator: E,
    task: &Task,
    workspace: &mut Workspace,
    on_report: &mut dyn FnMut(&Report),
) -> Report {
    let table = workspace.table.lend();
    let progress = SharedProgress::default();
    let mut report = Report::default();
    let mut lead = |wake_helpers: &dyn Fn()| {
        // Ends the helpers even if `on_report` panics.
        let _finish = progress.finish_on_drop();
        let own = workspace.main.get_mut();
        let own = own.unwrap_or_else(PoisonError::into_inner);
        let worker = Worker::new(cpu, game, evaluator, task, table, own, &progress);
        let mut has_sleepers = task.uses_helpers;
        report = Root::new(worker, task).iterative_deepening(&mut |report| {
            on_report(report);
            // Helpers start only once there is a move to play.
            if std::mem::take(&mut has_sleepers) {
                wake_helpers();
            }
        });
    };
    let is_wanted = || !progress.is_finished() && !task.budget.is_spent(progress.nodes());
    let help = |helper: usize, own: &mut ThreadTables| {
        let worker = Worker::new(cpu, game, evaluator, task, table, own, &progress);
        Root::new(worker, task).help(helper);
    };
    workspace.helpers.run(&mut lead, &is_wanted, &help);
    report.nodes = progress.nodes();
    report.elapsed = task.budget.elapsed();
    report
}
