//! `moara play` and `moara review`, as a user runs them through pipes.

mod common;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

/// Whether the program succeeded, and what it wrote to standard output and standard error.
fn run(command: &mut Command, input: &str) -> (bool, String, String) {
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    // A program that refuses its arguments reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.success(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn review(flags: &str, input: &str) -> (bool, String, String) {
    run(common::moara().arg("review").args(flags.split(' ')), input)
}

fn objects(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The transcript of a sitting in `folder`. Commas part the lines that are typed.
fn play_in(folder: &Path, flags: &str, lines: &str) -> String {
    let mut command = common::moara();
    command.current_dir(folder).env_remove("CLICOLOR_FORCE");
    command
        .args(["play", "--movetime", "20"])
        .args(flags.split_whitespace());
    let (success, transcript, errors) = run(&mut command, &lines.replace(", ", "\n"));
    assert!(success && errors.is_empty(), "{errors}");
    assert!(!transcript.contains('\x1b'));
    transcript
}

fn play(flags: &str, lines: &str) -> String {
    play_in(tempfile::tempdir().unwrap().path(), flags, lines)
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let found = rest.split_once(part);
        rest = found.unwrap_or_else(|| panic!("no {part:?} in\n{rest}")).1;
    }
}

#[test]
fn review_gives_one_object_a_move_and_goes_on_after_a_bad_game() {
    let input = "[Variant \"six\"] 1. A1 B4 (1... c1) 2. C1 D3 3. E1/xD3\n\n1. a1 b6\n2. b6\n\n\
                 [Variant \"Tic-tac-toe\"]\n1. a1 a2";
    let (success, out, errors) = review("--json --depth 2", input);
    assert!(!success);
    let expected = "game 2, line 4: at 2. illegal move 'b6': b6 is occupied";
    assert_in_order(&errors, &[expected, "1 of 3 games"]);
    let moves = objects(&out);
    let brief = |mv: &Value| {
        format!(
            "{} {} {} {}",
            mv["game"], mv["ply"], mv["move"], mv["proven"]
        )
    };
    assert_eq!(moves.len(), 7);
    assert_eq!(brief(&moves[4]), "1 5 \"e1xd3\" true");
    assert_eq!(brief(&moves[6]), "3 2 \"a2\" true");
    let last = ["best", "verdict", "losing_move"].map(|field| moves[6][field].as_str().unwrap());
    assert_eq!(last, ["b2", "blunder", "proven"]);
    assert_eq!(
        moves[6]["eval"],
        serde_json::json!({ "result": "1-0", "plies": 5 })
    );
}

#[test]
fn review_writes_a_table_or_pgn() {
    let game = "a1 {mine} a2 b2";
    let (success, table, _) = review("--game tictactoe --movetime 5 -", game);
    assert!(success);
    let row = "1...   a2??           #3  blunder     proven     b2         draw";
    assert_in_order(
        &table,
        &["Tic-tac-toe", row, "The losing move: 1... a2 (proven)"],
    );
    let (_, pgn, _) = review("--game tictactoe --depth 1 --pgn", game);
    assert_in_order(
        &pgn,
        &[
            "a1 {mine}",
            "a2??",
            "the losing move (proven)",
            "} (1... b2)",
        ],
    );
    assert_eq!(review("--depth 1", &pgn).1, table);
}

#[test]
fn review_warns_of_a_folder_without_tables() {
    let (success, _, errors) = review("--depth 1 --tables no-such-folder", "a1");
    assert!(
        success && errors.starts_with("warning: ") && errors.contains("no-such-folder"),
        "{errors}"
    );
}

#[test]
fn review_says_what_is_wrong_with_its_input() {
    for (flags, expected) in [
        ("--depth 1", "standard input holds no game"),
        ("no-such-file.pgn", "cannot read no-such-file.pgn"),
        ("--depth 0", "--depth"),
        ("--json --pgn", "cannot be used with"),
    ] {
        let (success, out, errors) = review(flags, "");
        assert!(
            !success && out.is_empty() && errors.contains(expected),
            "{errors}"
        );
    }
}

