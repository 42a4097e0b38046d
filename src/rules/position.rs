//! A position of any game.

use super::{Move, PlainPosition, Player, Point, PointSet, points};

/// All that decides which moves are legal: the stones on the board and in hand, the side to move,
/// and whatever else the rules make the game remember.
// Pairs are White's and Black's. What the rules do not use stays zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) plain: PlainPosition,
    /// Where stones were taken while placing, by whose they were. Nothing enters there yet.
    pub(super) marks: [u32; 2],
    /// The points of the mills that have counted, where each counts only once.
    pub(super) spent: [u32; 2],
    /// The [`Move::bits`] of the slide that closed a mill, for as long as it may not be reversed.
    pub(super) last_mill: [u16; 2],
    pub(super) debt: Debt,
    /// The side to move is skipped. Only a search meets such a position.
    pub(super) must_pass: bool,
}

/// The removals that must be made before the next step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Debt {
    /// If either side owes any, the side to move does.
    pub owed: [u8; 2],
    /// The stones that the mover has just come between, and may take.
    pub flanked: u32,
    /// The sides remove their own stones.
    pub of_own_stones: bool,
    /// The turn began with stones in hand.
    pub while_placing: bool,
}

impl Position {
    /// Whose turn it is. In some games a side may have two turns in a row.
    #[inline(always)]
    pub const fn side_to_move(self) -> Player {
        self.plain.side_to_move()
    }

    /// Whose stone stands on `point`.
    pub fn stone_at(self, point: Point) -> Option<Player> {
        self.plain.stone_at(point)
    }

    /// `player`'s stones on the board.
    pub fn stones(self, player: Player) -> PointSet {
        points(self.plain.stones(player))
    }

    /// How many stones `player` has yet to place.
    pub fn hand(self, player: Player) -> u8 {
        self.plain.hand(player)
    }

    /// The points that nothing may enter until the placing ends.
    #[inline(always)]
    pub fn marks(self) -> PointSet {
        points(self.marks[0] | self.marks[1])
    }

    /// How many stones `player` must remove before anyone places or slides.
    #[inline(always)]
    pub fn owed(self, player: Player) -> u8 {
        self.debt.owed[player as usize]
    }

    /// Whether the removals owed are of the remover's own stones.
    #[inline(always)]
    pub(crate) fn removes_own_stones(self) -> bool {
        self.debt.of_own_stones
    }

    /// The points of `player`'s mills that count no more.
    #[inline(always)]
    pub(crate) fn spent(self, player: Player) -> u32 {
        self.spent[player as usize]
    }

    /// The slide of `player`'s that may not be reversed to close a mill.
    #[inline(always)]
    pub(super) fn last_mill(self, player: Player) -> Option<Move> {
        let bits = self.last_mill[player as usize];
        (bits != 0).then(|| Move::from_bits(bits.into()))
    }

    /// The position with every slide of `player`'s allowed.
    #[inline(always)]
    pub(crate) fn without_ban(mut self, player: Player) -> Self {
        self.last_mill[player as usize] = 0;
        self
    }

    #[inline(always)]
    pub(crate) fn must_pass(self) -> bool {
        self.must_pass
    }

    /// The stones, the hands and the side to move.
    #[inline(always)]
    pub(crate) const fn plain(self) -> PlainPosition {
        self.plain
    }

    /// The plain position, if there is nothing more to this one.
    #[inline(always)]
    pub(crate) fn as_plain(self) -> Option<PlainPosition> {
        (self == self.plain.into()).then_some(self.plain)
    }
}

impl From<PlainPosition> for Position {
    #[inline(always)]
    fn from(plain: PlainPosition) -> Self {
        Self {
            plain,
            marks: [0; 2],
            spent: [0; 2],
            last_mill: [0; 2],
            debt: Debt::default(),
            must_pass: false,
        }
    }
}

/// A position as one [`super::Game`] keeps it.
pub trait State: Copy + Send + Sync + Into<Position> {
    /// The part of `position` that this type holds.
    fn of(position: Position) -> Self;

    /// The stones, the hands and the side to move.
    fn plain(self) -> PlainPosition;

    /// A well-mixed hash key.
    fn key(self) -> u64;

    /// The position after [`Move::PASS`], if that is the only move.
    #[inline(always)]
    fn past_any_pass(self) -> Self {
        self
    }
}

impl State for PlainPosition {
    #[inline(always)]
    fn of(position: Position) -> Self {
        position.plain()
    }

    #[inline(always)]
    fn plain(self) -> Self {
        self
    }

    #[inline(always)]
    fn key(self) -> u64 {
        self.key()
    }
}

impl State for Position {
    #[inline(always)]
    fn of(position: Position) -> Self {
        position
    }

    #[inline(always)]
    fn plain(self) -> PlainPosition {
        self.plain
    }

    /// The rest of the state changes only the low 22 bits of the plain key. So the stones alone
    /// tell where a hash entry lies, and searches of both types of position share entries.
    #[inline(always)]
    fn key(self) -> u64 {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let debt = self.debt;
        let [white, black] = self.last_mill.map(u32::from);
        let flags = [debt.of_own_stones, debt.while_placing, self.must_pass].map(u8::from);
        let flags = flags[0] | flags[1] << 1 | flags[2] << 2;
        let counts = u32::from_le_bytes([debt.owed[0], debt.owed[1], flags, 0]);
        let rest = pair(self.marks().bits(), debt.flanked).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ pair(self.spent[0], self.spent[1]).wrapping_mul(0xd6e8_feb8_6659_fd93)
            ^ pair(white | black << 16, counts).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        self.plain.key() ^ (rest ^ rest >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 42
    }

    #[inline(always)]
    fn past_any_pass(mut self) -> Self {
        if self.must_pass {
            self.plain = self.plain.passed();
            self.must_pass = false;
        }
        self
    }
}
