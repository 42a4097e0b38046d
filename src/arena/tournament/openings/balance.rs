//! Judges openings by the exact values that are built into the engine, under the rules of the match.

use crate::engine::{Engine, Wdl};
use crate::rules::Referee;

/// The kinds of drawn opening, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Balance {
    /// At least half of the moves lose, as far as the tables tell.
    Sharp,
    Calm,
}

pub struct Judge(Box<Engine>);

impl Judge {
    pub fn new() -> Self {
        // The user's tables must not matter: every machine has to find the same openings.
        Self(Box::new(Engine::standalone(1)))
    }

    /// Gives nothing for an opening that is decided, or whose moves have no known values.
    ///
    /// A draw among the results is proven. A loss may be that of tables for a longer move limit, but
    /// a limit can only turn it into a draw, so the opening is a proven draw all the same.
    pub fn balance(&mut self, opening: &Referee) -> Option<Balance> {
        let scores = self.0.probe_scores(opening).into_iter();
        let results: Vec<Wdl> = scores
            .map(|(_, score)| score?.result())
            .collect::<Option<_>>()?;
        let losing = results
            .iter()
            .filter(|&&result| result == Wdl::Loss)
            .count();
        let is_drawn = losing < results.len() && !results.contains(&Wdl::Win);
        is_drawn.then_some(if 2 * losing >= results.len() {
            Balance::Sharp
        } else {
            Balance::Calm
        })
    }
}
