//! Why a move is refused, in words for the player.

use super::{Move, Outcome, Player, excerpt};

/// Why a move was refused. Its message names the move and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} move '{text}': {fault}", if *.fault == Fault::Syntax { "unreadable" } else { "illegal" })]
pub struct MoveError {
    pub(crate) text: String,
    pub(crate) fault: Fault,
}

impl MoveError {
    pub(super) fn new(text: &str, fault: Fault) -> Self {
        Self {
            text: excerpt(text),
            fault,
        }
    }

    /// The move, if all that it lacks is a stone that it must take.
    pub(crate) fn awaiting_capture(&self) -> Option<Move> {
        match self.fault {
            Fault::CaptureMissing { so_far, .. } => Some(so_far),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("a move looks like d6, d6xb4, d6-d5 or d6-d5xc3")]
    Syntax,
    #[error("{0} is not a point on this board")]
    NoSuchPoint(String),
    #[error("the game is over ({0})")]
    GameOver(Outcome),
    #[error("a game has at most {0} plies")]
    GameTooLong(usize),
    #[error("{0} is occupied")]
    Occupied(&'static str),
    #[error("{0} is marked until the placing ends (rule MillWhilePlacing)")]
    Marked(&'static str),
    #[error("{0} has no stone left to place")]
    EmptyHand(Player),
    #[error("{0} must place a stone from the hand")]
    MustPlace(Player),
    #[error("{0} must first remove a stone, as in {1}")]
    MustRemove(Player, String),
    #[error("{0} has no stone on {1}")]
    NoStone(Player, &'static str),
    #[error("{0} is not next to {1}{2}")]
    NotAdjacent(&'static str, &'static str, &'static str),
    #[error("a stone may not swing straight back to close a mill (rule SwingBan)")]
    SwingsBack,
    #[error("{cause}, as in {example}")]
    CaptureMissing {
        so_far: Move,
        cause: &'static str,
        example: String,
    },
    #[error("only a move that closes a mill takes a stone")]
    NoMill,
    #[error("only a move that closes a mill or comes between two stones takes any")]
    NoMillOrIntervention,
    #[error("that mill has counted before (rule OneTimeMills)")]
    SpentMill,
    #[error("that mill takes no stone from the board now (rule MillWhilePlacing)")]
    MillTakesNothing,
    #[error("these rules take {} here", if *.0 == 1 { "one stone".into() } else { format!("{} stones", .0) })]
    TakesOnly(u8),
    #[error("it must take what it came between, not {0} (rule Intervention)")]
    NotFlanked(&'static str),
    #[error("{0} stands in a mill")]
    Protected(&'static str),
}
