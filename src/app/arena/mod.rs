//! Matches between engines, and their statistics.

// What is to be played.
mod book;
mod engine_spec;
mod key_values;
mod openings;
mod placements;
mod schedule;
mod settings;

// Playing it.
mod adjudication;
mod clock;
mod engine_client;
mod game_loop;
mod process;
mod proto;
mod reported_score;
mod runner;

// Keeping and judging the results.
mod elo;
mod match_tags;
mod pgn_file;
mod report;
mod sprt;
mod standings;
mod truncated_tail;

pub use match_tags::merge;
pub use runner::{Event, run};
pub use settings::MatchSettings;
