//! Shapes on a ring board that both the evaluation and the move ordering look for.

use crate::rules::PlainPosition;
use crate::rules::morris::Morris;
use crate::rules::morris::board::{Board, anticlockwise, clockwise};

const CORNERS: u32 = 0x55_55_55;

/// The empty points where one of `stones` closes a mill by sliding.
#[inline(always)]
pub fn closing_slides(board: Board, stones: u32, empty: u32) -> u32 {
    let [before, after, outer, inner] = board.slid(stones);
    // The stone must arrive from outside the line, so the point needs neighbours on two lines.
    let on_two_lines = (before | after) & (outer | inner) | before & after & CORNERS;
    board.completions(stones) & on_two_lines & empty
}

/// Whether the mover can put a stone on any empty point, by placing or flying.
#[inline(always)]
pub fn goes_anywhere(game: &Morris, position: PlainPosition) -> bool {
    position.my_hand() > 0 || game.flies(position)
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
pub fn pairing_points(board: Board, stones: u32, empty: u32) -> (u32, u32) {
    let line = |[own, free]: [u32; 2], [other_own, other_free]: [u32; 2]| {
        own & other_free | free & other_own
    };
    let behind = |steps| [clockwise(stones, steps), clockwise(empty, steps)];
    let ahead = |steps| [anticlockwise(stones, steps), anticlockwise(empty, steps)];
    let rings_on = |bits: u32| {
        [
            stones >> bits | stones << (24 - bits),
            empty >> bits | empty << (24 - bits),
        ]
    };
    let [_, _, outer, inner] = board.slid(board.points);
    let across = line(rings_on(8), rings_on(16)) & (outer | inner);
    let one_way = line(behind(1), behind(2)) & CORNERS | line(behind(1), ahead(1)) & !CORNERS;
    let other_way = line(ahead(1), ahead(2)) & CORNERS;
    let along = one_way | other_way;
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
            let (game, position) = (game.morris, position.plain());
            let (board, mine, empty) = (game.board, position.mine(), game.empty(position));
            let (closing, (twos, forks)) = (
                closing_slides(board, mine, empty),
                pairing_points(board, mine, empty),
            );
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
