//! Tic-tac-toe: a whole game in one file.
//!
//! A [`Layout`] names its points, and three methods of [`Game`] are its rules. Notation, the
//! referee, perft and the search ask for nothing more.

use super::{Game, Layout, Move, Outcome, PlainPosition, Reason, points};

/// The nine points, one bit each, in reading order.
pub(super) const BOARD: u32 = 0b111_111_111;

pub(super) const LAYOUT: Layout = Layout {
    names: &["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"],
    groups: &[0..3, 3..6, 6..9],
    lines: &[
        [0, 1, 2],
        [3, 4, 5],
        [6, 7, 8],
        [0, 3, 6],
        [1, 4, 7],
        [2, 5, 8],
        [0, 4, 8],
        [2, 4, 6],
    ],
    bridges: &[],
    symbols: ['X', 'O'],
};

/// Noughts and crosses. X holds five stones and O four.
#[derive(Clone, Copy, Debug)]
pub struct TicTacToe;

impl Game for TicTacToe {
    type Position = PlainPosition;

    #[inline(always)]
    fn play(&self, position: PlainPosition, mv: Move) -> PlainPosition {
        position.after(mv)
    }

    #[inline(always)]
    fn for_each_move(&self, position: PlainPosition, mut visit: impl FnMut(Move)) {
        if self.outcome(position).is_none() {
            for to in points(BOARD & !position.occupied()) {
                visit(Move::place(to));
            }
        }
    }

    #[inline(always)]
    fn outcome(&self, position: PlainPosition) -> Option<Outcome> {
        if has_line(position.theirs()) {
            Some(Outcome::win(
                position.side_to_move().opponent(),
                Reason::Line,
            ))
        } else if position.occupied() == BOARD {
            Some(Outcome::draw(Reason::FullBoard))
        } else {
            None
        }
    }
}

/// Whether `stones` holds three in a row.
#[inline(always)]
pub(super) fn has_line(stones: u32) -> bool {
    LAYOUT
        .lines
        .iter()
        .any(|line| line.iter().all(|point| stones >> point & 1 == 1))
}
