//! The players, and how a game between them ends.

use std::fmt;

/// One of the two sides. White moves first, and plays X in tic-tac-toe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The first player.
    White,
    /// The second player.
    Black,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The other side.
    #[inline(always)]
    pub const fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The loser has fewer than three stones.
    TooFewStones,
    /// The loser cannot move.
    Blocked,
    /// The winner made a line, in a game where that wins.
    Line,
    /// No point is empty.
    FullBoard,
    /// The position occurred for the third time.
    Repetition,
    /// Too many plies passed without a placement or a capture.
    MoveLimit,
}

impl Reason {
    /// One word for programs to read, such as `too_few_stones`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TooFewStones => "too_few_stones",
            Self::Blocked => "blocked",
            Self::Line => "line",
            Self::FullBoard => "full_board",
            Self::Repetition => "repetition",
            Self::MoveLimit => "move_limit",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TooFewStones => "fewer than three stones",
            Self::Blocked => "no legal move",
            Self::Line => "three in a row",
            Self::FullBoard => "full board",
            Self::Repetition => "threefold repetition",
            Self::MoveLimit => "move limit",
        })
    }
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Who won, or `None` for a draw.
    pub winner: Option<Player>,
    /// Why the game is over.
    pub reason: Reason,
}

impl Outcome {
    #[inline(always)]
    pub(crate) const fn win(winner: Player, reason: Reason) -> Self {
        Self {
            winner: Some(winner),
            reason,
        }
    }

    #[inline(always)]
    pub(crate) const fn draw(reason: Reason) -> Self {
        Self {
            winner: None,
            reason,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.reason) {
            (Some(winner), Reason::TooFewStones | Reason::Blocked) => {
                write!(
                    f,
                    "{winner} wins: {} has {}",
                    winner.opponent(),
                    self.reason
                )
            }
            (Some(winner), reason) => write!(f, "{winner} wins: {reason}"),
            (None, reason) => write!(f, "Draw: {reason}"),
        }
    }
}
