//! Runs other engines: matches and their statistics, ratings, and the check of a protocol.
//!
//! `flags` makes a `config` of a command line. `tournament` plays it with `engine`s, saves the
//! games in the `store`, and reports their `stats`.

// Each part imports only from those above it.
mod key_values;

mod stats;

mod config;

mod engine;
mod flags;
mod store;

mod check;
mod tournament;

pub use check::{CheckEvent, check};
pub use config::MatchConfig;
pub use flags::{Parsed, parse_check, parse_match, parse_rate};
pub use stats::Anchor;
pub use store::Archive;
pub use tournament::{Event, run_match};

// Python's `rate` and `check` play in the caller's process.
#[cfg(feature = "python")]
pub use {
    check::SUITE,
    stats::levels::{LEVEL_NODES, rate_against_levels},
    tournament::balanced_openings,
};
