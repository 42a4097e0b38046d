//! What the searches find.

use std::collections::HashMap;

use super::*;
use crate::cpu::{Baseline, with_cpu};
use crate::engine::search::full;
use crate::rules::{FullBoard, Position, Variant};

const FIVE_TO_FOUR: &str = "W...W.B./.W.W.W../B..B.B.. w 0,0";

/// Every game under its standard rules, and under the opposite of each house rule.
fn rule_sets() -> impl Iterator<Item = Rules> {
    Variant::ALL.iter().flat_map(|&variant| {
        (0..32).map(move |house| Rules {
            variant,
            flying: house & 1 == 0,
            take_from_mills: house & 2 == 0,
            move_limit: if house & 4 == 0 { 100 } else { 3 },
            repetition: house & 8 == 0,
            full_board: [FullBoard::Draw, FullBoard::Loss][house >> 4],
        })
    })
}

#[test]
fn the_three_searches_agree_when_none_guesses() {
    let mut rng = fastrand::Rng::with_seed(1);
    for evaluation in ["simple", "classic"] {
        let options = |name| format!("Search={name},Eval={evaluation},MultiPV=2");
        let mut engines = SEARCHES.map(|name| engine(&options(name)));
        engines[2].set_selective(false);
        for rules in rule_sets().step_by(5) {
            let stages = random_game(rules, &mut rng);
            let late = &stages[stages.len().saturating_sub(3)];
            for game in [&stages[rng.usize(..stages.len())], late] {
                let is_wide = game.perft(3) > 600;
                let limits = Limits::depth(if is_wide { 3 } else { 5 });
                let [minimax, alphabeta, full] = engines.each_mut().map(|engine| {
                    let lines = search(engine, game, &limits).lines;
                    lines.iter().map(|line| line.score).collect::<Vec<_>>()
                });
                assert_eq!((&alphabeta, &full), (&minimax, &minimax), "{}", game.fen());
            }
        }
    }
}

#[test]
fn the_searches_agree_in_a_game_that_shuffles() {
    let (mut textbook, mut full) = (engine("Search=alphabeta"), engine(""));
    full.set_selective(false);
    let mut game = from_fen("WBBWWBBW/WWBBWWBB/.WB..... w 0,0");
    while game.outcome().is_none() && game.moves().len() < 30 {
        let [expected, found] =
            [&mut textbook, &mut full].map(|e| search(e, &game, &Limits::depth(6)));
        assert_eq!(found.score(), expected.score(), "{}", game.fen());
        game.play(expected.best_move().unwrap()).unwrap();
    }
}

#[test]
fn pruning_and_ordering_each_save_nodes() {
    let nodes = SEARCHES.map(|name| {
        let mut engine = engine(&format!("Search={name}"));
        engine.set_selective(false);
        search(&mut engine, &nine("d6 f4 b4 g4 e4"), &Limits::depth(4)).nodes
    });
    assert!(
        nodes[0] > 2 * nodes[1] && 2 * nodes[1] > 3 * nodes[2],
        "{nodes:?}"
    );
}

/// The exact score of a tic-tac-toe position, and of all that follow it.
fn solve(game: &mut Referee, known: &mut HashMap<Position, (Referee, Score)>) -> Score {
    if let Some(&(_, score)) = known.get(&game.position()) {
        return score;
    }
    let score = match game.outcome() {
        Some(end) if end.winner.is_some() => Score::Loss(0),
        Some(_) => Score::Estimate(0),
        None => {
            let scores = game.legal_moves().into_iter().map(|mv| {
                game.play(mv).unwrap();
                let score = solve(game, known);
                game.undo();
                a_ply_earlier(score)
            });
            scores.max().unwrap()
        }
    };
    known.insert(game.position(), (game.clone(), score));
    score
}

fn a_ply_earlier(score: Score) -> Score {
    match score {
        Score::Win(plies) => Score::Loss(plies + 1),
        Score::Loss(plies) => Score::Win(plies + 1),
        draw => draw,
    }
}

