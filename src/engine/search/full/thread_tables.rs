//! What each thread keeps for itself.

use super::eval_cache::EvalCache;
use super::history::History;
use crate::engine::search::pv::PvTable;

/// The tables that one thread has to itself.
pub struct ThreadTables {
    pub history: History,
    pub eval_cache: EvalCache,
    pub pv_table: PvTable,
}

impl ThreadTables {
    pub fn new() -> Self {
        Self {
            history: History::new(),
            eval_cache: EvalCache::new(),
            pv_table: PvTable::new(),
        }
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.eval_cache.clear();
    }
}
