//! Reads command lines in fastchess's syntax.

mod commands;
mod engine;
mod keys;
mod parser;
mod rules;

pub use commands::{Parsed, parse_check, parse_match, parse_rate};