#[test]
fn every_tic_tac_toe_position_gets_an_optimal_move() {
    let mut known = HashMap::new();
    solve(
        &mut Referee::new(Rules::new(Variant::TicTacToe)),
        &mut known,
    );
    assert_eq!(known.len(), 5478);
    for name in SEARCHES {
        let mut engine = engine(&format!("Search={name}"));
        for (game, exact) in known.values() {
            let report = engine.search(game, &Limits::depth(9), &Control::new(), |_| {});
            assert_eq!(report.score(), *exact, "{name} in {}", game.fen());
            assert_eq!(report.best_move().is_none(), game.outcome().is_some());
            if let Some(mv) = report.best_move() {
                assert_eq!(a_ply_earlier(known[&game.position().after(mv)].1), *exact);
            }
        }
    }
}

#[test]
fn three_mens_is_won_from_the_centre_only() {
    let game = Referee::new(Rules::new(Variant::Three));
    let report = search(&mut engine("MultiPV=9"), &game, &Limits::depth(20));
    let textbook = search(&mut engine("Search=alphabeta"), &game, &Limits::depth(20));
    assert!(matches!(report.score(), Score::Win(_)));
    assert_eq!(report.score(), textbook.score());
    assert_eq!(best_text(&game, &report), "b2");
    assert!(report.lines[1].score <= Score::Estimate(100));
}

#[test]
fn one_thread_repeats_itself() {
    let game = nine("d6 f4 b4 g4 e4");
    for limits in [Limits::depth(9), Limits::nodes(30_000)] {
        let mut engine = engine("");
        let [first, second] = [(); 2].map(|()| {
            engine.new_game();
            let report = search(&mut engine, &game, &limits);
            (report.nodes, report.lines)
        });
        assert_eq!(first, second);
    }
}

#[test]
fn every_instruction_set_searches_the_same_tree() {
    let (limits, control) = (Limits::depth(8), Control::new());
    let mut rng = fastrand::Rng::with_seed(2);
    for game in random_game(Rules::default(), &mut rng).iter().step_by(9) {
        let (morris, table) = (game.rules().morris().unwrap(), || {
            TranspositionTable::new(1).unwrap()
        });
        let task = engine("").task(game, &limits, &control);
        let portable = full::search(
            (Baseline, morris, Classic),
            &task,
            &mut table(),
            &mut |_| {},
        );
        let best = with_cpu!(cpu => {
            full::search((cpu, morris, Classic), &task, &mut table(), &mut |_| {})
        });
        assert_eq!((portable.nodes, portable.lines), (best.nodes, best.lines));
    }
}

#[test]
fn depth_one_gives_a_legal_move_under_every_rule_set() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut engines = SEARCHES.map(|name| engine(&format!("Search={name}")));
    for rules in rule_sets() {
        for game in random_game(rules, &mut rng).iter().rev().step_by(4) {
            for engine in &mut engines {
                assert!(
                    search(engine, game, &Limits::depth(1))
                        .best_move()
                        .is_some()
                );
            }
        }
    }
}

#[test]
fn lines_stay_sound_through_whole_games_of_interrupted_searches() {
    let mut rng = fastrand::Rng::with_seed(4);
    for options in ["", "MultiPV=3", "Threads=3", "Variety=30,Seed=1"] {
        let mut engine = engine(options);
        for &variant in Variant::ALL {
            let mut game = Referee::new(Rules::new(variant));
            while game.outcome().is_none() {
                let report = search(&mut engine, &game, &Limits::nodes(rng.u64(..12_000)));
                let slip = random_move(&game, &mut rng);
                game.play(
                    report
                        .best_move()
                        .filter(|_| rng.u8(..4) > 0)
                        .unwrap_or(slip),
                )
                .unwrap();
            }
        }
    }
}

