//! Games as people keep them: records, the game that front ends edit, and review.

pub mod diagram;
pub mod game_tree;
pub mod import;
pub mod pgn;
pub mod puzzles;
pub mod reasons;
pub mod record;
pub mod review;
