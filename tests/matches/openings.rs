//! The openings, from a file or generated.

use std::collections::HashSet;

use moara::{Engine, Referee, Rules, Wdl};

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
        "....WWW./B......./........ b 6,7 hmvc 0; fmvn 3;\n......../.W....../........ b 8,9 id \"x\"; c0 \"y\";",
        "```\neval,moves\n# a note, in passing\n#DIV/0!,a1 b6 d1 d6 g1xd6\n#N/A,d6\n```\n",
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

#[test]
fn the_counters_of_epd_are_kept() {
    let openings = positions(
        b"W....WW./BB....../....B... w 0,0 hmvc 30; fmvn 41;",
        "-openings file=book -rounds 1",
    );
    assert_eq!(openings, ["W....WW./BB....../....B... w 0,0 30 80"]);
}

#[test]
fn the_default_openings_are_drawn_sharp_and_distinct() {
    let openings = positions(b"", "-rounds 30");
    assert_eq!(openings.iter().collect::<HashSet<_>>().len(), 30);
    let mut engine = Engine::new();
    engine.set_option("TablePath", "").unwrap();
    for opening in openings {
        let values = engine.probe_scores(&Referee::from_fen(Rules::default(), &opening).unwrap());
        let results = Vec::from_iter(
            values
                .iter()
                .map(|(_, score)| score.unwrap().result().unwrap()),
        );
        assert_eq!(
            (results[0], results[results.len() / 2]),
            (Wdl::Draw, Wdl::Loss),
            "{opening}"
        );
    }
}

#[test]
fn perfect_players_draw_all_the_openings_of_a_small_game() {
    let output = Folder::new()
        .run("match -game tictactoe -each cmd=moara depth=9 -engine -engine -rounds 9");
    assert!(
        output.contains("Games: 18, Wins: 0, Losses: 0,"),
        "{output}"
    );
    assert!(output.contains("there are only 5 openings"), "{output}");
}
