//! Answers the board's requests in a browser, where `worker.js` supplies the host's functions.
//!
//! Only bytes cross the border, so there is no generated glue, and the build needs only Cargo.

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use crate::engine::{Control, Engine, embedded};
use crate::os;
use crate::web::requests;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since the worker started.
    safe fn now() -> f64;
    /// Puts the named file in the host's outbox, and gives its length. If the file has yet to be
    /// downloaded it throws, and the page asks a fresh worker again once it has the file.
    safe fn open(name: *const u8, length: usize) -> usize;
    /// Copies the outbox to `target`, which must have room for it.
    fn take(target: *mut u8);
    /// Passes one JSON text to the page.
    safe fn reply(text: *const u8, length: usize);
    /// Tells the page why the engine is about to trap.
    safe fn fail(text: *const u8, length: usize);
}

/// `{"bench": "net"}` runs `moara bench` with that `Eval`.
#[derive(Deserialize)]
struct Bench {
    bench: String,
}

/// Prepares the engine. `seed` stands in for the system's randomness.
#[unsafe(no_mangle)]
extern "C" fn start(seed: u32) {
    fastrand::seed(seed.into());
    os::set_clock(|| Duration::from_secs_f64(now() / 1000.0));
    embedded::SUPPLIER.get_or_init(|| {
        // SAFETY: `open` gives the length of what it put in the outbox.
        |name| unsafe { receive(open(name.as_ptr(), name.len())) }.leak()
    });
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        fail(text.as_ptr(), text.len());
    }));
}

/// Answers the request in the host's outbox.
///
/// # Safety
/// The outbox must hold `length` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn answer(length: usize) {
    thread_local!(static ENGINE: RefCell<Engine> = RefCell::default());
    // SAFETY: the caller vouches for the length.
    let request = unsafe { receive(length) };
    let send = &mut |text: String| reply(text.as_ptr(), text.len());
    match serde_json::from_slice(&request) {
        Ok(Bench { bench }) => send(measure(&bench)),
        // Nothing can reach a busy worker, so the page stops a search by ending the worker.
        Err(_) => ENGINE.with_borrow_mut(|engine| {
            requests::answer(&request, engine, &Control::new(), send);
        }),
    }
}

fn measure(evaluation: &str) -> String {
    let mut engine = Engine::new();
    if let Err(error) = engine.set_option("Eval", evaluation) {
        return json!({ "refused": error.to_string() }).to_string();
    }
    let total = engine.bench(None, |_, _| {});
    json!({ "nodes": total.nodes, "nps": total.nps() }).to_string()
}

/// # Safety
/// The host's outbox must hold `length` bytes.
unsafe fn receive(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the bytes have room for the outbox.
    unsafe { take(bytes.as_mut_ptr()) };
    bytes
}
