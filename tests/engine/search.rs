//! What the searches find.

use std::collections::HashMap;

use moara::Position;

use super::*;

const FIVE_TO_FOUR: &str = "W...W.B./.W.W.W../B..B.B.. w 0,0";

/// Every game under its standard rules, and under the opposite of each house rule.
fn rule_sets() -> impl Iterator<Item = Rules> {
    Variant::ALL.iter().flat_map(|&variant| {
        (0..32).map(move |house| {
            let mut rules = Rules::new(variant);
            for (name, value) in [
                ("Flying", (rules.flying() ^ (house & 1 != 0)).to_string()),
                ("TakeFromMills", (house & 2 == 0).to_string()),
                ("MoveLimit", if house & 4 == 0 { "100" } else { "3" }.into()),
                ("Repetition", (house & 8 == 0).to_string()),
                ("FullBoard", ["draw", "loss"][house >> 4].into()),
            ] {
                // A game that always takes from mills refuses to keep them safe.
                let _ = rules.set(name, &value);
            }
            rules
        })
    })
}

/// The exact score of a tic-tac-toe position, and of all that follow it.
fn solve(game: &mut Referee, known: &mut HashMap<Position, (Referee, Score)>) -> Score {
    if let Some(&(_, score)) = known.get(&game.position()) {
        return score;
    }
    let score = match game.outcome() {
        Some(end) if end.winner.is_some() => Score::Loss(0),
        Some(_) => Score::Draw,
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
            // A textbook search does not say that its zero is a draw.
            let scores = [report.score(), *exact];
            let agree = scores[0] == scores[1] || scores == [Score::Estimate(0), Score::Draw];
            assert!(agree, "{name} in {}", game.fen());
            assert_eq!(report.best_move().is_none(), game.outcome().is_some());
            if let Some(mv) = report.best_move() {
                let mut next = game.clone();
                next.play(mv).unwrap();
                assert_eq!(a_ply_earlier(known[&next.position()].1), *exact);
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
        let drawn = Score::Estimate(0)..=Score::Draw;
        assert!(drawn.contains(&score(&format!("{FIVE_TO_FOUR} 99 80"))));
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
    assert_eq!(shown[..2], [([5, 4], 50), ([14, 8], 12)]);
}
