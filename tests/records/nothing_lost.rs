//! No move, result or variation is lost or misplaced unnoticed.

use moara::Player;
use moara::record::GameResult;

use super::{input, moves, outline, read, read_all};

#[test]
fn turns_may_be_counted_from_zero() {
    for text in [
        "0. a1 b6 1. d1 d6",
        "0. a1 b6 good\n1. d1 d6",
        "0. a1 0... b6\n\n1. d1 d6",
    ] {
        assert_eq!(outline(text), ["a1 b6 d1 d6"], "{text}");
    }
    let two = outline("0. a1 b6 1. d1 d6\n\n0. g7 g4 1. f4");
    assert_eq!(two, ["a1 b6 d1 d6", "g7 g4 f4"]);
}

#[test]
fn a_tagged_game_that_a_number_cuts_in_two_gets_a_note() {
    let games = read_all("[Event \"x\"]\n1. a1 b6\n1. d1 d6 0-1");
    let note = "line 3: the numbers start again at '1.', so another game begins";
    assert_eq!(games[0].as_ref().unwrap().notes(), [note]);
}

#[test]
fn missing_turns_are_refused() {
    for (text, cause) in [
        (
            &*input("starts-mid-game.txt"),
            "turns before '4.' are missing",
        ),
        ("[Event \"x\"]\n2. a4 d1", "turns before '2.' are missing"),
        ("3... d1 4. a4", "turns before '3...' are missing"),
        ("a1 b6 d1 d6 4. a4", "turns before '4.' are missing"),
        ("1... b6 2. d1 d6", "missing or extra before '1...'"),
        ("1... b6", "missing or extra before '1...'"),
        ("1. a1 b6 2... d6", "missing or extra before '2...'"),
        ("1. a1 b6 2. d1 4... d6", "missing or extra before '4...'"),
    ] {
        let error = outline(text).concat();
        assert!(error.contains(cause), "{text}: {error}");
    }
    for text in [
        "a1 b6 2. d1 d6",
        "1.. a1 b6 2. d1 d6",
        "1.....a1....b6\n2.....d1....d6",
    ] {
        assert_eq!(outline(text), ["a1 b6 d1 d6"], "{text}");
    }
}

#[test]
fn printed_glyphs_are_marks() {
    for (number, spellings) in [
        (5, "⁉"),
        (10, "="),
        (13, "∞"),
        (14, "⩲ += +/="),
        (15, "⩱ =+ =/+"),
        (16, "± +/- +/− +/–"),
        (17, "∓ -/+ −/+"),
        (18, "+- +− +–"),
        (19, "-+ −+"),
    ] {
        let game = |glyph: &str| {
            read(format!(
                "1. a1{glyph} b6 (1... b2 {glyph} 2. d2) {glyph} 1-0"
            ))
        };
        let expected = game(&format!("${number}"));
        assert_eq!(expected.main_line().turns[0].marks, [number]);
        for glyph in spellings.split(' ') {
            assert_eq!(game(glyph), expected, "{glyph}");
        }
    }
    let record = read(input("glyph-hides-result.txt"));
    assert_eq!(record.result(), GameResult::Win(Player::White));
    assert_eq!(record.main_line().turns[5].variations[0].turns.len(), 3);
}

#[test]
fn a_brace_comment_may_quote_a_game() {
    let quoted = "[Event \"Another\"]\n\n1. d6 f4 *\n";
    let record = read(format!("1. a1 {{as in\n\n{quoted}}} b6 {{fine}} 2. d1"));
    assert_eq!(moves(&record), "a1 b6 d1");
    let comments = &record.main_line().turns[0].comments;
    assert_eq!(comments, &["as in [Event \"Another\"] 1. d6 f4 *"]);

    let games = outline("1. a1 {never closed\n\n1. d1 d2\n\n1. g1 g1 {closed}");
    assert_eq!(
        games[..2],
        ["line 1: a comment has no closing brace", "d1 d2"]
    );
    assert!(games[2].starts_with("line 5: "), "{games:?}");
}

#[test]
fn json_is_refused_by_name() {
    let pretty = input("mif-game.json");
    for text in [pretty.replace(['\n', ' '], ""), pretty] {
        let reason = "line 1: it is MSTATE/1.0 of the Mill Interchange Format (MIF), \
                      which moara does not read: save the game as PGN";
        assert_eq!(outline(&text), [reason]);
    }
    assert!(outline("{\"moves\": [\"a1\"]}")[0].contains("it is JSON"));
    assert_eq!(outline("{\"Quiet\": a title}\n1. a1\nb6"), ["a1 b6"]);
}

#[test]
fn what_may_have_been_part_of_the_game_gets_a_note() {
    for (ending, note) in [
        (" 2. d", "'d' is no whole move"),
        ("\n2. d", "'2. d' is no whole move"),
        (" 2.", "'2.' is no whole move"),
        (" 2", "'2' is no whole move"),
        (" 2. d2 f", "'f' is no whole move"),
        (" 2. d2-d", "'-d' is no whole move"),
        (" ⊕ 1-0", "'⊕ 1-0' is read as a remark, not as the result"),
        (" (1... b4 ⊕ 2. d2)", "a remark, not as a variation"),
    ] {
        let notes = read(format!("1. d6 f4{ending}")).notes().concat();
        assert!(notes.contains(note), "{ending}: {notes}");
    }
    for ending in ["2. 1-0", "2. resigns", "good", "(1... b4 is better)"] {
        assert!(read(format!("1. d6 f4 {ending}")).notes().is_empty());
    }
}

#[test]
fn tags_of_one_name_are_all_kept() {
    let record = read("[Note \"one\"] [Note \"two\"] 1. a1");
    assert!(
        record
            .to_string()
            .contains("[Note \"one\"]\n[Note \"two\"]")
    );
}
