//! What one search is asked to do.

use super::budget::{Budget, TimeOptions};
use super::limits::{Control, Limits};
use super::repetition::RepetitionStack;
use super::tree_probe::TreeProbe;
#[cfg(feature = "tune")]
use super::tuning::Tuning;
use super::value::Value;
use crate::rules::{Move, Referee};

/// A move at the root, with what the full search is told of it beforehand.
#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub mv: Move,
    /// Its rank by the tables. The search compares only moves of equal rank, the highest first.
    pub tb_rank: u8,
    /// Its value, if it needs no search.
    pub known_value: Option<Value>,
    /// What is added to its estimate when moves are compared.
    pub bonus: Value,
}

impl RootMove {
    pub fn new(mv: Move) -> Self {
        Self {
            mv,
            tb_rank: 0,
            known_value: None,
            bonus: 0,
        }
    }
}

/// What to search, and for how long.
pub struct Task<'a> {
    /// The root position with its history.
    pub path: RepetitionStack,
    /// The root moves to choose from, the highest `tb_rank` first. There is at least one.
    pub moves: Vec<RootMove>,
    /// How many of the best moves get an exact score.
    pub multi_pv: usize,
    pub budget: Budget<'a>,
    /// The threads of the full search.
    pub threads: usize,
    /// Without this, the full search skips only what cannot change the minimax value.
    pub selective: bool,
    /// Ends the lines of the full search that reach solved positions.
    pub tree_probe: Option<&'a TreeProbe<'a>>,
    /// Parameters to search by in place of the usual ones.
    #[cfg(feature = "tune")]
    pub trial: Option<Tuning>,
}

impl<'a> Task<'a> {
    /// The usual search, for the best of all moves, on one thread and with no tables.
    pub fn new(game: &Referee, limits: &Limits, time: TimeOptions, control: &'a Control) -> Self {
        Self {
            path: RepetitionStack::new(game),
            moves: game.legal_moves().into_iter().map(RootMove::new).collect(),
            multi_pv: 1,
            budget: Budget::new(limits, game.position().plain(), time, control),
            threads: 1,
            selective: true,
            tree_probe: None,
            #[cfg(feature = "tune")]
            trial: None,
        }
    }
}
