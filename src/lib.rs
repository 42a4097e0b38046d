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

// Some of the crate's inner helpers serve only the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// A module imports only from the groups above its own.
mod cpu;
mod game;

mod games;
mod search;

mod eval;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod record;
mod tables;

mod engine;
#[cfg(feature = "cli")]
mod solver;

#[cfg(feature = "cli")]
mod session;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod review;
#[cfg(feature = "cli")]
mod serve;
#[cfg(feature = "cli")]
mod train;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::{
    Clock, Control, Engine, EngineOption, Exact, Limits, Line, OptionError, OptionKind, Report,
    Score, Term, Wdl,
};
pub use game::{Move, Outcome, Player, Point, Position, Reason};
pub use games::{FullBoard, MoveError, PositionError, Referee, Rules, UnknownVariant, Variant};
