//! Plays a match, a tournament or a ladder.

pub mod adjudication;
pub mod game;
pub mod ladder;
pub mod openings;
pub mod runner;
