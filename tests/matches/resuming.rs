//! Stopping, resuming, sharding and merging lose no game and double none.

use std::process::Child;

use moara::Rules;
use moara::record::Reader;

use crate::folder::{Folder, report, wait_until};
use crate::{stand_in, stand_ins};

#[cfg(unix)]
pub fn send(signal: &str, runner: &Child) {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("kill -s {signal} {}", runner.id())]);
    assert!(shell.status().unwrap().success());
}

fn assert_resumes_after(stop: fn(&mut Child), torn_record: &str) {
    let line = format!("{} -rounds 5", stand_ins("hang", 4, ""));
    let folder = Folder::new();
    let mut runner = folder.start(&[], &line);
    wait_until("game 4 hangs", || {
        folder.has("struck") && folder.tags("games.pgn", "Result").len() == 3
    });
    folder.refuses(&format!("{line} -resume"), "another match is writing");
    stop(&mut runner);
    assert!(!runner.wait().unwrap().success());
    folder.assert_no_survivor();

    let saved = folder.read("games.pgn");
    folder.write("games.pgn", format!("{saved}{torn_record}"));
    let partial = folder.run("stats games.pgn");
    assert!(
        partial.contains("Played 3 of 10 games; 1 without"),
        "{partial}"
    );
    assert_eq!(partial.contains("cut short"), !torn_record.is_empty());

    let resumed = folder.run(&format!("{line} -resume"));
    assert!(folder.read("games.pgn").starts_with(&saved));
    let numbers: Vec<String> = (1..=10).map(|game| format!("{game}/10")).collect();
    assert_eq!(folder.tags("games.pgn", "MatchGame"), numbers);
    let unbroken = folder.run(&format!("{line} -pgnout file=unbroken.pgn"));
    assert_eq!(report(&resumed), report(&unbroken));
    assert_eq!(folder.run("stats games.pgn"), report(&unbroken));
}

#[test]
#[cfg(unix)]
fn a_match_resumes_after_ctrl_c() {
    assert_resumes_after(|runner| send("INT", runner), "");
}

#[test]
fn a_match_resumes_after_a_kill_that_tears_its_last_record() {
    assert_resumes_after(
        |runner| runner.kill().unwrap(),
        "[Event \"moara match\"]\n[Result \"1-0\"]\n\n1. a1 {bo",
    );
}

#[test]
#[cfg(unix)]
fn a_match_under_nohup_outlasts_its_terminal() {
    let folder = Folder::new();
    let mut runner = folder.start(&["nohup"], &stand_ins("pause", 1, ""));
    wait_until("game 1 pauses", || folder.has("struck"));
    send("HUP", &runner);
    folder.write("go-on", "");
    assert!(runner.wait().unwrap().success());
    assert_eq!(folder.tags("games.pgn", "Termination"), ["normal"; 4]);
}

#[test]
fn a_file_is_never_spoiled_by_another_match() {
    let folder = Folder::new();
    let line = stand_ins("none", 0, "");
    folder.run(&line);
    let saved = folder.read("games.pgn");
    folder.refuses(&line, "go on with -resume");
    for change in [
        "-srand 5",
        "-each nodes=9",
        "-rounds 3",
        "-game three",
        "-each option.Hash=1",
        "-maxmoves 9",
    ] {
        folder.refuses(&format!("{line} {change} -resume"), "a different match");
    }
    folder.refuses(&format!("{line} -shard 1/2 -resume"), "holds shard 1/1");
    assert!(
        !folder
            .run(&format!("{line} -pgnout append=false -resume -each timeout=99 -concurrency 2 -force-concurrency"))
            .contains("Started")
    );
    assert_eq!(folder.read("games.pgn"), saved);

    folder.run(&format!("{line} -rounds 1 -pgnout append=false"));
    assert_eq!(folder.tags("games.pgn", "MatchGame"), ["1/2", "2/2"]);
    folder.write("games.pgn", "my notes");
    folder.refuses(&format!("{line} -resume"), "games.pgn");
    assert_eq!(folder.read("games.pgn"), "my notes");
}

#[test]
fn a_repeated_match_gets_a_file_of_its_own() {
    let folder = Folder::new();
    let line = stand_ins("none", 0, "").replace("-pgnout file=games.pgn", "");
    let file_of = |output: String, before: &str| {
        let (_, rest) = output.split_once(before).expect(&output);
        rest.lines().next().unwrap().to_owned()
    };
    let first = file_of(
        folder.run(&format!("{line} -event one")),
        "Saving games to ",
    );
    let second = file_of(
        folder.run(&format!("{line} -event two")),
        "Saving games to ",
    );
    assert_eq!(second, first.replace(".pgn", "-2.pgn"));
    assert_eq!(folder.tags(&first, "Event"), ["one"; 4]);
    assert_eq!(folder.tags(&second, "Event"), ["two"; 4]);
    let resumed = folder.run(&format!("{line} -resume"));
    assert_eq!(file_of(resumed, "Resuming after 4 games in "), second);
}

