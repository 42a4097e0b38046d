//! One training example.

use crate::engine::eval::net::inputs::Inputs;
use crate::rules::{PlainPosition, Position};
use crate::tablebase::{Exact, Wdl};

/// The probabilities of a win and of a loss, for the side to move.
pub type Odds = [f32; 2];

pub fn odds_of(wdl: Wdl) -> Odds {
    [wdl == Wdl::Win, wdl == Wdl::Loss].map(f32::from)
}

/// A position and its targets, in 24 bytes.
#[derive(Clone, Copy)]
pub struct Sample {
    pub inputs: Inputs,
    /// The [`Odds`], in 255ths.
    odds: [u8; 2],
    /// The plies to the end, if the game is decided.
    pub plies: u8,
}

impl Sample {
    pub fn exact(position: Position, value: Exact) -> Self {
        let mut sample = Self::estimated(position, odds_of(value.wdl));
        if let Some(plies) = value.plies {
            sample.plies = plies.try_into().unwrap_or(u8::MAX);
        }
        sample
    }

    pub fn estimated(position: Position, odds @ [win, loss]: Odds) -> Self {
        Self {
            inputs: position.into(),
            odds: odds.map(|probability| (255.0 * probability).round() as u8),
            plies: guessed_plies(position.plain(), win > loss),
        }
    }

    #[inline(always)]
    pub fn odds(self) -> Odds {
        self.odds.map(|part| f32::from(part) / 255.0)
    }
}

/// Where no table has a distance, the stones left stand in for it, so that the network still
/// learns which way the end lies.
fn guessed_plies(position: PlainPosition, mover_wins: bool) -> u8 {
    let winner = if mover_wins {
        position
    } else {
        position.passed()
    };
    let turns = 6 * (winner.their_total() - 2) + 2 * (12 - winner.my_total());
    2 * turns as u8 + u8::from(mover_wins)
}
