//! Reads command lines in fastchess's syntax.

pub mod commands;
pub mod parser;
pub mod rules;
