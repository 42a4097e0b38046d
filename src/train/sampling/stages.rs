//! The choice of placing positions, sliding ones, or both.

use crate::rules::PlainPosition;

/// One stage of a game.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Stage {
    /// The mover has stones in hand
    Placing,
    /// The mover has none
    Sliding,
}

/// Which stages are wanted.
#[derive(Clone, Copy)]
pub struct Stages {
    pub placing: bool,
    pub sliding: bool,
}

impl Stages {
    /// One stage, or with `None` both.
    pub fn of(only: Option<Stage>) -> Self {
        Self {
            placing: only != Some(Stage::Sliding),
            sliding: only != Some(Stage::Placing),
        }
    }

    /// Whether positions are wanted in which the mover has so many stones in hand.
    pub fn allow_hand(self, stones: u8) -> bool {
        if stones > 0 {
            self.placing
        } else {
            self.sliding
        }
    }

    pub fn contain(self, position: PlainPosition) -> bool {
        self.allow_hand(position.my_hand())
    }
}
