//! The WebAssembly build. It serves the protocol's [`session`] to the JavaScript package, and the
//! [`board`]'s requests to the static site. `javascript/instance.js` is its [`host`] in both.
//!
//! Only bytes cross the border, so there is no generated glue, and the build needs only Cargo.

mod board;
mod host;
mod session;
mod tables;

use std::time::Duration;

use crate::engine::embedded;
use crate::os;

/// Prepares the engine. `seed` stands in for the system's randomness.
#[unsafe(no_mangle)]
extern "C" fn start(seed: u32) {
    fastrand::seed(seed.into());
    os::set_clock(|| Duration::from_secs_f64(host::now() / 1000.0));
    embedded::SUPPLIER.get_or_init(|| |name| host::data_file(name).leak());
    std::panic::set_hook(Box::new(|panic| host::fail(&panic.to_string())));
}
