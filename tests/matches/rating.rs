//! `moara rate`, and rating lists.

use crate::folder::{Folder, emulator};
use crate::stand_in;

#[test]
fn a_weak_engine_walks_down_the_levels_and_its_rating_resumes() {
    // The levels are moara starting itself, which an emulated program cannot do.
    if emulator().is_some() {
        return;
    }
    let folder = Folder::new();
    let line = format!(
        "rate -engine name=First {} depth=1 -rounds 6 -pgnout file=games.pgn",
        stand_in("fault=none")
    );
    let output = folder.run(&line);
    assert!(
        output.contains("Rating of First after 12 games (1 plies, "),
        "{output}"
    );
    let whites = folder.tags("games.pgn", "White");
    assert_eq!(whites[..2], ["First", "level 10"]);
    assert!(whites[11].len() == "level 9".len(), "{whites:?}");

    // The return game is against the same level.
    let games = folder.read("games.pgn");
    folder.write("games.pgn", &games[..games.rfind("[Event ").unwrap()]);
    assert!(
        folder
            .run(&format!("{line} -resume"))
            .contains("Resuming after 11 games")
    );
    assert_eq!(folder.tags("games.pgn", "White"), whites);
    folder.refuses(
        &format!("--game six {line}"),
        "only in standard Nine Men's Morris",
    );
}

#[test]
fn different_matches_are_pooled_on_request() {
    let folder = Folder::new();
    let weak = format!("-engine name=weak {} depth=1", stand_in("fault=none"));
    for (name, depth) in [("fair", 2), ("good", 4)] {
        folder.run(&format!(
            "match -game six {weak} -engine name={name} cmd=moara depth={depth} -pgnout file={name}.pgn"
        ));
    }
    folder.refuses("stats fair.pgn good.pgn", "--pool");
    let list = folder.run("stats --pool --anchor weak=1000 fair.pgn good.pgn");
    let last: Vec<&str> = list.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(last[..5], ["3", "weak", "1000", "fixed", "8"], "{list}");
    folder.refuses(
        "stats --pool --anchor nobody=0 fair.pgn",
        "'nobody' played in none",
    );

    folder.run(&format!(
        "match -game three {weak} -engine cmd=moara depth=1 -pgnout file=three.pgn"
    ));
    folder.refuses(
        "stats --pool fair.pgn three.pgn",
        "its games are Three Men's Morris, not Six",
    );
}
