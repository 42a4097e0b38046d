//! What a network sees of a position beside its patches, and the output buckets.

use arrayvec::ArrayVec;

use crate::rules::morris::{Board, MillWhilePlacing, Morris, Regional};
use crate::rules::{PlainPosition, Position};

/// All that a network sees of an unfinished position in which the side to move really moves.
// Packed, because a training holds many millions.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Inputs {
    pub plain: PlainPosition,
    /// Sets of points: the marks, the mover's spent mills, and the opponent's.
    pub planes: [u32; PLANES],
    /// Which of the [`DEBT_FEATURES`] is active.
    debt: u8,
}

pub const PLANES: usize = 3;
/// More removals than this count as so many.
const MOST_OWED: u8 = 4;
/// The removals that each side owes, and whether they are of its own stones.
const DEBT_FEATURES: usize = 2 * (MOST_OWED as usize + 1).pow(2);

impl From<Position> for Inputs {
    #[inline(always)]
    fn from(position: Position) -> Self {
        let sides = [position.side_to_move(), position.side_to_move().opponent()];
        let [my_spent, their_spent] = sides.map(|side| position.spent(side));
        let [mine, theirs] = sides.map(|side| position.owed(side).min(MOST_OWED));
        Self {
            plain: position.plain(),
            planes: [position.marks().bits(), my_spent, their_spent],
            debt: 2 * ((MOST_OWED + 1) * mine + theirs) + u8::from(position.removes_own_stones()),
        }
    }
}

impl From<PlainPosition> for Inputs {
    #[inline(always)]
    fn from(plain: PlainPosition) -> Self {
        Self {
            plain,
            planes: [0; PLANES],
            debt: 0,
        }
    }
}

/// Games that share their features. The first three have large networks that see only the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Nine,
    Twelve,
    Lasker,
    /// Any ring game, in a network of a fifth of the size that sees all of its state.
    General {
        diagonals: bool,
    },
}

impl Family {
    /// The large family that has features for this game's stones.
    pub fn of(game: &Morris) -> Option<Self> {
        match (game.board, game.early_slides, game.stones) {
            (Board::NINE, false, ..=9) => Some(Self::Nine),
            (Board::TWELVE, false, 12) => Some(Self::Twelve),
            (Board::NINE, true, 10) => Some(Self::Lasker),
            _ => None,
        }
    }

    /// The large family whose network plays a game better than the classic evaluation does:
    /// `docs/rules.md` has the matches.
    pub fn serving(game: &Regional) -> Option<Self> {
        let family = Self::of(&game.morris)?;
        let has_unseen_state =
            game.one_time_mills || game.mill_while_placing == MillWhilePlacing::Mark;
        let captures_as_usual =
            game.mill_while_placing == MillWhilePlacing::Take && !game.intervention;
        (!has_unseen_state && (captures_as_usual || family == Self::Nine)).then_some(family)
    }

    pub fn general(board: Board) -> Self {
        let diagonals = board == Board::TWELVE;
        Self::General { diagonals }
    }

    pub const fn is_general(self) -> bool {
        matches!(self, Self::General { .. })
    }

    /// How many features stand for stone counts.
    pub const fn count_features(self) -> usize {
        match self {
            Self::Nine => 18 * 16,
            Self::Twelve => 24 * 16,
            Self::Lasker => 2 * LASKER_SIDE_FEATURES + 21 * 15,
            Self::General { .. } => FIRST_DEBT_FEATURE + DEBT_FEATURES,
        }
    }

    /// The count features of an unfinished position.
    #[inline(always)]
    pub fn active_counts(self, inputs: Inputs) -> ArrayVec<usize, 4> {
        let position = inputs.plain;
        let mut active = ArrayVec::new();
        match self {
            Self::Nine => active.push(alternating_counts(position, 9)),
            Self::Twelve => active.push(alternating_counts(position, 12)),
            Self::Lasker => active.extend(lasker_counts(position)),
            Self::General { .. } => active = general_counts(inputs).into(),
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
/// In any game it has 0 to 12 in hand, and 3 to 12 in all.
const SIDE_FEATURES: usize = 13 * 10;
/// The mover's lead in stones counts up to so many either way.
const MOST_LEAD: i32 = 4;
const LEAD_FEATURES: usize = 2 * MOST_LEAD as usize + 1;
/// The leads are told apart by the 0 to 24 stones in both hands.
const FIRST_DEBT_FEATURE: usize = 2 * SIDE_FEATURES + 25 * LEAD_FEATURES;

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

/// Each side's hand and stones, the lead at this point of the placing, and the removals owed.
#[inline(always)]
fn general_counts(inputs: Inputs) -> [usize; 4] {
    let position = inputs.plain;
    let side = |it: PlainPosition| 10 * usize::from(it.my_hand()) + it.my_total() as usize - 3;
    let lead = position.my_total() as i32 - position.their_total() as i32;
    let lead = (lead.clamp(-MOST_LEAD, MOST_LEAD) + MOST_LEAD) as usize;
    [
        side(position),
        SIDE_FEATURES + side(position.passed()),
        2 * SIDE_FEATURES + LEAD_FEATURES * usize::from(position.in_hands()) + lead,
        FIRST_DEBT_FEATURE + usize::from(inputs.debt),
    ]
}
