//! Three Men's Morris: tic-tac-toe with three stones each, which slide once they are placed.

use super::tictactoe::{self, BOARD, has_line};
use super::{Game, Layout, Move, Outcome, PlainPosition, Point, Reason, points};

pub(super) const LAYOUT: Layout = Layout {
    symbols: ['W', 'B'],
    ..tictactoe::LAYOUT
};

/// Stones slide along the same lines that win.
const NEIGHBOURS: [u32; Point::TABLE] = LAYOUT.neighbour_sets();

/// Three Men's Morris with diagonals.
#[derive(Clone, Copy, Debug)]
pub struct ThreeMens;

impl Game for ThreeMens {
    type Position = PlainPosition;

    #[inline(always)]
    fn play(&self, position: PlainPosition, mv: Move) -> PlainPosition {
        position.after(mv)
    }

    #[inline(always)]
    fn for_each_move(&self, position: PlainPosition, mut visit: impl FnMut(Move)) {
        if has_line(position.theirs()) {
            return;
        }
        for to in points(BOARD & !position.occupied()) {
            if position.my_hand() > 0 {
                visit(Move::place(to));
            } else {
                for from in points(NEIGHBOURS[to.index()] & position.mine()) {
                    visit(Move::slide(from, to));
                }
            }
        }
    }

    #[inline(always)]
    fn outcome(&self, position: PlainPosition) -> Option<Outcome> {
        let reason = if has_line(position.theirs()) {
            Reason::Line
        } else {
            Reason::Blocked
        };
        (self.count_moves(position) == 0)
            .then(|| Outcome::win(position.side_to_move().opponent(), reason))
    }
}