#[test]
fn a_rebuilt_engine_cannot_join_its_old_match() {
    let folder = Folder::new();
    // The stand-in writes to `heard`, which is therefore no part of its build.
    let engine = stand_in("fault=none bot.py heard");
    let line = stand_ins("none", 0, &format!("{engine} option.EvalFile=weights")) + " -resume";
    let files = ["bot.py", "weights"];
    files.iter().for_each(|file| folder.write(file, "old"));
    folder.run(&line);
    let saved = folder.read("games.pgn");
    folder.write("bot.py", "new");
    folder.run(&format!("{line} -pgnout file=new.pgn"));
    folder.refuses("stats games.pgn new.pgn", "another build of Bad");
    assert!(
        !folder
            .run("stats --pool games.pgn new.pgn")
            .contains("doubled")
    );
    folder.write("bot.py", "old");
    for file in files {
        folder.write(file, "new");
        folder.refuses(&line, "Bad has been rebuilt");
        folder.write(file, "old");
        assert!(folder.run(&line).contains("Resuming after 4 games"));
    }
    folder.write("bot.py", "new");
    let builds = folder.tags("games.pgn", "MatchBuilds").remove(0);
    let (old_build, _) = builds.split_once('/').unwrap();
    folder.run(&line.replace("name=Bad", &format!("name=Bad build={old_build}")));
    assert_eq!(folder.read("games.pgn"), saved);
}

#[test]
fn an_engine_that_is_rebuilt_during_its_match_stops_it() {
    let folder = Folder::new();
    folder.write("bot.py", "old");
    let engine = stand_in("fault=pause game=1 bot.py");
    let line = stand_ins("none", 0, &format!("{engine} restart=on"));
    std::thread::scope(|scope| {
        scope.spawn(|| folder.refuses(&line, "Bad has been rebuilt since the match began"));
        wait_until("game 1 pauses", || folder.has("struck"));
        folder.write("bot.py", "new");
        folder.write("go-on", "");
    });
    assert_eq!(folder.tags("games.pgn", "Result").len(), 1);
}

#[test]
fn a_match_with_no_builds_resumes_and_its_return_game_keeps_the_opening() {
    let folder = Folder::new();
    for record in Reader::new(&include_bytes!("half-pairs.pgn")[..], Rules::default()) {
        let record = record.unwrap();
        let game = record.rules().variant;
        // As if other tables had chosen another opening.
        let sample = record.to_string().replace("1. d5 f6", "1. d5 b6");
        folder.write("games.pgn", &sample);
        let output = folder.run(&format!(
            "match -game {game} -each cmd=moara depth=1 -engine name=a -engine name=b -rounds 1 \
             -maxmoves 1 -pgnout file=games.pgn min=true -resume"
        ));
        assert!(output.contains("Resuming after 1 games"), "{output}");
        assert!(output.contains("do not say which builds"), "{output}");
        let games = folder.read("games.pgn");
        assert!(games.starts_with(&sample));
        let opening = Vec::from_iter(sample.lines().skip_while(|line| !line.is_empty()).take(3));
        assert_eq!(games.matches(&opening.join("\n")).count(), 2, "{games}");
    }
}

#[test]
fn shards_merge_into_the_report_of_the_whole() {
    let folder = Folder::new();
    let line = "match -game six -each cmd=moara option.Hash=1 -rounds 4 -maxmoves 25 -engine depth=1 \
                -engine depth=2 'name=\"B\" \\ {é}' -engine depth=3 -concurrency 2 -force-concurrency";
    let whole = folder.run(&format!("{line} -pgnout file=whole.pgn"));
    assert!(
        whole.contains("Crosstable") && whole.contains("  \"B\" \\ {é}  "),
        "{whole}"
    );
    for part in 1..=3 {
        folder.run(&format!("{line} -shard {part}/3 -pgnout file={part}.pgn"));
        assert_eq!(folder.tags(&format!("{part}.pgn"), "Result").len(), 8);
    }
    assert_eq!(folder.run("stats 3.pgn 1.pgn 2.pgn"), report(&whole));
    assert!(
        folder
            .run("stats 1.pgn 2.pgn")
            .contains("Played 16 of 24 games")
    );
    let warning = "warning: 2.pgn: 8 doubled games are counted only once\n";
    assert_eq!(
        folder.run("stats whole.pgn 2.pgn"),
        format!("{}{warning}", report(&whole))
    );

    folder.run(&stand_ins("none", 0, ""));
    folder.refuses(
        "stats 1.pgn games.pgn",
        "games.pgn: it has games of a different match",
    );
    folder.write("club.pgn", "1. d6 d2 1-0\n");
    folder.refuses(
        &format!("{line} -pgnout file=club.pgn -resume"),
        "`moara match` did not write it",
    );
    folder.refuses("stats missing.pgn", "missing.pgn");
}

#[test]
fn a_file_of_format_1_still_resumes() {
    let folder = Folder::new();
    let sample = include_str!("format-1.pgn");
    folder.write("games.pgn", sample);
    let output = folder.run(
        "match -game tictactoe -each cmd=moara depth=1 option.Hash=1 -engine name=a -engine name=b \
         -sprt elo0=0 elo1=5 -draw movenumber=9 -resign score=9000 -pgnout file=games.pgn -resume",
    );
    // The return game has the first one's opening.
    assert_eq!(
        folder
            .read("games.pgn")
            .matches("1. a1 {book} 1... c3 {book}")
            .count(),
        2
    );
    assert!(
        output.contains("Resuming after 1 games") && output.contains("Games: 4,"),
        "{output}"
    );
    folder.write(
        "games.pgn",
        sample.replace("[MatchId \"1:", "[MatchId \"2:"),
    );
    folder.refuses("stats games.pgn", "a newer moara");
}
