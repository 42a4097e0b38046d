//! What can be said of a move, and its English sentence. Moves and points are spelled out, so that
//! a reason can be sent to a page and worded there in another language.

use std::fmt;

use serde::Serialize;

/// Why a move is good or bad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MoveReason {
    Achieves {
        tactic: Tactic,
    },
    /// Had it been the opponent's turn, `threat` would have done this. Now no reply does.
    Prevents {
        threat: String,
        tactic: Tactic,
    },
    Allows {
        reply: String,
        tactic: Tactic,
    },
    Misses {
        better: String,
        tactic: Tactic,
    },
    /// The opponent threatened a mill on `point` before the move, and still does.
    LeavesMillOpen {
        point: String,
    },
    /// The tables have a win after the move, but only if there is no move limit.
    OutOfTime,
    /// `slides` is the fewest in which three of the mover's stones could line up, if nothing stood
    /// in their way.
    Scatters {
        slides: u32,
        better: String,
        better_slides: u32,
    },
    /// `slides` counts those that the mover's stones have after the move, and then the opponent's.
    Cramps {
        slides: [u32; 2],
        better: String,
        better_slides: [u32; 2],
    },
}

/// What a move does. `moves` counts those of its own side, itself included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Tactic {
    Win {
        moves: u32,
    },
    /// A win that always ends with the loser unable to move.
    Blockade {
        moves: u32,
    },
    /// A mill that takes a stone.
    Mill {
        point: String,
    },
    /// A stone can slide to and fro between these points, and closes a mill on each.
    DoubleMill {
        points: [String; 2],
    },
    /// The mover could close a mill on either point next.
    DoubleThreat {
        points: [String; 2],
    },
    /// Whatever the replies, the mover wins the game or gains a stone that is not won back at once.
    WinsStone {
        moves: u32,
    },
    /// A stone won by force, after which the tables prove a win.
    DecisiveStone {
        moves: u32,
    },
    Repetition,
    MoveLimit,
}

impl fmt::Display for MoveReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Achieves { tactic } => write!(f, "It {tactic}."),
            Self::Prevents { threat, tactic } => write!(f, "It stops {threat}, which {tactic}."),
            Self::Allows { reply, tactic } => write!(f, "It allows {reply}, which {tactic}."),
            Self::Misses { better, tactic } => write!(f, "It misses {better}, which {tactic}."),
            Self::LeavesMillOpen { point } => {
                write!(f, "It leaves the opponent's mill on {point} open.")
            }
            Self::OutOfTime => write!(f, "The win now takes too long: the move limit comes first."),
            Self::Scatters {
                slides,
                better,
                better_slides,
            } => write!(
                f,
                "It leaves its side's stones {slides} slides from a mill, where {better} leaves \
                 them {better_slides}."
            ),
            Self::Cramps {
                slides: [own, other],
                better,
                better_slides: [better_own, better_other],
            } => write!(
                f,
                "It gives up room: its side has {own} to the opponent's {other} free slides, \
                 where {better} leaves {better_own} to {better_other}."
            ),
        }
    }
}

/// The words that follow "it" or "which".
impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win { moves: 1 } => write!(f, "wins the game"),
            Self::Win { moves } => write!(f, "forces a win within {moves} moves"),
            Self::Blockade { moves: 1 } => write!(f, "leaves the other side no move"),
            Self::Blockade { moves } => write!(f, "forces a blockade within {moves} moves"),
            Self::Mill { point } => write!(f, "closes a mill on {point}"),
            Self::DoubleMill { points: [a, b] } => {
                write!(f, "sets up a double mill between {a} and {b}")
            }
            Self::DoubleThreat { points: [a, b] } => {
                write!(f, "threatens mills on both {a} and {b}")
            }
            Self::WinsStone { moves } => write!(f, "wins a stone by force within {moves} moves"),
            Self::DecisiveStone { moves: 1 } => write!(f, "wins a stone, and with it the game"),
            Self::DecisiveStone { moves } => {
                write!(f, "wins a stone within {moves} moves, and with it the game")
            }
            Self::Repetition => write!(f, "draws by repetition"),
            Self::MoveLimit => write!(f, "draws by the move limit"),
        }
    }
}
