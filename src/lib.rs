//! An engine for Nine Men's Morris, its relatives and tic-tac-toe.
//!
//! A [`Referee`] holds one game under some [`Rules`]:
//!
//! ```
//! use moara::{Referee, Rules, Variant};
//!
//! let mut game = Referee::new(Rules::new(Variant::Nine));
//! for text in ["a1", "b6", "d1", "d6", "g1xd6"] {
//!     game.play(game.parse_move(text)?)?;
//! }
//! assert_eq!(game.fen(), "....WWW./B......./........ b 6,7");
//! assert_eq!(game.legal_moves().len(), 20);
//! # Ok::<(), moara::MoveError>(())
//! ```
//!
//! An [`Engine`] searches it within some [`Limits`]:
//!
//! ```
//! use moara::{Control, Engine, Limits, Referee, Score};
//!
//! let mut engine = Engine::new();
//! engine.set_option("Game", "three")?;
//! let game = Referee::new(engine.rules());
//! let report = engine.search(&game, &Limits::depth(12), &Control::new(), |_| {});
//! assert_eq!(report.best_move(), game.parse_move("b2").ok());
//! assert!(matches!(report.score(), Score::Win(_)));
//! # Ok::<(), moara::OptionError>(())
//! ```

// Each smaller build uses another part of the crate. The full one still finds what none uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each room imports only from those above it.
mod cpu;
mod os;
mod text;

mod rules;

mod tablebase;

mod engine;

mod protocol;

mod study;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod train;
mod web;

#[cfg(feature = "cli")]
mod cli;

mod bindings;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::{
    Chances, Clock, Control, Engine, EngineOption, Exact, Limits, Line, OptionError, OptionKind,
    Report, Score, Term, Trap, Wdl,
};
#[cfg(target_family = "wasm")]
pub use os::set_clock;
#[cfg(not(target_family = "wasm"))]
pub use protocol::session::{ReceiveError, Session};
/// Game records: read in the forms that people save, and written as PGN.
pub mod record {
    pub use crate::study::import::Reader;
    pub use crate::study::record::{GameResult, Line, ReadError, Record, Turn};
}
/// Judges each move of a game, and finds the one that lost it.
pub mod review {
    pub use crate::study::review::{Assessment, Choice, GameReview, LosingMove, Reviewer, Verdict};
}
pub use rules::{
    FullBoard, Move, MoveError, Outcome, Player, Point, PointSet, Position, PositionError, Reason,
    Referee, RuleError, Rules, Symmetry, UnknownVariant, Variant,
};
