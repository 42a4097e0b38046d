//! The games on offer, their notation, and a referee for any of them.

mod fen;
pub mod morris;
mod notation;
mod referee;
mod rules;
pub mod three;
pub mod tictactoe;

pub use fen::{PositionError, Setup};
pub use notation::{MoveError, excerpt};
pub use referee::Referee;
pub(crate) use rules::with_game;
pub use rules::{FullBoard, Rules, UnknownVariant, Variant};
