//! Move numbers, as Sanmill counts them.

use crate::rules::{Move, Setup};

/// How many removals may join a token.
const MOST_JOINED: u8 = 3;

/// Counts halves of numbered turns. A half is a step and the removals that follow, whoever makes
/// them. So after a side has moved twice, Black's moves come first.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    /// The halves begun, from the start of the whole game.
    halves: usize,
    /// How many more removals the last one has room for.
    room: u8,
}

impl Numbering {
    pub fn new(start: Setup) -> Self {
        // A position string may state a ply count that disagrees with its side to move.
        let halves = (start.plies & !1) as usize + start.position.side_to_move() as usize;
        Self { halves, room: 0 }
    }

    /// Counts a move, and gives the number that it comes under: `7.` or `7...`.
    pub fn label(&mut self, mv: Move) -> String {
        let mut first = *self;
        for token in mv.tokens() {
            self.count(token.is_removal());
        }
        first.count(mv.is_removal()).0
    }

    /// Counts a step or a single removal. Gives its number, and whether it joins the last token.
    pub fn count(&mut self, is_removal: bool) -> (String, bool) {
        let joins = is_removal && self.room > 0;
        self.halves += usize::from(!joins);
        self.room = if joins { self.room - 1 } else { MOST_JOINED };
        let half = self.halves - 1;
        (format!("{}{}", half / 2 + 1, [".", "..."][half % 2]), joins)
    }

    /// Whether the last number has both its halves.
    pub fn is_row_full(self) -> bool {
        self.halves.is_multiple_of(2)
    }
}