#[test]
fn the_side_that_is_ahead_avoids_a_repetition_and_the_other_takes_it() {
    let start = from_fen(FIVE_TO_FOUR);
    let game = played(start, "a7-a4 c5-d5 a4-a7 d5-c5 a7-a4 c5-d5 a4-a7");
    for name in SEARCHES {
        let mut engine = engine(&format!("Search={name},Eval=simple"));
        let report = search(&mut engine, &game, &Limits::depth(3));
        assert_eq!(
            (best_text(&game, &report).as_str(), report.score()),
            ("d5-c5", Score::Estimate(0))
        );

        // White's favourite move is barred once it would bring a position for the third time.
        let fresh = from_fen(FIVE_TO_FOUR);
        let favourite = search(&mut engine, &fresh, &Limits::depth(2))
            .best_move()
            .unwrap();
        let there = fresh.rules().move_text(favourite);
        let back = format!("{}-{}", &there[3..], &there[..2]);
        let first = from_fen(&played(fresh, &there).fen());
        let ahead = played(
            first,
            &format!("d3-e3 {back} e3-d3 {there} d3-e3 {back} e3-d3"),
        );
        let report = search(&mut engine, &ahead, &Limits::depth(2));
        assert_ne!(report.best_move(), Some(favourite));
        assert!(report.score() > Score::Estimate(0));
    }
}

#[test]
fn the_move_limit_draws_unless_its_last_ply_blocks() {
    for name in SEARCHES {
        let mut engine = engine(&format!("Search={name},Eval=simple"));
        let mut score = |fen: &str| search(&mut engine, &from_fen(fen), &Limits::depth(3)).score();
        assert!(score(FIVE_TO_FOUR) > Score::Estimate(0));
        assert_eq!(score(&format!("{FIVE_TO_FOUR} 99 80")), Score::Estimate(0));
        assert_eq!(
            score("BWBWBWB./.......W/........ w 0,0 99 80"),
            Score::Win(1)
        );
    }
}

#[test]
fn a_game_drawn_by_rule_still_gets_a_move_and_a_finished_one_a_score() {
    let drawn = nine(&format!("{BASE} {}", "g4-g1 a4-a1 g1-g4 a1-a4 ".repeat(2)));
    let blocked = nine("a4 a1 a7 b2 b4 c4 b6 d5 c5 e3 d6 f4 d7 f6 e4 g4 e5 g7");
    for name in SEARCHES {
        let mut engine = engine(&format!("Search={name}"));
        let report = search(&mut engine, &drawn, &Limits::depth(4));
        assert_eq!(
            (report.lines[0].moves.len(), report.score()),
            (1, Score::Draw)
        );
        let report = search(&mut engine, &blocked, &Limits::depth(4));
        assert_eq!((report.best_move(), report.score()), (None, Score::Loss(0)));
    }
}

#[test]
fn simple_counts_stones_and_free_moves() {
    // White has five stones with fourteen slides, and Black four with eight.
    let game = from_fen(FIVE_TO_FOUR);
    let terms = engine("Eval=simple").explain(&game);
    let shown: Vec<_> = terms.iter().map(|term| (term.counts, term.value)).collect();
    assert_eq!(shown, [([5, 4], 50), ([14, 8], 12)]);
}

#[test]
fn traps_are_set_only_where_the_tables_see_the_game_out() {
    let sets_traps = |game: Referee| {
        let mut engine = engine("");
        let tables = engine.resources.tables(&game.rules()).unwrap();
        let (limits, control) = (
            Limits {
                depth: Some(1),
                ..Limits::default()
            },
            Control::new(),
        );
        let mut task = engine.task(&game, &limits, &control);
        crate::engine::root_probe::RootProbe::new(&tables, &game, &mut task);
        task.bonuses.iter().any(|&bonus| bonus > 0)
    };
    assert!(sets_traps(from_fen("W..W..../.W.W..B./B...B... w 0,0")));
    assert!(!sets_traps(nine("d6 d2 f4 b4")));
}
