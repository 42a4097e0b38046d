//! From the worth of the best move and of the one played, a verdict.

use std::fmt;

use super::Evaluation::{self, Draw, Loss, Win};

/// The least fall in expectation for each bad verdict. From a level position they are about a
/// third of a stone, two thirds, and nearly a whole one.
pub(super) const INACCURACY: f64 = 0.08;
const MISTAKE: f64 = 0.15;
const BLUNDER: f64 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The only legal move.
    Forced,
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    /// The verdict, and whether it follows from exact values. `settled` says that no move of
    /// unknown worth could be better than `best`.
    pub(super) fn judge(best: Evaluation, played: Evaluation, settled: bool) -> (Self, bool) {
        let sound = if best.is_better_than(played) {
            Self::Good
        } else {
            Self::Best
        };
        match (best, played) {
            (Win(_), Win(_)) | (Loss(_), Loss(_)) => (sound, true),
            (Draw, Draw) => (sound, settled),
            (Win(_), Draw) => (Self::Mistake, true),
            (Win(_) | Draw, Loss(_)) => (Self::Blunder, true),
            // Even a move that loses by force is only thought to be a blunder while the best
            // move's worth is an estimate: the game may have been lost already.
            _ => match best.expectation() - played.expectation() {
                BLUNDER.. => (Self::Blunder, false),
                MISTAKE.. => (Self::Mistake, false),
                INACCURACY.. => (Self::Inaccuracy, false),
                _ if matches!(played, Loss(_)) => (Self::Inaccuracy, false),
                _ => (sound, false),
            },
        }
    }

    /// PGN's glyph for a bad move.
    pub fn mark(self) -> Option<u8> {
        match self {
            Self::Forced | Self::Best | Self::Good => None,
            Self::Inaccuracy => Some(6),
            Self::Mistake => Some(2),
            Self::Blunder => Some(4),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Forced => "forced",
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}
