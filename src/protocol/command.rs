//! What a client can ask for, whichever dialect it speaks.

use super::Dialect;
use crate::engine::{Limits, Method};
use crate::rules::Spelling;

/// The most bytes in a line. The longest game fits with room to spare.
pub const LONGEST_LINE: usize = 128 * 1024;

/// One line of input, understood but not yet checked against the game or the options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Handshake(Dialect),
    Debug(bool),
    IsReady,
    Echo(String),
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// A malformed `position` is still a `position`: the old one must not be searched in its place.
    Position(Result<GameText, SyntaxError>),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    /// A malformed `query` still gets a response, because its sender waits without a time-out.
    Query(Result<Query, SyntaxError>),
    Help,
    Board,
    Moves,
    Play(String),
    Undo,
    Fen(Spelling),
    Rules,
    Eval,
    Probe,
    Traps,
    Perft(u32),
    /// The depth, and the search if it is not the option's.
    Tree(u32, Option<Method>),
    Invalid(SyntaxError),
}

/// Why a line, or a part of one, means nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxError {
    #[error("unknown command '{0}': type help for a list")]
    UnknownCommand(String),
    #[error("'{after}' needs {expected}")]
    Missing {
        after: String,
        expected: &'static str,
    },
    #[error("'{after}' needs {expected}, not '{found}'")]
    Unexpected {
        after: String,
        expected: &'static str,
        found: String,
    },
    #[error("go has no parameter '{0}'")]
    UnknownParameter(String),
    #[error("the line '{0}' is longer than {LONGEST_LINE} bytes")]
    TooLong(String),
}

/// The arguments of `position`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameText {
    /// A position string, or `None` for the usual start.
    pub start: Option<String>,
    /// The moves, with spaces between.
    pub moves: String,
}

/// The arguments of `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub limits: Limits,
    /// The only moves to consider, with spaces between. Empty means all.
    pub search_moves: String,
    /// The first parameter that was skipped. The rest still hold, since a move is owed anyway.
    pub fault: Option<SyntaxError>,
}

/// A question about the game, from a client that knows no rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
    Reason,
}
