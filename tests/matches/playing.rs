//! Well-behaved engines, in every dialect.

use crate::folder::{Folder, emulator, report};
use crate::stand_ins;

#[test]
fn all_four_protos_meet_from_moves_and_set_up_starts() {
    let folder = Folder::new();
    folder.write("book", "a1 b6 d1 d6\nWW..WW../BBB.B.../..W.B... b 0,0\n");
    let output = folder.run(
        "match -each cmd=moara depth=2 option.OwnBook=false option.Eval=simple \
         -openings file=book -pgnout file=games.pgn -maxmoves 20 \
         -engine name=uci -engine name=ugi proto=ugi tc=600+1 -engine name=gbgp proto=gbgp st=600 \
         -engine name=split proto=sanmill args=--split-captures",
    );
    assert!(!output.contains("Forfeits"), "{output}");
    assert_eq!(
        folder.tags("games.pgn", "FEN"),
        ["WW..WW../BBB.B.../..W.B... b 0,0"; 12]
    );
    let games = folder.read("games.pgn");
    assert_eq!(games.matches("1. a1 {book} 1... b6 {book}").count(), 12);
    assert_eq!(games.matches("3. g1x").count(), 12);
}

#[test]
fn engines_are_told_the_game() {
    for game in ["twelve", "lasker", "three"] {
        let proto = if game == "twelve" { "gbgp" } else { "ugi" };
        let output = Folder::new().run(&format!(
            "--game {game} match -each cmd=moara depth=1 -engine -engine proto={proto} -rounds 1 -maxmoves 30"
        ));
        assert!(
            output.contains("Games: 2,") && !output.contains("Forfeits"),
            "{output}"
        );
    }
}

#[test]
fn limits_options_and_scores_reach_their_places() {
    let folder = Folder::new();
    folder.write("book", "a1\nb2\nc3\n");
    let output = folder.run(&format!(
        "{} -openings file=book start=3 -resign score=40 -ratinginterval 1",
        stand_ins(
            "none",
            0,
            "tc=600+1 nodes=50 option.Hash=4 option.Typo=1 restart=on"
        )
    ));
    assert!(
        output.contains("(600+1 50 nodes 1 plies - 1 plies, 4MB - 16MB, book)"),
        "{output}"
    );
    assert!(output.contains("warning: Bad does not list the option Typo"));
    assert_eq!(output.matches("Results of Bad vs Good").count(), 2);
    let heard = folder.read("heard");
    assert!(heard.contains("setoption name Hash value 4\n"));
    assert!(
        heard.contains("go btime 601000 binc 1000 nodes 50 depth 1\n"),
        "{heard}"
    );
    assert_eq!(heard.matches("uci\n").count(), 2 + 1 + 4);
    let games = folder.read("games.pgn");
    assert_eq!(
        games.matches("1. c3 {book} 1... a1 {-0.40/3 ").count(),
        2,
        "{games}"
    );
    assert_eq!(games.matches("1. a1 {book} 1... b1 {-0.40/3 ").count(), 2);
    assert_eq!(games.matches("{White wins by adjudication} 1-0").count(), 4);
    folder.assert_no_survivor();
}

#[test]
fn an_sprt_stops_at_its_verdict_and_stays_stopped() {
    let folder = Folder::new();
    let line = format!(
        "{} -rounds 5000 -sprt elo0=0 elo1=100",
        stand_ins("none", 0, "")
    );
    let output = folder.run(&line);
    assert!(
        output.contains("SPRT ([0.00, 100.00]) completed - H0 was accepted"),
        "{output}"
    );
    let games = folder.tags("games.pgn", "Result").len();
    assert!(games < 100);
    let resumed = folder.run(&format!("{line} -resume"));
    assert_eq!(folder.tags("games.pgn", "Result").len(), games);
    assert_eq!(report(&resumed), folder.run("stats games.pgn"));
}

