//! A club's evening: `moara review` of many files, and `moara diagram`.

mod common;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

/// Whether the program succeeded, and what it wrote to standard output and standard error.
fn run(folder: &Path, arguments: &[&str]) -> (bool, String, String) {
    let mut command = common::moara();
    let output = command
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let success = output.status.success();
    (success, text(output.stdout), text(output.stderr))
}

fn review(folder: &Path, flags: &str) -> (bool, String, String) {
    let words = ["review", "--depth", "2"]
        .into_iter()
        .chain(flags.split(' '));
    run(folder, &Vec::from_iter(words))
}

fn diagram(arguments: &[&str]) -> (bool, String, String) {
    run(Path::new("."), &[&["diagram"], arguments].concat())
}

/// Ana wins one game and draws one against Bo, who blunders once. The third has no names.
fn evening() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let game = |white: &str, black: &str, moves: &str| {
        format!("[Variant \"tictactoe\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n\n")
    };
    let first = game("Ana", "Bo", "1. a1 a2 2. b2 c3 3. c1 b1 4. a3");
    let second = game("bo ", "Ana", "1. b2 a1 1/2-1/2") + &game("?", "", "1. b2 *");
    fs::write(folder.path().join("a.pgn"), first).unwrap();
    fs::write(folder.path().join("b.pgn"), second).unwrap();
    folder
}

#[test]
fn many_files_end_with_a_table_by_player() {
    let folder = evening();
    let (success, out, _) = review(folder.path(), "--players a.pgn b.pgn");
    assert!(success && out.starts_with("File: a.pgn\n") && out.contains("\nFile: b.pgn\n"));
    let table = "\
Player     Games  Won  Drawn  Lost  Points    Placing    Sliding     Flying
Ana            2    1      1     0     1.5        0/5          -          -
Bo             2    0      1     1     0.5        1/4          -          -
(unnamed)      2    0      0     0     0.0        0/1          -          -
";
    assert!(out.contains(table), "{out}");
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let folder = evening();
    let long = "1. d6 f4 2. b4 d2 3. a4 c4 4. a7 g1 5. a1xd2 d7 *\n\n";
    fs::write(folder.path().join("c.pgn"), long.repeat(2)).unwrap();
    let files = "--json c.pgn a.pgn b.pgn";
    let (_, one, _) = review(folder.path(), &format!("--threads 1 {files}"));
    let (_, four, _) = review(folder.path(), &format!("--threads 4 {files}"));
    assert_eq!(one.lines().count(), 30);
    assert_eq!(one, four);
}

#[test]
fn a_bad_file_is_named_and_the_others_are_reviewed() {
    let folder = evening();
    fs::write(folder.path().join("empty.pgn"), "").unwrap();
    let (success, out, errors) = review(folder.path(), "gone.pgn empty.pgn a.pgn");
    assert!(!success && out.contains("Ana - Bo"));
    for part in [
        "cannot read gone.pgn",
        "empty.pgn holds no game",
        "2 of 3 files",
    ] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
fn every_form_of_a_review_says_why() {
    let folder = evening();
    let (_, table, _) = review(folder.path(), "a.pgn");
    let (_, pgn, _) = review(folder.path(), "--pgn a.pgn");
    let (_, objects, _) = review(folder.path(), "--json a.pgn");
    let blunder: Value = serde_json::from_str(objects.lines().nth(1).unwrap()).unwrap();
    assert_eq!(blunder["file"], "a.pgn");
    assert_eq!(blunder["reason"]["kind"], "allows");
    assert_eq!(
        blunder["reason"]["tactic"],
        json!({ "kind": "win", "moves": 3 })
    );
    let why = blunder["why"].as_str().unwrap();
    assert!(why.ends_with("which forces a win within 3 moves.") && table.contains(why));
    let words = Vec::from_iter(pgn.split_whitespace());
    assert!(words.join(" ").contains(&format!("; why: {why}")), "{pgn}");

    fs::write(folder.path().join("reviewed.pgn"), &pgn).unwrap();
    assert_eq!(review(folder.path(), "--pgn reviewed.pgn").1, pgn);
}

#[test]
fn a_review_names_house_rules_and_a_win_that_the_limit_spoils() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), "[Flying \"false\"]\n1. d6 *").unwrap();
    let (_, table, _) = review(folder.path(), "a.pgn");
    assert!(table.starts_with("Game 1: Nine Men's Morris (Flying=false)\n"));

    let late = "[FEN \"W.BB.W.B/...W..../........ w 0,0 97 200\"]\nf4-g1 *";
    fs::write(folder.path().join("b.pgn"), late).unwrap();
    let (_, table, errors) = review(folder.path(), "b.pgn");
    let footnote = "draw+: White would win but for the move limit.";
    assert!(table.contains(footnote), "{table}{errors}");
}

#[test]
fn a_diagram_shows_the_stones_and_keeps_a_caption_as_text() {
    let (success, svg, _) = diagram(&["startpos moves d6 f4", "--caption", "<b>\"A\" & B\u{1b}"]);
    assert!(success && svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    assert!(
        svg.contains(">&lt;b&gt;&quot;A&quot; &amp; B</text>"),
        "{svg}"
    );
    assert!(svg.contains(r##"<circle cx="400" cy="160" r="34" fill="#fffaf0""##));
    assert!(svg.contains(r##"<circle cx="600" cy="360" r="34" fill="#26262b""##));
    assert_eq!(svg.matches(r#"r="34""#).count(), 2);

    let (_, svg, _) = diagram(&["--game", "six", "startpos moves a1"]);
    assert!(svg.contains("Black to move.") && svg.matches(r#"r="9""#).count() == 16);
}

#[test]
fn a_worksheet_has_different_puzzles_and_their_solutions() {
    let arguments = ["--puzzles", "7", "--seed", "5", "--caption", "<i>"];
    let (success, html, _) = diagram(&arguments);
    assert!(success && html.contains("<h1>&lt;i&gt;</h1>"));
    let positions = html.split("<desc>").skip(1);
    let mut positions = Vec::from_iter(positions.map(|it| it.split('<').next().unwrap()));
    positions.sort_unstable();
    positions.dedup();
    assert_eq!(positions.len(), 7);
    assert_eq!(html.matches("<section>").count(), 2);
    assert_eq!(html.matches("<li ").count(), 7);
    assert_eq!(diagram(&arguments).1, html);
}

#[test]
fn a_diagram_that_cannot_be_drawn_is_refused() {
    for (arguments, expected) in [
        (&["startpos moves d6 d6"][..], "d6 is occupied"),
        (&["startpos", "startpos"], "--worksheet"),
        (&["--puzzles", "1", "--game", "six"], "no built-in puzzles"),
    ] {
        let (success, out, errors) = diagram(arguments);
        assert!(
            !success && out.is_empty() && errors.contains(expected),
            "{errors}"
        );
    }
}
