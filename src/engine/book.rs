//! The opening book: a drawing move for each of the hardest positions at the edge of the embedded
//! opening, where the tables know that there is one, but not which. `moara train` makes it.

use super::embedded;
use crate::rules::morris::{Board, Morris};
use crate::rules::{Game, Move, PlainPosition};
use crate::tablebase::TableRules;

/// A key that is shared by all positions that differ only by a symmetry or by colour.
fn key(board: Board, position: PlainPosition) -> [u8; 7] {
    let [[_, a, b, c], [_, d, e, f]] = board.canonical(position).map(u32::to_be_bytes);
    let hands = position.my_hand() << 4 | position.their_hand();
    [hands, a, b, c, d, e, f]
}

/// The moves in an order that all images of the position share.
fn ordered_moves(game: &Morris, position: PlainPosition) -> Vec<Move> {
    let mut moves = game.moves(position).to_vec();
    moves.sort_by_cached_key(|&mv| key(game.board, position.after(mv)));
    moves
}

/// An entry is a position's key and its move's place in that order. The file has the first bytes
/// of all, then the second, and so on, which compresses best.
#[cfg(any(test, feature = "cli"))]
pub fn encode(game: &Morris, book: &[(PlainPosition, Move)]) -> Vec<u8> {
    let entry = |&(position, mv): &(PlainPosition, Move)| {
        let place = (ordered_moves(game, position).iter()).position(|&other| other == mv)?;
        Some([&key(game.board, position)[..], &[place.try_into().ok()?]].concat())
    };
    let mut entries: Vec<_> = book.iter().filter_map(entry).collect();
    entries.sort_unstable();
    let column = |at| entries.iter().map(move |entry| entry[at]);
    (0..8).flat_map(column).collect()
}

fn look_up(file: &[u8], game: &Morris, position: PlainPosition) -> Option<Move> {
    let count = file.len() / 8;
    let key = key(game.board, position);
    let bytes = |entry| file[entry..].iter().step_by(count);
    let entry = (0..count).find(|&entry| bytes(entry).zip(&key).all(|(a, b)| a == b))?;
    let place = usize::from(*bytes(entry).next_back()?);
    ordered_moves(game, position).get(place).copied()
}

pub fn book_move(rules: TableRules, position: PlainPosition) -> Option<Move> {
    look_up(embedded::book(rules), &rules.game.morris, position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::rules::{Player, Referee, Rules, Variant};
    use crate::tablebase::Wdl;

    #[test]
    fn a_book_move_serves_every_image_of_its_position_and_no_other() {
        let rules = Rules::new(Variant::Nine);
        let game = rules.regional().unwrap().morris;
        let last_move = |moves: &str| {
            let mut played = Referee::new(rules);
            let mut last = None;
            for text in moves.split(' ') {
                let mv = played.parse_move(text).unwrap();
                last = Some((played.position().plain(), mv));
                played.play(mv).unwrap();
            }
            last.unwrap()
        };
        let file = encode(&game, &["a7 b4 d2 e5", "d6 a1 f6"].map(last_move));
        for moves in ["a7 b4 d2 e5", "g7 f4 d2 c5", "d2 a7 f2"] {
            let (position, mv) = last_move(moves);
            assert_eq!(look_up(&file, &game, position), Some(mv), "{moves}");
        }
        assert_eq!(look_up(&file, &game, last_move("a7 b4 d3 e5").0), None);
        assert_eq!(look_up(&[], &game, last_move("a7 b4 d2 e5").0), None);
    }

    /// The positions of a book, with White to move.
    fn positions(file: &[u8]) -> impl Iterator<Item = PlainPosition> {
        let count = file.len() / 8;
        (0..count).map(move |entry| {
            let [hands, a, b, c, d, e, f] = std::array::from_fn(|at| file[entry + at * count]);
            let stones = [[0, a, b, c], [0, d, e, f]].map(u32::from_be_bytes);
            PlainPosition::new(stones, [hands >> 4, hands & 15], Player::White)
        })
    }

    #[test]
    #[ignore = "needs the tables of nine in MOARA_TEST_TABLES"]
    fn every_book_move_draws() {
        let mut engine = Engine::standalone(1);
        engine.set_table_path(&std::env::var("MOARA_TEST_TABLES").unwrap());
        let tables = engine
            .solved_at(&Referee::new(Rules::default()))
            .tables
            .unwrap();
        let mut checked = 0;
        for position in positions(embedded::book(tables.rules())) {
            let mv = book_move(tables.rules(), position).unwrap();
            for position in [position, position.after(mv)] {
                assert_eq!(
                    tables.probe(position).unwrap().wdl,
                    Wdl::Draw,
                    "{position:?}"
                );
            }
            checked += 1;
        }
        assert!(checked > 10_000);
    }
}
