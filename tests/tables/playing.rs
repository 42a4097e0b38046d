//! How tables change the engine's play.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use moara::{Control, Engine, Exact, Limits, Move, Player, Referee, Report, Score, Wdl};

use crate::common::Dialogue;
use crate::{engine, six};

/// White wins in 25 plies, the longest win with three stones a side.
const LONG_WIN: &str = "W.BB.W.B/...W..../........ w 0,0";

fn search(engine: &mut Engine, game: &Referee, limits: &Limits) -> Report {
    engine.search(game, limits, &Control::new(), |_| {})
}

fn best_value(engine: &mut Engine, game: &Referee) -> Exact {
    engine.probe(game)[0].1.unwrap()
}

/// The unfinished positions of some random games of Six Men's. They have no history, so that no
/// repetition can spoil a result.
fn six_positions(games: u64) -> Vec<Referee> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game = Referee::new(moara::Rules::new(moara::Variant::Six));
        while game.outcome().is_none() && game.moves().len() < 30 {
            positions.push(Referee::from_fen(game.rules(), &game.fen()).unwrap());
            game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
        }
    }
    positions
}

#[test]
fn no_result_is_given_away_and_distances_give_the_best_move_and_its_mate() {
    let mut exact = engine("six", six(true));
    let mut coarse = engine("six", six(false));
    let mut mates = 0;
    for game in six_positions(30) {
        let values = exact.probe(&game);
        let value = |report: &Report| {
            let played = values.iter().find(|it| Some(it.0) == report.best_move());
            played.unwrap().1.unwrap()
        };
        let best = values[0].1.unwrap();
        for engine in [&mut coarse, &mut exact] {
            let report = search(engine, &game, &Limits::depth(1));
            assert_eq!(value(&report).wdl, best.wdl, "{}", game.fen());
            assert_eq!(report.score().result(), Some(best.wdl), "{}", game.fen());
            assert!(report.score().is_proven() && report.tbhits > 0);
        }
        if let Some(plies) = best.plies.map(u32::from) {
            let report = search(&mut exact, &game, &Limits::depth(2));
            assert_eq!(value(&report), best, "{}", game.fen());
            assert!([Score::Win(plies), Score::Loss(plies)].contains(&report.score()));
            mates += 1;
        }
    }
    assert!(mates > 100);
}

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
fn random_endgame(engine: &mut Engine, rng: &mut fastrand::Rng) -> Option<(Referee, Wdl)> {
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

#[test]
fn limits_multipv_and_searchmoves_are_honoured() {
    let mut engine = engine("six", six(true));
    for game in six_positions(4) {
        let values = engine.probe(&game);
        let mut limits = Limits::depth(3);
        limits.search_moves = vec![values.last().unwrap().0];
        assert_eq!(
            search(&mut engine, &game, &limits).best_move(),
            Some(limits.search_moves[0])
        );

        engine.set_option("MultiPV", "4").unwrap();
        let report = search(&mut engine, &game, &Limits::depth(3));
        let value = |mv| values.iter().find(|value| value.0 == mv).unwrap().1;
        let shown: Vec<_> = report
            .lines
            .iter()
            .map(|line| value(line.moves[0]).unwrap().wdl)
            .collect();
        assert_eq!(
            shown,
            values
                .iter()
                .take(4)
                .map(|value| value.1.unwrap().wdl)
                .collect::<Vec<_>>()
        );
        assert!(report.depth == 3 || report.score().mate_in().is_some());
        engine.set_option("MultiPV", "1").unwrap();
    }
}

#[test]
fn embedded_endgames_give_a_whole_mate_unless_switched_off() {
    let mut plain = engine("nine", Path::new(""));
    let game = Referee::from_fen(plain.rules(), LONG_WIN).unwrap();
    let report = search(&mut plain, &game, &Limits::depth(1));
    assert_eq!(
        (report.score(), report.lines[0].moves.len()),
        (Score::Win(25), 25)
    );
    for (name, value) in [
        ("OwnEndgames", "false"),
        ("Search", "alphabeta"),
        ("Search", "minimax"),
        ("Flying", "false"),
    ] {
        let mut engine = engine("nine", Path::new(""));
        engine.set_option(name, value).unwrap();
        let game = Referee::from_fen(engine.rules(), LONG_WIN).unwrap();
        let report = search(&mut engine, &game, &Limits::depth(2));
        assert!(
            report.tbhits == 0 && matches!(report.score(), Score::Estimate(_)),
            "{name}"
        );
    }
}

#[test]
fn all_of_six_mens_is_built_in() {
    let mut plain = engine("six", Path::new(""));
    let mut solved = engine("six", six(true));
    for game in six_positions(20) {
        let [built_in, truth] = [&mut plain, &mut solved].map(|engine| best_value(engine, &game));
        assert_eq!(built_in.wdl, truth.wdl, "{}", game.fen());
    }
}

/// The values are those of Malom's databases, by Gábor Gévay and Gábor Danner.
#[test]
fn twelve_and_lasker_have_their_openings_and_endgames_built_in() {
    for (game, start) in [("twelve", Wdl::Win), ("lasker", Wdl::Draw)] {
        let mut engine = engine(game, Path::new(""));
        let game = Referee::new(engine.rules());
        assert_eq!(best_value(&mut engine, &game).wdl, start);
        let ending = Referee::from_fen(engine.rules(), "W....WW./BB....../....B... w 0,0");
        assert_eq!(best_value(&mut engine, &ending.unwrap()).plies, Some(1));
    }
}

#[test]
fn endgames_are_probed_in_the_tree() {
    let part = tempfile::TempDir::new().unwrap();
    crate::solve("--game six --max-stones 4 --distances", part.path());
    // The second rule makes it a regional game.
    for rule in ["EndgameMoveLimit=0", "BlackSlidesFirst=true"] {
        let mut engine = engine("six", Path::new(""));
        let (name, value) = rule.split_once('=').unwrap();
        engine.set_option(name, value).unwrap();
        engine.set_option("OwnEndgames", "false").unwrap();
        engine.set_option("OwnBook", "false").unwrap();
        let mut with_tables = crate::engine("six", part.path());
        with_tables.set_option(name, value).unwrap();
        let mut judge = crate::engine("six", six(true));
        let mut rng = fastrand::Rng::with_seed(3);
        let mut gained = 0;
        for _ in 0..400 {
            let Some((game, wdl)) = random_endgame(&mut judge, &mut rng) else {
                continue;
            };
            let game = Referee::from_fen(engine.rules(), &game.fen()).unwrap();
            if with_tables.probe(&game).iter().all(|it| it.1.is_none()) {
                let [without, with] = [&mut engine, &mut with_tables]
                    .map(|engine| search(engine, &game, &Limits::depth(7)).score().result());
                assert!(with.is_none_or(|result| result == wdl), "{}", game.fen());
                gained += u32::from(with.is_some() && without.is_none());
            }
        }
        assert!(gained >= 3, "{rule}: {gained}");
    }
}

#[test]
fn the_move_limit_and_repetition_count() {
    let mut engine = engine("nine", Path::new(""));
    for (quiet_plies, score) in [(99, Score::Draw), (97, Score::CursedWin)] {
        let late = Referee::from_fen(engine.rules(), &format!("{LONG_WIN} {quiet_plies} 200"));
        let late = late.unwrap();
        assert_eq!(best_value(&mut engine, &late).wdl, Wdl::Draw);
        assert_eq!(search(&mut engine, &late, &Limits::depth(3)).score(), score);
    }

    // Both sides fly to and fro, so the best move would now repeat a position for the third time.
    let mut game = Referee::from_fen(engine.rules(), LONG_WIN).unwrap();
    let best = engine.probe(&game)[0].0;
    game.play(best).unwrap();
    let mut game = Referee::from_fen(engine.rules(), &game.fen()).unwrap();
    let (rules, reply) = (game.rules(), engine.probe(&game)[0].0);
    let back = |mv: Move| {
        format!(
            "{}-{}",
            rules.point_name(mv.to()),
            rules.point_name(mv.from().unwrap())
        )
    };
    for text in [
        rules.move_text(reply),
        back(best),
        back(reply),
        rules.move_text(best),
    ]
    .iter()
    .cycle()
    .take(7)
    {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    assert_eq!(
        engine
            .probe(&game)
            .iter()
            .find(|value| value.0 == best)
            .unwrap()
            .1
            .unwrap()
            .wdl,
        Wdl::Draw
    );
}

#[test]
fn a_win_is_not_proven_while_a_position_seen_twice_may_lie_on_its_way() {
    let mut engine = engine("nine", Path::new(""));
    let mut game = Referee::from_fen(engine.rules(), LONG_WIN).unwrap();
    for _ in 0..2 {
        game.play(engine.probe(&game)[0].0).unwrap();
    }
    // From two plies nearer to the end, both sides fly back to the start, and then do it again.
    let rules = game.rules();
    let [there, back] = [false, true].map(|is_back| {
        let texts = game.moves().iter().map(|mv| {
            let [from, to] = [mv.from().unwrap(), mv.to()].map(|it| rules.point_name(it));
            if is_back {
                format!("{to}-{from}")
            } else {
                format!("{from}-{to}")
            }
        });
        texts.collect::<Vec<_>>()
    });
    let mut game = Referee::from_fen(rules, &game.fen()).unwrap();
    let mut distances = Vec::new();
    for pair in [&back, &there, &back] {
        for text in pair {
            game.play(game.parse_move(text).unwrap()).unwrap();
        }
        distances.push(engine.exact(&game).map(|exact| exact.plies));
    }
    assert_eq!(distances, [Some(Some(25)), Some(Some(23)), None]);
}

#[test]
fn the_opening_knows_the_losing_move() {
    let mut engine = engine("nine", Path::new(""));
    let mut game = Referee::new(engine.rules());
    for text in ["d6", "f4", "b4", "g4", "e4", "f6"] {
        assert_eq!(best_value(&mut engine, &game).wdl, Wdl::Draw);
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    let report = search(&mut engine, &game, &Limits::depth(1));
    assert_eq!(
        (best_value(&mut engine, &game).wdl, report.score()),
        (Wdl::Win, Score::Won)
    );
    engine.set_option("OwnBook", "false").unwrap();
    assert_eq!(search(&mut engine, &game, &Limits::depth(3)).tbhits, 0);
}

/// The moves that a short search plays when `Variety` pushes it about.
fn choices(engine: &mut Engine, game: &Referee) -> HashSet<String> {
    engine.set_option("Variety", "100").unwrap();
    let choices = (1..=20).map(|seed| {
        engine.set_option("Seed", &seed.to_string()).unwrap();
        let mv = search(engine, game, &Limits::depth(1)).best_move();
        game.rules().move_text(mv.unwrap())
    });
    choices.collect()
}

fn after(moves: &str) -> Referee {
    let mut game = Referee::new(moara::Rules::default());
    for text in moves.split(' ') {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

fn moves_worth(engine: &mut Engine, game: &Referee, wdl: Option<Wdl>) -> HashSet<String> {
    let values = engine.probe(game).into_iter();
    let values = values.filter(|it| it.1.map(|exact| exact.wdl) == wdl);
    values.map(|it| game.rules().move_text(it.0)).collect()
}

#[test]
fn the_opening_refutes_moves_that_lead_out_of_it() {
    let mut engine = engine("nine", Path::new(""));
    let game = after("e4 c3 c5 g1 d1 d3 e3 e5 d6");
    let refuted = moves_worth(&mut engine, &game, Some(Wdl::Loss));
    assert!(refuted.contains("d7") && !refuted.contains("b4"));
    assert!(choices(&mut engine, &game).is_disjoint(&refuted));
    let lost = engine.exact(&after("e4 c3 c5 g1 d1 d3 e3 e5 d6 d7"));
    assert_eq!(lost.unwrap().wdl, Wdl::Win);
    engine.set_option("OwnBook", "false").unwrap();
    assert!(!choices(&mut engine, &game).is_disjoint(&refuted));
}

#[test]
fn a_book_move_is_a_proven_draw_and_comes_first() {
    let mirrored = Referee::from_fen(moara::Rules::default(), ".WB.W.B./...W..../B.W.BW.. b 4,5");
    for (game, drawing) in [
        (after("f4 f6 c5 d1 b6 e5 b4 b2 c4"), &["c3"][..]),
        (mirrored.unwrap(), &["a4", "c4"]),
    ] {
        let mut engine = engine("nine", Path::new(""));
        let book = moves_worth(&mut engine, &game, Some(Wdl::Draw));
        assert!(book.iter().all(|it| drawing.contains(&it.as_str())));
        // Other moves are not refuted, so only the book can have chosen.
        assert!(!moves_worth(&mut engine, &game, None).is_empty());
        assert!(choices(&mut engine, &game).is_subset(&book));
        engine.set_option("MultiPV", "3").unwrap();
        let report = search(&mut engine, &game, &Limits::depth(8));
        assert_eq!((report.lines.len(), report.score()), (3, Score::Draw));
    }
}

#[test]
fn the_option_outranks_the_variable_and_bench_uses_neither() {
    let output = |variable: &Path, arguments: &[&str], input: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, input).unwrap();
        let mut command = crate::common::moara();
        command
            .env("MOARA_TABLES", variable)
            .args(["--game", "six"])
            .args(arguments);
        String::from_utf8(
            command
                .stdin(file.reopen().unwrap())
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    let probe = "setoption name OwnBook value false\nprobe\n";
    assert!(output(six(false), &[], probe).contains("a5 draw -\n"));
    let unset = format!("setoption name TablePath value\n{probe}");
    assert!(output(six(false), &[], &unset).contains("a5 unknown -\n"));
    let nodes = |variable| {
        let text = output(variable, &["bench", "--depth", "4"], "");
        text.lines()
            .last()
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(nodes(six(true)), nodes(Path::new("")));

    let mut dialogue = Dialogue::start(&["--game", "six"]);
    dialogue.send(format!(
        "setoption name TablePath value {}\ngo depth 2",
        six(true).display()
    ));
    let lines = dialogue.until("bestmove");
    assert!(
        lines[0].contains(" score cp 0 ") && !lines[0].contains(" tbhits 0 "),
        "{lines:?}"
    );
}
