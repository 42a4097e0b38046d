//! The program as clients meet it, and `protocol.md` held to its word.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
mod sessions;

use std::io::{Read, Write};
use std::process::Stdio;

use common::{Dialogue, exits_cleanly, moara};

const REFERENCE: &str = include_str!("../../protocol.md");

/// Whether `text` fits `pattern`, in which `*` stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else {
        return pattern == text;
    };
    text.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).any(|skip| rest.get(skip..).is_some_and(|rest| fits(tail, rest)))
    })
}

fn replay(transcript: &str) {
    let mut lines = transcript.lines().peekable();
    let command = lines.next_if(|line| line.starts_with('$')).unwrap_or("");
    let mut engine = Dialogue::start(&command.split(' ').skip(2).collect::<Vec<_>>());
    let mut skipping = false;
    for line in lines {
        match line.split_at(2) {
            ("> ", input) => engine.send(input),
            ("< ", "...") => skipping = true,
            ("< ", pattern) => loop {
                let got = engine.line().unwrap_or_else(|| panic!("no `{pattern}`"));
                if fits(pattern, &got) {
                    skipping = false;
                    break;
                }
                let matters = got.starts_with("bestmove") || got.starts_with("info string");
                assert!(
                    skipping && !matters,
                    "expected `{pattern}`, got `{got}`, in\n{transcript}"
                );
            },
            _ => panic!("`{line}` is neither input nor output"),
        }
    }
    let rest = engine.finish();
    assert!(skipping || rest.is_empty(), "{rest:?} after\n{transcript}");
}

fn starting<'a>(start: &str, lines: &'a [String]) -> Vec<&'a str> {
    let found = lines.iter().filter(|line| line.starts_with(start));
    found.map(String::as_str).collect()
}

#[test]
fn the_references_transcripts_hold() {
    let reference = [REFERENCE, include_str!("../../docs/minimax.md")].concat();
    let reference = reference.replace('\r', "");
    let blocks: Vec<&str> = reference.split("```transcript\n").skip(1).collect();
    assert!(blocks.len() >= 10);
    for block in blocks {
        replay(block.split_once("```").unwrap().0);
    }
}

#[test]
fn the_references_perft_counts_hold() {
    let (_, table) = REFERENCE.split_once("| Position | 1 ply |").unwrap();
    for row in table.lines().skip(2).take(3) {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let game = moara::Referee::from_fen(Default::default(), cells[1].trim_matches('`'));
        let counts = [1, 2, 3, 4, 5, 6].map(|depth| game.as_ref().unwrap().perft(depth));
        assert_eq!(counts.map(|count| count.to_string()), cells[2..8]);
    }
}

#[test]
fn the_reference_lists_every_option_with_its_default_and_values() {
    for hello in ["uci", "ugi", "gbgp"] {
        let mut engine = Dialogue::start(&[]);
        engine.send(hello);
        let lines = engine.finish();
        assert!(lines.iter().all(|line| line.trim() == line));
        let options = starting("option name ", &lines);
        assert!(options.len() > 10);
        for option in options {
            let (name, rest) = option["option name ".len()..].split_once(" type ").unwrap();
            let start = format!("| `{name}` |");
            let rules = include_str!("../../docs/rules.md");
            // The games and the house rules have a page of their own.
            let row = match REFERENCE.lines().find(|row| row.starts_with(&start)) {
                Some(row) if name != "Game" => row,
                _ if name == "Game" || rules.contains(&start) => rules,
                _ => panic!("{name} is not in protocol.md or rules.md"),
            };
            let words: Vec<&str> = rest.split(' ').skip(1).collect();
            for pair in words.chunks(2).filter(|pair| pair[1] != "<empty>") {
                assert!(row.contains(pair[1]), "{name} lacks {pair:?}");
            }
            // python-chess ends an option's name at any of these.
            let reserved = ["name", "type", "default", "min", "max", "var"];
            assert!(!name.split(' ').any(|word| reserved.contains(&word)));
        }
    }
}

