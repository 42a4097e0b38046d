//! Judges each move of a game, and finds the one that lost it. Nothing here prints.

mod assessment;
mod blame;
mod explain;
mod note;
mod players;
mod replay;
mod report;
mod reviewer;
mod spelling;
mod verdict;

pub use assessment::{Assessment, Choice};
pub use blame::LosingMove;
pub use explain::explain;
pub use note::Note;
pub use players::PlayerTable;
pub use report::GameReview;
pub use reviewer::Reviewer;
pub use verdict::Verdict;
