//! The openings, from a file or generated.

use moara::{Referee, Rules};

use crate::folder::Folder;
use crate::stand_in;

fn line(flags: &str) -> String {
    let engine = stand_in("fault=none");
    format!(
        "match -each {engine} depth=1 -engine -engine -maxmoves 1 -pgnout file=games.pgn {flags}"
    )
}

/// The position at the end of each round's opening.
fn positions(book: &[u8], flags: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.write("book", book);
    folder.run(&line(flags));
    let heard = folder.read("heard");
    let games = heard.split("ucinewgame").skip(2).step_by(4);
    let position = |game: &str| {
        let line = game.lines().find(|line| line.starts_with("position"));
        crate::stand_in::read_position(line.unwrap(), Rules::default())
    };
    games
        .map(position)
        .map(|game: Referee| game.fen())
        .collect()
}

#[test]
fn every_format_gives_the_same_openings() {
    let expected = [
        "....WWW./B......./........ b 6,7",
        "......../.W....../........ b 8,9",
    ];
    for text in [
        "a1 b6 d1 d6 g1xd6\nd6",
        "\u{feff}# sharp\r\n\r\nA1 B6 D1 D6 G1 xD6 ; a mill\r\nposition startpos moves d6\r\n",
        "....WWW./B......./........ b 6,7\nb:wd6:b:1\n",
        "fen .....WW./BB....../........ w 7,7 moves g1xd6\rd6\r",
        "moves\tposition\na1 b6 d1 d6 g1xd6\tany\nd6\tthing\n",
        "My book\n;\nnote;Moves\n\"a;b\";\"a1 b6 d1 d6 g1xd6\"\nc;d6\n",
        "eval,moves\n1.25,a1 b6 d1 d6 g1xd6\n0.75,d6\n",
        "fen\n....WWW./B......./........ b 6,7\n......../.W....../........ b 8,9\n",
        "[Event \"x\"]\n\n1. a1 b6 2. d1 d6 3. g1xd6 *\n\n[Event \"y\"]\n\n1. d6 *\n",
        "1. a1 b6 2. d1 d6 3. g1xd6\n1. d6\n",
    ] {
        let openings = positions(text.as_bytes(), "-openings file=book");
        assert_eq!(openings, expected, "{text}");
    }
    let wide = "\u{feff}d6 a1 b4".encode_utf16().flat_map(u16::to_le_bytes);
    let cut = positions(&wide.collect::<Vec<_>>(), "-openings file=book plies=1");
    assert_eq!(cut, [expected[1]; 2]);
}

#[test]
fn a_bad_opening_is_named() {
    let folder = Folder::new();
    for (text, cause) in [
        ("# nothing\n", "no opening"),
        ("d6\n\nd6 d6\n", "line 3: illegal move 'd6'"),
        ("moves\tnote\n\tlost\n", "line 2: the opening is empty"),
        (
            "WW....../BBB...../........ w 0,0",
            "line 1: the game is already over",
        ),
        ("[Variant \"Six Men's Morris\"]\n\n1. a1 *", "game 1 is six"),
    ] {
        folder.write("book", text);
        folder.refuses(&line("-openings file=book"), cause);
    }
}