#[test]
fn flags_work_before_and_after_the_subcommand_and_show_as_defaults() {
    for arguments in [
        "--game six --split-captures",
        "uci --game six --split-captures",
        "--split-captures --game six uci",
    ] {
        let mut engine = Dialogue::start(&arguments.split(' ').collect::<Vec<_>>());
        engine.send("uci\nfen");
        let output = engine.finish().join("\n");
        assert!(output.contains("Game type combo default six "));
        assert!(output.contains("SplitCaptures type check default true"));
        assert!(output.ends_with("uciok\n......../........ w 6,6"));
    }
    let misplaced = moara().args(["--split-captures", "perft", "1"]).output();
    assert!(!misplaced.unwrap().status.success());
}

#[test]
fn a_piped_script_loses_nothing_before_its_quit() {
    let mut engine = Dialogue::start(&[]);
    engine.send(
        "go depth 7 searchmoves d6\nsetoption name MultiPV value 2\nd6\nfen\n\
         go depth 6 searchmoves f4 b4\nperft 2\ngo depth 1 searchmoves a1\nquit\nfen",
    );
    let lines = engine.rest();
    let place = |pattern| lines.iter().position(|line| fits(pattern, line));
    let places = [
        "info depth 7 * pv d6 *",
        "bestmove d6 *",
        "......../.W....../........ b 8,9",
        "info depth 6 * multipv 2 *",
        "506",
        "bestmove a1*",
    ]
    .map(place);
    assert!(places[0].is_some() && places.is_sorted(), "{lines:#?}");
    assert_eq!(places[5], Some(lines.len() - 1));
}

#[test]
fn quit_ends_any_search_though_the_input_stays_open() {
    for go in ["infinite", "ponder", "depth 100", "movetime 9999999"] {
        let mut engine = Dialogue::start(&[]);
        engine.send(format!("go {go}\nquit"));
        assert_eq!(starting("bestmove ", &engine.rest()).len(), 1);
    }
    let mut engine = Dialogue::start(&[]);
    engine.send("perft 32\nquit");
    assert!(engine.rest()[0].contains("stopped"));
}

#[test]
fn isready_overtakes_a_search_but_not_the_answer_to_a_stop() {
    let mut engine = Dialogue::start(&[]);
    engine.send("go depth 100\nsetoption name Hash value 1\nisready");
    assert!(starting("bestmove", &engine.until("readyok")).is_empty());
    engine.send("stop\nisready");
    assert_eq!(starting("bestmove", &engine.until("readyok")).len(), 1);
    engine.send("stop\nponderhit");
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let mut command = moara();
    command.stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    // Another test's child may hold the pipe open for a moment, so keep asking.
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || while input.write_all(b"go infinite\n").is_ok() {});
    assert!(exits_cleanly(&mut child));
    let mut complaint = String::new();
    let mut errors = child.stderr.take().unwrap();
    errors.read_to_string(&mut complaint).unwrap();
    assert_eq!(complaint, "");
}

#[test]
fn the_longest_game_and_line_are_read_and_longer_ones_refused() {
    let start = "position fen W.B..W../.B.W.B../W...B... w 0,0 moves";
    let longest = format!("{start}{}", " a7-a4 g7-g4 a4-a7 g4-g7".repeat(2500));
    let padded = |length: usize| format!("fen{}", " ".repeat(length - 3));
    let mut engine = Dialogue::start(&[]);
    engine.send(format!("{longest}\n{}\r\n{longest} a7-a4", padded(131_072)));
    engine.send(padded(131_073));
    engine.send(b"\xff\xfe\0");
    engine.send(format!(
        "position startpos\n{longest}{longest}{longest}\ngo"
    ));
    let lines = engine.finish();
    let patterns = [
        "W.B..W../.B.W.B../W...B... w 0,0 10000 *",
        "info string error: * at most 10000 plies *",
        "info string error: the line 'fen*' is longer than 131072 bytes",
        "info string error: unknown command *",
        "info string error: the line 'position *",
        "info string error: the line 'position *",
        "info depth 0 *",
        "bestmove none",
    ];
    assert_eq!(lines.len(), patterns.len(), "{lines:#?}");
    for (pattern, line) in patterns.iter().zip(&lines) {
        assert!(fits(pattern, line), "{line}");
    }
}
