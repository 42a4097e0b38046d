//! What the readers of records report.

use std::io;

/// Why a reader gave no game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// An illegal or unreadable game. A [`Reader`](crate::record::Reader) goes on with the next.
    #[error("line {line}: {reason}")]
    Game {
        /// The line of the text, from 1.
        line: usize,
        /// What is wrong there.
        reason: String,
    },
    /// The input itself failed. The reader gives nothing more.
    #[error(transparent)]
    Input(#[from] io::Error),
}

impl ReadError {
    pub(crate) fn at(line: usize, reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self::Game { line, reason }
    }
}
