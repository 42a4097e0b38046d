//! Matches between engines, and their statistics.

// What is to be played.
mod book;
mod entrant;
mod openings;
mod placements;
mod schedule;
mod settings;
mod words;

// Playing it.
mod adjudication;
mod clock;
mod contestant;
mod opinion;
mod process;
mod proto;
mod runner;
mod table;

// Keeping and judging the results.
mod elo;
mod entries;
mod ledger;
mod report;
mod sprt;
mod standings;
mod torn;

pub use entries::merge;
pub use runner::{Event, run};
pub use settings::Settings;
