//! Tells which positions are the same to a learner, and keeps those on one side of a split.

use crate::rules::PlainPosition;
use crate::rules::morris::Board;

/// A part of all positions. It depends on the position alone, so no seed or source mixes the parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Split {
    /// Eight tenths of all positions
    Train,
    /// Another tenth
    Validation,
    /// The last tenth
    Test,
}

/// What a position shares with its symmetric images, and with the same in the other colours.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CanonicalKey(u64);

impl CanonicalKey {
    pub fn of(board: Board, position: PlainPosition) -> Self {
        let [mine, theirs] = board.canonical(position).map(u64::from);
        let [my_hand, their_hand] = [position.my_hand(), position.their_hand()].map(u64::from);
        Self(mine | my_hand << 24 | theirs << 32 | their_hand << 56)
    }

    /// The hash is spelt out here, because users' models rest on the parts staying as they are.
    pub fn split(self) -> Split {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64| (hash ^ hash >> 32).wrapping_mul(GOLDEN_RATIO);
        match (mix(mix(self.0)) >> 32) % 10 {
            0 => Split::Test,
            1 => Split::Validation,
            _ => Split::Train,
        }
    }
}
