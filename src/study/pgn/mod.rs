//! PGN as moara writes it.

pub mod tags;
mod writer;
