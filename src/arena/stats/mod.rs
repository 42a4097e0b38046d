//! Results as counts, and what they say about strength.

mod elo;
pub mod levels;
mod ratings;
mod report;
mod sprt;
mod standings;

pub use ratings::{Anchor, ratings};
pub use report::rating_list;
pub use sprt::Sprt;
pub use standings::{GameSummary, MatchInfo, Standings};
