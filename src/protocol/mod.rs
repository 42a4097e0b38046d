//! The line protocol as typed commands and replies. `protocol.md` is its reference.

pub mod client;
mod command;
mod dialect;
mod parse;
mod reply;
pub mod session;

pub use command::{Command, GameText, Go, LONGEST_LINE, Query, SyntaxError};
pub use dialect::Dialect;
pub use parse::parse;
pub use reply::{Info, OptionLine, Reply, Response};
