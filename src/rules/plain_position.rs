//! A position in one machine word, for the games that have no other state.

use super::{Move, Player, Point};

const STONES: u32 = (1 << Point::COUNT) - 1;
const HAND_SHIFT: u32 = Point::COUNT as u32;
const BLACK: u32 = 1 << 28;

/// The stones on the board and in hand, and the side to move. The tables hold these.
// The low half is the mover's and the high half the opponent's. Each has 24 bits of stones, four
// of hand and one of colour, so passing the turn is a rotation and the word is its own exact key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlainPosition(u64);

impl PlainPosition {
    /// A position from White's and Black's stones and hands.
    pub(crate) const fn new(stones: [u32; 2], hands: [u8; 2], side_to_move: Player) -> Self {
        let white = (stones[0] | (hands[0] as u32) << HAND_SHIFT) as u64;
        let black = (stones[1] | (hands[1] as u32) << HAND_SHIFT | BLACK) as u64;
        match side_to_move {
            Player::White => Self(white | black << 32),
            Player::Black => Self(black | white << 32),
        }
    }

    /// Whose turn it is.
    #[inline(always)]
    pub const fn side_to_move(self) -> Player {
        if self.0 as u32 & BLACK == 0 {
            Player::White
        } else {
            Player::Black
        }
    }

    /// Whose stone stands on `point`.
    pub fn stone_at(self, point: Point) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.stones(player) & point.bit() != 0)
    }

    /// How many stones `player` has yet to place.
    pub fn hand(self, player: Player) -> u8 {
        self.seen_by(player).my_hand()
    }

    /// The set of `player`'s stones on the board.
    #[inline(always)]
    pub(crate) fn stones(self, player: Player) -> u32 {
        self.seen_by(player).mine()
    }

    /// The mover's stones on the board.
    #[inline(always)]
    pub(crate) const fn mine(self) -> u32 {
        self.0 as u32 & STONES
    }

    /// The opponent's stones on the board.
    #[inline(always)]
    pub(crate) const fn theirs(self) -> u32 {
        self.passed().mine()
    }

    #[inline(always)]
    pub(crate) const fn occupied(self) -> u32 {
        self.mine() | self.theirs()
    }

    #[inline(always)]
    pub(crate) const fn my_hand(self) -> u8 {
        (self.0 >> HAND_SHIFT) as u8 & 15
    }

    #[inline(always)]
    pub(crate) const fn their_hand(self) -> u8 {
        self.passed().my_hand()
    }

    /// The stones in both hands.
    #[inline(always)]
    pub(crate) const fn in_hands(self) -> u8 {
        self.my_hand() + self.their_hand()
    }

    /// The mover's stones, on the board and in hand.
    #[inline(always)]
    pub(crate) const fn my_total(self) -> u32 {
        self.mine().count_ones() + self.my_hand() as u32
    }

    #[inline(always)]
    pub(crate) const fn their_total(self) -> u32 {
        self.passed().my_total()
    }

    /// This position with the other side to move.
    #[inline(always)]
    pub(crate) const fn passed(self) -> Self {
        Self(self.0.rotate_left(32))
    }

    /// The position after a step that takes one stone at most. Any other move gives nonsense.
    #[inline(always)]
    pub(crate) const fn after(self, mv: Move) -> Self {
        let bits = mv.bits() as u32;
        // A placement comes from "point 24", the lowest bit of the hand, so it needs no branch.
        let (source, target): (u64, u64) = (1 << (bits >> 5 & 31), 1 << (bits & 31));
        let victim = (1 << (bits >> 10)) & STONES;
        let change = (source + ((victim as u64) << 32)).wrapping_sub(target);
        Self(self.0.wrapping_sub(change)).passed()
    }

    /// The position from which the placement `mv` leads here.
    pub(crate) fn before_placing(self, mv: Move) -> Self {
        let victim = mv.capture().map_or(0, Point::bit);
        let back = (1 << HAND_SHIFT) + (u64::from(victim) << 32);
        Self(self.passed().0 - u64::from(mv.to().bit()) + back)
    }

    /// This position less whichever stone stands on `point`.
    #[inline(always)]
    pub(super) const fn without(self, point: Point) -> Self {
        let bit = point.bit() as u64;
        Self(self.0 & !(bit | bit << 32))
    }

    /// This position with fewer stones in the opponent's hand, which must hold so many.
    #[inline(always)]
    pub(super) const fn without_their_hand(self, stones: u8) -> Self {
        Self(self.0 - ((stones as u64) << (32 + HAND_SHIFT)))
    }

    /// A well-mixed key. The mixer is invertible, so two positions never share one.
    #[inline(always)]
    pub(crate) const fn key(self) -> u64 {
        let key = (self.0 ^ self.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (key ^ key >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    /// This position with `player` to move.
    #[inline(always)]
    pub(crate) fn seen_by(self, player: Player) -> Self {
        if self.side_to_move() == player {
            self
        } else {
            self.passed()
        }
    }
}
