//! The move generator against one that knows the boards only as lists of names.

use moara::{Player, Referee, Variant};

use crate::{in_random_games, legal};

const RINGS: &str = "a7 d7 g7,b6 d6 f6,c5 d5 e5,a4 b4 c4,e4 f4 g4,c3 d3 e3,b2 d2 f2,a1 d1 g1,\
    a1 a4 a7,b2 b4 b6,c3 c4 c5,d1 d2 d3,d5 d6 d7,e3 e4 e5,f2 f4 f6,g1 g4 g7";
const DIAGONALS: &str = "a7 b6 c5,g7 f6 e5,a1 b2 c3,g1 f2 e3";
const SIX: &str = "a5 c5 e5,e5 e3 e1,e1 c1 a1,a1 a3 a5,b4 c4 d4,d4 d3 d2,d2 c2 b2,b2 b3 b4,\
    c5 c4,e3 d3,c1 c2,a3 b3";
const GRID: &str = "a1 b1 c1,a2 b2 c2,a3 b3 c3,a1 a2 a3,b1 b2 b3,c1 c2 c3,a1 b2 c3,a3 b2 c1";

fn naive_moves(game: &Referee) -> Vec<String> {
    let (rules, position) = (game.rules(), game.position());
    let drawing: &[&str] = match rules.variant {
        Variant::Nine | Variant::Lasker => &[RINGS],
        Variant::Twelve => &[RINGS, DIAGONALS],
        Variant::Six => &[SIX],
        _ => &[GRID],
    };
    let lines: Vec<Vec<&str>> = drawing
        .iter()
        .flat_map(|part| part.split(','))
        .map(|line| line.split(' ').collect())
        .collect();
    let mut points = lines.concat();
    points.sort();
    points.dedup();
    let held_by = |owner: Option<Player>| -> Vec<&str> {
        let held = |name: &&str| position.stone_at(rules.point(name).unwrap()) == owner;
        points.iter().copied().filter(held).collect()
    };
    let in_mill = |stones: &[&str], point: &str| {
        let full = |line: &Vec<&str>| line.len() == 3 && line.iter().all(|p| stones.contains(p));
        lines.iter().any(|line| line.contains(&point) && full(line))
    };
    let me = position.side_to_move();
    let (mine, theirs, hand) = (
        held_by(Some(me)),
        held_by(Some(me.opponent())),
        position.hand(me),
    );
    let (total, line_wins) = (mine.len() + usize::from(hand), drawing == [GRID]);
    if if line_wins {
        theirs.iter().any(|point| in_mill(&theirs, point))
    } else {
        total < 3
    } {
        return Vec::new();
    }
    let flies = rules.flying && total == 3 && drawing[0] == RINGS;
    let mut victims: Vec<&str> = theirs
        .iter()
        .copied()
        .filter(|p| !in_mill(&theirs, p))
        .collect();
    if victims.is_empty() && rules.take_from_mills {
        victims = theirs.clone();
    }
    let mut moves = Vec::new();
    for to in held_by(None) {
        let mut sources = Vec::from_iter((hand > 0).then_some(None));
        if (hand == 0 && rules.variant != Variant::TicTacToe) || rules.variant == Variant::Lasker {
            let linked = |from: &str| {
                let mut pairs = lines.iter().flat_map(|line| line.windows(2));
                pairs.any(|pair| pair.contains(&from) && pair.contains(&to))
            };
            sources.extend(
                mine.iter()
                    .copied()
                    .filter(|from| flies || linked(from))
                    .map(Some),
            );
        }
        for from in sources {
            let step = from.map_or(to.to_string(), |from| format!("{from}-{to}"));
            let after: Vec<&str> = mine
                .iter()
                .copied()
                .filter(|&p| Some(p) != from)
                .chain([to])
                .collect();
            if !line_wins && in_mill(&after, to) && !victims.is_empty() {
                moves.extend(victims.iter().map(|victim| format!("{step}x{victim}")));
            } else {
                moves.push(step);
            }
        }
    }
    moves.sort();
    moves
}

#[test]
fn moves_match_the_naive_generator() {
    in_random_games(40, |game| {
        assert_eq!(legal(game), naive_moves(game), "{game:?}")
    });
}

#[test]
fn counted_moves_match_listed_ones_and_none_means_the_game_is_over() {
    in_random_games(20, |game| {
        let mut game = game.clone();
        let mut replies = 0;
        for mv in game.legal_moves() {
            game.play(mv).unwrap();
            replies += game.legal_moves().len() as u64;
            game.undo();
        }
        assert_eq!(game.perft(2), replies, "{game:?}");
        let won = game
            .outcome()
            .is_some_and(|outcome| outcome.winner.is_some());
        assert!(if game.legal_moves().is_empty() {
            game.outcome().is_some()
        } else {
            !won
        });
    });
}
