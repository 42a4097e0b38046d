//! `moara review`: its verdicts, and what it says is proven.

use std::cell::Cell;

use moara::Player;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use super::exhaustive::{ANY_LENGTH, Exhaustive, SIX, SIX_PART, SIX_SHORT, seeded, small_game};
use super::*;

fn review(flags: &str, record: &str) -> Vec<Value> {
    let output = program(&format!("review --json {flags}"), record);
    let objects = output.lines().map(serde_json::from_str);
    objects.collect::<Result<_, _>>().unwrap()
}

/// Each move's verdict, with `?` after one that is only estimated.
fn verdicts(moves: &[Value]) -> Vec<String> {
    let doubt = |mv: &Value| if mv["proven"] == true { "" } else { "?" };
    let verdict = |mv: &Value| format!("{}{}", mv["verdict"].as_str().unwrap(), doubt(mv));
    moves.iter().map(verdict).collect()
}

fn losing_move(moves: &[Value]) -> Option<(usize, &str)> {
    (moves.iter().enumerate()).find_map(|(index, mv)| Some((index, mv["losing_move"].as_str()?)))
}

#[test]
fn tables_prove_which_move_lost() {
    let moves = review("--depth 1", "d6 f4 b4 g4 e4 f6");
    assert_eq!(verdicts(&moves)[3..], ["best", "best", "blunder"]);
    assert_eq!(losing_move(&moves), Some((5, "proven")));
    let moves = review("--depth 8", include_str!("draw-given-back.pgn"));
    assert_eq!(moves[losing_move(&moves).unwrap().0]["move"], "b2");
}

#[test]
fn a_win_that_the_move_limit_spoils_is_a_proven_draw() {
    let record = "[FEN \"W.BB.W.B/...W..../........ w 0,0 80 200\"] f4-g1";
    let moves = review("--depth 1", record);
    assert_eq!(moves[0]["proven"], true);
    assert_eq!(moves[0]["best_eval"]["result"], "1/2-1/2");
    // Whatever the embedded tables tell of another limit, it is no win.
    let moves = review("--depth 1", include_str!("win-too-late.pgn"));
    assert_ne!(moves[0]["eval"]["result"], "1-0");
}

#[test]
fn a_move_that_wins_in_time_is_not_told_to_be_one_that_would_be_late() {
    let record = "[FEN \"BWW..W.W/BB.W.BWB w 0,0 95 200\"] d3-e3";
    let moves = review("--depth 2 --game six", record);
    assert_eq!(moves[0]["eval"]["result"], "1-0");
    assert_ne!(moves[0]["best"], "d3-d4");
}

#[test]
fn at_the_edge_of_the_opening_review_knows_what_the_search_knows() {
    let moves = review("--depth 1", "e4 c3 c5 g1 d1 d3 e3 e5 d6 d7");
    assert_eq!(verdicts(&moves)[9], "blunder");
    assert_eq!(moves[9]["eval"]["result"], "1-0");
    assert_eq!(moves[9]["best"], "b4");
}

#[test]
fn no_move_before_a_return_to_level_is_blamed() {
    // Black errs at turn 4, White gives the win back at turn 7, and Black errs again at once.
    let record = "f6 e5 d6 d7 b6xe5 c5 f2 c3 f4xc3 e4 b2 d5 d2xd7 d7 b4xe4 d1 a4 e3 \
                  b4-c4 d5-e5 b2-b4xe5 d1-a1 b4-b2xd7 e3-a7 c4-b4xa7";
    assert_eq!(
        losing_move(&review("--depth 8", record)),
        Some((13, "estimated"))
    );
}

#[test]
fn the_small_games_are_judged_exactly_at_any_depth() {
    // Against a corner only the centre holds. X then lets the win slip, and O loses again.
    let moves = review("--depth 1 --game tictactoe", "a1 a2 c2 a3 c1 b1 c3");
    let expected = ["best", "blunder", "blunder", "blunder"];
    assert_eq!(verdicts(&moves)[..4], expected);
    assert_eq!(moves[1]["eval"], json!({"result": "1-0", "plies": 5}));
    assert_eq!(losing_move(&moves), Some((3, "proven")));
    let moves = review("--depth 1 --game three", "a1");
    assert!(moves[0]["best"] == "b2" && moves[0]["proven"] == true);
}

