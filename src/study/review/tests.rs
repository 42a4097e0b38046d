use super::Evaluation::{Draw, Estimate, Loss, Win};
use super::*;
use crate::study::record::Reader;

fn read(text: &str) -> Record {
    Reader::new(text.as_bytes(), Rules::default())
        .next()
        .unwrap()
        .unwrap()
}

fn review(record: &Record, depth: u32) -> Vec<Assessment> {
    let mut engine = Engine::new();
    for (name, value) in [
        ("OwnBook", "false"),
        ("OwnEndgames", "false"),
        ("Eval", "simple"),
    ] {
        engine.set_option(name, value).unwrap();
    }
    Reviewer::new(engine, Limits::depth(depth))
        .moves(record, &Control::new())
        .collect()
}

#[test]
fn tables_prove_which_move_lost() {
    let record = read("d6 f4 b4 g4 e4 f6");
    let moves: Vec<_> = Reviewer::new(Engine::new(), Limits::depth(1))
        .moves(&record, &Control::new())
        .collect();
    assert!(
        moves[..5]
            .iter()
            .all(|mv| mv.proven && mv.played.value == Draw)
    );
    assert_eq!(verdicts(&moves)[5], (Verdict::Blunder, true));
    assert_eq!(
        blame::losing_move(&moves, record.result),
        Some(LosingMove {
            index: 5,
            proven: true
        })
    );
}

fn verdicts(moves: &[Assessment]) -> Vec<(Verdict, bool)> {
    moves.iter().map(|mv| (mv.verdict, mv.proven)).collect()
}

#[test]
fn a_verdict_is_proven_only_by_two_exact_values() {
    for (best, played, settled, expected) in [
        (Win(Some(3)), Win(Some(3)), false, (Verdict::Best, true)),
        (Win(Some(3)), Win(Some(9)), false, (Verdict::Good, true)),
        (Win(None), Draw, true, (Verdict::Mistake, true)),
        (Draw, Loss(None), false, (Verdict::Blunder, true)),
        (Draw, Draw, true, (Verdict::Best, true)),
        (Draw, Draw, false, (Verdict::Best, false)),
        (Loss(Some(8)), Loss(Some(2)), false, (Verdict::Good, true)),
        (Estimate(0), Loss(Some(2)), false, (Verdict::Blunder, false)),
        (Win(Some(5)), Estimate(600), false, (Verdict::Good, false)),
        (Estimate(0), Estimate(0), false, (Verdict::Best, false)),
        (
            Estimate(0),
            Estimate(-40),
            false,
            (Verdict::Inaccuracy, false),
        ),
        (Estimate(0), Estimate(-70), false, (Verdict::Mistake, false)),
        (
            Estimate(0),
            Estimate(-100),
            false,
            (Verdict::Blunder, false),
        ),
    ] {
        assert_eq!(
            Verdict::judge(best, played, settled),
            expected,
            "{best:?} {played:?}"
        );
    }
}

#[test]
fn tic_tac_toe_is_judged_exactly_at_any_depth() {
    // Against a corner only the centre holds. X then lets the win slip, and O loses again.
    let record = read("[Variant \"Tic-tac-toe\"] 1. a1 a2 2. c2 a3 3. c1 b1 4. c3");
    let moves = review(&record, 1);
    assert!(moves.iter().all(|mv| mv.proven));
    assert_eq!(moves[0].played.value, Draw);
    assert_eq!(
        (moves[1].verdict, moves[1].played.value),
        (Verdict::Blunder, Loss(Some(6)))
    );
    assert_eq!(record.rules.move_text(moves[1].best.mv), "b2");
    assert_eq!(moves[2].verdict, Verdict::Mistake);
    let losing = blame::losing_move(&moves, record.result);
    assert_eq!(
        losing,
        Some(LosingMove {
            index: 3,
            proven: true
        })
    );
}

#[test]
fn three_mens_is_won_from_the_centre_only() {
    for point in ["a1", "b1", "b2"] {
        let record = read(&format!("[Variant \"three\"] 1. {point}"));
        let first = review(&record, 1).remove(0);
        assert_eq!(record.rules.move_text(first.best.mv), "b2");
        assert!(first.proven && matches!(first.best.value, Win(Some(_))));
        assert_eq!(first.verdict == Verdict::Best, point == "b2");
    }
}

#[test]
fn a_search_estimates_until_it_sees_the_end() {
    let record = read("1. a1 b6 2. d1 e4 3. g1xe4");
    let moves = review(&record, 3);
    assert!(moves.iter().all(|mv| !mv.proven));
    assert_eq!(record.rules.move_text(moves[3].best.mv), "g1");
    assert!(moves[3].verdict >= Verdict::Inaccuracy);

    // Black fails to block. Whether blocking would have held, a short search cannot say.
    let record = read("[FEN \".....WW./B..B..../..W.B... b 0,0\"] e3-c3 e5-g1xb6");
    let moves = review(&record, 2);
    assert_eq!(moves[0].played.value, Loss(Some(2)));
    assert_eq!(
        verdicts(&moves),
        [(Verdict::Blunder, false), (Verdict::Best, true)]
    );
    let losing = blame::losing_move(&moves, record.result).unwrap();
    assert_eq!((losing.index, losing.proven), (0, false));
}

