//! Results as counts, and what they say about strength.

mod elo;
mod report;
mod sprt;
mod standings;

pub use sprt::Sprt;
pub use standings::{GameSummary, MatchInfo, Standings};
