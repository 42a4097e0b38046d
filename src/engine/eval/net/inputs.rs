//! What both architectures share: the features that stand for stone counts, and the output buckets.

use arrayvec::ArrayVec;

use crate::rules::morris::{Board, Morris};
use crate::rules::{PlainPosition, Variant};

/// Games that share their features, and so can share a network.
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

    /// The game that the family is named after.
    pub const fn game(self) -> Variant {
        match self {
            Self::Nine => Variant::Nine,
            Self::Twelve => Variant::Twelve,
            Self::Lasker => Variant::Lasker,
        }
    }

    /// How many features stand for stone counts.
    pub const fn count_features(self) -> usize {
        match self {
            Self::Nine => 18 * 16,
            Self::Twelve => 24 * 16,
            Self::Lasker => 2 * LASKER_SIDE_FEATURES + 21 * 15,
        }
    }

    /// The count features of an unfinished position.
    #[inline(always)]
    pub fn active_counts(self, position: PlainPosition) -> ArrayVec<usize, 3> {
        let mut active = ArrayVec::new();
        match self {
            Self::Nine => active.push(alternating_counts(position, 9)),
            Self::Twelve => active.push(alternating_counts(position, 12)),
            Self::Lasker => active = lasker_counts(position).into(),
        }
        active
    }
}

/// Placing and sliding, which are such different games that no weights serve both.
pub const STAGES: usize = 2;
/// Output buckets: each subnet has so many heads, of which a position uses one.
pub const BUCKETS: usize = 8;
/// In Lasker Morris a side has 0 to 10 stones in hand, and has lost 0 to 7.
const LASKER_SIDE_FEATURES: usize = 11 * 8;

/// 0 while the mover has stones to place, and then 1.
#[inline(always)]
pub fn stage(position: PlainPosition) -> usize {
    usize::from(position.my_hand() == 0)
}

/// While placing, the stones in the hands choose the bucket, and later the weaker side's stones.
#[inline(always)]
pub fn bucket(position: PlainPosition) -> usize {
    let mine = position.my_total();
    let theirs = position.their_total();
    let in_hands = u32::from(position.my_hand() + position.their_hand());
    let bucket = match (position.my_hand(), in_hands) {
        (0, _) if mine <= 3 => 0,
        (0, _) => mine.min(theirs).clamp(3, 9) - 2,
        (_, ..=6) => in_hands - 1,
        _ => 6 + u32::from(in_hands > 8),
    };
    // This changes nothing, but spares the callers a bounds check.
    bucket as usize % BUCKETS
}

/// The one count feature of a game whose hands empty in turn: each side's losses, and while
/// placing the stones in the hands.
#[inline(always)]
fn alternating_counts(position: PlainPosition, stones: u32) -> usize {
    let my_losses = stones - position.my_total();
    let their_losses = stones - position.their_total();
    let feature = match u32::from(position.my_hand()) {
        0 => (stones - 2) * my_losses + their_losses,
        my_hand => {
            let in_hands = my_hand + u32::from(position.their_hand());
            16 * (in_hands - 1) + 4 * my_losses.min(3) + their_losses.min(3)
        }
    };
    feature as usize
}

/// In Lasker Morris the hands empty as the players choose, which gives too many combinations for
/// one feature. So there is one for each side's hand and losses, and one for the differences.
#[inline(always)]
fn lasker_counts(position: PlainPosition) -> [usize; 3] {
    let [my_hand, their_hand] = [position.my_hand(), position.their_hand()].map(usize::from);
    let [mine, theirs] = [position.my_total(), position.their_total()].map(|n| n as usize);
    let side = |hand: usize, total: usize| 8 * hand + 10 - total;
    let differences = 15 * (10 + my_hand - their_hand) + 7 + mine - theirs;
    [
        side(my_hand, mine),
        LASKER_SIDE_FEATURES + side(their_hand, theirs),
        2 * LASKER_SIDE_FEATURES + differences,
    ]
}
