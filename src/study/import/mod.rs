//! Reads records in the forms that people save and paste. All the guessing is done here.
//!
//! Each step holds one line or one game at most: lines become tokens (`lexer`, by the rule in
//! `row`), tokens are parted into games (`splitter`), and a game's tokens are interpreted (`parser`)
//! for the builder in `pgn`, which checks the moves.

mod collection;
mod lexer;
mod move_numbers;
mod parser;
mod points;
mod reader;
mod remarks;
mod row;
mod sanmill;
mod splitter;
mod tags;
mod token;
mod words;

pub use collection::{Collection, Slot};
pub use reader::Reader;
