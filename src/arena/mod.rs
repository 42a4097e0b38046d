//! Runs other engines: matches and their statistics, ratings, and the check of a protocol.

mod check;
mod config;
mod engine;
mod flags;
mod key_values;
mod stats;
mod store;
mod tournament;

pub use check::check;
pub use config::games::MatchSettings;
pub use engine::running::Launcher;
pub use stats::{Standings, rating_list, ratings};
pub use store::archive::SavedMatches;
pub use tournament::ladder::rating_report;
pub use tournament::runner::{Event, run};
