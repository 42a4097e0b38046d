//! The engine as front ends see it: options in, reports out.
//!
//! [`state`] holds an [`Engine`] and its typed [`settings`], and [`options`] sets those from text.
//! [`dispatch`] runs one [`search`] with one of the evaluations in [`eval`]. Before that, [`ranking`]
//! sorts the root moves by what the tables and the [`book`] know, and [`table_guide`] passes that on.

mod bench;
pub mod book;
mod dispatch;
pub mod embedded;
pub mod eval;
mod evaluators;
mod levels;
mod option_error;
mod options;
mod patterns;
mod ranking;
mod repetition_risk;
mod resources;
pub mod search;
mod settings;
mod solved;
mod state;
mod table_guide;
mod teaching;
pub mod upper_bound;

pub use crate::tablebase::{Exact, Wdl};
pub use eval::Term;
pub use levels::FULL_STRENGTH;
pub use option_error::OptionError;
pub use options::{EngineOption, OptionKind};
pub use ranking::{Ranking, Tier};
pub use search::trace::{Bound, Method, TraceNode};
pub use search::{Clock, Control, Limits, Line, Report, Score};
pub use settings::EvalKind;
pub use solved::Solved;
pub use state::Engine;
