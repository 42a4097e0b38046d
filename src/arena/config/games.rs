//! A whole match, and the check of one engine.

use std::path::PathBuf;
use std::time::Duration;

use super::engine::EngineConfig;
use super::output::{LogConfig, PgnConfig, ReportConfig};
use super::schedule::{Format, Schedule, Shard};
use crate::arena::stats::Sprt;
use crate::rules::Rules;

#[derive(Debug, Default)]
pub struct MatchConfig {
    /// The rules in force, in which the engines' options and kinds have had a say.
    pub rules: Rules,
    /// The rules that the flags alone ask for.
    pub chosen_rules: Rules,
    /// An engine's place in this list is its seat.
    pub engines: Vec<EngineConfig>,
    pub format: Format,
    pub shard: Shard,
    pub openings: OpeningConfig,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// A forfeit or a flawed `info` line stops the match.
    pub strict: bool,
    pub concurrency: Concurrency,
    pub report: ReportConfig,
    pub pgn: PgnConfig,
    pub log: LogConfig,
}

impl MatchConfig {
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.engines.len(), self.format)
    }

    /// Whether a game counts only together with its return game. Cute Chess counts each at once.
    pub fn is_paired(&self) -> bool {
        self.format.games.is_multiple_of(2) && !self.format.no_swap && !self.report.cutechess
    }
}

#[derive(Debug)]
pub struct CheckConfig {
    pub rules: Rules,
    pub engine: EngineConfig,
    pub log: LogConfig,
}

#[derive(Debug)]
pub struct Concurrency {
    /// How many games run at once.
    pub games: usize,
    /// The processors to share out among them. An empty list means all.
    pub affinity: Option<Vec<usize>>,
    /// Between two games.
    pub pause: Duration,
}

impl Default for Concurrency {
    fn default() -> Self {
        Self {
            games: 1,
            affinity: None,
            pause: Duration::ZERO,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct OpeningConfig {
    /// Without a book, openings are generated.
    pub book: Option<PathBuf>,
    /// Unless this says so, the book's text tells its format.
    pub is_pgn: Option<bool>,
    pub shuffle: bool,
    pub unbalanced: bool,
    pub plies: Option<usize>,
    /// How many openings to pass over.
    pub skip: u64,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// Draws after so many moves by each engine.
    pub max_moves: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    pub after_move: u32,
    pub moves: u32,
    pub score: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    pub moves: u32,
    pub score: i32,
    /// The winner has to agree.
    pub two_sided: bool,
}
