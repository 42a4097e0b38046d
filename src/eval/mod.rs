//! Static evaluation: what a position is worth without searching.

mod simple;

pub use simple::Simple;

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

/// An evaluation that can show its working.
pub trait Explain<G> {
    /// The terms whose values add up to the evaluation.
    fn terms(&self, game: &G, position: crate::game::Position) -> Vec<Term>;
}
