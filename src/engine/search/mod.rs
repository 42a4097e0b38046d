//! Game-tree search. It plays any [`crate::rules::Game`], and only its move ordering,
//! [`morris_order`], knows Morris.
//!
//! Read [`mod@reference`] first: it holds minimax and alpha-beta as textbooks give them.
//! [`full`] is the search that plays.

mod budget;
mod chances;
mod evaluator;
pub mod full;
mod limits;
mod morris_order;
mod move_order;
mod pv;
pub mod reference;
mod repetition;
mod report;
mod root_move;
mod score;
mod task;
pub mod trace;
mod transposition;
mod tree_probe;
pub mod tuning;
mod value;

pub use budget::{Budget, TimeOptions};
pub use chances::Chances;
pub use evaluator::Evaluator;
pub use limits::{Clock, Control, Limits, MAX_DEPTH};
pub use move_order::MoveOrder;
pub use repetition::seen_twice;
pub use report::{Line, Report};
pub use root_move::{PRESSURE_CEILING, RootMove};
pub use score::Score;
pub use task::{Adviser, Task};
pub use transposition::TranspositionTable;
pub use tree_probe::TreeProbe;
pub use value::Value;