#[test]
fn play_explains_refusals_and_asks_for_the_stone_to_take() {
    let lines = "a1, a1, b6-b4, what, B6, d1, d6, g1, a1, xd6, level 21, time 0, new chess";
    assert_in_order(
        &play("--side both", lines),
        &[
            "White to place, as in",
            "[W]",
            "Illegal move 'a1': a1 is occupied.",
            "Black must place a stone",
            "'what' is neither a move nor a command",
            "<B>",
            "Take which stone (b6 d6)?",
            "Black has no stone on a1",
            "7 in hand, 1 on the board",
            "[x]",
            "Last move: 3. g1xd6",
            "A level is a number from 0 to 20",
            "A time is from",
            "Unknown game 'chess'",
        ],
    );
    let transcript = play("--side both", "a1, b6, d1, d6, g1, undo, g1, quit, help");
    assert_in_order(&transcript, &["taken back", "White to place> g1"]);
    assert!(!transcript.contains("list the legal moves"));
}

#[test]
fn play_gives_hints_results_and_reasons() {
    let lines = "a1, a2, b1, b2, hint, moves, c1, c3, undo, resign, undo, c2";
    assert_in_order(
        &play("--game tictactoe --side both", lines),
        &[
            "Hint: c1 (a win in 1 move)",
            "a3 b3 c1 c2 c3",
            "1-0 X wins: three in a row",
            "The game is over",
            "0-1 O wins: X resigned",
            "Last move: 3. c2",
        ],
    );
    let lines = "a1, b1, c1, b2, b3, a3, b3 c3, a3a2";
    assert_in_order(
        &play("--game three --side both", lines),
        &["White to move", "4... a3-a2"],
    );
}

#[test]
fn play_answers_in_every_game_and_takes_its_choices_inside() {
    for game in moara::Variant::ALL {
        let transcript = play(
            &format!("--game {game} --side black --level 0"),
            "undo, side white",
        );
        assert_in_order(
            &transcript,
            &["level 0", "moara plays", "no move of yours", "moara plays"],
        );
    }
    assert_in_order(
        &play("", "game six, level 7, time 15ms, a1, undo, side o"),
        &[
            "Six Men's Morris",
            "level 7 of 20, 15ms a move",
            "moara plays",
            "> undo",
            "6 in hand, 0 on the board",
            "6 in hand, 0 on the board",
            "You are Black",
            "moara plays",
        ],
    );
    let opening = |seed| play(&format!("--side black --level 0 --seed {seed}"), "");
    assert_eq!(opening(1), opening(1));
    assert!((2..9).any(|seed| opening(seed) != opening(1)));
}

#[test]
fn play_saves_loads_and_overwrites_only_when_told() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("my game.pgn"));
    fs::write(&file, "precious").unwrap();
    let lines = "a1, save my game.pgn, n, save no/such.pgn, load my game.pgn, save my game.pgn";
    let transcript = play_in(folder, "--game six", lines);
    assert_in_order(
        &transcript,
        &["Not saved", "Cannot save", "Cannot load", "Not saved"],
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");

    play_in(folder, "--game six", "a1, resign, save my game.pgn, y");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    let saved = fs::read_to_string(&file).unwrap();
    assert_in_order(
        &saved,
        &["[White \"Human\"]", "[Result \"0-1\"]", "Six", "1. a1 "],
    );
    assert_eq!(objects(&review("--json --depth 1", &saved).1).len(), 2);
    let transcript = play_in(folder, "", "load \"my game.pgn\", undo");
    assert_in_order(
        &transcript,
        &[
            "Six Men's Morris. You are White",
            "resigned",
            "White to place",
        ],
    );
}

