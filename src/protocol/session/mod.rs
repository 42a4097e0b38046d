//! The engine's side of the protocol: lines in, lines out.
//!
//! [`machine`] holds all the state, and knows nothing of threads or streams: [`schedule`] tells it
//! when a command runs, and [`commands`] what the command does. It hands each long [`job`] to its
//! driver. [`threaded`] runs jobs on a thread, for a [`pipe`] or a program's [`handle`], and
//! `cooperative` runs them in slices, where there is only one thread.

mod client_game;
mod commands;
#[cfg(any(test, all(feature = "site", target_family = "wasm")))]
pub mod cooperative;
mod debug_commands;
#[cfg(not(target_family = "wasm"))]
mod handle;
mod job;
mod machine;
mod options;
mod output;
#[cfg(feature = "cli")]
pub mod pipe;
mod schedule;
#[cfg(not(target_family = "wasm"))]
mod threaded;
mod tree;

#[cfg(not(target_family = "wasm"))]
pub use handle::{ReceiveError, Session};
#[cfg(feature = "cli")]
pub use {client_game::read_game, commands::NAME, options::Launch};
