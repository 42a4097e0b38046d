//! The helper threads of Lazy SMP. They sleep between searches, and keep their tables.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::thread_tables::ThreadTables;

/// Threads that are joined when it is dropped, so that a library can be unloaded.
struct Pool {
    workers: Option<ThreadPool>,
    handles: Vec<JoinHandle<()>>,
    /// A child of `fork` has a copy of the pool, but none of its threads.
    process: u32,
}

impl Pool {
    fn new(threads: usize) -> io::Result<Self> {
        let mut handles = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        let workers = builder.spawn_handler(|worker| {
            let named = thread::Builder::new().name("helper".into());
            handles.push(named.spawn(|| worker.run())?);
            Ok(())
        });
        Ok(Self {
            workers: Some(workers.build().map_err(io::Error::other)?),
            handles,
            process: std::process::id(),
        })
    }

    fn is_alive(&self) -> bool {
        self.process == std::process::id()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let workers = self.workers.take();
        let handles = std::mem::take(&mut self.handles);
        if !self.is_alive() {
            return std::mem::forget((workers, handles));
        }
        drop(workers);
        for handle in handles {
            // A helper's panic has already been passed on to the search.
            let _ = handle.join();
        }
    }
}

#[derive(Default)]
pub struct Helpers {
    pool: Option<Pool>,
    /// A helper makes its tables when it first searches, so a thread too many costs little.
    tables: Vec<Mutex<Option<ThreadTables>>>,
}

impl Helpers {
    pub fn count(&self) -> usize {
        self.tables.len()
    }

    pub fn resize(&mut self, count: usize) -> io::Result<()> {
        if count == self.count() && self.pool.as_ref().is_none_or(Pool::is_alive) {
            return Ok(());
        }
        *self = Self::default();
        if count > 0 {
            self.pool = Some(Pool::new(count)?);
            self.tables.resize_with(count, Mutex::default);
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        for tables in &mut self.tables {
            let tables = tables.get_mut().unwrap_or_else(PoisonError::into_inner);
            tables.iter_mut().for_each(ThreadTables::clear);
        }
    }

    /// Runs `lead` on this thread. Its argument wakes the helpers, each of which then runs `help`
    /// with its number, from 1, if `is_wanted` still holds. Returns when all have ended.
    pub fn run(
        &mut self,
        lead: &mut dyn FnMut(&dyn Fn()),
        is_wanted: &(dyn Fn() -> bool + Sync),
        help: &(dyn Fn(usize, &mut ThreadTables) + Sync),
    ) {
        if let Err(error) = self.resize(self.count()) {
            log::warn!("searching with only one thread: {error}");
        }
        let Some(workers) = self.pool.as_ref().and_then(|pool| pool.workers.as_ref()) else {
            return lead(&|| {});
        };
        let tables = &self.tables;
        workers.in_place_scope(|scope| {
            lead(&|| {
                scope.spawn_broadcast(|_, worker| {
                    if is_wanted() {
                        let own = tables[worker.index()].lock();
                        let mut own = own.unwrap_or_else(PoisonError::into_inner);
                        let own = own.get_or_insert_with(ThreadTables::new);
                        help(worker.index() + 1, own);
                    }
                });
            });
        });
    }
}