#[test]
fn play_loads_one_of_several_games_and_keeps_its_notes() {
    let folder = tempfile::tempdir().unwrap();
    let games = "1. a1 b2\n\n[White \"Human\"]\n[Black \"Human\"]\n1. d1 {a note}";
    fs::write(folder.path().join("two.txt"), games).unwrap();
    let transcript = play_in(folder.path(), "--load two.txt", "2, d2, save copy.pgn");
    assert_in_order(
        &transcript,
        &["holds 2 games", "both sides", "Last move: 1. d1"],
    );
    let copy = fs::read_to_string(folder.path().join("copy.pgn")).unwrap();
    assert!(copy.contains("1. d1 {a note} 1... d2 *"), "{copy}");
}

#[test]
fn play_keeps_the_other_games_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("club.pgn");
    let first = "Zoë's game\r\n1. A1  B2 1-0\r\n\r\n";
    let second = "[White \"Human\"]\r\n[Black \"Human\"]\r\n1. d1 {a long\r\nnote}\r\n";
    let third = "\r\n[Event \"damaged\"]\r\n1. a1 a1\r\n";
    let games = [first, second, third].concat();
    fs::write(&file, encoding_rs::WINDOWS_1252.encode(&games).0).unwrap();

    let lines = "2, d2, save, y, d3, save, y";
    let transcript = play_in(folder.path(), "--load club.pgn", lines);
    assert_in_order(
        &transcript,
        &["keep the others", "Saved", "keep the others"],
    );
    let saved = fs::read_to_string(&file).unwrap();
    let ours = saved.strip_prefix(first).unwrap().strip_suffix(third);
    let moves = ours.unwrap().split_once("\r\n\r\n").unwrap().1;
    assert_eq!(moves, "1. d1 {a long note} 1... d2\r\n2. d3 *\r\n");

    let lines = "2, side both, new, g7, save, n, save, y, g4, save, y";
    let transcript = play_in(folder.path(), "--load club.pgn", lines);
    assert_in_order(
        &transcript,
        &["3 games. Add", "Not saved", "4 games. Replace"],
    );
    let longer = fs::read_to_string(&file).unwrap();
    let added = longer.strip_prefix(&saved).unwrap();
    assert_eq!(added.matches("1. g7").count(), 1);
    assert!(added.ends_with("1. g7 g4 *\r\n"), "{added}");

    // A game that shares its line with another cannot be replaced alone.
    fs::write(&file, "1. a1 b2 * 1. d1 d2 *").unwrap();
    play_in(folder.path(), "--load club.pgn", "2, save, y");
    let saved = fs::read_to_string(&file).unwrap();
    assert_in_order(&saved, &["1. a1 b2 * 1. d1 d2 *\n\n[", "1. d1 d2 *"]);
}

#[test]
fn play_shows_the_game_and_judges_it() {
    let lines = "a1, a2, eval, b2, undo, history, redo, redo, fen, review, draw, n, draw, y, undo";
    assert_in_order(
        &play("--game tictactoe --side both", lines),
        &[
            "For X: a win in 3 moves. Expected: ",
            "1. a1 a2 (1... a2 2. b2) *",
            "Last move: 2. b2",
            "no move to play again",
            ".../OX./X.. o",
            "The losing move: 1... a2 (proven)",
            "X plays on",
            "1/2-1/2 Draw: by agreement",
            "O to place",
        ],
    );
}

#[test]
fn play_agrees_to_a_draw_unless_it_stands_better() {
    let lines = "draw, side o, level 20, fen .../O../X.. x, draw";
    assert_in_order(
        &play("--game tictactoe", lines),
        &["by agreement", "declined"],
    );
}

#[test]
fn play_starts_from_a_position_and_takes_a_line_whole() {
    let transcript = play(
        "--side both --position w:wa1:bb6:2",
        "2. d1 d6 3. a1, 2.d1 d6 3. g1 x d6, history",
    );
    assert_in_order(
        &transcript,
        &["a1 is occupied", "> history\n2. d1 d6\n3. g1xd6 *"],
    );
    let transcript = play("--tables no-such-folder", "hint");
    assert_in_order(&transcript, &["Warning: ", "no-such-folder"]);
}

