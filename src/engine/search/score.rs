//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::value::{DRAW, MATE, PROVEN_WIN, TABLE_WIN, Value, is_decisive, is_mate, is_proven};
use crate::rules::{Outcome, Player};
use crate::tablebase::{Exact, TableValue, Wdl};

/// What is known of a position, for the side to move. A greater score is a better one.
///
/// It serializes as `{"kind": "table_win", "value": 25}`, with no `value` where it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Score {
    /// An estimate, in centipawns: a hundred times the log-odds of [`Score::expectation`].
    Estimate(i32),
    /// A forced win within so many plies, which no draw rule can prevent.
    Win(u32),
    /// A forced loss within so many plies. Zero means that the game is already lost.
    Loss(u32),
    /// Neither side can force a win.
    Draw,
    /// A proven draw that would be a win but for the move limit.
    CursedWin,
    /// A proven draw that would be a loss but for the move limit.
    BlessedLoss,
    /// A forced win of unknown length, which no draw rule can prevent.
    Won,
    /// A forced loss of unknown length.
    Lost,
    /// The tables' win, perhaps with its plies, where it is not proven: the tables were solved for
    /// another move limit, or a repetition may come first.
    TableWin(Option<u32>),
    /// The tables' loss, which a draw rule may likewise avert.
    TableLoss(Option<u32>),
}

impl Score {
    /// For a position whose searched moves all lose, where some others were not searched.
    pub(crate) const LOOKS_LOST: Self = Self::Estimate(-1000);

    /// For a forced result, the winner's moves until the end: negative if the side to move loses.
    pub const fn mate_in(self) -> Option<i32> {
        match self {
            Self::Win(plies) => Some(plies.div_ceil(2) as i32),
            Self::Loss(plies) => Some(-(plies.div_ceil(2) as i32)),
            _ => None,
        }
    }

    /// Whether the result is established: neither an estimate nor at the mercy of a draw rule.
    pub const fn is_proven(self) -> bool {
        !matches!(
            self,
            Self::Estimate(_) | Self::TableWin(_) | Self::TableLoss(_)
        )
    }

    /// The result that is proven, or that the tables give.
    pub fn result(self) -> Option<Wdl> {
        match self {
            Self::Estimate(_) => None,
            Self::Draw | Self::CursedWin | Self::BlessedLoss => Some(Wdl::Draw),
            _ if self > Self::Draw => Some(Wdl::Win),
            _ => Some(Wdl::Loss),
        }
    }

