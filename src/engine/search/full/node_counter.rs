//! Counts nodes, and checks the budget now and then.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::engine::search::budget::{Budget, Stopped};

/// The fewest and the most nodes between two checks of the budget. The first nodes are watched
/// closely, because any of them may wait for the system to supply a page of the hash table.
const INTERVALS: [u64; 2] = [16, 1024];

/// What the threads of one search tell each other.
#[derive(Default)]
pub struct SharedProgress {
    nodes: AtomicU64,
    is_finished: AtomicBool,
}

impl SharedProgress {
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished.load(Relaxed)
    }

    /// A guard that stops every thread when it is dropped.
    pub fn finish_on_drop(&self) -> impl Drop {
        struct Guard<'a>(&'a AtomicBool);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Guard(&self.is_finished)
    }
}

/// One thread's count.
pub struct NodeCounter<'a> {
    pub budget: Budget<'a>,
    /// Until there is a move to play, the search may not stop.
    pub may_stop: bool,
    pub nodes: u64,
    progress: &'a SharedProgress,
    published: u64,
    next_check: u64,
}

impl<'a> NodeCounter<'a> {
    pub fn new(budget: Budget<'a>, progress: &'a SharedProgress) -> Self {
        Self {
            budget,
            may_stop: false,
            nodes: 0,
            progress,
            published: 0,
            next_check: 0,
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            return self.check_budget();
        }
        Ok(())
    }

    /// Publishes this thread's count, and returns that of all threads.
    pub fn total(&mut self) -> u64 {
        let unpublished = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.progress.nodes.fetch_add(unpublished, Relaxed) + unpublished
    }

    #[cold]
    fn check_budget(&mut self) -> Result<(), Stopped> {
        let total = self.total();
        let interval = (total / 1024).clamp(INTERVALS[0], INTERVALS[1]);
        self.next_check = self.nodes + interval.min(self.budget.nodes.saturating_sub(total));
        let is_over = self.progress.is_finished() || self.budget.is_spent(total);
        if is_over && self.may_stop {
            return Err(Stopped);
        }
        Ok(())
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.total();
    }
}
