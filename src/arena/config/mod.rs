//! What is to be played, as plain data.

mod engine;
mod games;
mod output;
mod schedule;
mod time_control;

pub use engine::{EngineConfig, SearchLimits, Timeouts};
pub use games::{Adjudication, CheckConfig, DrawRule, MatchConfig, OpeningConfig, ResignRule};
pub use output::{COMMENT_FIELDS, LogConfig, OutputFile, open_output};
pub use schedule::{MOST_ENGINES, MOST_GAMES, Pairing, Shard, TournamentKind};
pub use time_control::{Period, TimeControl, seconds};
