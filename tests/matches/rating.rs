//! `moara rate`, and rating lists.

use crate::folder::{Folder, emulator};
use crate::{stand_in, stand_ins};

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

fn game(white: &str, black: &str, result: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n{moves}\n\n")
}

/// Each row's words, from the name on.
fn rows(list: &str) -> Vec<String> {
    let rows = list
        .lines()
        .map(|line| Vec::from_iter(line.split_whitespace()));
    let rows = rows.filter(|words| {
        words
            .first()
            .is_some_and(|rank| rank.parse::<u32>().is_ok())
    });
    rows.map(|words| words[1..].join(" ")).collect()
}

#[test]
fn the_games_of_people_are_rated() {
    let folder = Folder::new();
    let club = [
        game("Ana", "Ben", "1-0", "1. d6 f4 1-0"),
        game("Ben", "Ana ", "0-1", "0-1"),
        game("Ben", "Ana", "0-1", "0-1"),
        game("Ana", "Ben", "1-0", "1. d6 f4 1-0"),
        game("Ana", "Ben", "*", "1. d6 *"),
        game("Ana", "?", "1-0", "1. d6 1-0"),
        game("Ana", "Ben", "0-1", "1. d6 d6 0-1"),
        game("Cem", "Dee", "1/2-1/2", "1. a1 g7"),
    ];
    folder.write("club.pgn", club.concat());
    let list = folder.run("stats club.pgn --anchor Ben=1000");
    // With the one drawn game that they bring, 3.5 points to 0.5 are 338 Elo.
    assert_eq!(
        rows(&list),
        [
            "Ana 1338 424 3 100.0% 0.0%",
            "Ben 1000 fixed 3 0.0% 0.0%",
            "Cem 0 170 1 50.0% 100.0%",
            "Dee 0 170 1 50.0% 100.0%"
        ],
        "{list}"
    );
    for remark in [
        "No chain of games links these",
        "club.pgn: line 41",
        "1 game that cannot be read is left out",
        "1 doubled game is counted only once",
        "1 game with no result is left out",
        "1 game without two different names",
    ] {
        assert!(list.contains(remark), "{remark}\n{list}");
    }
    folder.write("bare.pgn", "1. d6 d2 1-0\n");
    folder.refuses("stats bare.pgn", "no games that count");
}

#[test]
fn loose_games_mix_with_other_rules_or_a_match_only_on_request() {
    let folder = Folder::new();
    let nine = game("Ana", "Ben", "1-0", "1. d6 1-0");
    let small = "[Variant \"Tic-tac-toe\"]\n".to_owned() + &game("Ana", "Good", "0-1", "1. b2 0-1");
    folder.write(
        "club.pgn",
        format!("[Variant \"Nine Men's Morris\"]\n{nine}{small}"),
    );
    folder.refuses("stats club.pgn", "--game and --rule choose");
    let list = folder.run("stats --game nine club.pgn");
    assert!(list.contains("Ben") && !list.contains("Good"), "{list}");
    assert!(list.contains("1 game under other rules is left out"));

    folder.run(&stand_ins("none", 0, ""));
    for files in ["games.pgn club.pgn", "club.pgn games.pgn"] {
        folder.refuses(&format!("stats --game tictactoe {files}"), "--pool");
        let list = folder.run(&format!("stats --game tictactoe --pool {files}"));
        assert_eq!(rows(&list).len(), 3, "{list}");
    }
}

#[test]
fn a_pool_counts_two_runs_of_a_match_as_far_as_their_games_differ() {
    let folder = Folder::new();
    folder.write("book", "a1\nb2\n");
    folder.run(&(stand_ins("none", 0, "") + " -games 1 -openings file=book -maxmoves 1"));
    let second = folder.read("games.pgn").replacen("1. b2 ", "1. c3 ", 1);
    folder.write("second.pgn", second);
    let list = folder.run("stats --pool games.pgn second.pgn");
    assert!(rows(&list)[0].ends_with(" 3 50.0% 100.0%"), "{list}");
    assert!(
        list.contains("1 doubled game is counted only once"),
        "{list}"
    );
}
