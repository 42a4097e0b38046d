//! The engine as front ends see it: options in, reports out.
//!
//! [`state`] holds an [`Engine`] and its typed [`settings`], and [`options`] sets those from text.
//! [`dispatch`] runs one [`search`] with one of the evaluations in [`eval`]. Before that, [`ranking`]
//! sorts the root moves by what the tables and the [`book`] know, and [`table_guide`] passes that on.
//! [`pressure`] chooses among the moves that keep the result, and [`scale`] turns values into chances.

mod bench;
pub mod book;
mod crowd;
mod dispatch;
pub mod embedded;
pub mod eval;
mod evaluators;
mod levels;
mod option_error;
mod options;
#[cfg(feature = "cli")]
mod own_endgames;
mod patterns;
mod pressure;
mod ranking;
mod repetition_risk;
mod resources;
pub mod scale;
pub mod search;
mod settings;
mod solved;
mod state;
mod static_eval;
mod table_guide;
mod teaching;
mod traps;
pub mod upper_bound;

pub use crate::tablebase::{Exact, Wdl};
pub use eval::Term;
pub use evaluators::{search_fully, terms};
pub use levels::{FULL_STRENGTH, LEVEL_RATINGS};
pub use option_error::OptionError;
pub use options::{EngineOption, OptionKind};
pub use ranking::{Ranking, Tier};
pub use search::trace::{Bound, Method, TraceNode};
pub use search::{Chances, Clock, Control, Limits, Line, Report, Score};
pub use settings::EvalKind;
pub use solved::Solved;
pub use state::Engine;
pub use traps::Trap;
