//! Sectors: the positions that share their stone counts, each kept in one table.

use std::fmt;

use crate::rules::PlainPosition;
use crate::rules::morris::{Board, FEWEST_STONES, Morris};

/// Stone counts as the side to move sees them. Colour does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sector {
    pub my_hand: u8,
    pub their_hand: u8,
    pub mine: u8,
    pub theirs: u8,
}

impl Sector {
    /// No count is this large.
    const RADIX: usize = 13;
    /// One more than the largest [`Self::number`].
    pub const NUMBERS: usize = Self::RADIX.pow(4);

    pub const fn new([mine, theirs, my_hand, their_hand]: [u8; 4]) -> Self {
        Self {
            my_hand,
            their_hand,
            mine,
            theirs,
        }
    }

    #[inline(always)]
    pub fn of(position: PlainPosition) -> Self {
        let mine = position.mine().count_ones() as u8;
        let theirs = position.theirs().count_ones() as u8;
        Self::new([mine, theirs, position.my_hand(), position.their_hand()])
    }

    pub const fn counts(self) -> [u8; 4] {
        [self.mine, self.theirs, self.my_hand, self.their_hand]
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.counts()
            .into_iter()
            .fold(0, |number, count| number * Self::RADIX + usize::from(count))
    }

    /// Whether the game is unfinished here, and the hands are as its rules leave them. Play need
    /// not be able to reach the sector.
    pub fn is_in(self, game: &Morris) -> bool {
        let stones = FEWEST_STONES..=game.stones.into();
        let takes_turns = matches!(self.my_hand.checked_sub(self.their_hand), Some(0 | 1));
        stones.contains(&self.my_total())
            && stones.contains(&self.their_total())
            && (game.early_slides || takes_turns)
    }

    /// Every sector that [is in](Self::is_in) the game. Each comes after those that a placement or
    /// a capture leads to.
    pub fn all(game: &Morris) -> Vec<Self> {
        let sides = (0..=game.stones)
            .flat_map(|hand| (0..=game.stones - hand).map(move |board| (board, hand)));
        let mut sectors = Vec::new();
        for (mine, my_hand) in sides.clone() {
            for (theirs, their_hand) in sides.clone() {
                let sector = Self::new([mine, theirs, my_hand, their_hand]);
                sectors.extend(sector.is_in(game).then_some(sector));
            }
        }
        sectors.sort_by_key(|sector| (sector.hands(), sector.mine + sector.theirs, *sector));
        sectors
    }

    /// The stones in both hands.
    pub const fn hands(self) -> u8 {
        self.my_hand + self.their_hand
    }

    pub const fn my_total(self) -> u32 {
        self.mine as u32 + self.my_hand as u32
    }

    pub const fn their_total(self) -> u32 {
        self.after_slide().my_total()
    }

    /// Whether there are stones enough for a full board.
    pub fn can_fill(self, board: Board) -> bool {
        self.my_total() + self.their_total() >= board.points.count_ones()
    }

    /// The larger side's stones, on the board and in hand.
    pub fn most_stones(self) -> u32 {
        self.my_total().max(self.their_total())
    }

    /// Whether the mover has lost for want of stones. Such a sector needs no table.
    pub const fn is_lost(self) -> bool {
        self.my_total() < FEWEST_STONES
    }

    pub const fn after_slide(self) -> Self {
        Self::new([self.theirs, self.mine, self.their_hand, self.my_hand])
    }

    pub fn after_placement(self) -> Option<Self> {
        let my_hand = self.my_hand.checked_sub(1)?;
        Some(Self::new([self.mine + 1, self.theirs, my_hand, self.their_hand]).after_slide())
    }

    /// The sector reached instead of this one when the move also takes a stone, if it can.
    pub fn less_a_capture(self) -> Option<Self> {
        let mine = self.mine.checked_sub(1)?;
        (self.theirs >= 3).then_some(Self { mine, ..self })
    }

    /// The sectors of unfinished games that one move leads to.
    pub fn children(self, game: &Morris) -> impl Iterator<Item = Self> + use<> {
        let slid = game.may_slide(self.my_hand).then(|| self.after_slide());
        let quiet = slid.into_iter().chain(self.after_placement());
        quiet
            .flat_map(|child| [Some(child), child.less_a_capture()])
            .flatten()
            .filter(|c| !c.is_lost())
    }

    /// Whether a solved set leaves this sector out. A search of one or two plies recovers these
    /// values from the next tables, and they would double the size of the set.
    pub fn is_left_out(self, game: &Morris) -> bool {
        !game.early_slides && matches!(self.hands(), 1 | 2 | 4) && self.mine + self.theirs >= 10
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mine, theirs, my_hand, their_hand] = self.counts();
        write!(f, "{mine}-{theirs}-{my_hand}-{their_hand}")
    }
}
