//! The C library, which `moara.h` describes.
//!
//! Engines go by numbers and not by pointers, so that one which is freed or made up is an error
//! and not a crash.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::protocol::session::{ReceiveError, Session};

const TIMEOUT: c_int = -1;
const ENDED: c_int = -2;
const BAD_ENGINE: c_int = -3;
const BAD_POINTER: c_int = -4;
const BAD_TEXT: c_int = -5;
const FAILED: c_int = -6;

struct Instance {
    session: Session,
    /// Lines that did not fit their buffer: one for each thread that reads, at most.
    kept_lines: Mutex<Vec<String>>,
}

impl Instance {
    fn next_line(&self, timeout_ms: c_int) -> Result<String, c_int> {
        if let Some(line) = lock(&self.kept_lines).pop() {
            return Ok(line);
        }
        let timeout = u64::try_from(timeout_ms).map_or(Duration::MAX, Duration::from_millis);
        self.session.receive(timeout).map_err(|error| match error {
            ReceiveError::Timeout => TIMEOUT,
            ReceiveError::Ended => ENDED,
        })
    }
}

static INSTANCES: Mutex<BTreeMap<c_int, Arc<Instance>>> = Mutex::new(BTreeMap::new());
static NEXT_NUMBER: AtomicI32 = AtomicI32::new(1);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn find(engine: c_int) -> Result<Arc<Instance>, c_int> {
    lock(&INSTANCES).get(&engine).cloned().ok_or(BAD_ENGINE)
}

/// The result or the error of `call`. No panic gets past this.
fn guarded(call: impl FnOnce() -> Result<c_int, c_int>) -> c_int {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(result) | Err(result)) => result,
        Err(_) => FAILED,
    }
}

#[unsafe(no_mangle)]
extern "C" fn moara_new() -> c_int {
    guarded(|| {
        let number = NEXT_NUMBER.fetch_update(Relaxed, Relaxed, |number| number.checked_add(1));
        let number = number.map_err(|_| FAILED)?;
        let instance = Instance {
            session: Session::new().map_err(|_| FAILED)?,
            kept_lines: Mutex::default(),
        };
        lock(&INSTANCES).insert(number, Arc::new(instance));
        Ok(number)
    })
}

/// # Safety
/// `lines` must be null, or end in a zero byte.
#[unsafe(no_mangle)]
unsafe extern "C" fn moara_send(engine: c_int, lines: *const c_char) -> c_int {
    guarded(|| {
        let instance = find(engine)?;
        if lines.is_null() {
            return Err(BAD_POINTER);
        }
        // SAFETY: it is not null, and the caller vouches for its end.
        let lines = unsafe { CStr::from_ptr(lines) };
        instance.session.send(lines.to_str().map_err(|_| BAD_TEXT)?);
        Ok(0)
    })
}

/// # Safety
/// `buffer` must be null, or have room for `size` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn moara_receive(
    engine: c_int,
    buffer: *mut c_char,
    size: usize,
    timeout_ms: c_int,
) -> c_int {
    guarded(|| {
        let instance = find(engine)?;
        if buffer.is_null() {
            return Err(BAD_POINTER);
        }
        if size > 0 {
            // SAFETY: there is room for a byte.
            unsafe { buffer.write(0) };
        }
        let line = instance.next_line(timeout_ms)?;
        let length = line.len();
        if length < size {
            let bytes = line + "\0";
            // SAFETY: the line and its zero byte are no longer than the buffer.
            unsafe { buffer.copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len()) };
        } else {
            lock(&instance.kept_lines).push(line);
        }
        c_int::try_from(length).map_err(|_| FAILED)
    })
}

#[unsafe(no_mangle)]
extern "C" fn moara_end_input(engine: c_int) -> c_int {
    guarded(|| {
        find(engine)?.session.end_input();
        Ok(0)
    })
}

#[unsafe(no_mangle)]
extern "C" fn moara_free(engine: c_int) -> c_int {
    guarded(|| {
        let instance = lock(&INSTANCES).remove(&engine).ok_or(BAD_ENGINE)?;
        // A thread that waits for a line shares the instance, so dropping it would not end it.
        instance.session.abort();
        Ok(0)
    })
}

#[unsafe(no_mangle)]
extern "C" fn moara_error_text(error: c_int) -> *const c_char {
    let text = match error {
        TIMEOUT => c"no line came in time",
        ENDED => c"the engine has ended",
        BAD_ENGINE => c"no engine has this number",
        BAD_POINTER => c"a pointer is null",
        BAD_TEXT => c"the text is not UTF-8",
        FAILED => c"the system refused a thread, or moara has a bug",
        _ => c"not an error of moara's",
    };
    text.as_ptr()
}
