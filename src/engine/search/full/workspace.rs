//! What the full search keeps from one move to the next, so that a short search sets nothing up.

use std::sync::{Mutex, PoisonError};

use super::helpers::Helpers;
use super::thread_tables::ThreadTables;
use crate::engine::search::transposition::TranspositionTable;

/// The transposition table, and the threads with their own tables.
pub struct Workspace {
    pub table: TranspositionTable,
    /// The lock is never waited for. It only keeps an engine `Sync`.
    pub(super) main: Mutex<ThreadTables>,
    pub(super) helpers: Helpers,
}

impl Workspace {
    /// For searches on one thread.
    /// It has one megabyte of hash, or none if even that is refused.
    pub fn small() -> Self {
        Self::new(TranspositionTable::new(1).unwrap_or_else(|_| TranspositionTable::none()))
    }

    pub fn new(table: TranspositionTable) -> Self {
        Self {
            table,
            main: Mutex::new(ThreadTables::new()),
            helpers: Helpers::default(),
        }
    }

    /// Starts or ends helpers, so that there are so many threads with the caller's. If the system
    /// refuses, there are no helpers.
    pub fn set_threads(&mut self, threads: usize) -> std::io::Result<()> {
        self.helpers.resize(threads - 1)
    }

    pub fn threads(&self) -> usize {
        self.helpers.count() + 1
    }

    /// Forgets all earlier searches. That is needed before one with another evaluation or rules.
    pub fn clear(&mut self) {
        self.table.clear();
        let main = self.main.get_mut();
        main.unwrap_or_else(PoisonError::into_inner).clear();
        self.helpers.clear();
    }
}