#[test]
fn a_search_estimates_until_it_sees_the_end() {
    let moves = review(
        "--depth 3 --game twelve --rule Stones=9",
        "1. a1 b6 2. d1 e4 3. g1xe4",
    );
    assert!(moves.iter().all(|mv| mv["proven"] == false));
    assert!(moves[3]["best"] == "g1" && moves[3]["verdict"] != "good");

    // Black fails to block. Whether blocking would have held, a short search cannot say.
    let record = "[FEN \".....WW./B..B..../..W.B... b 0,0\"] e3-c3 e5-g1xb6";
    // No table can hold these rules.
    let flags = "--depth 2 --game lasker --rule TakeFromMills=false --rule SwingBan=true";
    let moves = review(flags, record);
    assert_eq!(verdicts(&moves), ["inaccuracy?", "best"]);
    assert_eq!(losing_move(&moves), Some((0, "estimated")));

    let record = "[FEN \"W....WW./BB....../....B... w 0,0\"] a7-c3 e3-f6xa1";
    let table = program(&format!("review {flags}"), record);
    assert!(table.contains("a7-c3 (proven). Better was a7-g1x"));
}

#[test]
fn draw_rules_count_unless_the_players_ignored_them() {
    let shuffled = |times| {
        let moves = "b1-a1 c1-c2 a1-b1 c2-c1 ".repeat(times);
        let record = format!("[FEN \"W.B/BW./.WB w 0,0\"] {moves}");
        review("--depth 1 --game three", &record)
    };
    assert_eq!(shuffled(2)[7]["eval"]["result"], "1/2-1/2");
    let played_on = shuffled(3);
    assert_ne!(played_on[7]["eval"]["result"], "1/2-1/2");
    assert!(played_on.iter().all(|mv| mv["proven"] == true));
}

#[test]
fn a_game_that_goes_on_past_the_endgame_limit_is_reviewed_without_it() {
    let record = "[FEN \"W..W.W../.B.B..../B...B... w 0,0 9 60\"] a7-a4 c5-d5 a4-a7";
    let moves = review(
        "--depth 2 --game morabaraba --rule OneTimeMills=true",
        record,
    );
    assert!(moves.len() == 3 && moves[0]["eval"]["result"] != "1/2-1/2");
}

#[test]
fn no_move_is_blamed_for_a_draw_or_a_needless_resignation() {
    for record in ["a1 b2 1-0", "a1 b2 0-1", "a1 b2 1/2-1/2", "a1 a2 1/2-1/2"] {
        let moves = review("--depth 1 --game tictactoe", record);
        assert_eq!((moves.len(), losing_move(&moves)), (2, None));
    }
}

