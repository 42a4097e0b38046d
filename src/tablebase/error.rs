//! Why a table cannot be used.

use std::io;

/// The format that this moara writes. It reads all earlier ones too.
pub const VERSION: u16 = 3;

/// Each message follows the name of the table.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("cannot be read: {0}")]
    Io(io::Error),
    #[error("is missing")]
    Missing,
    #[error("is not a moara table")]
    NotATable,
    #[error("has format version {0}, but this moara reads versions 1 to {VERSION}")]
    Version(u16),
    #[error("is truncated")]
    Truncated,
    #[error("is corrupt: {0}")]
    Corrupt(&'static str),
    #[error("was solved for other rules")]
    WrongRules,
    #[error("holds other positions than its name says")]
    WrongSector,
}

impl From<io::Error> for TableError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            io::ErrorKind::InvalidInput => Self::NotATable,
            _ => Self::Io(error),
        }
    }
}
