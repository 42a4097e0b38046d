//! Lazy SMP: every thread searches the same tree, and they share only the transposition table,
//! through which each spares the others work.

use std::thread;

use super::node_counter::SharedProgress;
use super::root::Root;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::engine::search::evaluator::Evaluator;
use crate::engine::search::move_order::MoveOrder;
use crate::engine::search::report::Report;
use crate::engine::search::task::Task;
use crate::engine::search::transposition::TranspositionTable;

/// Runs the task on its threads. The calling thread's result counts.
pub fn run<C: Cpu, G: MoveOrder, E: Evaluator<G>>(
    cpu: C,
    game: G,
    evaluator: E,
    task: &Task,
    table: &mut TranspositionTable,
    on_report: &mut dyn FnMut(&Report),
) -> Report {
    let table = table.lend();
    let progress = SharedProgress::default();
    let worker = || Worker::new(cpu, game, evaluator, task, table, &progress);
    let mut report = thread::scope(|scope| {
        // Ends the helpers even if `on_report` panics.
        let _finish = progress.finish_on_drop();
        let mut idle_helpers = 1..task.threads;
        Root::new(worker(), task).iterative_deepening(&mut |report| {
            on_report(report);
            // Helpers start only once there is a move to play, and only while there is time.
            for helper in idle_helpers.by_ref() {
                if task.budget.is_spent(report.nodes) {
                    break;
                }
                let help = move || Root::new(worker(), task).help(helper);
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, help) {
                    log::warn!("searching with only {helper} threads: {error}");
                    break;
                }
            }
            idle_helpers = 0..0;
        })
    });
    report.nodes = progress.nodes();
    report.elapsed = task.budget.elapsed();
    report
}
