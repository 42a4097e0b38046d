//! What one search is asked to do.

use super::budget::Budget;
use super::repetition::RepetitionStack;
use super::root_move::RootMove;
use super::tree_probe::TreeProbe;
#[cfg(feature = "tune")]
use super::tuning::Tuning;
use super::value::Value;
use crate::rules::Referee;

/// Gives root moves their [`RootMove::pressure`], once the search knows how the game stands.
pub trait Adviser: Sync {
    /// The least value at which a move may get a bonus, if `best` is that of the best move. `None`
    /// if the game needs all the search.
    fn floor(&self, best: Value) -> Option<Value>;

    /// `moves` are those of the best rank, the most promising first. The first so many look `safe`:
    /// they come near the floor. Returns the positions that it has visited, within `budget`.
    fn advise(&self, moves: &mut [RootMove], safe: usize, best: Value, budget: Budget) -> u64;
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
    /// Whether the full search may use more threads than the caller's.
    pub uses_helpers: bool,
    /// Without this, the full search skips only what cannot change the minimax value.
    pub selective: bool,
    /// Ends the lines of the full search that reach solved positions.
    pub tree_probe: Option<&'a TreeProbe<'a>>,
    pub adviser: Option<&'a dyn Adviser>,
    /// Parameters to search by in place of the usual ones.
    #[cfg(feature = "tune")]
    pub trial: Option<Tuning>,
}

impl<'a> Task<'a> {
    /// The usual search, for the best of all moves, with no tables.
    pub fn new(game: &Referee, budget: Budget<'a>) -> Self {
        Self {
            path: RepetitionStack::new(game),
            moves: game.legal_moves().into_iter().map(RootMove::new).collect(),
            multi_pv: 1,
            budget,
            uses_helpers: true,
            selective: true,
            tree_probe: None,
            adviser: None,
            #[cfg(feature = "tune")]
            trial: None,
        }
    }
}