#[test]
fn play_asks_for_each_removal_and_draws_marks() {
    let lines = "a7 b6 a4 d6 d1 f4 g1 d2, a1, moves, b6, xd6, b6, rules";
    assert_in_order(
        &play(
            "--game chengsanqi --rule TakePerMill=true --side both",
            lines,
        ),
        &[
            "White has 2 stones to take. Take which stone (b6 d2 d6 f4)?",
            "xb6 xd2 xd6 xf4",
            "[#]",
            "Take which stone (d2 d6 f4)?",
            "Last move: 5. a1xb6xd6",
            "b6 is marked",
            "- A stone taken while placing leaves a mark",
        ],
    );
}

#[test]
fn play_lets_the_engine_move_twice() {
    let mut command = common::moara();
    let position = ".....WW./BB....../........ w 7,7";
    command.args([
        "play",
        "--side",
        "black",
        "--level",
        "20",
        "--movetime",
        "50",
        "--position",
        position,
    ]);
    command.args(["--rule", "MillWhilePlacing=hand-and-again"]);
    let transcript = run(&mut command, "").1;
    assert_in_order(
        &transcript,
        &["moara plays g1.\nmoara plays", "Black to place"],
    );
}

#[test]
fn play_poses_puzzles_and_returns_to_the_game() {
    let opening = "a1, puzzle 3";
    let shown = play("--side both --seed 1", &format!("{opening}, moves, resign"));
    let words = |after: &str, end: char| {
        let rest = shown.split_once(after).unwrap().1;
        Vec::from_iter(rest.split_once(end).unwrap().0.split(' '))
    };
    let (solution, legal) = (words("The solution: ", '.'), words("> moves\n", '\n'));
    let wrong = legal
        .iter()
        .find(|mv| !solution[0].starts_with(**mv))
        .unwrap();
    let right = Vec::from_iter(solution.iter().copied().step_by(2)).join(", ");
    let lines = format!("{opening}, {wrong}, draw, hint, {right}, puzzle, back, new six, puzzle");
    assert_in_order(
        &play("--side both --seed 1", &lines),
        &[
            "difficulty 3 of 10",
            &format!("No: {wrong} "),
            "This is a puzzle",
            &format!("Hint: {}", solution[0]),
            "Solved",
            "difficulty 2 of 10",
            "Last move: 1. a1",
            "has no puzzles",
        ],
    );
}

#[test]
fn play_keeps_house_rules() {
    let folder = tempfile::tempdir().unwrap();
    let lines = "save plain.pgn, rule Flying=false, puzzle, new, new lasker, a1, save ours.pgn, load plain.pgn";
    let (nine, lasker) = (
        "Nine Men's Morris (Flying=false).",
        "Lasker Morris (Flying=false).",
    );
    let transcript = play_in(folder.path(), "", lines);
    assert_in_order(&transcript, &[nine, nine, lasker, "Nine Men's Morris."]);
    let transcript = play_in(folder.path(), "--load ours.pgn", "new, rule Stones=13");
    assert_in_order(&transcript, &[lasker, lasker, "Bad value '13' for Stones"]);
}

#[cfg(target_os = "linux")]
#[test]
fn play_loads_a_file_whose_name_is_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let folder = tempfile::tempdir().unwrap();
    let file = folder
        .path()
        .join(std::ffi::OsStr::from_bytes(b"M\xfchle.pgn"));
    fs::write(&file, "1. a1 b6").unwrap();
    let transcript = run(common::moara().args(["play", "--load"]).arg(file), "").1;
    assert_in_order(&transcript, &["Last move: 1... b6"]);
}

#[test]
fn play_has_colour_unless_told_not_to() {
    let coloured = |no_color| {
        let mut command = common::moara();
        command
            .arg("play")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color);
        run(&mut command, "").1.contains("\x1b[")
    };
    assert!(coloured("") && !coloured("1"));
}
