//! What one search is asked to do.

use super::budget::{Budget, TimeOptions};
use super::limits::{Control, Limits};
use super::oracle::Oracle;
use super::repetition::RepetitionStack;
#[cfg(feature = "tune")]
use super::tuning::Tuning;
use super::value::Value;
use crate::rules::{Move, Referee};

/// What to search, and for how long.
pub struct Task<'a> {
    /// The root position with its history.
    pub path: RepetitionStack,
    /// The root moves to choose from. There is at least one.
    pub moves: Vec<Move>,
    /// A handicap has hidden some root moves, so the loss of all the others proves nothing.
    pub overlooks_moves: bool,
    /// How many of the best moves get an exact score.
    pub multi_pv: usize,
    pub budget: Budget<'a>,
    /// What the full search adds to a root move's estimate when it compares moves, in the order
    /// of `moves`. Missing ones are zero.
    pub bonuses: Vec<Value>,
    /// The threads of the full search.
    pub threads: usize,
    /// Without this, the full search skips only what cannot change the minimax value.
    pub selective: bool,
    /// Ends the lines of the full search that reach solved positions.
    pub oracle: Option<&'a dyn Oracle>,
    /// Parameters to search by in place of the usual ones.
    #[cfg(feature = "tune")]
    pub trial: Option<Tuning>,
}

impl<'a> Task<'a> {
    /// The usual search, for the best of all moves, on one thread and with no tables.
    pub fn new(game: &Referee, limits: &Limits, time: TimeOptions, control: &'a Control) -> Self {
        Self {
            path: RepetitionStack::new(game),
            moves: game.legal_moves(),
            overlooks_moves: false,
            multi_pv: 1,
            budget: Budget::new(limits, game.position().plain(), time, control),
            bonuses: Vec::new(),
            threads: 1,
            selective: true,
            oracle: None,
            #[cfg(feature = "tune")]
            trial: None,
        }
    }
}
