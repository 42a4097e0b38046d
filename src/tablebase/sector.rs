//! Sectors: the positions that share their stone counts, each kept in one table.

use std::fmt;

use crate::rules::morris::{Board, FEWEST_STONES};
use crate::rules::{PlainPosition, Player};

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

    /// The position with the mover's stones and the opponent's.
    pub fn position(self, mut stones: [u32; 2], mover: Player) -> PlainPosition {
        let mut hands = [self.my_hand, self.their_hand];
        if mover == Player::Black {
            stones.reverse();
            hands.reverse();
        }
        PlainPosition::new(stones, hands, mover)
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

    pub const fn after_slide(self) -> Self {
        Self::new([self.theirs, self.mine, self.their_hand, self.my_hand])
    }

    pub fn after_placement(self) -> Option<Self> {
        let my_hand = self.my_hand.checked_sub(1)?;
        Some(Self::new([self.mine + 1, self.theirs, my_hand, self.their_hand]).after_slide())
    }

    /// The sector reached instead of this one when the move also takes so many stones.
    pub fn less(self, stones: u8) -> Option<Self> {
        let mine = self.mine.checked_sub(stones)?;
        Some(Self { mine, ..self })
    }

    /// The sectors with empty hands that captures can lead to, with either side to move.
    pub fn with_fewer_stones(self) -> impl Iterator<Item = Self> {
        let fewest = FEWEST_STONES as u8;
        let with_mine =
            move |mine| (fewest..=self.theirs).map(move |it| Self::new([mine, it, 0, 0]));
        let all = (fewest..=self.mine).flat_map(with_mine);
        all.filter(move |&it| it != self)
            .flat_map(|it| [it, it.after_slide()])
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mine, theirs, my_hand, their_hand] = self.counts();
        write!(f, "{mine}-{theirs}-{my_hand}-{their_hand}")
    }
}
