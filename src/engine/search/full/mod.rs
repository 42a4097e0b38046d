//! The search that plays: alpha-beta with everything that makes it look deeper in the same time.
//!
//! This file starts the threads. [`root`] deepens, [`node`] searches one position, [`pruning`]
//! guesses what to skip, [`picker`] and [`history`] order moves, and [`tuning`] holds the numbers.

mod eval_cache;
mod history;
mod node;
mod node_counter;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod tuning;

use std::thread;

use super::pv::PvTable;
use super::transposition::SharedTable;
use super::{
    Coverage, Evaluator, MAX_PLY, MoveOrder, Oracle, RepetitionStack, Report, Task,
    TranspositionTable, Value,
};
use crate::cpu::Cpu;
use crate::rules::Move;
use eval_cache::EvalCache;
use history::History;
use node_counter::{NodeCounter, SharedProgress};
use root::Root;
#[cfg(feature = "tune")]
pub use tuning::Tuning;

/// One thread's search.
struct Worker<'a, C, G, E> {
    cpu: C,
    game: G,
    evaluator: E,
    table: SharedTable<'a>,
    oracle: Option<&'a dyn Oracle>,
    counter: NodeCounter<'a>,
    path: RepetitionStack,
    pv_table: PvTable,
    history: History,
    evaluations: EvalCache,
    frames: [Frame; MAX_PLY + 1],
    selective: bool,
    oracle_outlook: u8,
    coverage: Coverage,
    seldepth: usize,
    #[cfg(feature = "tune")]
    trial: Option<Tuning>,
}

/// What the search remembers of one ply of the current line.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The move that led here: `None` at the root.
    arrival: Option<Move>,
    /// The static evaluation.
    estimate: Value,
    /// The last quiet move that refuted a sibling of this position.
    killer: Option<Move>,
}

/// Runs the task on its threads. They all search the same tree and share only the hash table,
/// through which each spares the others work (Lazy SMP). The calling thread's result counts.
pub fn search<C: Cpu, G: MoveOrder, E: Evaluator<G>>(
    (cpu, game, evaluator): (C, G, E),
    task: &Task,
    table: &mut TranspositionTable,
    on_report: &mut dyn FnMut(&Report),
) -> Report {
    let (table, progress) = (table.lend(), SharedProgress::default());
    let worker = || Worker {
        cpu,
        game,
        evaluator,
        table,
        oracle: task.oracle,
        coverage: task.oracle.map(Oracle::coverage).unwrap_or_default(),
        counter: NodeCounter::new(task.budget, &progress),
        path: task.path.clone(),
        pv_table: PvTable::new(),
        history: History::new(),
        evaluations: EvalCache::new(),
        frames: [Frame::default(); MAX_PLY + 1],
        selective: task.selective,
        oracle_outlook: task.oracle.map_or(0, Oracle::outlook),
        seldepth: 0,
        #[cfg(feature = "tune")]
        trial: task.trial,
    };
    let mut report = thread::scope(|scope| {
        // Ends the helpers even if `on_report` panics.
        let _finish = progress.finish_on_drop();
        let mut idle_helpers = 1..task.threads;
        Root::new(worker(), task).deepen(&mut |report| {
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
    (report.nodes, report.elapsed) = (progress.nodes(), task.budget.elapsed());
    report
}
