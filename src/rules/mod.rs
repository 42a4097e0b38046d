//! Boards, rule sets, positions and moves, their notation, and a referee for any game.

mod fen;
mod game;
mod layout;
pub mod morris;
mod moves;
mod notation;
mod outcome;
mod perft;
mod position;
mod referee;
mod rule_set;
pub mod three;
pub mod tictactoe;

pub use fen::{PositionError, Setup};
pub use game::Game;
pub use layout::Layout;
pub use moves::{Move, MoveList, Point, points};
pub use notation::{MoveError, excerpt};
pub use outcome::{Outcome, Player, Reason};
pub use perft::perft;
pub use position::Position;
pub use referee::Referee;
pub(crate) use rule_set::with_game;
pub use rule_set::{FullBoard, Rules, UnknownVariant, Variant};
