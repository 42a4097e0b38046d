//! Which network, which head and which rows of stone counts serve a position.

use arrayvec::ArrayVec;

use crate::rules::PlainPosition;
use crate::rules::morris::{Board, Morris};

/// Games that share their inputs, and so can share a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Nine,
    Twelve,
    Lasker,
}

impl Family {
    pub fn of(game: &Morris) -> Option<Self> {
        match (game.board, game.early_slides, game.stones) {
            (Board::NINE, false, ..=9) => Some(Self::Nine),
            (Board::TWELVE, false, 12) => Some(Self::Twelve),
            (Board::NINE, true, 10) => Some(Self::Lasker),
            _ => None,
        }
    }

    /// The rows of the first layer that stand for stone counts.
    pub const fn count_rows(self) -> usize {
        match self {
            Self::Nine => 18 * 16,
            Self::Twelve => 24 * 16,
            Self::Lasker => 2 * 11 * 8 + 21 * 15,
        }
    }

    /// Which of them an unfinished position has.
    #[inline(always)]
    pub fn counts(self, position: PlainPosition) -> ArrayVec<usize, 3> {
        let mut rows = ArrayVec::new();
        match self {
            Self::Nine => rows.push(counts(position, 9)),
            Self::Twelve => rows.push(counts(position, 12)),
            Self::Lasker => rows = lasker_counts(position).into(),
        }
        rows
    }
}

/// Placing and sliding are such different games that no network serves both.
pub const STAGES: usize = 2;
/// Within a part of the game, the later layers come in so many versions.
pub const BUCKETS: usize = 8;

#[inline(always)]
pub fn stage(position: PlainPosition) -> usize {
    usize::from(position.my_hand() == 0)
}

#[inline(always)]
pub fn bucket(position: PlainPosition) -> usize {
    let (mine, theirs) = (position.my_total(), position.their_total());
    let bucket = match (
        position.my_hand(),
        u32::from(position.my_hand() + position.their_hand()),
    ) {
        (0, _) if mine <= 3 => 0,
        (0, _) => mine.min(theirs).clamp(3, 9) - 2,
        (_, hands @ ..=6) => hands - 1,
        (_, hands) => 6 + u32::from(hands > 8),
    };
    bucket as usize % BUCKETS
}

/// The stone counts, in a game of so many `stones` whose hands empty in turn.
#[inline(always)]
fn counts(position: PlainPosition, stones: u32) -> usize {
    let (my_losses, their_losses) = (
        stones - position.my_total(),
        stones - position.their_total(),
    );
    let counts = match u32::from(position.my_hand()) {
        0 => (stones - 2) * my_losses + their_losses,
        hand => {
            let hands = hand + u32::from(position.their_hand());
            16 * (hands - 1) + 4 * my_losses.min(3) + their_losses.min(3)
        }
    };
    counts as usize
}

/// Where the hands empty as the players choose: each side's stones, and the two differences.
#[inline(always)]
fn lasker_counts(position: PlainPosition) -> [usize; 3] {
    let [my_hand, their_hand] = [position.my_hand(), position.their_hand()].map(usize::from);
    let [mine, theirs] = [position.my_total(), position.their_total()].map(|n| n as usize);
    [
        8 * my_hand + 10 - mine,
        8 * (11 + their_hand) + 10 - theirs,
        2 * 11 * 8 + 15 * (10 + my_hand - their_hand) + 7 + mine - theirs,
    ]
}
