//! Records as people paste them, with remarks and settings around the moves.

use moara::Player;
use moara::record::GameResult;

use super::{input, moves, outline, read};

#[test]
fn each_sample_gives_its_moves_and_notes() {
    for (name, note) in [
        ("ends-on-a-mill.pgn", "the last turn, g1, is unfinished"),
        ("glyph-hides-result.txt", ""),
        ("goldtoken.txt", ""),
        ("list-in-comment.pgn", ""),
        ("morabaraba-rings.txt", "read in ring notation"),
        ("move-number-zero.pgn", ""),
        ("position-glyph.pgn", ""),
        ("remark-in-brackets.txt", ""),
        (
            "remark-names-move.txt",
            "line 16: 'I regret a7-d7xd1 here.' is read as a remark",
        ),
        ("result-in-words.txt", ""),
        ("slash-between-turns.txt", ""),
        ("twelve-full-board.pgn", ""),
        ("variant-custom.pgn", "its rules are unknown"),
    ] {
        let (record, expected) = (read(input(name)), input(&format!("{name}.expected")));
        assert_eq!(Some(moves(&record).as_str()), expected.lines().next());
        let notes = record.notes().concat();
        assert!(
            notes.contains(note) && notes.is_empty() == note.is_empty(),
            "{name}: {notes}"
        );
        assert_eq!(read(record.to_string()).game(), record.game());
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        (&*input("openspiel-history.txt"), "counted from 0 or from 1"),
        (
            &input("playok-two-captures.txt"),
            "'2x16x17': these rules take one stone here (it takes two stones)",
        ),
        (
            "PiecesAtLeastCount = 4\n1. a1",
            "line 1: moara does not play with the setting PiecesAtLeastCount = 4",
        ),
        (
            "1. a1\nBoardFullAction = 9\nPiecesCount = 12",
            "the setting BoardFullAction cannot be used",
        ),
        ("[Variant Dooz]\n1. a1", "unreadable tag"),
        (&"[a 'b]".repeat(200_000), "unreadable tag"),
        ("a1 b6 oops d1\nd6", "unreadable move 'oops'"),
        (
            "1. a1 b6\n2. oops d6\n3. d1",
            "before '3.', after the remark '2. oops d6'",
        ),
        ("WW....../......../....... w 7,9", "bad position"),
    ] {
        let error = outline(text).concat();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn remarks_leave_the_numbered_turns_alone() {
    for text in [
        "I always open 1. d6, but:\n1. a1 b6\n2. d1 d6",
        "d6 was my mistake\n\n1. a1 b6 2. d1 d6\nd6 was my mistake",
        "Moves: 1. a1 b6 2. d1 d6\n2... d6 loses, and 2. d2 was better :(",
        "> 1. a1 b6 so far so good 2. d1 (g1 is next) d6 - why not g1?\n1. d6 is my usual",
        "**1. a1 b6**\n---\n**2. d1 d6**\n\nPlayed 12.03.2024, 14:30 [edited]",
        "#12\n1. a1 b6 [don't] 2. \x1b[32md1\x1b[0m Place\u{a0}to d6 *\n42",
        "White wins\n1. a1 b6 2. d1（好）d6不好",
    ] {
        assert_eq!(outline(text), ["a1 b6 d1 d6"], "{text}");
    }
}

#[test]
fn results_may_be_words() {
    let [white, black] = [Player::White, Player::Black].map(GameResult::Win);
    for (words, result) in [
        ("resign", black),
        ("aufgegeben.", black),
        ("\nSchwarz gibt auf", white),
        ("resigns 1-0", white),
        ("White wins!", white),
        ("draw", GameResult::Draw),
        ("\nRemis", GameResult::Draw),
        ("\nDraw offered", GameResult::Unknown),
    ] {
        assert_eq!(
            read(format!("1. a1 b6 {words}")).result(),
            result,
            "{words}"
        );
    }
}

#[test]
fn a_position_alone_is_a_start() {
    let game = read(input("bare-position.txt")).game();
    assert!(game.moves().is_empty() && game.fen().starts_with("..WWW.WB/..BW.B.B/.BW.WWBW w 0,0"));
    let text = "W....WW./BB....../....B... w 0,0\n30. a7-g1xb6\nw:wa1:bb6:2\nw:wa1:bd6:2\n2. d1";
    assert_eq!(outline(text), ["a7-g1xb6", "", "d1"]);
}

#[test]
fn sanmills_settings_are_used() {
    let record = read(input("settings-other-rules.txt"));
    let expected = [("Diagonals", "true".into()), ("Flying", "false".into())];
    assert_eq!(record.rules().house_rules(), expected);
    assert!(record.notes()[0].contains("HasDiagonalLines, MayFly"));
    let usual = read("1. a1\n\nPiecesCount = 9\nBoardFullAction = 0\nEndgameNMoveRule = 100");
    assert!(usual.rules().house_rules().is_empty() && usual.notes().is_empty());
}

#[test]
fn a_full_board_loses_in_sanmills_twelve_and_draws_in_ours() {
    let theirs = input("twelve-full-board.pgn");
    let winner = |text: &str| {
        read(read(text).to_string())
            .game()
            .outcome()
            .unwrap()
            .winner
    };
    assert_eq!(winner(&theirs), Some(Player::Black));
    assert_eq!(winner(&format!("[FullBoard \"draw\"]\n{theirs}")), None);
    let ours = theirs.replace("Sanmill", "?");
    assert_eq!(winner(&ours), None);
    assert!(read(ours).notes()[0].contains("it gives 0-1, but its last position is 1/2-1/2"));
}

#[test]
fn a_variation_or_a_start_may_stop_on_a_mill() {
    let record = read("1. a1 b6 2. d1 d6 3. a4 (3. g1) f4 4. g1 (4. a7xf4) *");
    let expected = "3. a4 {g1 follows, and has yet to take a stone} 3... f4 \
                    {g1 follows, and has yet to take a stone} (3... f4 4. a7xf4) *";
    assert!(record.to_string().contains(expected), "{record}");
    let owing =
        "[FEN \"*@O@O*O*/*@O*****/**O@**** w p r 5 4 4 5 1 0 -1 -1 -1 -1 0 0 5 ids:nodes\"]";
    let record = read(format!("{owing}\n1. xe3 e3 2. d6"));
    assert_eq!(moves(&record), "xe3 e3 d6");
    assert_eq!(read(record.to_string()), record);
}
