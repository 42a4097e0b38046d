//! Move numbers, as Sanmill counts them.

use crate::rules::{Move, Setup};

/// How many removals may join a step.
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
        let half = self.halves - usize::from(self.joins(mv.is_removal()));
        for token in mv.tokens() {
            self.count(token.is_removal());
        }
        label_of(half)
    }

    /// Counts a step or a single removal.
    pub fn count(&mut self, is_removal: bool) {
        if self.joins(is_removal) {
            self.room -= 1;
        } else {
            self.halves += 1;
            self.room = MOST_JOINED;
        }
    }

    /// Whether such a token would belong to the last half, and not begin another.
    pub fn joins(self, is_removal: bool) -> bool {
        is_removal && self.room > 0
    }

    /// The number of the turn that the next half belongs to.
    pub fn next_number(self) -> usize {
        self.halves / 2 + 1
    }

    /// The number of the next half with its dots: `7.` or `7...`.
    pub fn next_label(self) -> String {
        label_of(self.halves)
    }

    /// Whether the last number has both its halves.
    pub fn is_row_full(self) -> bool {
        self.halves.is_multiple_of(2)
    }
}

fn label_of(half: usize) -> String {
    format!("{}{}", half / 2 + 1, [".", "..."][half % 2])
}
