//! An evaluation in parts, as the `eval` command shows it.

use crate::rules::Game;

/// One named part of an evaluation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// What is counted, such as `stones`.
    pub name: &'static str,
    /// The count for the side to move, and for the opponent.
    pub counts: [i32; 2],
    /// What the term adds to the score of the side to move.
    pub value: i32,
}

impl Term {
    #[inline(always)]
    pub(super) fn new(name: &'static str, weight: i32, counts: [i32; 2]) -> Self {
        let value = weight * (counts[0] - counts[1]);
        Self {
            name,
            counts,
            value,
        }
    }
}

/// An evaluation that can show its working.
pub trait Explain<G: Game> {
    /// The terms whose values add up to the evaluation.
    fn terms(&self, game: &G, position: G::Position) -> Vec<Term>;
}
