//! Static evaluation: what a position is worth without searching, and which moves look good.

pub mod classic;
mod move_order;
pub mod net;
mod patterns;
mod simple;
#[cfg(test)]
mod tests;

pub use classic::Classic;
pub use simple::Simple;

use crate::rules::Position;

/// One named part of an evaluation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// What is counted, such as `stones`.
    pub name: &'static str,
    /// The count for the side to move, and for the opponent.
    pub counts: [i32; 2],
    /// What the term adds to the score of the side to move, in hundredths of a stone.
    pub value: i32,
}

impl Term {
    #[inline(always)]
    fn new(name: &'static str, weight: i32, counts: [i32; 2]) -> Self {
        let value = weight * (counts[0] - counts[1]);
        Self {
            name,
            counts,
            value,
        }
    }
}

/// An evaluation that can show its working.
pub trait Explain<G> {
    /// The terms whose values add up to the evaluation.
    fn terms(&self, game: &G, position: Position) -> Vec<Term>;
}
