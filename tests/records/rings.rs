//! The ring notation of the Morabaraba federation.

use super::{moves, outline, read, read_all};

const MORABARABA: &str = "[Variant \"Morabaraba\"]\n";

#[test]
fn each_ring_runs_clockwise_from_its_top_left() {
    let grid = "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4";
    let names = ["E", "A", "R"].map(|ring| (1..=8).map(move |number| format!("{ring}{number}")));
    for (name, point) in names.into_iter().flatten().zip(grid.split(' ')) {
        let (other, its_point) = if name == "R1" {
            ("R2", "d5")
        } else {
            ("R1", "c5")
        };
        let record = read(format!("{MORABARABA}1. {name} {other}"));
        assert_eq!(moves(&record), format!("{point} {its_point}"));
    }
}

#[test]
fn one_name_decides_for_the_whole_game() {
    for (text, expected) in [
        ("1. A1 E3 2. A4 E2", "b6 g7 f4 d7"),
        ("1. a1 e3 2. a4 (2. r1)", "b6 g7 f4"),
        ("1. A1 E3 2. A4 D6", "a1 e3 a4 d6"),
        ("1. A1 R1 2. D6", "illegal move 'R1'"),
    ] {
        let found = outline(&format!("{MORABARABA}{text}")).concat();
        assert!(found.contains(expected), "{text}: {found}");
    }
}

#[test]
fn names_that_fit_both_get_a_note_or_follow_the_game_before() {
    let doubtful = format!("{MORABARABA}1. A1 E3 *\n\n");
    let record = read(&doubtful);
    assert_eq!(moves(&record), "a1 e3");
    assert!(record.notes()[0].contains("could be in ring notation"));
    assert!(read(record.to_string()).notes().is_empty());

    let games = read_all(format!("{MORABARABA}1. R1 *\n\n{doubtful}{record}"));
    let games = games.into_iter().map(|game| moves(&game.unwrap()));
    assert_eq!(Vec::from_iter(games), ["c5", "b6 g7", "a1 e3"]);
}

#[test]
fn another_game_is_refused_with_the_cure() {
    assert!(outline("1. A1 R1")[0].ends_with("name the game as Morabaraba)"));
}
