//! From the worth of the best move and of the one played, a verdict.

use std::fmt;

use crate::engine::Score;
use crate::engine::Wdl::{Draw, Loss, Win};

/// The least fall in expectation for each bad verdict. Losing a drawn game is a fall of a half.
const INACCURACY: f64 = 0.08;
pub(super) const MISTAKE: f64 = 0.15;
const BLUNDER: f64 = 0.22;

/// How a move compares with the best one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The only legal move.
    Forced,
    /// No move is known to be better.
    Best,
    /// It keeps the result, or gives up little.
    Good,
    /// It has about one chance in six of costing half a point.
    Inaccuracy,
    /// It has about one chance in three of that.
    Mistake,
    /// It throws away a win or a draw, or is about as likely to as not.
    Blunder,
}

impl Verdict {
    pub(super) const ALL: [Self; 6] = [
        Self::Forced,
        Self::Best,
        Self::Good,
        Self::Inaccuracy,
        Self::Mistake,
        Self::Blunder,
    ];

    /// The verdict, and whether it follows from exact values. `settled` says that no move of
    /// unknown worth could be better than `best`.
    pub(super) fn judge(best: Score, played: Score, settled: bool) -> (Self, bool) {
        let sound = if is_better(best, played) {
            Self::Good
        } else {
            Self::Best
        };
        let proven = best.is_proven() && played.is_proven();
        match (best.result(), played.result()) {
            (Some(Win), Some(Win)) | (Some(Loss), Some(Loss)) => (sound, proven),
            (Some(Draw), Some(Draw)) => (sound, settled),
            (Some(Win), Some(Draw)) | (Some(Win | Draw), Some(Loss)) => (Self::Blunder, proven),
            // Even a move that loses by force is only thought to be a blunder while the best
            // move's worth is an estimate: the game may have been lost already.
            _ => match best.expectation() - played.expectation() {
                BLUNDER.. => (Self::Blunder, false),
                MISTAKE.. => (Self::Mistake, false),
                INACCURACY.. => (Self::Inaccuracy, false),
                _ if played.result() == Some(Loss) => (Self::Inaccuracy, false),
                _ => (sound, false),
            },
        }
    }

    /// PGN's glyph for a bad move.
    pub(crate) fn mark(self) -> Option<u8> {
        match self {
            Self::Forced | Self::Best | Self::Good => None,
            Self::Inaccuracy => Some(6),
            Self::Mistake => Some(2),
            Self::Blunder => Some(4),
        }
    }
}

/// As `>`, except that a result of unknown length may be as quick or as slow as any.
pub(super) fn is_better(one: Score, other: Score) -> bool {
    match (one, other) {
        (Score::Win(_), Score::Won) | (Score::Lost, Score::Loss(_)) => false,
        (_, Score::Estimate(0)) if one.result() == Some(Draw) => false,
        _ => one > other,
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

#[cfg(test)]
mod tests {
    use super::Verdict::{self, *};
    use crate::engine::Score::*;

    #[test]
    fn a_verdict_is_proven_only_by_two_proven_values() {
        for (best, played, settled, expected) in [
            (Win(3), Win(9), false, (Good, true)),
            (Win(3), Won, false, (Best, true)),
            (Won, Draw, true, (Blunder, true)),
            (Won, CursedWin, true, (Blunder, true)),
            (Win(5), Estimate(0), false, (Blunder, false)),
            (CursedWin, Draw, true, (Good, true)),
            (TableWin(Some(25)), Draw, true, (Blunder, false)),
            (TableLoss(None), Loss(2), true, (Good, false)),
            (Draw, Lost, false, (Blunder, true)),
            (Draw, Draw, false, (Best, false)),
            (Estimate(0), Loss(2), false, (Blunder, false)),
            (Win(5), Estimate(600), false, (Good, false)),
            (Estimate(0), Estimate(-40), false, (Inaccuracy, false)),
            (Estimate(0), Estimate(-70), false, (Mistake, false)),
            (Estimate(0), Estimate(-100), false, (Blunder, false)),
        ] {
            let judged = Verdict::judge(best, played, settled);
            assert_eq!(judged, expected, "{best} {played}");
        }
    }
}