    /// The plies to the end, where they are known.
    pub(crate) const fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::TableWin(plies) | Self::TableLoss(plies) => plies,
            _ => None,
        }
    }

    /// The score in words, to follow "White has" or "the move leads to".
    pub fn describe(self) -> String {
        let Some(result) = self.result() else {
            return format!("a score of about {self}");
        };
        let length = match self.plies().unwrap_or(0).div_ceil(2) {
            0 => String::new(),
            1 => " in 1 move".into(),
            moves => format!(" in {moves} moves"),
        };
        let basis = match self {
            Self::Won | Self::Lost => " with best play",
            Self::CursedWin => " (a win but for the move limit)",
            Self::BlessedLoss => " (a loss but for the move limit)",
            _ if self.is_proven() => "",
            _ => " by the tables, unless a draw rule comes first",
        };
        format!("a {result}{length}{basis}")
    }

    /// The share of a point to expect from perfect play, where a draw counts half.
    pub fn expectation(self) -> f64 {
        match (self, self.result()) {
            (Self::Estimate(hundredths), _) => {
                let log_odds = f64::from(hundredths.clamp(-2000, 2000)) / 100.0;
                1.0 / (1.0 + (-log_odds).exp())
            }
            (_, Some(Wdl::Win)) => 1.0,
            (_, Some(Wdl::Loss)) => 0.0,
            _ => 0.5,
        }
    }

    /// This result, with its length changed by `plies`.
    pub(crate) fn later(self, plies: i32) -> Self {
        let shift = |length: u32| length.saturating_add_signed(plies);
        match self {
            Self::Win(length) => Self::Win(shift(length)),
            Self::Loss(length) => Self::Loss(shift(length)),
            Self::TableWin(length) => Self::TableWin(length.map(shift)),
            Self::TableLoss(length) => Self::TableLoss(length.map(shift)),
            other => other,
        }
    }

    /// The score of `mover` as White sees it, or the other way round.
    pub(crate) fn for_white(self, mover: Player) -> Self {
        if mover == Player::White { self } else { -self }
    }

    /// The score of a finished game, for `player`.
    pub(crate) fn of_outcome(outcome: Outcome, player: Player) -> Self {
        match outcome.winner {
            None => Self::Draw,
            Some(winner) if winner == player => Self::Win(0),
            Some(_) => Self::Loss(0),
        }
    }

    /// A draw that the tables do not prove is only a level estimate.
    pub(crate) fn from_table(value: TableValue) -> Self {
        let plies = value.plies.map(u32::from);
        match (value.wdl, value.is_proven) {
            (Wdl::Win, true) => plies.map_or(Self::Won, Self::Win),
            (Wdl::Loss, true) => plies.map_or(Self::Lost, Self::Loss),
            (Wdl::Win, false) => Self::TableWin(plies),
            (Wdl::Loss, false) => Self::TableLoss(plies),
            (Wdl::Draw, false) => Self::Estimate(0),
            (Wdl::Draw, true) => match value.spoiled {
                Some(Wdl::Win) => Self::CursedWin,
                Some(Wdl::Loss) => Self::BlessedLoss,
                _ => Self::Draw,
            },
        }
    }

    /// `None` unless the score is proven.
    pub(crate) fn to_exact(self) -> Option<Exact> {
        let wdl = self.result().filter(|_| self.is_proven())?;
        Some(Exact::new(wdl, self.plies().map(|plies| plies as u16)))
    }

    pub(crate) fn without_distance(self) -> Self {
        match self {
            Self::Win(_) => Self::Won,
            Self::Loss(_) => Self::Lost,
            Self::TableWin(_) => Self::TableWin(None),
            Self::TableLoss(_) => Self::TableLoss(None),
            other => other,
        }
    }

    /// A win or a loss as it stands once a draw rule may spoil it.
    pub(crate) fn unproven(self) -> Self {
        match self.result() {
            Some(Wdl::Win) => Self::TableWin(self.plies()),
            Some(Wdl::Loss) => Self::TableLoss(self.plies()),
            _ => self,
        }
    }

    pub(crate) fn from_value(value: Value) -> Self {
        let win = if is_mate(value) {
            Self::Win((MATE - value.abs()) as u32)
        } else if is_proven(value) {
            Self::Won
        } else if is_decisive(value) {
            Self::TableWin(None)
        } else {
            return Self::Estimate(value);
        };
        if value > 0 { win } else { -win }
    }

    pub(crate) fn to_value(self) -> Value {
        match self {
            Self::Estimate(hundredths) => hundredths,
            Self::Draw | Self::CursedWin | Self::BlessedLoss => DRAW,
            Self::Win(plies) => MATE - plies as Value,
            Self::Won => PROVEN_WIN,
            Self::TableWin(_) => TABLE_WIN,
            Self::Loss(_) | Self::Lost | Self::TableLoss(_) => -(-self).to_value(),
        }
    }

    /// The surer win is the better, and then the quicker.
    fn rank(self) -> (i8, i64) {
        match self {
            Self::Win(plies) => (3, -i64::from(plies)),
            Self::Won => (2, 0),
            Self::TableWin(plies) => (1, -plies.map_or(i64::MAX, i64::from)),
            Self::Estimate(hundredths) => (0, 4 * i64::from(hundredths)),
            Self::CursedWin => (0, 3),
            Self::Draw => (0, 2),
            Self::BlessedLoss => (0, 1),
            loss => {
                let (class, speed) = (-loss).rank();
                (-class, -speed)
            }
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The position's worth to the other side.
impl std::ops::Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Estimate(hundredths) => Self::Estimate(hundredths.saturating_neg()),
            Self::Win(plies) => Self::Loss(plies),
            Self::Loss(plies) => Self::Win(plies),
            Self::Draw => Self::Draw,
            Self::CursedWin => Self::BlessedLoss,
            Self::BlessedLoss => Self::CursedWin,
            Self::Won => Self::Lost,
            Self::Lost => Self::Won,
            Self::TableWin(plies) => Self::TableLoss(plies),
            Self::TableLoss(plies) => Self::TableWin(plies),
        }
    }
}

/// For columns: `+0.35` for an estimate, `#3` for a win in three moves and `#-3` for a loss, `draw`,
/// `win`, `loss`, and `TB win` or `TB loss` where a draw rule may come first.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Estimate(hundredths) => format!("{:+.2}", f64::from(hundredths) / 100.0),
            Self::Win(plies) => format!("#{}", plies.div_ceil(2)),
            Self::Loss(plies) => format!("#-{}", plies.div_ceil(2)),
            Self::Draw | Self::CursedWin | Self::BlessedLoss => "draw".into(),
            Self::Won => "win".into(),
            Self::Lost => "loss".into(),
            Self::TableWin(_) => "TB win".into(),
            Self::TableLoss(_) => "TB loss".into(),
        })
    }
}
