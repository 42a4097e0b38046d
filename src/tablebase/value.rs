//! Exact values, as users see them and as tables store them.

use std::fmt;

use crate::rules::{Outcome, Player, Position};

/// The result of perfect play, for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// The side loses.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side wins.
    Win,
}

impl Wdl {
    /// The result in a slot of `bytes`, which hold four each, the first in the lowest bits.
    #[inline(always)]
    pub(crate) fn packed_in(bytes: &[u8], slot: usize) -> Self {
        let number = usize::from(bytes[slot / 4] >> (2 * (slot % 4)) & 3);
        [Self::Loss, Self::Draw, Self::Win, Self::Win][number]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// The result of perfect play in a position or after a move, under the move limit in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Exact {
    /// The result for the side to move.
    pub wdl: Wdl,
    /// The plies to the end of the game, if it is not a draw and the tables can tell.
    pub plies: Option<u16>,
}

impl Exact {
    pub(crate) const DRAW: Self = Self::new(Wdl::Draw, None);

    pub(crate) const fn new(wdl: Wdl, plies: Option<u16>) -> Self {
        Self { wdl, plies }
    }

    /// The value of a finished game for `player`.
    pub(crate) fn of_outcome(outcome: Outcome, player: Player) -> Self {
        match outcome.winner {
            None => Self::DRAW,
            Some(winner) if winner == player => Self::new(Wdl::Win, Some(0)),
            Some(_) => Self::new(Wdl::Loss, Some(0)),
        }
    }

    /// The value of the move that led here, for the side that played it.
    pub(crate) fn backed_up(self) -> Self {
        let wdl = match self.wdl {
            Wdl::Loss => Wdl::Win,
            Wdl::Draw => Wdl::Draw,
            Wdl::Win => Wdl::Loss,
        };
        Self::new(wdl, self.plies.map(|plies| plies + 1))
    }

    /// The value of the move from `before` to `after`, given this value of `after`.
    pub(crate) fn of_move(self, before: Position, after: Position) -> Self {
        if before.side_to_move() != after.side_to_move() {
            return self.backed_up();
        }
        // As in the search, the opponent's skipped turn counts as a ply.
        let plies = self.plies.map(|plies| plies + 1 + u16::from(plies > 0));
        Self::new(self.wdl, plies)
    }

    /// The value that a move of this value leaves to the opponent.
    pub(crate) fn reply(self) -> Self {
        let plies = self.plies.map(|plies| plies.saturating_sub(1));
        Self::new(self.backed_up().wdl, plies)
    }

    /// Sorts from worst to best. A win of unknown length counts as the slowest, and a loss of
    /// unknown length as the slowest too.
    pub(crate) fn rank(self) -> (Wdl, i32) {
        let plies = i32::from(self.plies.unwrap_or(u16::MAX));
        (self.wdl, if self.wdl == Wdl::Win { -plies } else { plies })
    }

    /// The value of a choice between two moves.
    pub(crate) fn better(self, other: Self) -> Self {
        let best = std::cmp::max_by_key(self, other, |exact| exact.rank());
        let unsure = self.wdl == other.wdl && (self.plies.is_none() || other.plies.is_none());
        let is_certain = |&plies: &u16| !unsure || plies == 1 && best.wdl == Wdl::Win;
        Self::new(best.wdl, best.plies.filter(is_certain))
    }
}

/// Prints as `win 25`, `loss -` or `draw -`, with a tab between the two in the alternate form.
impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if f.alternate() { '\t' } else { ' ' };
        match self.plies {
            Some(plies) => write!(f, "{}{gap}{plies}", self.wdl),
            None => write!(f, "{}{gap}-", self.wdl),
        }
    }
}

/// What tables say of a position at some quiet count. It ignores repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableValue {
    /// The result for the side to move, under the move limits.
    pub wdl: Wdl,
    /// False where only tables for another limit speak, so that `wdl` is just a guide.
    pub is_proven: bool,
    /// The plies to the end of the game. A proven value has them only if they fit the limit.
    pub plies: Option<u16>,
    /// The result that the limit turns into this draw: a cursed win or a blessed loss.
    pub spoiled: Option<Wdl>,
}

/// A value in one byte, ordered from worst to best. Losses take an even number of plies and wins
/// an odd one, so `n` below 128 loses in `2n` plies and `255 - n` wins in `2n + 1`.
pub mod code {
    use super::{Exact, Wdl};

    pub const DRAW: u8 = 128;
    /// The next move wins.
    pub const WINS_AT_ONCE: u8 = 255;
    /// The longest distance that fits.
    pub const MAX_PLIES: u8 = 253;

    /// The win or loss in so many plies.
    pub const fn in_plies(plies: u8) -> u8 {
        if plies % 2 == 1 {
            255 - plies / 2
        } else {
            plies / 2
        }
    }

    /// The distance of a win or a loss.
    pub const fn plies(code: u8) -> u8 {
        if code > DRAW {
            2 * (255 - code) + 1
        } else {
            code.wrapping_mul(2)
        }
    }

    /// The value of a move that leaves the opponent with `reply`.
    #[cfg(test)]
    pub const fn backed_up(reply: u8) -> u8 {
        !reply + (reply >> 7)
    }

    pub const fn wdl(code: u8) -> Wdl {
        match code {
            ..DRAW => Wdl::Loss,
            DRAW => Wdl::Draw,
            _ => Wdl::Win,
        }
    }

    pub fn exact(code: u8) -> Exact {
        Exact::new(wdl(code), (code != DRAW).then(|| plies(code).into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_back_up_and_sort_like_the_values_they_stand_for() {
        for plies in 0..code::MAX_PLIES {
            let value = code::in_plies(plies);
            assert_eq!(code::plies(value), plies);
            assert_eq!(
                code::exact(code::backed_up(value)),
                code::exact(value).backed_up()
            );
        }
        assert_eq!(code::backed_up(code::DRAW), code::DRAW);
        assert!((0..=255).map(|value| code::exact(value).rank()).is_sorted());
    }

    #[test]
    fn a_choice_claims_only_a_distance_that_is_certain() {
        let win = |plies| Exact::new(Wdl::Win, plies);
        let loss = |plies| Exact::new(Wdl::Loss, plies);
        assert_eq!(win(Some(9)).better(win(Some(5))), win(Some(5)));
        assert_eq!(win(Some(9)).better(win(None)), win(None));
        assert_eq!(win(Some(1)).better(win(None)), win(Some(1)));
        assert_eq!(win(Some(9)).better(loss(None)), win(Some(9)));
        assert_eq!(loss(Some(8)).better(loss(None)), loss(None));
    }
}
