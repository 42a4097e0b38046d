//! Reading and writing records, through the library.

mod encodings;
mod every_game;
mod nothing_lost;
mod pastes;
mod rings;

use std::fs;
use std::path::Path;

use moara::record::{GameResult, ReadError, Reader, Record};
use moara::{Player, Rules, Variant};

const MAX_GAME_BYTES: usize = 2 << 20;
const MAX_GAME_TOKENS: usize = 250_000;

/// The moves of the sample game, which the other spellings must give.
const MOVES: &str =
    "a7 b6 d7 d6 g7xb6 b6 a1 f6xa1 a4 c5 a1xc5 e4 d1 e3 g4 e5xd1 g1xb6 c3 a4-b4 c3-d3";

const PGN: &str = "[Event \"Café cup\"]\n[White \"Zoë\"]\n[Result \"0-1\"]\n\n\
    1.a7 b6 2. d7 d6?! {too slow – block} (2... g7! $14 (2... g4) 3. a4) 3. g7!xb6 b6 ; again\n\
    % not for reading\n\
    4. a1 f6 {[%clk 0:01:02]} xa1 5. a4 c5 6. a1xc5 e4 7. d1 e3 8. g4 e5xd1\n\
    9. g1xb6 9... c3 10. a4-b4 c3-d3 0-1\n";

const PLAYOK: &str = "[Site \"PlayOK\"]\n[GameType \"70,0\"]\n\n1. 1 4 2. 2 5 3.\n3x4 4 4. 22 6x22 \
    5. 10 7 6. 22x7\n13 7. 23 18 8. 15 9x23 9. 24x4 16 10. 10-11 16-17 0-1 TXT";

const CLUB: &str = " 1.  A7       B6\n 2.  D7       D6\n 3.  G7 xB6   B6\n 4.  A1       F6/xA1\n \
    5.  A4       C5\n 6.  A1 xC5   E4\n 7.  D1       E3\n 8.  G4       E5 xD1\n \
    9.  G1 xB6   C3\n10.  A4-B4    C3-D3\n";

fn input(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records/inputs");
    fs::read_to_string(folder.join(name)).unwrap()
}