#[test]
fn a_gauntlet_pairs_only_the_first_engine() {
    let line = stand_ins("none", 0, "");
    let output = Folder::new().run(&format!(
        "{line} -engine name=Third cmd=moara -tournament gauntlet"
    ));
    assert_eq!(output.matches("Finished game").count(), 8);
    assert!(output.contains("(Third vs Bad)") && !output.contains("(Third vs Good)"));
    let output = Folder::new().run(&format!(
        "{line} -engine name=Third cmd=moara -engine name=Fourth cmd=moara -tournament gauntlet -seeds 2 -rounds 1"
    ));
    assert!(output.contains("(Third vs Good)") && !output.contains("(Third vs Fourth)"));
}

#[test]
fn games_can_be_counted_singly() {
    let folder = Folder::new();
    let output = folder.run(&format!("{} -report penta=false", stand_ins("none", 0, "")));
    // Two wins and two losses, whose pairs would show no spread at all.
    assert!(
        output.contains("LOS: 50.00 %, DrawRatio: 0.00 %\n"),
        "{output}"
    );
    assert_eq!(folder.run("stats games.pgn"), report(&output));
}

#[test]
fn a_very_long_game_reaches_the_engines_whole() {
    let folder = Folder::new();
    let shuffle = " a7-d7 g1-d1 d7-a7 d1-g1".repeat(800);
    folder.write(
        "book",
        format!("W...B.../W.W...../B.B..... w 0,0 moves{shuffle}"),
    );
    folder.run(&format!(
        "match -rule MoveLimit=0 Repetition=false -each {} depth=1 -engine -engine \
         -openings file=book -rounds 1 -maxmoves 1 -pgnout file=games.pgn",
        crate::stand_in("fault=none")
    ));
    assert_eq!(folder.tags("games.pgn", "Termination"), ["normal"; 2]);
    assert_eq!(folder.read("heard").matches(&shuffle).count(), 4);
}

#[test]
fn table_files_are_used_only_when_asked_for() {
    let folder = Folder::new();
    let output = folder.run(
        "match -game six -each cmd=moara depth=1 -engine name=a -engine name=b -rounds 1 \
         -engine name=c option.TablePath=<auto> -maxmoves 1 -log file=log",
    );
    assert!(output.contains(", table files for c, "), "{output}");
    let log = folder.read("log");
    let told = |process: &str, value: &str| {
        log.contains(&format!(
            "{process} > setoption name TablePath value {value}\n"
        ))
    };
    assert!(told("a(1)", "<empty>") && told("b(2)", "<empty>"), "{log}");
    assert!(told("c(3)", "<auto>") && !told("c(3)", "<empty>"), "{log}");

    for command in [
        "match -engine cmd=moara depth=1 -rounds 1 -maxmoves 1",
        "check -positions 1 -each timeout=60 timemargin=60000",
        "rate -rounds 1",
    ] {
        // The levels are moara starting itself, which an emulated program cannot do.
        if emulator().is_none() || !command.starts_with("rate") {
            let output = folder.run(&format!("{command} -engine cmd=moara depth=1"));
            assert!(output.contains(", no table files"), "{output}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_python_script_that_the_system_cannot_start_is_given_to_python() {
    let folder = Folder::new();
    folder.write("bot.py", include_str!("../../scripts/starter_bot.py"));
    let output = folder.run("match -each cmd=bot.py depth=1 -engine -engine -maxmoves 2 -strict");
    assert!(output.contains("Games: 4,"), "{output}");
}

#[test]
fn a_bound_decides_no_game_and_a_field_may_follow_the_pv() {
    let folder = Folder::new();
    let line = stand_ins("none", 0, &crate::stand_in("fault=bound"));
    folder.run(&format!("{line} -resign score=600 -strict"));
    assert_eq!(folder.tags("games.pgn", "Termination"), ["normal"; 4]);
    let games = folder.read("games.pgn");
    assert!(
        games.contains("+0.12/8") && !games.contains("-9.00"),
        "{games}"
    );
}

#[test]
fn a_ugi_engine_is_told_all_four_numbers_of_the_clocks() {
    let folder = Folder::new();
    folder.run(
        "match -game tictactoe -each cmd=moara proto=ugi depth=1 -engine tc=600 -engine \
         -rounds 1 -log file=log",
    );
    let go = "> go p1time 600000 p2time 600000 p1inc 0 p2inc 0 depth 1\n";
    assert!(folder.read("log").contains(go));
}
