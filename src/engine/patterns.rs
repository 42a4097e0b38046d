//! Shapes on a ring board that both the evaluation and the move ordering look for.

use crate::rules::PlainPosition;
use crate::rules::morris::Morris;
use crate::rules::morris::board::{Board, CORNERS, anticlockwise, clockwise};
use crate::rules::morris::sets::Sets;

/// The empty points where one of `stones` closes a mill by sliding.
#[inline(always)]
pub fn closing_slides<S: Sets>(board: Board, stones: S, empty: S) -> S {
    let [before, after, outer, inner] = board.slid(stones);
    // The stone must arrive from outside the line, so the point needs neighbours on two lines.
    let on_two_lines = (before | after) & (outer | inner) | before & after & S::each(CORNERS);
    board.completions(stones) & on_two_lines & empty
}

/// Whether the mover can put a stone on any empty point, by placing or flying.
#[inline(always)]
pub fn goes_anywhere(game: &Morris, position: PlainPosition) -> bool {
    (position.my_hand() > 0) | game.flies_with(position.my_total())
}

/// The points where the mover can close a mill now.
#[inline(always)]
pub fn threats(game: &Morris, position: PlainPosition) -> u32 {
    if goes_anywhere(game, position) {
        game.board.completions(position.mine()) & game.empty(position)
    } else {
        closing_slides(game.board, position.mine(), game.empty(position))
    }
}

/// The empty points where a new stone makes an open two with one of `stones`: those where it
/// makes any, and the forks, where it makes two at once.
#[inline(always)]
pub fn pairing_points<S: Sets>(board: Board, stones: S, empty: S) -> (S, S) {
    // The lines that hold one stone and two empty points, each marked by its middle.
    let lone = |[a, b, c]: [S; 3], [free_a, free_b, free_c]: [S; 3]| {
        (a & free_b | free_a & b) & free_c | free_a & free_b & c
    };
    let on_sides = |set: S| [set << 1, set & S::each(!CORNERS), anticlockwise(set, 1)];
    let sides = lone(on_sides(stones), on_sides(empty));
    let spokes = lone(board.on_spokes(stones), board.on_spokes(empty));
    let one_way = sides | clockwise(sides, 1);
    let other_way = sides >> 1;
    let along = one_way | other_way;
    let across = spokes | spokes << 8 | spokes << 16;
    (
        (along | across) & empty,
        (one_way & other_way | along & across) & empty,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::tests::for_each_position;
    use crate::rules::points;

    #[test]
    fn patterns_match_trying_each_move() {
        for_each_position(|game, position| {
            let game = game.morris;
            let position = position.plain();
            let board = game.board;
            let mine = position.mine();
            let empty = game.empty(position);
            let closing = closing_slides(board, mine, empty);
            let (twos, forks) = pairing_points(board, mine, empty);
            for to in points(empty) {
                let mut sources = points(mine & board.neighbours(to.bit()));
                let closes = sources.any(|from| board.closes_mill(mine ^ from.bit(), to));
                assert_eq!(closing & to.bit() != 0, closes);
                let pairs = points(mine)
                    .filter(|stone| board.completions(stone.bit() | to.bit()) & empty != 0);
                let pairs = pairs.count();
                assert_eq!(
                    (twos & to.bit() != 0, forks & to.bit() != 0),
                    (pairs > 0, pairs > 1)
                );
            }
        });
    }
}
