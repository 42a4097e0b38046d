//! How tables change the engine's play.

use std::path::Path;

use moara::{Control, Engine, Exact, Limits, Referee, Report, Score, Wdl};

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

/// The unfinished positions of some random games of Six Men's.
fn six_positions(games: u64) -> Vec<Referee> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game = Referee::new(moara::Rules::new(moara::Variant::Six));
        while game.outcome().is_none() && game.moves().len() < 30 {
            positions.push(game.clone());
            game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
        }
    }
    positions
}

#[test]
fn no_result_is_given_away_and_distances_give_the_best_move_and_its_mate() {
    let (mut exact, mut coarse) = (engine("six", six(true)), engine("six", six(false)));
    for game in six_positions(30) {
        // Without its history, so that no repetition can spoil the result.
        let game = Referee::from_fen(game.rules(), &game.fen()).unwrap();
        let values = exact.probe(&game);
        let value = |report: &Report| {
            values
                .iter()
                .find(|(mv, _)| Some(*mv) == report.best_move())
                .unwrap()
                .1
                .unwrap()
        };
        let best = values[0].1.unwrap();
        assert_eq!(
            value(&search(&mut coarse, &game, &Limits::depth(1))).wdl,
            best.wdl
        );
        let report = search(&mut exact, &game, &Limits::depth(2));
        let score = match (best.wdl, best.plies) {
            (Wdl::Win, Some(plies)) => Score::Win(plies.into()),
            (Wdl::Loss, Some(plies)) => Score::Loss(plies.into()),
            _ => Score::Draw,
        };
        let quiet_plies: u16 =
            (game.fen().split(' ').nth(3)).map_or(0, |count| count.parse().unwrap());
        let fits = quiet_plies + best.plies.unwrap_or(0) <= 100;
        assert_eq!(value(&report), best, "{}", game.fen());
        assert!(
            report.score() == score || !fits,
            "{}: {:?}",
            game.fen(),
            report.score()
        );
        assert!(report.tbhits > 0);
    }
}

#[test]
fn wins_are_converted_without_distances() {
    let (mut defender, mut attacker) = (engine("six", six(true)), engine("six", six(false)));
    let mut games = six_positions(10);
    games.retain(|game| best_value(&mut defender, game).wdl == Wdl::Win);
    assert!(games.len() > 20);
    for mut game in games.into_iter().step_by(3) {
        let winner = game.position().side_to_move();
        while game.outcome().is_none() {
            let player = if game.position().side_to_move() == winner {
                &mut attacker
            } else {
                &mut defender
            };
            game.play(
                search(player, &game, &Limits::nodes(20_000))
                    .best_move()
                    .unwrap(),
            )
            .unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(winner), "{game:?}");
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
            .map(|line| value(line.moves[0]))
            .collect();
        assert_eq!(
            shown,
            values
                .iter()
                .take(4)
                .map(|value| value.1)
                .collect::<Vec<_>>()
        );
        assert_eq!(report.depth, 3);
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
    let (mut plain, mut solved) = (engine("six", Path::new("")), engine("six", six(true)));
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
    let mut engine = engine("nine", Path::new(""));
    let game = Referee::from_fen(engine.rules(), "W...WWW./BB.B..../B..B.... w 0,0").unwrap();
    assert!(engine.probe(&game).iter().all(|(_, exact)| exact.is_none()));
    assert!(search(&mut engine, &game, &Limits::depth(10)).tbhits > 0);
}

#[test]
fn the_move_limit_and_repetition_count() {
    let mut engine = engine("nine", Path::new(""));
    let late = Referee::from_fen(engine.rules(), &format!("{LONG_WIN} 99 200")).unwrap();
    assert_eq!(best_value(&mut engine, &late).wdl, Wdl::Draw);
    assert_eq!(
        search(&mut engine, &late, &Limits::depth(3)).score(),
        Score::Draw
    );

    let soon = Referee::from_fen(engine.rules(), &format!("{LONG_WIN} 97 200")).unwrap();
    assert_eq!(
        search(&mut engine, &soon, &Limits::depth(8)).score(),
        Score::Estimate(0)
    );

    // Both sides fly to and fro, so the best move would now repeat a position for the third time.
    let mut game = Referee::from_fen(engine.rules(), LONG_WIN).unwrap();
    let best = engine.probe(&game)[0].0;
    game.play(best).unwrap();
    let mut game = Referee::from_fen(engine.rules(), &game.fen()).unwrap();
    let (rules, reply) = (game.rules(), engine.probe(&game)[0].0);
    let back = |mv: moara::Move| {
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

#[test]
fn the_opening_refutes_moves_that_lead_out_of_it() {
    let mut engine = engine("nine", Path::new(""));
    let mut game = Referee::new(engine.rules());
    for text in "e4 c3 c5 g1 d1 d3 e3 e5 d6".split(' ') {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    // Only b4 draws, but so short a search prefers d7.
    let report = search(&mut engine, &game, &Limits::depth(2));
    assert_eq!(report.best_move(), game.parse_move("b4").ok());
}

#[test]
fn a_lifeline_is_played_unless_more_lines_are_wanted() {
    let mut engine = engine("nine", Path::new(""));
    let mut game = Referee::new(engine.rules());
    for text in "f4 f6 c5 d1 b6 e5 b4 b2 c4".split(' ') {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    // Only c3 draws, but a search prefers a4, which the opening cannot refute.
    let report = search(&mut engine, &game, &Limits::depth(8));
    assert_eq!(report.best_move(), game.parse_move("c3").ok());
    engine.set_option("MultiPV", "3").unwrap();
    assert_eq!(search(&mut engine, &game, &Limits::depth(8)).lines.len(), 3);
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
