//! Plays a match, a tournament or a ladder.

mod adjudication;
mod conditions;
mod game;
mod ladder;
mod openings;
mod record;
mod reporter;
mod runner;

#[cfg(feature = "python")]
pub use openings::balanced_openings;
pub use reporter::Event;
pub use runner::run_match;
