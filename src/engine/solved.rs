//! The values of single positions and moves, under the move limits but without regard to repetition.

use std::sync::Arc;

use super::search::Score;
use super::upper_bound::upper_bound;
use crate::rules::{Move, Position, Referee, Rules, Setup};
use crate::tablebase::{Exact, Tables, Wdl, small_games};

/// All that is known of one game without a search: its ends, its tables, or the whole of a small
/// game. A draw that the tables give but do not prove is scored `Estimate(0)`.
pub struct Solved {
    pub rules: Rules,
    pub tables: Option<Arc<Tables>>,
}

impl Solved {
    /// The proven value for the side to move, in a position with no history.
    pub fn exact(&self, setup: Setup) -> Option<Exact> {
        self.score(setup)?.to_exact()
    }

    /// The distance to zeroing (DTZ) of a won or lost position: the plies to the next placement,
    /// capture or end of the game with best play.
    pub fn dtz(&self, position: Position) -> Option<u16> {
        self.tables.as_ref()?.dtz(position)
    }

    /// The score for the side to move.
    pub(super) fn score(&self, setup: Setup) -> Option<Score> {
        if let Some(outcome) = Referee::from_setup(self.rules, setup).outcome() {
            return Some(Score::of_outcome(outcome, setup.position.side_to_move()));
        }
        let Some(tables) = &self.tables else {
            return small_games::value(self.rules, setup).map(Score::from_table);
        };
        let value = tables.value(setup.position, setup.quiet_plies);
        value.map(Score::from_table).or_else(|| {
            let most = self.upper_bound(setup)?;
            (most.result() == Some(Wdl::Loss)).then(|| -most)
        })
    }

    /// The score of a legal move, for the side that plays it.
    pub(super) fn move_score(&self, setup: Setup, mv: Move) -> Option<Score> {
        let next = self.after(setup, mv);
        Some(backed_up(self.score(next)?, setup, next))
    }

    pub(super) fn after(&self, setup: Setup, mv: Move) -> Setup {
        Setup {
            position: self.rules.play(setup.position, mv),
            quiet_plies: (setup.quiet_plies + 1) * u32::from(!mv.is_zeroing()),
            plies: setup.plies + 1,
        }
    }

    /// The most that the zeroing move which led to `next` can be worth, by the parents of `next`.
    pub(super) fn upper_bound(&self, next: Setup) -> Option<Score> {
        let position = next.position.as_plain().filter(|_| next.quiet_plies == 0)?;
        upper_bound(self.tables.as_ref()?, position)
    }
}

/// The worth of the move from `setup` to `next` to the side that plays it, given the score of `next`.
pub fn backed_up(score: Score, setup: Setup, next: Setup) -> Score {
    if next.position.side_to_move() != setup.position.side_to_move() {
        (-score).later(1)
    } else if score.plies() == Some(0) {
        score.later(1)
    } else {
        // As in the search, the opponent's skipped turn counts as a ply.
        score.later(2)
    }
}
