//! Finds the best move in any game.
