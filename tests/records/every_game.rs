//! Records of all the games and house rules, and readers that are fed nonsense.

use moara::record::{Reader, Record};
use moara::{Referee, Rules, Variant};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{CLUB, PGN, PLAYOK, moves, read, read_all};

const HOUSE_RULES: [(&str, &str); 9] = [
    ("Stones", "6"),
    ("Flying", "false"),
    ("TakePerMill", "true"),
    ("MillWhilePlacing", "hand-and-again"),
    ("MillWhilePlacing", "count"),
    ("FullBoard", "black-removes-first"),
    ("Intervention", "true"),
    ("MoveLimit", "7"),
    ("Repetition", "false"),
];

const PIECES: [&str; 24] = [
    "{", "}", "(", ")", "（", "[", "]", "\"", "\\", "\n", "\n\n", "1.", "x", "-", ";", "…", "[%",
    " so ", "xa1", "resign", "/", "0", " w:", "=",
];

fn play_on(mut game: Referee, choices: &[Index]) -> Referee {
    for choice in choices {
        let legal = game.legal_moves();
        if game.outcome().is_none() {
            game.play(*choice.get(&legal)).unwrap();
        }
    }
    game
}

fn choices(most: usize) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 0..most)
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    prop::collection::vec((any::<Index>(), 0..4_usize, select(&PIECES[..])), 1..5)
}

fn mutated(text: &str, edits: Vec<(Index, usize, &str)>) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (at, length, piece) in edits {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..(at + length.pow(2)).min(bytes.len()), piece.bytes());
    }
    bytes
}

#[test]
fn removals_join_the_step_before_them_whoever_makes_them() {
    let full = "1. a4 a1 2. b4 a7 3. c3 b2 4. c5 b6 5. d2 c4 6. d6 d1 7. d7 d3 8. e4 d5 9. e5 e3 \
                10. f2 f4 11. g1 f6 12. g7";
    let text = format!("[Variant \"zhi_qi\"] {full} g4xa1xa4 (12... g4xa7) 13. b4-a4");
    let record = read(text);
    assert!(moves(&record).ends_with("g7 g4 xa1 xa4 b4-a4"));
    let ending = "12. g7 g4 (12... g4xa7) xa1xa4\n13. b4-a4 *";
    assert!(record.to_string().contains(ending), "{record}");
    assert_eq!(read(record.to_string()), record);
}

#[test]
fn the_chosen_rules_hold_where_the_tags_are_silent() {
    let mut chosen = Rules::new(Variant::Lasker);
    chosen.set("MoveLimit", "20").unwrap();
    let text = "[Variant \"Custom\"] 1. a1 [Variant \"Dooz\"] 1. a1 [MoveLimit \"30\"] 1. a1";
    let games = Reader::new(text.as_bytes(), chosen).map(|record| record.unwrap().rules());
    let games =
        Vec::from_iter(games.map(|rules| format!("{} {}", rules.variant, rules.move_limit())));
    assert_eq!(games, ["lasker 20", "dooz 20", "lasker 30"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_game_reads_back_unchanged(
        variant in select(Variant::ALL),
        house_rules in prop::collection::vec(select(&HOUSE_RULES[..]), 0..3),
        (before, after) in (prop_oneof![choices(1), choices(30)], choices(70)),
    ) {
        let mut rules = Rules::new(variant);
        for (name, value) in house_rules {
            let _ = rules.set(name, value);
        }
        let start = Referee::from_fen(rules, &play_on(Referee::new(rules), &before).fen())?;
        let record = Record::new(&play_on(start, &after));
        prop_assert_eq!(read(record.to_string()), record);
    }

    #[test]
    fn a_damaged_record_is_refused_or_reads_back(text in select(&[PGN, PLAYOK, CLUB][..]), edits in edits()) {
        for record in read_all(mutated(&text.repeat(2), edits)).into_iter().flatten() {
            prop_assert_eq!(read(record.to_string()).to_string(), record.to_string());
        }
    }

    #[test]
    fn a_damaged_position_or_move_is_refused_or_reads_back(
        variant in select(Variant::ALL),
        (played, edits) in (choices(40), edits()),
    ) {
        let (rules, text) = (Rules::new(variant), |bytes| String::from_utf8(bytes).unwrap_or_default());
        let game = play_on(Referee::new(rules), &played);
        if let Ok(other) = Referee::from_fen(rules, &text(mutated(&game.fen(), edits.clone()))) {
            prop_assert_eq!(Referee::from_fen(rules, &other.fen())?, other);
        }
        for &mv in game.legal_moves().iter().take(8) {
            prop_assert_eq!(game.parse_move(&rules.move_text(mv))?, mv);
            if let Ok(other) = game.parse_move(&text(mutated(&rules.move_text(mv), edits.clone()))) {
                prop_assert!(game.legal_moves().contains(&other));
            }
        }
    }
}
