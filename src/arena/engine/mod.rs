//! Another engine as a running process: starting it, talking to it on a clock, and ending it.

pub mod affinity;
mod clock;
mod launcher;
mod process;
mod process_group;
mod program;
mod running;
mod transcript;

pub use clock::Clock;
pub use launcher::Launcher;
pub use running::{RunningEngine, Turn};
pub use transcript::{Log, quoting};
