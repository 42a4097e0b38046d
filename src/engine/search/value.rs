//! Scores as the search computes with them.

use crate::rules::{Outcome, Player};
use crate::tablebase::{Exact, Wdl};

/// A score as the search computes with it: one number that negation hands to the other side.
pub type Value = i32;

pub const DRAW: Value = 0;
/// A game won at the root. A win `n` plies later is `WIN - n`, so the quickest is the best.
pub const WIN: Value = 16_000;
pub const INFINITE: Value = WIN + 1;
/// Values beyond this are forced results.
pub const MAX_ESTIMATE: Value = WIN - 1000;
/// The values of a proven and an unproven win in the tables, to which an evaluation is added.
pub const PROVEN_WIN: Value = 8000;
pub const TABLE_WIN: Value = 5000;

/// Whether a value rests on tables or on the end of the game, and not on the evaluation.
#[inline(always)]
pub const fn is_proven(value: Value) -> bool {
    value.abs() > TABLE_WIN * 3 / 4
}

#[inline(always)]
pub const fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_ESTIMATE
}

/// The value, to its side to move, of a position in which the game ended `ply` plies from the root.
#[inline(always)]
pub fn final_value(outcome: Outcome, mover: Player, ply: usize) -> Value {
    match Exact::of_outcome(outcome, mover).wdl {
        Wdl::Draw => DRAW,
        Wdl::Win => WIN - ply as Value,
        Wdl::Loss => ply as Value - WIN,
    }
}