/// Whether the side to move wins (1) or loses (-1) by force within `plies`.
fn forced(rules: Rules, position: crate::rules::Position, plies: u32) -> i32 {
    if let Some(outcome) = rules.outcome(position) {
        return outcome.winner.map_or(0, |winner| {
            if winner == position.side_to_move() {
                1
            } else {
                -1
            }
        });
    }
    let Some(plies) = plies.checked_sub(1) else {
        return 0;
    };
    let mut best = -1;
    for mv in rules.moves(position) {
        if best < 1 {
            best = best.max(-forced(rules, position.after(mv), plies));
        }
    }
    best
}

#[test]
fn what_is_called_forced_survives_an_exhaustive_search() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut checked = 0;
    for &variant in crate::rules::Variant::ALL.iter().cycle().take(30) {
        let rules = Rules {
            move_limit: 0,
            repetition: false,
            ..Rules::new(variant)
        };
        let mut game = Referee::new(rules);
        while game.moves().len() < 120
            && let Some(mv) = rng.choice(game.legal_moves())
        {
            let capture = game
                .legal_moves()
                .into_iter()
                .find(|mv| mv.capture().is_some());
            game.play(capture.unwrap_or(mv)).unwrap();
        }
        let mut position = rules.start();
        for assessment in review(&Record::new(&game), 3) {
            for choice in [&assessment.played, &assessment.best] {
                let (result, plies) = match choice.value {
                    Win(Some(plies @ ..=3)) => (1, plies),
                    Loss(Some(plies @ ..=3)) => (-1, plies),
                    _ => continue,
                };
                assert_eq!(-forced(rules, position.after(choice.mv), plies - 1), result);
                checked += 1;
            }
            if let Loss(Some(plies @ ..=3)) = assessment.best.value {
                assert_eq!(forced(rules, position, plies), -1);
            }
            position = position.after(assessment.played.mv);
        }
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn throwing_away_a_forced_win_for_a_forced_loss_is_proven() {
    let record = read("[FEN \"W....WW./BB....../....B... w 0,0\"] a7-c3 e3-f6xa1");
    let moves = review(&record, 2);
    assert_eq!(
        verdicts(&moves),
        [(Verdict::Blunder, true), (Verdict::Best, true)]
    );
    let table = GameReview::new(&record, moves).table(1);
    assert!(
        table.contains("a7-c3 (proven). Better was a7-g1x"),
        "{table}"
    );
}

#[test]
fn draw_rules_count_unless_the_players_ignored_them() {
    let start = "[Variant \"three\"] [FEN \"W.B/BW./.WB w 0,0\"]";
    let shuffle = "b1-a1 c1-c2 a1-b1 c2-c1 ";
    let drawn = read(&format!("{start} {}", shuffle.repeat(2)));
    assert!(rules_as_played(&drawn).repetition);
    let moves = review(&drawn, 1);
    assert_eq!(moves[7].played.value, Draw);
    // Once a position has come twice, a solved win may run into its third occurrence.
    assert_eq!(verdicts(&moves)[1], (Verdict::Blunder, true));
    assert_eq!(verdicts(&moves)[5], (Verdict::Blunder, false));

    let played_on = read(&format!("{start} {}", shuffle.repeat(3)));
    assert!(!rules_as_played(&played_on).repetition);
    assert!(review(&played_on, 1).iter().all(|mv| mv.proven));
}

#[test]
fn no_move_is_blamed_for_a_draw_or_a_needless_resignation() {
    for result in ["1-0", "0-1", "1/2-1/2"] {
        let record = read(&format!("[Variant \"tictactoe\"] 1. a1 b2 {result}"));
        assert_eq!(blame::losing_move(&review(&record, 1), record.result), None);
    }
    let record = read("[Variant \"tictactoe\"] 1. a1 a2 1/2-1/2");
    assert_eq!(blame::losing_move(&review(&record, 1), record.result), None);
}

#[test]
fn annotation_keeps_what_was_there_and_reads_back() {
    let record = read("[Variant \"tictactoe\"] {hi} 1. a1 a2!? {mine} (1... c3 {or}) 2. c2");
    let annotated = GameReview::new(&record, review(&record, 1)).annotated();
    let text = annotated.to_string();
    let expected = "a2!? {mine} {[%eval #3] blunder (proven); better b2} (1... c3 {or}) (1... b2)";
    assert!(
        text.contains("{hi}") && text.contains(expected) && text.contains("c2? "),
        "{text}"
    );
    assert_eq!(read(&text), annotated);
    assert_eq!(
        GameReview::new(&annotated, review(&annotated, 1)).annotated(),
        annotated
    );
}

#[test]
fn a_stop_ends_the_review() {
    let (record, control) = (read("a1 b2 c3"), Control::new());
    let mut reviewer = Reviewer::new(Engine::new(), Limits::depth(1));
    let moves = reviewer
        .moves(&record, &control)
        .inspect(|_| control.stop());
    assert_eq!(moves.count(), 1);
}
