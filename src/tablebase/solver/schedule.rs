//! Runs a plan's steps, several at a time. Each spreads its tiles over all cores, and the others
//! keep them busy while it has few tiles or writes its file.

use std::collections::{HashMap, HashSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use rayon::prelude::*;

use super::encode::Encoded;
use super::needs::{self, OVERHEAD};
use super::plan::{Plan, Step};
use super::values::{DISTANCES, WDL};
use super::{SolveError, Solver, buffer};
use crate::cpu::with_cpu;
use crate::tablebase::{Kind, Sector, TableId};

/// A step may overtake so many, for each that can run. More would keep left-out tables too long.
const OVERTAKING: usize = 4;

struct Queue<'a> {
    waiting: VecDeque<&'a Step>,
    /// The sectors that are still to be stored.
    unsolved: HashSet<Sector>,
    readers: HashMap<Sector, usize>,
    /// The bytes that the running steps may hold.
    claimed: u64,
}

struct Schedule<'a> {
    plan: &'a Plan,
    memory: u64,
    at_once: usize,
    queue: Mutex<Queue<'a>>,
    changed: Condvar,
}

impl<'a> Schedule<'a> {
    fn queue(&self) -> MutexGuard<'_, Queue<'a>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the first step whose inputs are stored, and for its memory.
    fn next(&self) -> Option<&'a Step> {
        let mut queue = self.queue();
        while !queue.waiting.is_empty() {
            let is_ready = |step: &&Step| !step.inputs.iter().any(|it| queue.unsolved.contains(it));
            let mut first = queue.waiting.iter().take(OVERTAKING * self.at_once);
            if let Some(place) = first.position(is_ready) {
                let claimed = queue.claimed + self.plan.memory_of(queue.waiting[place]);
                if queue.claimed == 0 || claimed <= self.memory {
                    queue.claimed = claimed;
                    return queue.waiting.remove(place);
                }
            }
            queue = (self.changed.wait(queue)).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn release(&self, bytes: u64) {
        self.queue().claimed -= bytes;
        self.changed.notify_all();
    }

    fn carry_out(&self, step: &Step) -> Result<(), SolveError> {
        let plan = self.plan;
        let began = Instant::now();
        let files = plan.solve(step)?;
        let claim = plan.memory_of(step);
        let parts = files.iter().flat_map(|(_, file)| file);
        let held = claim.min(parts.map(|part| part.len() as u64).sum());
        self.release(claim - held);
        for (id, file) in files {
            plan.store.save(id, &file)?;
        }
        let work = plan.work_of(step);
        log::info!(
            "sector {}: work {work} in {:.2?}",
            step.sectors[0],
            began.elapsed()
        );
        let mut queue = self.queue();
        queue.unsolved.retain(|it| !step.sectors.contains(it));
        let spent = needs::spent(&mut queue.readers, step);
        drop(queue);
        self.release(held);
        (spent.into_iter()).try_for_each(|sector| plan.store.retire(sector))
    }
}

impl Plan {
    pub(super) fn solve(&self, step: &Step) -> Result<Vec<(TableId, Encoded)>, SolveError> {
        let Self { store, tilings, .. } = self;
        with_cpu!(cpu => match store.kind {
            Kind::Distances => Solver::<_, DISTANCES>::new(cpu, store, tilings).solve(step),
            Kind::Wdl | Kind::Dtz => Solver::<_, WDL>::new(cpu, store, tilings).solve(step),
        })
    }

    /// Solves as many steps at a time as fit so many bytes of `memory`, and at least one.
    /// `on_step` hears each one's share of the work.
    pub fn run(&self, memory: u64, on_step: impl Fn(u64) + Sync) -> Result<(), SolveError> {
        let readers = self.readers();
        // A run that was killed may have left tables that it was about to retire.
        let mut unread = self
            .done_before
            .iter()
            .filter(|it| !readers.contains_key(it));
        unread.try_for_each(|&sector| self.store.retire(sector))?;
        let sectors = self.steps.iter().flat_map(|step| &step.sectors);
        let schedule = Schedule {
            plan: self,
            memory: memory.saturating_sub(OVERHEAD),
            at_once: rayon::current_num_threads() / 2 + 1,
            queue: Mutex::new(Queue {
                waiting: self.steps.iter().collect(),
                unsolved: sectors.copied().collect(),
                readers,
                claimed: 0,
            }),
            changed: Condvar::new(),
        };
        let work = || {
            while let Some(step) = schedule.next() {
                let outcome = catch_unwind(AssertUnwindSafe(|| schedule.carry_out(step)));
                // After a failure, nobody must wait for this step.
                if !matches!(outcome, Ok(Ok(()))) {
                    schedule.queue().waiting.clear();
                    schedule.changed.notify_all();
                }
                outcome.unwrap_or_else(|panic| resume_unwind(panic))?;
                on_step(self.work_of(step));
            }
            Ok::<(), SolveError>(())
        };
        std::thread::scope(|scope| {
            // If a thread cannot start, it only takes longer.
            let start = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..schedule.at_once).filter_map(start).collect();
            let mut others = others.into_iter().map(|other| other.join());
            work()?;
            others.try_for_each(|ended| ended.unwrap_or_else(|panic| resume_unwind(panic)))
        })?;
        buffer::free(usize::MAX);
        let made: Vec<Sector> = self.tables().collect();
        made.par_iter().try_for_each(|&it| self.store.sync(it))
    }
}
