//! Scores as the search computes with them.
//!
//! Beyond the estimates lie three bands of wins, with the losses as their mirror image. Within a
//! band a win counts one less for each ply from the root, so that the nearest is the best.
//!
//! | Values | Meaning |
//! |---|---|
//! | Just below [`MATE`] | The end of the game is in sight |
//! | Just below [`PROVEN_WIN`] | Tables prove a win, but not its length |
//! | Just below [`TABLE_WIN`] | Tables give a win, which a draw rule may spoil |
//! | Within [`MAX_ESTIMATE`] | An estimate |

use crate::rules::{Outcome, Player};

/// A score as one number, which negation hands to the other side.
pub type Value = i32;

pub const DRAW: Value = 0;
pub const MATE: Value = 16_000;
pub const PROVEN_WIN: Value = 8000;
pub const TABLE_WIN: Value = 5000;
/// The width of each band.
const BAND: Value = 1000;
pub const MAX_ESTIMATE: Value = TABLE_WIN - BAND;
pub const INFINITE: Value = MATE + 1;

/// Whether a value is a win or a loss of any band, and not an estimate.
#[inline(always)]
pub const fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_ESTIMATE
}

/// Whether a value is a win or a loss that no draw rule can prevent.
#[inline(always)]
pub const fn is_proven(value: Value) -> bool {
    value.abs() > PROVEN_WIN - BAND
}

#[inline(always)]
pub const fn is_mate(value: Value) -> bool {
    value.abs() > MATE - BAND
}

/// The value, to its side to move, of a position in which the game ended `ply` plies from the root.
#[inline(always)]
pub fn final_value(outcome: Outcome, mover: Player, ply: usize) -> Value {
    match outcome.winner {
        None => DRAW,
        Some(winner) if winner == mover => MATE - ply as Value,
        Some(_) => ply as Value - MATE,
    }
}

/// Moves a win or a loss further off by so many plies. An estimate stays as it is.
#[inline(always)]
pub fn farther(value: Value, plies: Value) -> Value {
    value - plies * (Value::from(value > MAX_ESTIMATE) - Value::from(value < -MAX_ESTIMATE))
}
