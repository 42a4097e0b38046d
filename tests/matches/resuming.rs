//! Stopping, resuming, sharding and merging lose no game and double none.

use std::process::{Child, Command};

use crate::arena::{Arena, report, wait_until};
use crate::stand_ins;

fn send(signal: &str, runner: &Child) {
    let kill = format!("kill -s {signal} {}", runner.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

fn assert_resumes_after(signal: &str, torn_record: &str) {
    let line = format!("{} -rounds 5", stand_ins("hang", 4, ""));
    let arena = Arena::new();
    let mut runner = arena.start(&line);
    wait_until("game 4 hangs", || {
        arena.has("struck") && arena.tags("games.pgn", "Result").len() == 3
    });
    arena.refuses(&format!("{line} -resume"), "another match is writing");
    send(signal, &runner);
    assert!(!runner.wait().unwrap().success());
    arena.assert_no_survivor();

    let saved = arena.read("games.pgn");
    arena.write("games.pgn", &format!("{saved}{torn_record}"));
    let partial = arena.run("stats games.pgn");
    assert!(
        partial.contains("Played 3 of 10 games; 1 without"),
        "{partial}"
    );
    assert_eq!(partial.contains("cut short"), !torn_record.is_empty());

    let resumed = arena.run(&format!("{line} -resume"));
    assert!(arena.read("games.pgn").starts_with(&saved));
    let numbers: Vec<String> = (1..=10).map(|game| format!("{game}/10")).collect();
    assert_eq!(arena.tags("games.pgn", "MatchGame"), numbers);
    let unbroken = arena.run(&format!("{line} -pgnout file=unbroken.pgn"));
    assert_eq!(report(&resumed), report(&unbroken));
    assert_eq!(arena.run("stats games.pgn"), report(&unbroken));
}

#[test]
fn a_match_resumes_after_ctrl_c() {
    assert_resumes_after("INT", "");
}

#[test]
fn a_match_resumes_after_a_kill_that_tears_its_last_record() {
    assert_resumes_after(
        "KILL",
        "[Event \"moara match\"]\n[Result \"1-0\"]\n\n1. a1 {bo",
    );
}

#[test]
fn a_match_under_nohup_outlasts_its_terminal() {
    let arena = Arena::new();
    let mut runner = arena.start_detached(&stand_ins("pause", 1, ""));
    wait_until("game 1 pauses", || arena.has("struck"));
    send("HUP", &runner);
    arena.write("go-on", "");
    assert!(runner.wait().unwrap().success());
    assert_eq!(arena.tags("games.pgn", "Termination"), ["normal"; 4]);
}

#[test]
fn a_file_is_never_spoiled_by_another_match() {
    let (arena, line) = (Arena::new(), stand_ins("none", 0, ""));
    arena.run(&line);
    let saved = arena.read("games.pgn");
    arena.refuses(&line, "go on with -resume");
    for change in ["-srand 5", "-each nodes=9", "-rounds 3"] {
        arena.refuses(&format!("{line} {change} -resume"), "a different match");
    }
    arena.refuses(&format!("{line} -shard 1/2 -resume"), "holds shard 1/1");
    assert!(
        !arena
            .run(&format!("{line} -pgnout append=false -resume"))
            .contains("Started")
    );
    assert_eq!(arena.read("games.pgn"), saved);

    arena.run(&format!("{line} -rounds 1 -pgnout append=false"));
    assert_eq!(arena.tags("games.pgn", "MatchGame"), ["1/2", "2/2"]);
    arena.write("games.pgn", "my notes");
    arena.refuses(&format!("{line} -resume"), "games.pgn");
    assert_eq!(arena.read("games.pgn"), "my notes");
}

#[test]
fn a_match_without_a_named_file_resumes_and_repeats() {
    let arena = Arena::new();
    let line = stand_ins("none", 0, "").replace("-pgnout file=games.pgn", "");
    arena.run(&line);
    assert!(
        arena
            .run(&format!("{line} -resume"))
            .contains("Resuming after 4 games")
    );
    assert!(arena.run(&line).contains("Started game 1 of 4"));
}

#[test]
fn shards_merge_into_the_report_of_the_whole() {
    let arena = Arena::new();
    let line = "match -game six -each cmd=MOARA option.Hash=1 -rounds 4 -maxmoves 25 -engine depth=1 \
                -engine depth=2 'name=\"B\" \\ {é}' -engine depth=3 -concurrency 2 -force-concurrency";
    let whole = arena.run(&format!("{line} -pgnout file=whole.pgn"));
    assert!(
        whole.contains("Crosstable") && whole.contains("  \"B\" \\ {é}  "),
        "{whole}"
    );
    for part in 1..=3 {
        arena.run(&format!("{line} -shard {part}/3 -pgnout file={part}.pgn"));
        assert_eq!(arena.tags(&format!("{part}.pgn"), "Result").len(), 8);
    }
    assert_eq!(arena.run("stats 3.pgn 1.pgn 2.pgn"), report(&whole));
    assert!(
        arena
            .run("stats 1.pgn 2.pgn")
            .contains("Played 16 of 24 games")
    );
    let warning = "warning: 2.pgn: 8 doubled games are counted only once\n";
    assert_eq!(
        arena.run("stats whole.pgn 2.pgn"),
        format!("{}{warning}", report(&whole))
    );

    arena.run(&stand_ins("none", 0, ""));
    arena.refuses(
        "stats 1.pgn games.pgn",
        "games.pgn: it has games of a different match",
    );
    arena.write("club.pgn", "1. d6 d2 1-0\n");
    arena.refuses("stats club.pgn", "`moara match` did not write it");
    arena.refuses("stats missing.pgn", "missing.pgn");
}

#[test]
fn a_file_of_format_1_still_resumes() {
    let arena = Arena::new();
    let sample = include_str!("format-1.pgn");
    arena.write("games.pgn", sample);
    let output = arena.run(&format!(
        "{} -sprt elo0=0 elo1=5 -resume",
        stand_ins("none", 0, "")
    ));
    assert!(
        output.contains("Resuming after 1 games") && output.contains("Games: 4,"),
        "{output}"
    );
    arena.write(
        "games.pgn",
        &sample.replace("[MatchId \"1:", "[MatchId \"2:"),
    );
    arena.refuses("stats games.pgn", "a newer moara");
}
