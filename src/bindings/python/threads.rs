//! Runs long work while other Python threads go on and Ctrl-C is heard.
//!
//! No thread made here outlives its call. A forked child has only the thread that forked, so it would wait
//! for ever on the workers of a pool that its parent had kept, such as rayon's global one.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::engine::Control;

/// How often a long job looks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 8 << 20;
/// Fewer items than this are done sooner than a thread for each core is started.
const FEWEST_TO_SHARE: usize = 64;

/// Runs `work` on a thread of its own, because only Python's main thread can look for signals.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&Control) -> T + Send) -> PyResult<T> {
    let control = &Control::new();
    // Nothing is sent: the worker drops its end when it returns or panics.
    let (alive, ended) = channel::<()>();
    let ended = Mutex::new(ended);
    let wait = || Some(ended.lock().ok()?.recv_timeout(SIGNAL_INTERVAL));
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, move || {
            let _alive = alive;
            work(control)
        })?;
        while py.detach(wait) == Some(Err(RecvTimeoutError::Timeout)) {
            py.check_signals().inspect_err(|_| control.stop())?;
        }
        Ok((worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// As [`interruptible`], for work on so many `items` that uses rayon.
pub fn in_parallel<T: Send>(
    py: Python,
    items: usize,
    work: impl FnOnce(&Control) -> T + Send,
) -> PyResult<T> {
    let done = interruptible(py, |control| {
        let mut pool = ThreadPoolBuilder::new();
        if items < FEWEST_TO_SHARE {
            pool = pool.num_threads(1);
        }
        pool.build_scoped(ThreadBuilder::run, |pool| pool.install(|| work(control)))
    })?;
    done.map_err(|error| PyOSError::new_err(error.to_string()))
}
