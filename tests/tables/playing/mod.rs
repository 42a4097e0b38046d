//! How tables change the engine's play.

mod converting;
mod opening;

use std::path::Path;

use moara::{Control, Engine, Exact, Limits, Move, Referee, Report, Score, Wdl};

use crate::common::Dialogue;
use crate::{engine, six};
use converting::random_endgame;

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
        ("OneTimeMills", "true"),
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
fn the_small_endgames_of_other_rules_are_solved_on_demand() {
    let folder = tempfile::TempDir::new().unwrap();
    crate::solve(
        "--game six --rule Intervention=true --max-stones 4",
        folder.path(),
    );
    let [mut plain, mut solved] = [Path::new(""), folder.path()].map(|path| engine("six", path));
    for engine in [&mut plain, &mut solved] {
        engine.set_option("Intervention", "true").unwrap();
    }
    let game = Referee::from_fen(plain.rules(), ".BW....B/.WBBW..W w 0,0").unwrap();
    let values = plain.probe(&game);
    assert!(values.iter().all(|(_, exact)| exact.is_some()) && values == solved.probe(&game));
    assert!(search(&mut plain, &game, &Limits::depth(2)).tbhits > 0);
    plain.set_option("OwnEndgames", "false").unwrap();
    assert_eq!(plain.exact(&game), None);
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
