//! Examines one engine: first its protocol, then its errors in positions of known value.

mod checks;
mod report;
mod runner;
mod samples;
mod subject;
mod suite;
mod trials;

pub use runner::{CheckEvent, check};
#[cfg(feature = "python")]
pub use suite::SUITE;
