//! Judges the moves of a played game.
