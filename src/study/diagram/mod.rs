//! Pictures for print: a position as SVG, and a set of puzzles as a worksheet.

mod svg;
mod worksheet;

pub use svg::{Diagram, situation};
pub use worksheet::{Exercise, worksheet};
