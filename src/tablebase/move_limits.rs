//! The move limits, and what a table that was solved under some of them proves under others.
//!
//! A tighter limit can only turn wins and losses into draws. So a table's draws hold under every
//! tighter limit, and its wins and losses under every limit that its longest DTZ fits.

use super::{Sector, Wdl};
use crate::rules::morris::FEWEST_STONES;

/// The plies of a limit that is never reached.
pub const NO_LIMIT: u16 = u16::MAX;

/// A number for the sectors under `MoveLimit`, and one for those under `EndgameMoveLimit`.
pub type ByPhase = [u16; 2];

/// The place of a sector's number in a [`ByPhase`].
#[inline(always)]
fn phase(sector: Sector) -> usize {
    usize::from([sector.mine, sector.theirs].contains(&(FEWEST_STONES as u8)))
}

/// The quiet plies that draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveLimits {
    /// The second is never the larger.
    pub plies: ByPhase,
    /// A blockade on the last ply draws too.
    pub beats_block: bool,
}

impl MoveLimits {
    pub const NONE: Self = Self {
        plies: [NO_LIMIT; 2],
        beats_block: false,
    };

    /// From the rules' own numbers, in which zero is no limit.
    pub fn new(usual: u32, endgame: u32, beats_block: bool) -> Self {
        let plies = |limit: u32| match limit {
            0 => NO_LIMIT,
            _ => limit.try_into().unwrap_or(NO_LIMIT),
        };
        let endgame = plies(endgame).min(plies(usual));
        Self {
            plies: [plies(usual), endgame],
            beats_block: beats_block && endgame != NO_LIMIT,
        }
    }

    /// `MoveLimit` and `EndgameMoveLimit` as the rules state them.
    pub fn as_numbers(self) -> [u32; 2] {
        let [usual, endgame] = self.plies;
        [
            if usual == NO_LIMIT { 0 } else { usual.into() },
            if endgame == usual { 0 } else { endgame.into() },
        ]
    }

    pub fn in_sector(self, sector: Sector) -> u16 {
        self.plies[phase(sector)]
    }

    /// The plies in which a placement or a capture must come.
    #[inline(always)]
    pub fn plies_left(self, sector: Sector, quiet_plies: u32) -> u16 {
        match self.in_sector(sector) {
            NO_LIMIT => NO_LIMIT,
            limit => u32::from(limit).saturating_sub(quiet_plies) as u16,
        }
    }
}

/// The limits under which a table's values hold. That depends on all the tables below it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Validity {
    /// The tightest limits that spoil none of its wins and losses.
    pub results_from: ByPhase,
    /// The loosest limits that decide none of its draws.
    pub draws_up_to: ByPhase,
}

impl Validity {
    /// Of a table that was solved with no limit, and without counting its DTZ.
    pub const WITHOUT_LIMIT: Self = Self {
        results_from: [NO_LIMIT; 2],
        draws_up_to: [NO_LIMIT; 2],
    };

    /// Of a sector's own moves. `cut_at` is the limit that ended its solve, or [`NO_LIMIT`].
    #[cfg(feature = "cli")]
    pub fn of_sector(sector: Sector, longest_dtz: u16, cut_at: u16) -> Self {
        let mut validity = Self {
            results_from: [0; 2],
            draws_up_to: [NO_LIMIT; 2],
        };
        validity.results_from[phase(sector)] = longest_dtz;
        validity.draws_up_to[phase(sector)] = cut_at;
        validity
    }

    /// The limits under which both hold.
    #[cfg(feature = "cli")]
    pub fn and(self, other: Self) -> Self {
        Self {
            results_from: [0, 1].map(|at| self.results_from[at].max(other.results_from[at])),
            draws_up_to: [0, 1].map(|at| self.draws_up_to[at].min(other.draws_up_to[at])),
        }
    }

    /// What a table that was `solved` under some limits proves under those `in_force`.
    #[inline(always)]
    pub fn trust(self, solved: MoveLimits, in_force: MoveLimits) -> Trust {
        let within = |low: ByPhase, high: ByPhase| low[0] <= high[0] && low[1] <= high[1];
        Trust {
            results: within(self.results_from, in_force.plies)
                && solved.beats_block == in_force.beats_block,
            draws: within(in_force.plies, self.draws_up_to),
        }
    }
}

/// Which of the values that were read are proven under the limits in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trust {
    /// The wins and losses.
    results: bool,
    draws: bool,
}

impl Trust {
    pub const FULL: Self = Self {
        results: true,
        draws: true,
    };

    /// For wins and losses that may come too late.
    pub const DRAWS_ONLY: Self = Self {
        results: false,
        draws: true,
    };

    /// A value that is backed up from several tables has the trust that all of them have.
    #[inline(always)]
    pub fn narrow(&mut self, other: Self) {
        self.results &= other.results;
        self.draws &= other.draws;
    }

    pub fn proves(self, wdl: Wdl) -> bool {
        match wdl {
            Wdl::Draw => self.draws,
            Wdl::Win | Wdl::Loss => self.results,
        }
    }
}
