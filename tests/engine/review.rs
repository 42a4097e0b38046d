//! `moara review`: its verdicts, and what it says is proven.

use moara::Player;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::claims::{Exhaustive, SIX, seeded, small_game};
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
fn a_win_that_the_move_limit_may_spoil_is_not_proven() {
    let moves = review("--movetime 0.05s", include_str!("win-too-late.pgn"));
    assert_eq!(moves[0]["proven"], false);
    assert_eq!(moves[0]["eval"], json!({"tables": "1-0", "plies": 24}));
}

#[test]
fn the_small_games_are_judged_exactly_at_any_depth() {
    // Against a corner only the centre holds. X then lets the win slip, and O loses again.
    let moves = review("--depth 1 --game tictactoe", "a1 a2 c2 a3 c1 b1 c3");
    let expected = ["best", "blunder", "mistake", "blunder"];
    assert_eq!(verdicts(&moves)[..4], expected);
    assert_eq!(moves[1]["eval"], json!({"result": "1-0", "plies": 5}));
    assert_eq!(losing_move(&moves), Some((3, "proven")));
    let moves = review("--depth 1 --game three", "a1");
    assert!(moves[0]["best"] == "b2" && moves[0]["proven"] == true);
}

#[test]
fn a_search_estimates_until_it_sees_the_end() {
    let moves = review(
        "--depth 3 --game twelve --rule Stones=11",
        "1. a1 b6 2. d1 e4 3. g1xe4",
    );
    assert!(moves.iter().all(|mv| mv["proven"] == false));
    assert!(moves[3]["best"] == "g1" && moves[3]["verdict"] != "good");

    // Black fails to block. Whether blocking would have held, a short search cannot say.
    let record = "[FEN \".....WW./B..B..../..W.B... b 0,0\"] e3-c3 e5-g1xb6";
    let moves = review("--depth 2 --game lasker --rule Stones=9", record);
    assert_eq!(verdicts(&moves), ["blunder?", "best"]);
    assert_eq!(losing_move(&moves), Some((0, "estimated")));

    let record = "[FEN \"W....WW./BB....../....B... w 0,0\"] a7-c3 e3-f6xa1";
    let table = program("review --depth 2 --game lasker --rule Stones=9", record);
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
    let moves = review("--depth 2 --game morabaraba", record);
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
    let expected = "a2?? {mine} {[%eval #3] blunder (proven); better b2 [%moara draw, line 1]} \
                    (1... c3 {or}) (1... b2) 2. c2? ";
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

/// Who wins by an evaluation, and in how many plies, if it promises that.
fn promise(eval: &Value) -> Option<(Player, u32)> {
    let winner = match eval["result"].as_str()? {
        "1-0" => Player::White,
        "0-1" => Player::Black,
        _ => return None,
    };
    Some((winner, eval["plies"].as_u64()? as u32))
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn what_is_proven_is_true_and_no_move_loses_a_game_that_is_held_later(
        whole in small_game(),
        depth in 1..6,
        has_tables in any::<bool>(),
    ) {
        let rules = whole.rules();
        let texts: Vec<String> = whole.moves().iter().map(|&mv| rules.move_text(mv)).collect();
        let tables = if has_tables { SIX.as_str() } else { "" };
        let mut flags = format!("--depth {depth} --game {} --tables={tables}", rules.variant);
        for (name, value) in rules.house_rules() {
            flags += &format!(" --rule {name}={value}");
        }
        let moves = review(&flags, &texts.join(" "));
        prop_assert_eq!(moves.len(), whole.moves().len());

        let (mut game, mut loser) = (Referee::new(rules), None);
        for (judged, &played) in moves.iter().zip(whole.moves()) {
            let (mut truth, mover) = (Exhaustive::new(&game), game.position().side_to_move());
            let best = game.parse_move(judged["best"].as_str().unwrap()).unwrap();
            for (mv, eval) in [(played, &judged["eval"]), (best, &judged["best_eval"])] {
                let is_proven = judged["proven"] == true && judged["verdict"] != "forced";
                prop_assert!(!is_proven || eval["result"].is_string(), "{judged}");
                if let Some((winner, plies @ ..10)) = promise(eval) {
                    let own = plies / 2 + 1;
                    prop_assert!(truth.wins_after(mv, winner, own), "{judged}");
                    // If the best move loses, all do.
                    prop_assert!(mv != best || winner == mover || truth.wins(winner, own + 1));
                }
            }
            // A win from the embedded opening has no distance, and ignores the move limit.
            if judged["eval"]["plies"].is_null()
                && matches!(judged["eval"]["result"].as_str(), Some("1-0" | "0-1"))
            {
                game.play(played).unwrap();
                continue;
            }
            if judged["losing_move"].is_string() {
                loser = Some(mover);
            }
            if let Some(loser) = loser.filter(|_| judged["eval"]["result"].is_string()) {
                let winner = promise(&judged["eval"]).map(|(winner, _)| winner);
                prop_assert_eq!(winner, Some(loser.opponent()), "{}", judged);
            }
            game.play(played).unwrap();
        }
    }
}
