//! The options that need no memory or file, as typed values.

use std::time::Duration;

use super::levels::{self, FULL_STRENGTH};
use super::search::Value;
use super::search::trace::Method;

/// The values of the `Search` option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Full,
    AlphaBeta,
    Minimax,
}

/// The values of the `Eval` option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvalKind {
    Net,
    Classic,
    Simple,
}

/// How the engine searches. Every value of every field is usable, so setting one cannot fail.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How many of the best moves get a line. Zero counts as one.
    pub multi_pv: usize,
    /// The engine also thinks on the opponent's time.
    pub ponder: bool,
    pub move_overhead: Duration,
    pub algorithm: Algorithm,
    pub evaluation: EvalKind,
    /// `Skill Level`. From [`FULL_STRENGTH`] on there is no handicap.
    pub level: u32,
    /// `UCI_LimitStrength`: `elo` takes the place of `level`.
    pub limits_strength: bool,
    pub elo: u32,
    /// The most that the engine gives up for a different game, in hundredths of a stone.
    pub variety: Value,
    /// `Pressure`: among the moves that keep the result, prefer the hardest to meet.
    pub presses: bool,
    /// Zero takes a fresh seed for each game.
    pub seed: u64,
    /// Whether the full search prunes and reduces. Without that it gives the minimax value.
    pub selective: bool,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        multi_pv: 1,
        ponder: false,
        move_overhead: Duration::from_millis(10),
        algorithm: Algorithm::Full,
        evaluation: EvalKind::Net,
        level: FULL_STRENGTH,
        limits_strength: false,
        elo: 1500,
        variety: 0,
        presses: true,
        seed: 0,
        selective: true,
    };

    /// The level in force. A rating may lie between two.
    pub fn strength(&self) -> f32 {
        match self.limits_strength {
            true => levels::level_of_rating(self.elo),
            false => self.level as f32,
        }
    }

    /// Whether the search skips moves that might matter.
    pub fn is_selective(&self) -> bool {
        self.selective && self.algorithm == Algorithm::Full
    }

    /// Handicapped, textbook and exhaustive searches play without tables.
    pub fn uses_tables(&self) -> bool {
        self.is_selective() && self.strength() >= FULL_STRENGTH as f32
    }

    /// The textbook search that `algorithm` names, or else the nearest one to it.
    pub fn textbook_method(&self) -> Method {
        match self.algorithm {
            Algorithm::Minimax => Method::Minimax,
            Algorithm::AlphaBeta | Algorithm::Full => Method::AlphaBeta,
        }
    }
}
