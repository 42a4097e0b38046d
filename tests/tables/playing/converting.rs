//! Wins to convert and draws to hold, against the longest resistance.

use std::path::{Path, PathBuf};

use moara::{Engine, Limits, Move, Player, Referee, Wdl};

use super::search;
use crate::{engine, six};

/// Sets a position's quiet count, and drops its history.
fn at_count(game: &Referee, quiet_plies: u32) -> Referee {
    let fen = game.fen();
    let position = fen.split(' ').take(3).collect::<Vec<_>>().join(" ");
    Referee::from_fen(game.rules(), &format!("{position} {quiet_plies} 200")).unwrap()
}

/// The highest quiet count at which a won or lost position is not yet a draw.
fn last_decisive_count(engine: &mut Engine, game: &Referee) -> u32 {
    let counts: Vec<u32> = (1..game.rules().move_limit()).collect();
    let is_decisive = |&count: &u32| engine.exact(&at_count(game, count)).unwrap().wdl != Wdl::Draw;
    counts.partition_point(is_decisive) as u32
}

/// The move that asks most of the other side: the quickest way to a zeroing move that keeps a win,
/// the slowest in a loss, and in a draw any that keeps it. It is found by probing where the limit
/// leaves room for no other, and so owes nothing to how the engine orders moves of equal value.
fn hardest_move(engine: &mut Engine, game: &Referee, rng: &mut fastrand::Rng) -> Move {
    let count = match engine.exact(&at_count(game, 0)).unwrap().wdl {
        Wdl::Win => last_decisive_count(engine, game),
        Wdl::Loss => (last_decisive_count(engine, game) + 1).min(game.rules().move_limit() - 1),
        Wdl::Draw => 0,
    };
    let mut values = engine.probe(&at_count(game, count));
    let best = values[0].1.unwrap().wdl;
    values.retain(|it| it.1.unwrap().wdl == best);
    rng.choice(values).unwrap().0
}

/// A random unfinished position with empty hands, if the tables have it.
pub fn random_endgame(engine: &mut Engine, rng: &mut fastrand::Rng) -> Option<(Referee, Wdl)> {
    let rules = engine.rules();
    let stones = usize::from(Referee::new(rules).position().hand(Player::White));
    let mut points = vec!['W'; rng.usize(3..=stones)];
    points.extend(vec!['B'; rng.usize(3..=stones)]);
    points.resize(rules.points().len(), '.');
    rng.shuffle(&mut points);
    let rings: Vec<String> = points.chunks(8).map(String::from_iter).collect();
    let game = Referee::from_fen(rules, &format!("{} w 0,0", rings.join("/"))).ok()?;
    let wdl = engine.exact(&game)?.wdl;
    game.outcome().is_none().then_some((game, wdl))
}

/// A position that White must win or hold, perhaps with no ply to spare.
fn challenge(engine: &mut Engine, goal: Wdl, is_tight: bool, rng: &mut fastrand::Rng) -> Referee {
    let wanted = match goal {
        Wdl::Draw if is_tight => Wdl::Loss,
        goal => goal,
    };
    for _ in 0..100_000 {
        let Some((game, _)) = random_endgame(engine, rng).filter(|it| it.1 == wanted) else {
            continue;
        };
        if wanted == Wdl::Draw {
            let worst = engine.probe(&game).pop().unwrap().1.unwrap();
            if worst.wdl == Wdl::Loss {
                return game;
            }
            continue;
        }
        // A position that zeroes at once tests little.
        let count = last_decisive_count(engine, &game);
        if count + 4 <= game.rules().move_limit() {
            let count = count + u32::from(goal == Wdl::Draw);
            return if is_tight {
                at_count(&game, count)
            } else {
                game
            };
        }
    }
    panic!("the tables hold too few positions");
}

/// Plays so many wins and so many saves at depth 1, every other one with no ply to spare.
fn convert_and_save(engine: &mut Engine, games: u32) {
    let mut rng = fastrand::Rng::with_seed(1);
    for (goal, winner) in [(Wdl::Win, Some(Player::White)), (Wdl::Draw, None)] {
        for number in 0..games {
            let mut game = challenge(engine, goal, number % 2 == 0, &mut rng);
            let start = game.fen();
            while game.outcome().is_none() {
                let mv = match game.position().side_to_move() {
                    Player::White => search(engine, &game, &Limits::depth(1))
                        .best_move()
                        .unwrap(),
                    Player::Black => hardest_move(engine, &game, &mut rng),
                };
                game.play(mv).unwrap();
            }
            let moves = Vec::from_iter(game.moves().iter().map(|&mv| game.rules().move_text(mv)));
            assert_eq!(game.outcome().unwrap().winner, winner, "{start}: {moves:?}");
        }
    }
}

#[test]
fn depth_one_converts_every_win_and_holds_every_save() {
    convert_and_save(&mut engine("six", six(false)), 40);
    convert_and_save(&mut engine("six", Path::new("")), 10);
}

/// The folder for the tests that are ignored by default.
fn full_tables() -> PathBuf {
    let folder = std::env::var_os("MOARA_TEST_TABLES");
    folder.expect("MOARA_TEST_TABLES names the folder").into()
}

/// `MOARA_TEST_GAMES` gives the number of each kind, and `MOARA_TEST_LIMIT` the move limit.
#[test]
#[ignore = "needs the tables of nine in MOARA_TEST_TABLES"]
fn depth_one_converts_and_saves_with_the_full_tables() {
    let mut engine = engine("nine", &full_tables());
    if let Ok(limit) = std::env::var("MOARA_TEST_LIMIT") {
        engine.set_option("MoveLimit", &limit).unwrap();
    }
    let games = std::env::var("MOARA_TEST_GAMES").map_or(1000, |games| games.parse().unwrap());
    convert_and_save(&mut engine, games);
}

#[test]
fn a_win_makes_progress_even_where_no_draw_rule_forces_it() {
    let mut engine = engine("six", six(false));
    engine.set_option("Repetition", "false").unwrap();
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..20 {
        let mut game = challenge(&mut engine, Wdl::Win, false, &mut rng);
        let before = last_decisive_count(&mut engine, &game);
        let mv = search(&mut engine, &game, &Limits::depth(1)).best_move();
        game.play(mv.unwrap()).unwrap();
        assert_eq!(last_decisive_count(&mut engine, &game), before + 1);
    }
}
