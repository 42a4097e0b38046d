//! Boards, rule sets, positions and moves, their notation, and a referee for any game.
//!
//! Read [`tictactoe`] first: it is a whole [`Game`] in one file. [`Rules`] choose the game that
//! plays a position, and a [`Referee`] adds the history.

mod description;
mod excerpt;
mod fen;
mod game;
mod geometry;
mod house_rules;
mod layout;
mod legality;
pub mod morris;
mod move_error;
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
mod setup;
mod split_game;
mod switch;
pub mod three;
pub mod tictactoe;
mod variant;

pub use excerpt::excerpt;
pub use fen::{PositionError, PositionFault, Spelling};
pub use game::Game;
pub use geometry::Symmetry;
pub use house_rules::{GAMES_OWN, HouseRules, RULES, Rule, RuleChoice, RuleError, RuleValues};
pub use layout::Layout;
pub use move_error::{Fault, MoveError};
pub use moves::Move;
pub use outcome::{Outcome, Player, Reason};
pub use plain_position::PlainPosition;
pub use point::{Point, PointSet, points};
pub use position::{Position, State};
pub use referee::Referee;
pub(crate) use rule_set::with_game;
pub use rule_set::{AnyGame, Rules};
pub use setup::Setup;
pub use split_game::SplitGame;
pub use switch::FullBoard;
pub use variant::{UnknownVariant, Variant};