fn read_all(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    let games = Reader::new(bytes.as_ref(), Rules::default());
    games.map(|game| game.map_err(|e| e.to_string())).collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Record {
    let mut games = read_all(&bytes);
    assert_eq!(games.len(), 1, "{games:?}");
    let text = String::from_utf8_lossy(bytes.as_ref());
    games.remove(0).unwrap_or_else(|e| panic!("{e} in\n{text}"))
}

fn moves(record: &Record) -> String {
    let game = record.game();
    let texts = game.moves().iter().map(|&mv| game.rules().move_text(mv));
    texts.collect::<Vec<_>>().join(" ")
}

/// Each game's moves, or its error.
fn outline(text: &str) -> Vec<String> {
    let games = read_all(text).into_iter();
    games
        .map(|game| game.map_or_else(|error| error, |record| moves(&record)))
        .collect()
}

#[test]
fn every_format_gives_the_same_moves_however_it_was_saved() {
    for text in [PGN, PLAYOK, CLUB, MOVES] {
        let expected = read(text);
        assert_eq!(moves(&expected), MOVES);
        let wide = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let latin = text.replace('–', "\u{96}");
        for bytes in [
            marked.clone().into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', " \t\r\r\n").into_bytes(),
            text.replace(' ', "\u{a0}").into_bytes(),
            format!("\n\n{text}\n\n\u{1a}").into_bytes(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            wide(text, u16::to_le_bytes),
            wide(text, u16::to_be_bytes),
            latin.chars().map(|c| c as u8).collect(),
        ] {
            assert_eq!(read(bytes), expected);
        }
    }
}

#[test]
fn moves_survive_retyping() {
    for text in [
        CLUB.replace('-', "–").replace('x', "×"),
        CLUB.replace('-', " - ").replace('x', "x "),
        CLUB.replace('-', "-\n"),
        CLUB.replace('-', ""),
        CLUB.replace('.', ")"),
        CLUB.replace('.', ""),
        CLUB.replace('.', ","),
        CLUB.replace(' ', "\n"),
        CLUB.replace('\n', " ").to_lowercase(),
        format!("Club night, round 2\n2024-03-01\n-------\n\n{CLUB}White resigns\n\nBye"),
        PLAYOK.replace(' ', "\n"),
        PLAYOK.replace(" TXT", "TXT").replace(". ", "."),
        PLAYOK
            .replace(" 0-1", "")
            .replace(" \"", " “")
            .replace("\"]", "”]"),
        MOVES.replace(' ', "\n\n"),
        (1..)
            .zip(MOVES.split(' '))
            .map(|(ply, mv)| format!("{ply}. {mv}\n"))
            .collect(),
    ] {
        assert_eq!(moves(&read(&text)), MOVES, "{text}");
    }
}

#[test]
fn writes_tags_comments_marks_and_variations() {
    let expected = "[Event \"Café cup\"]\n[White \"Zoë\"]\n[Result \"0-1\"]\n\
        [Variant \"Nine Men's Morris\"]\n[PlyCount \"25\"]\n\n1. a7 b6\n\
        2. d7 d6?! {too slow – block} (2... g7! $14 (2... g4) 3. a4)\n3. g7xb6! b6 {again}\n\
        4. a1 f6xa1 {[%clk 0:01:02]}\n5. a4 c5\n6. a1xc5 e4\n7. d1 e3\n8. g4 e5xd1\n\
        9. g1xb6 c3\n10. a4-b4 c3-d3 0-1\n\n";
    assert_eq!(read(PGN).to_string(), expected);
}

#[test]
fn reads_results() {
    let [white, black] = [Player::White, Player::Black].map(GameResult::Win);
    for (text, result) in [
        ("1. 1 2 1-0", white),
        ("1. a7 d7 1 – 0 (on time)", white),
        ("1. a7 d7 0:1", black),
        ("1. a7 d7 ½-½", GameResult::Draw),
        ("[Result \"1/2-1/2\"] 1. a7 d7 *", GameResult::Draw),
        ("1. a7 d7 (1... g7 1-0)", GameResult::Unknown),
    ] {
        let record = read(text);
        assert_eq!(
            (moves(&record).as_str(), record.result()),
            ("a7 d7", result)
        );
    }
}

#[test]
fn finds_where_games_end() {
    for text in [
        "1. a1 b2 2. c3 1. d1 d2",
        "1. a1 b2 2. c3 * 1. d1 d2 *",
        "a1 b2 c3\n\nd1 d2",
        "a1 b2 c3 1-0\nd1 d2",
        "Game 1\n1. a1 b2 2. c3\n\nGame 2\n1. d1 d2",
        "[A \"\"]\n1. a1 b2 2. c3\n\u{feff}[A \"\"]\n1. d1 d2",
        "1. a1 b2 2. c3 1-0 {end}\n\n{start} 1. d1 d2\n\n{after}",
    ] {
        assert_eq!(outline(text), ["a1 b2 c3", "d1 d2"], "{text}");
    }
    assert_eq!(outline("[A \"1\"]\n\n[A \"2\"]\n\n1. d1"), ["", "d1"]);
    assert_eq!(outline(" \n"), [""; 0]);
}

#[test]
fn a_bad_game_is_named_and_harms_no_other() {
    let deep = format!("1. a1 {}{}", "(1. a1 ".repeat(65), ")".repeat(65));
    let long_line = format!("1. a1 {{{}}} b2", "long ".repeat(MAX_GAME_BYTES / 4));
    let long_game = format!(
        "1. a1 {}",
        format!("{{{}}}\n", "-".repeat(MAX_GAME_BYTES / 2)).repeat(3)
    );
    for (bad, error) in [
        (
            "1. a1 b2\n2. a1 c3",
            "line 4: at 2. illegal move 'a1': a1 is occupied",
        ),
        (
            "1. a1 b2 2. d1 d2 3. g1 c3",
            "at 3. illegal move 'g1': it closes a mill",
        ),
        ("1. a1 bb2 2. c3", "line 3: at 1... unreadable move 'bb2'"),
        ("1. a1\nbb2", "unreadable move 'bb2'"),
        (
            &format!("1. a1{}", "$1".repeat(MAX_GAME_TOKENS)),
            "250000 tokens",
        ),
        ("1. a1 b2-", "unreadable move 'b2-'"),
        ("1. a1 h8", "h8 is not a point"),
        ("1. 1 25", "the points run from 1 to 24"),
        (
            "1. a1 b2\noops\n3. c3",
            "line 5: a move is missing or extra before '3.', after the remark 'oops'",
        ),
        (
            "1. a1 b2 2. c3 3. c4 c5",
            "a move is missing or extra before '3.'",
        ),
        ("1. a1 b2 (1... a1)", "at 1... illegal move 'a1'"),
        (
            "1. a1 b2 (1... c3\n2. c4",
            "line 3: a variation has no closing bracket",
        ),
        ("1. a1 b2) 2. c3", "')' closes no variation"),
        (
            "1. a1 {never closed\nb2",
            "line 3: a comment has no closing brace",
        ),
        ("1. a1 1-0 b2", "move 'b2' comes after the result"),
        (
            "[White \"Al]\n[Black \"Bo\"]\n\n1. a1",
            "line 3: unreadable tag",
        ),
        ("[Variant \"Chess\"]\n1. e4", "the Variant tag is 'Chess'"),
        ("[FEN \"W w\"]\n1. a1", "line 3: bad position 'W w'"),
        (
            "[Event \"x\"]\n\nno moves here",
            "it has no moves, only 'no moves here'",
        ),
        (&deep, "variations nest at most 64 deep"),
        (&long_line, "at most 2 MiB"),
        (&long_game, "at most 2 MiB"),
    ] {
        for next in ["[Event \"next\"]\n\n1. d1 {fine} d2", "1. d1 d2"] {
            if bad.ends_with("here") && next.starts_with('1') {
                continue;
            }
            let games = outline(&format!("1. a4 a7 *\n\n{bad}\n\n{next}"));
            let found = matches!(&games[..], [a, b, c] if a == "a4 a7" && b.contains(error) && c == "d1 d2");
            assert!(found, "{error}: {games:?}");
        }
    }
    assert!(outline("Dear diary")[0].contains("it has no moves, only 'Dear diary'"));
    let endless: Vec<_> = Reader::new(std::io::repeat(0), Rules::default()).collect();
    assert!(matches!(endless[..], [Err(ReadError::Input(_))]));
}

#[test]
fn reads_variants_starts_and_sloppy_tags() {
    let record = read("[Variant \"Twelve Men’s Morris\"] 1. a7 d2 2. b6 f4 3. c5xd2");
    assert_eq!(record.game().rules().variant, Variant::Twelve);
    let record = read(
        "[White \"Al \"Mill\" Bo\"]\n[Site \"C:\\\"]\n[Event \"a long\nname\"]\n[SetUp \"1\"]\n\
         [FEN \"***@****/@******@/****OO*O w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 30\"]\n30. a7-g1xb6",
    );
    assert_eq!(record.game().outcome().unwrap().winner, Some(Player::White));
    let values = ["white", "Site", "Event"].map(|name| record.tag(name).unwrap());
    assert_eq!(values, ["Al \"Mill\" Bo", "C:\\", "a long name"]);
}

#[test]
fn what_is_written_reads_back_unchanged() {
    const TEXTS: [&str; 6] = [
        "a } 1-0 { b",
        "\"] [Result \"1-0\"]",
        "\\",
        "% ; (",
        "1. a1",
        "名前 ”]",
    ];
    for text in TEXTS {
        let mut record = read(format!("; {text}\n1. a1 $9 $2 ; {text}\n(; {text}\n1. d1)"));
        record.set_tag("White", text);
        assert_eq!(record.main_line().turns[0].comments, [text]);
        let twice = record.to_string().repeat(2);
        assert_eq!(read_all(&twice), [Ok(record.clone()), Ok(record)]);
    }
}

#[test]
fn line_breaks_in_names_inject_nothing() {
    let mut record = read("1. a1");
    record.set_tag("A b]", "x\"]\n\n1. d1 \u{1b}[2J");
    let copy = read(record.to_string());
    assert_eq!(moves(&copy), "a1");
    assert_eq!(copy.tag("A_b_"), Some("x\"] 1. d1 [2J"));
}
