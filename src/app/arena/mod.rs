//! Matches between engines, and their statistics.

// What is to be played.
mod engine_spec;
mod flags;
mod key_values;
mod openings;
mod schedule;
mod settings;

// Playing it.
mod adjudication;
mod clock;
mod game_loop;
mod process;
mod process_group;
mod runner;
mod running_engine;

// Keeping and judging the results.
mod match_tags;
mod pgn_file;
mod stats;
mod truncated_tail;

pub use pgn_file::merge;
pub use runner::{Event, run};
pub use settings::MatchSettings;
