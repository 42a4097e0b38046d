//! What pasted text is made of.

use crate::rules::Player;
use crate::study::record::{GameResult, MAX_GAME_BYTES, MAX_GAME_TOKENS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    /// Something that starts like a tag but is none.
    BadTag(String),
    /// A move number, and whether it has Black's three dots.
    Number(u32, bool),
    /// A point's name or number.
    Point(String),
    Dash,
    /// The sign before a captured stone.
    Take,
    /// Something like a move, such as `bb2`.
    Mistyped(String),
    Mark(u8),
    Comment(String),
    /// Words that are not marked as a comment.
    Remark(String),
    Open,
    Close,
    Result(GameResult),
    /// The side that gives up, if it is named.
    Resigns(Option<Player>),
    /// No part of the text, but a doubt about it that the user should hear.
    Note(String),
    /// Text that cannot be read, with the reason.
    Fault(String),
}

impl Token {
    /// Stands in for a game or a line that is over the limits.
    pub fn too_long() -> Self {
        let mebibytes = MAX_GAME_BYTES >> 20;
        Self::Fault(format!(
            "a game or a line has at most {mebibytes} MiB of text and {MAX_GAME_TOKENS} tokens"
        ))
    }
}

/// What separates a token from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Line,
    Paragraph,
}

/// A token and its place.
#[derive(Clone, Debug)]
pub struct Lexeme {
    pub token: Token,
    /// The line that it starts on.
    pub line: usize,
    /// The last line that was read along with it, since a comment or a tag may run on.
    pub last_line: usize,
    pub gap: Gap,
}
