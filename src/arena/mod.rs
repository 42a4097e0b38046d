//! Runs other engines: matches and their statistics, ratings, and the check of a protocol.

// What is to be played.
mod command_line;
mod engine_spec;
mod flags;
mod key_values;
mod match_rules;
mod openings;
mod schedule;
mod settings;

// Playing it.
mod adjudication;
mod affinity;
mod clock;
mod game_loop;
mod process;
mod process_group;
mod program;
mod runner;
mod running_engine;
mod transcript;

// Examining one engine.
mod check;
mod ladder;

// Keeping and judging the results.
mod match_tags;
mod pgn_file;
mod saved_matches;
mod stats;
mod truncated_tail;

pub use check::check;
pub use ladder::rating_report;
pub use runner::{Event, run};
pub use running_engine::Launcher;
pub use saved_matches::SavedMatches;
pub use settings::MatchSettings;
pub use stats::{Standings, rating_list, ratings};
