//! One small file for each subcommand.

pub mod bench;
pub mod check;
pub mod diagram;
pub mod perft;
pub mod play;
pub mod probe;
pub mod puzzles;
pub mod rate;
pub mod review;
pub mod sample;
pub mod serve;
pub mod solve;
pub mod stats;
pub mod tournament;
pub mod train;
pub mod uci;
pub mod verify;
