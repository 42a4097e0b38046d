//! One training example.

use crate::rules::PlainPosition;
use crate::tablebase::{Exact, Wdl};

/// A position and its targets. Packed, because a training holds a hundred million.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Sample {
    position: PlainPosition,
    /// The result for the side to move.
    pub wdl: Wdl,
    /// The plies to the end, unless it is a draw.
    pub plies: u8,
}

impl Sample {
    pub fn new(position: PlainPosition, value: Exact) -> Self {
        let plies = match value.plies {
            Some(plies) => plies.try_into().unwrap_or(u8::MAX),
            None => guessed_plies(position, value.wdl),
        };
        Self {
            position,
            wdl: value.wdl,
            plies,
        }
    }

    #[inline(always)]
    pub fn position(self) -> PlainPosition {
        self.position
    }
}

/// Where the tables have no distance, the stones left stand in for it, so that the network still
/// learns which way the end lies.
fn guessed_plies(position: PlainPosition, wdl: Wdl) -> u8 {
    let (winner, loser) = match wdl {
        Wdl::Win => (position.my_total(), position.their_total()),
        Wdl::Loss => (position.their_total(), position.my_total()),
        Wdl::Draw => return 0,
    };
    let turns = 6 * (loser - 2) + 2 * (12 - winner);
    2 * turns as u8 + u8::from(wdl == Wdl::Win)
}