/// The moves of an annotated game of tic-tac-toe, on one line.
fn annotate(record: &str) -> String {
    let text = program("review --pgn --depth 1 --game tictactoe", record);
    let moves = text.split_once("\n\n").unwrap().1;
    moves.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_new_review_replaces_the_last_and_keeps_what_is_the_authors() {
    let text = annotate("{hi} 1. a1 a2?? {mine} (1... c3 {or}) 2. c2");
    let expected = "a2?? {mine} {[%eval #3] blunder (proven); better b2; why: It allows b2, which \
                    forces a win within 3 moves. [%moara draw, line 1]} \
                    (1... c3 {or}) (1... b2) 2. c2?? ";
    assert!(
        text.starts_with("{hi}") && text.contains(expected),
        "{text}"
    );
    assert_eq!(annotate(&text), text);

    // Earlier reviews were wrong about two good moves. The author had marked one, and played on.
    let stale = "{[%eval -1.00] blunder (estimated); better c3 [%moara +0.10, mark, line 1]}";
    let marked = stale.replace(" mark,", "");
    let again = annotate(&format!("a1?? {stale} (c3) b2?? {marked} (c3 b2)"));
    assert_eq!(again, annotate("a1 b2?? (c3 b2)"));
}

#[test]
fn reviews_of_the_first_release_are_replaced_too() {
    let old = "1. a1? {nice} {[%eval -0.70] mistake (estimated); better b2} (1. b2 a1) \
               {White wins; best (proven)} 1... b2!? {Black wins; blunder (proven); better c3; \
               the losing move (estimated)} (1... c3 {mine}) {[%eval 0.3] best of all}";
    let own = "1. a1 {nice} b2!? {[%eval 0.3] best of all} (1... c3 {mine})";
    assert_eq!(annotate(old), annotate(own));
}

#[test]
fn low_levels_play_every_game_to_its_end_and_its_review_reads_back() {
    for (seed, &variant) in (1..).zip(Variant::ALL) {
        let mut player = engine(&format!("Skill Level={},Seed={seed}", seed % 4));
        let (mut game, mut texts, mut movers) = (Referee::new(Rules::new(variant)), vec![], vec![]);
        while game.outcome().is_none() {
            let report = player.search(&game, &Limits::depth(2), &Control::new(), |_| {});
            texts.push(game.rules().move_text(report.best_move().unwrap()));
            movers.push(game.position().side_to_move().to_string().to_lowercase());
            game.play(report.best_move().unwrap()).unwrap();
        }
        let command = format!("review --pgn --depth 2 --game {variant}");
        let annotated = program(&command, texts.join(" "));
        assert_eq!(program(&command, &annotated), annotated);
        let moves = review("--depth 1", &annotated);
        let sides = moves.iter().map(|mv| mv["side"].as_str().unwrap());
        assert!(sides.eq(movers.iter().map(String::as_str)), "{variant}");
        assert!(moves[moves.len() - 1]["eval"]["result"].is_string());
    }
}

/// Whether a proven evaluation of `mv` is true. `None` if it is not proven, or too hard to check.
fn holds(truth: &mut Exhaustive, mv: Move, eval: &Value) -> Option<bool> {
    let plies = eval["plies"].as_u64();
    let moves = plies.map_or(ANY_LENGTH, |plies| plies as u32 / 2 + 1);
    let mut wins = |winner| truth.wins(winner, moves, Some(mv));
    match eval["result"].as_str()? {
        "1-0" => wins(Player::White),
        "0-1" => wins(Player::Black),
        _ => Some(!wins(Player::White)? && !wins(Player::Black)?),
    }
}

#[test]
fn what_is_proven_is_true_and_no_move_loses_a_game_that_is_held_later() {
    let [values, blunders, sound_moves] = [0; 3].map(Cell::new);
    let count = |cell: &Cell<u32>, checked: Option<bool>, judged: &Value| {
        assert_ne!(checked, Some(false), "{judged}");
        cell.set(cell.get() + u32::from(checked.is_some()));
    };
    let folders = prop::sample::select(vec!["", SIX.as_str(), &SIX_SHORT, &SIX_PART]);
    let cases = (small_game(), 1..6, folders);
    let run = TestRunner::new(seeded(80)).run(&cases, |(whole, depth, tables)| {
        let rules = whole.rules();
        let texts: Vec<String> = whole
            .moves()
            .iter()
            .map(|&mv| rules.move_text(mv))
            .collect();
        let mut flags = format!("--depth {depth} --game {} --tables={tables}", rules.variant);
        for (name, value) in rules.house_rules() {
            flags += &format!(" --rule {name}={value}");
        }
        let moves = review(&flags, &texts.join(" "));
        prop_assert_eq!(moves.len(), whole.moves().len());

        let mut game = Referee::new(rules);
        let mut loser = None;
        for (judged, &played) in moves.iter().zip(whole.moves()) {
            let mut truth = Exhaustive::new(&game, 2000);
            let mover = game.position().side_to_move();
            let best = game.parse_move(judged["best"].as_str().unwrap()).unwrap();
            count(&values, holds(&mut truth, played, &judged["eval"]), judged);
            count(
                &values,
                holds(&mut truth, best, &judged["best_eval"]),
                judged,
            );

            if judged["proven"] == true {
                let mut result = |mv| {
                    let wins = truth.wins(mover, ANY_LENGTH, mv)?;
                    Some((wins, !wins && truth.wins(mover.opponent(), ANY_LENGTH, mv)?))
                };
                let keeps_result = result(None).zip(result(Some(played))).map(|(a, b)| a == b);
                match judged["verdict"] == "blunder" {
                    true => count(&blunders, keeps_result.map(|keeps| !keeps), judged),
                    false => count(&sound_moves, keeps_result, judged),
                }
            }
            if judged["losing_move"].is_string() {
                loser = Some(mover);
            }
            if let Some(loser) = loser.filter(|_| judged["eval"]["result"].is_string()) {
                let result = if loser == Player::White { "0-1" } else { "1-0" };
                prop_assert_eq!(&judged["eval"]["result"], result, "{}", judged);
            }
            game.play(played).unwrap();
        }
        Ok(())
    });
    run.unwrap();
    let counts = [values, blunders, sound_moves].map(Cell::into_inner);
    assert!(
        counts[0] >= 500 && counts[1] >= 30 && counts[2] >= 100,
        "{counts:?}"
    );
}
