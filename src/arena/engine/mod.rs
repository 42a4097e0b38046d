//! Another engine as a running process: starting it, talking to it on a clock, and ending it.

pub mod affinity;
pub mod clock;
pub mod process;
pub mod process_group;
pub mod program;
pub mod running;
pub mod transcript;
