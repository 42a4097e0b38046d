//! Game-tree search. Only the move ordering in [`morris_order`] knows a particular game.
//!
//! Read [`reference`] first: it holds minimax and alpha-beta as textbooks give them.
//! [`full`] is the search that plays.

mod budget;
pub mod full;
mod limits;
mod morris_order;
mod move_order;
mod oracle;
mod pv;
pub mod reference;
mod repetition;
mod report;
mod score;
pub mod trace;
mod transposition;

pub use budget::{Budget, Pace};
pub use limits::{Clock, Control, Limits};
pub use move_order::MoveOrder;
pub use oracle::{Coverage, Oracle};
pub use repetition::RepetitionStack;
pub use report::{Line, Report};
pub use score::{Score, Value, final_value, is_proven};
pub use transposition::TranspositionTable;

use crate::cpu::Cpu;
use crate::rules::{Game, Move};

/// The greatest nominal depth of a search, in plies.
pub const MAX_DEPTH: u32 = 100;
/// The greatest distance from the root, with extensions and quiescence.
const MAX_PLY: usize = 127;

/// Judges positions of the game `G` without searching.
pub trait Evaluator<G: Game>: Copy + Send + Sync {
    /// Whether it is slow and sees much, so that judging the position after each move is a good
    /// way to order them.
    const IS_DEEP: bool = false;

    /// The worth of an unfinished position to the side to move, where 100 is one stone.
    /// It must stay within [`score::MAX_ESTIMATE`] either way.
    fn evaluate<C: Cpu>(&self, cpu: C, game: &G, position: G::Position) -> Value;
}

/// What to search, and for how long.
pub struct Task<'a> {
    /// The root position with its history.
    pub path: RepetitionStack,
    /// The root moves to choose from. There is at least one.
    pub moves: Vec<Move>,
    /// A handicap has hidden some root moves, so the loss of all the others proves nothing.
    pub overlooks_moves: bool,
    /// How many of the best moves get an exact score.
    pub lines: usize,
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
    /// Numbers to search by in place of the usual ones.
    #[cfg(feature = "tune")]
    pub trial: Option<full::Tuning>,
}

impl<'a> Task<'a> {
    /// The usual search, for the best of `moves`, on one thread.
    pub fn new(path: RepetitionStack, moves: Vec<Move>, budget: Budget<'a>) -> Self {
        Self {
            path,
            moves,
            overlooks_moves: false,
            lines: 1,
            budget,
            bonuses: Vec::new(),
            threads: 1,
            selective: true,
            oracle: None,
            #[cfg(feature = "tune")]
            trial: None,
        }
    }
}

/// The budget ran out, so the value under way is worthless.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;
