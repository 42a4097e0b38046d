//! Boards, rule sets, positions and moves, their notation, and a referee for any game.
//!
//! Read [`tictactoe`] first: it is a whole [`Game`] in one file. [`Rules`] choose the game that
//! plays a position, and a [`Referee`] adds the history.

mod description;
mod fen;
mod game;
mod geometry;
mod house_rules;
mod layout;
mod legality;
pub mod morris;
mod moves;
mod notation;
mod outcome;
mod perft;
mod plain_position;
mod point;
mod position;
mod referee;
mod rule_set;
pub mod sanmill_options;
mod split_game;
pub mod three;
pub mod tictactoe;
mod variant;

pub use fen::{PositionError, Setup, Spelling};
pub use game::{Game, State};
pub use geometry::Symmetry;
pub use house_rules::{GAMES_OWN, HouseRules, RULES, Rule, RuleChoice, RuleError, RuleValues};
pub use layout::Layout;
pub use legality::MoveError;
pub use moves::Move;
pub use notation::excerpt;
pub use outcome::{Outcome, Player, Reason};
pub use perft::perft;
pub use plain_position::PlainPosition;
pub use point::{Point, PointSet, points};
pub use position::Position;
pub use referee::Referee;
pub(crate) use rule_set::with_game;
pub use rule_set::{AnyGame, FullBoard, Rules};
pub use split_game::SplitGame;
pub use variant::{UnknownVariant, Variant};
