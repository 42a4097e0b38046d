//! The small endgames of the rules that have none built in. They are solved when a game first
//! comes to them, which takes under a second, and so they serve any house rules.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::embedded;
use crate::tablebase::solver::solve_in_memory;
use crate::tablebase::{Bundle, TableRules, Tables};

/// The process keeps the endgames of so many sets of rules, the latest first.
const KEPT: usize = 16;

/// Empty while the solve runs, and `None` if it has failed.
type Slot = Arc<OnceLock<Option<Arc<Tables>>>>;

/// Unless it `may_wait`, they are solved in the background, and are `None` until then.
pub fn tables(rules: TableRules, may_wait: bool) -> Option<Arc<Tables>> {
    let (slot, is_new) = slot_of(rules);
    if may_wait {
        return slot.get_or_init(|| solve(rules)).clone();
    }
    if is_new {
        let slot = slot.clone();
        let work = move || _ = slot.get_or_init(|| solve(rules));
        if let Err(error) = std::thread::Builder::new().spawn(work) {
            log::warn!("playing without the small endgames: {error}");
        }
    }
    slot.get()?.clone()
}

fn slot_of(rules: TableRules) -> (Slot, bool) {
    static SLOTS: Mutex<VecDeque<(TableRules, Slot)>> = Mutex::new(VecDeque::new());
    let mut slots = SLOTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, slot)) = slots.iter().find(|(own, _)| *own == rules) {
        return (slot.clone(), false);
    }
    let slot = Slot::default();
    slots.truncate(KEPT - 1);
    slots.push_front((rules, slot.clone()));
    (slot, true)
}

fn solve(rules: TableRules) -> Option<Arc<Tables>> {
    let solved = solve_in_memory(rules, Bundle::ENDGAME_STONES);
    let mut sources = solved
        .inspect_err(|error| log::warn!("playing without the small endgames: {error}"))
        .ok()?;
    // Those of another limit can still tell the distances that fit this one.
    sources.extend(embedded::tables(Bundle::Endgames, rules));
    Some(Arc::new(Tables::new(rules, sources, embedded::CACHE_BYTES)))
}
