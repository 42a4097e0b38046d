//! Reads records in the forms that people save and paste.

pub mod lexer;
pub mod parser;
mod reader;
mod row;
pub mod sanmill;
pub mod words;

pub use reader::{ReadError, Reader};
