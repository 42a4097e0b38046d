//! Results on disk. A match's PGN file is its only state.

pub mod archive;
pub mod match_file;
pub mod tags;
pub mod tail;
