//! The state of one search thread.

use super::eval_cache::EvalCache;
use super::history::History;
use super::node_counter::{NodeCounter, SharedProgress};
use super::thread_tables::ThreadTables;
use crate::cpu::Cpu;
use crate::engine::search::budget::Stopped;
use crate::engine::search::evaluator::Evaluator;
use crate::engine::search::limits::MAX_PLY;
use crate::engine::search::move_order::MoveOrder;
use crate::engine::search::pv::PvTable;
use crate::engine::search::repetition::RepetitionStack;
use crate::engine::search::task::Task;
use crate::engine::search::transposition::SharedTable;
use crate::engine::search::tree_probe::{Coverage, TreeProbe};
use crate::engine::search::tuning::Tuning;
use crate::engine::search::value::{DRAW, Value};
use crate::rules::{Move, State};

/// One thread's search.
pub struct Worker<'a, C, G, E> {
    pub cpu: C,
    pub game: G,
    evaluator: E,
    pub table: SharedTable<'a>,
    pub tree_probe: Option<&'a TreeProbe<'a>>,
    pub coverage: Coverage,
    pub counter: NodeCounter<'a>,
    pub path: RepetitionStack,
    pub pv_table: &'a mut PvTable,
    pub history: &'a mut History,
    eval_cache: &'a EvalCache,
    /// The search stack: an entry for each ply of the current line.
    pub stack: [StackEntry; MAX_PLY + 1],
    pub selective: bool,
    pub seldepth: usize,
    #[cfg(feature = "tune")]
    trial: Option<Tuning>,
}

/// What the search remembers of one ply of the current line.
#[derive(Clone, Copy, Default)]
pub struct StackEntry {
    /// The move that led to this ply: `None` at the root.
    pub previous_move: Option<Move>,
    pub static_eval: Value,
    /// The killer move: the last quiet one that caused a cutoff in a sibling of this position.
    pub killer: Option<Move>,
}

/// A position under search, with its window.
#[derive(Clone, Copy)]
pub struct Node<P> {
    pub position: P,
    pub depth: i32,
    pub ply: usize,
    pub alpha: Value,
    pub beta: Value,
    /// Some move is expected to fail high: to reach beta.
    pub cut_node: bool,
}

impl<'a, C: Cpu, G: MoveOrder, E: Evaluator<G>> Worker<'a, C, G, E> {
    pub fn new(
        cpu: C,
        game: G,
        evaluator: E,
        task: &Task<'a>,
        table: SharedTable<'a>,
        own: &'a mut ThreadTables,
        progress: &'a SharedProgress,
    ) -> Self {
        Self {
            cpu,
            game,
            evaluator,
            table,
            tree_probe: task.tree_probe,
            coverage: task.tree_probe.map(|it| it.coverage).unwrap_or_default(),
            counter: NodeCounter::new(task.budget, progress),
            path: task.path.clone(),
            pv_table: &mut own.pv_table,
            history: &mut own.history,
            eval_cache: &own.eval_cache,
            stack: [StackEntry::default(); MAX_PLY + 1],
            selective: task.selective,
            seldepth: 0,
            #[cfg(feature = "tune")]
            trial: task.trial,
        }
    }

    #[inline(always)]
    pub fn tuning(&self) -> &Tuning {
        #[cfg(feature = "tune")]
        if let Some(trial) = &self.trial {
            return trial;
        }
        if E::IS_NETWORK {
            &Tuning::NETWORK
        } else {
            &Tuning::HANDCRAFTED
        }
    }

    /// Whether forward pruning and reductions are on.
    #[inline(always)]
    pub fn prunes(&self) -> bool {
        G::IS_LARGE && self.selective
    }

    /// Counts a node, and gives its value if the game ends there.
    #[inline(always)]
    pub fn enter<const PV: bool>(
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
    pub fn evaluate(&self, position: G::Position) -> Value {
        if !E::IS_NETWORK {
            return self.evaluator.evaluate(self.cpu, &self.game, position);
        }
        self.eval_cache.get_or(
            position.key(),
            #[inline(always)]
            || self.evaluator.evaluate(self.cpu, &self.game, position),
        )
    }
}
