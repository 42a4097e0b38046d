//! What is to be played, as plain data.

pub mod engine;
pub mod games;
pub mod schedule;
