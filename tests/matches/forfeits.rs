//! A fault costs one game, its reason is recorded, and the engine is restarted.

use crate::folder::{Folder, emulator, report};
use crate::stand_ins;

/// Limits are tight only where the fault is to exceed them. There a stalled machine may add
/// forfeits, so only the first game is held to its result.
fn assert_forfeit(fault: &str, keys: &str, termination: &str, reason: &str) -> String {
    let folder = Folder::new();
    let output = folder.run(&format!("{} -rounds 1", stand_ins(fault, 1, keys)));
    assert!(
        output.contains(&format!("(Bad vs Good): 0-1 {{White {reason}")),
        "{output}"
    );
    assert!(
        output.contains(&format!("Forfeits by Bad ({termination})")),
        "{output}"
    );
    assert!(folder.read("games.pgn").contains(reason));
    let terminations = folder.tags("games.pgn", "Termination");
    assert_eq!(terminations[0], termination);
    assert!(terminations[1] == "normal" || !keys.is_empty());
    // Both engines are tried out and then started, and the culprit once more.
    assert_eq!(folder.read("heard").matches("uci\n").count(), 5);
    assert_eq!(folder.run("stats games.pgn"), report(&output));
    assert!(!output.contains('\x1b') && !folder.read("games.pgn").contains('\x1b'));
    folder.assert_no_survivor();
    output
}

#[test]
fn a_crash_is_seen_though_a_grandchild_holds_the_pipe() {
    let status = if cfg!(windows) { "code" } else { "status" };
    assert_forfeit("crash", "", "crash", &format!("crashes (exit {status}: 3)"));
}

#[test]
fn a_search_that_never_ends_is_a_hang() {
    assert_forfeit("hang", "timeout=3", "hang", "hangs (no bestmove in 3s)");
}

#[test]
fn a_missing_readyok_is_a_hang() {
    assert_forfeit("deaf", "timeout=3", "hang", "hangs (no readyok in 3s)");
}

#[test]
fn overrunning_a_clock_or_a_move_time_loses() {
    assert_forfeit("hang", "tc=0.3", "time forfeit", "loses on time");
    assert_forfeit("hang", "st=0.1", "time forfeit", "loses on time");
}

#[test]
fn floods_are_cut_off() {
    assert_forfeit("flood", "", "flood", "floods its output");
    assert_forfeit("endless-line", "", "flood", "floods its output");
}

#[test]
fn illegal_and_unreadable_moves_lose() {
    assert_forfeit("illegal", "", "illegal move", "makes an illegal move ('");
    assert_forfeit(
        "resign",
        "",
        "illegal move",
        "makes an illegal move ('none'",
    );
    assert_forfeit(
        "garbage",
        "",
        "illegal move",
        "makes an illegal move ('}?[2J",
    );
}

#[test]
fn an_engine_that_cannot_shake_hands_stops_the_match_before_it_starts() {
    let folder = Folder::new();
    // QEMU's child cannot tell its parent that the program is missing, and just exits.
    let cause = match emulator() {
        Some(_) => "Bad crashes",
        None => "Bad cannot be started",
    };
    folder.refuses(&stand_ins("none", 0, "cmd=./missing"), cause);
    folder.refuses(&stand_ins("none", 0, "args=--list"), "Bad crashes");
    folder.refuses(&stand_ins("import", 0, ""), "    ! ValueError");
    folder.refuses(&stand_ins("none", 0, "proto=ugi timeout=0.2"), "no ugiok");
    assert!(!folder.has("games.pgn"));
}

#[test]
fn a_forfeit_ends_with_the_engines_last_lines() {
    let output = assert_forfeit("raise", "", "crash", "crashes");
    let ending = "    > go depth 1\n    ! Traceback:\n    !   line 7\n    ! ValueError: {1-0}\n";
    assert!(output.contains(ending), "{output}");
    let output = assert_forfeit("typo", "timeout=3", "hang", "hangs");
    assert!(
        output.contains("    > go depth 1\n    < best b1\n"),
        "{output}"
    );
}

#[test]
fn a_flawed_info_line_gets_one_warning_and_costs_nothing() {
    for (fault, warning) in [
        (
            "bad-score",
            "Bad sends a score that cannot be read, in 'info score cp banana'",
        ),
        ("bad-pv", "Bad sends a pv that cannot be played"),
    ] {
        let folder = Folder::new();
        let engine = crate::stand_in(&format!("fault={fault}"));
        let line = stand_ins("none", 0, &engine);
        let output = folder.run(&line);
        assert_eq!(output.matches(warning).count(), 1, "{output}");
        assert!(!output.contains("Forfeits"));
        folder.refuses(&format!("{line} -strict -pgnout append=false"), "-strict");
    }
}

#[test]
fn the_log_has_each_engines_lines_and_only_the_start_of_a_flood() {
    let folder = Folder::new();
    let output = folder.run(&format!(
        "{} -log file=logs/all.txt",
        stand_ins("noisy", 1, "")
    ));
    assert!(!output.contains("Forfeits"), "{output}");
    let log = folder.read("logs/all.txt");
    for part in [
        "Z Bad(1) > uci\n",
        "Z Good(4) < bestmove ",
        "Z Bad(3) ! noise",
        "flood is left out",
        "Z Finished game 4",
    ] {
        assert!(log.contains(part), "{part}");
    }
    assert!(log.matches("! noise").count() < 1000);
}

#[test]
#[cfg(unix)]
fn running_out_of_files_stops_the_match_and_is_nobodys_loss() {
    let folder = Folder::new();
    let line = stand_ins("none", 0, "") + " -rounds 8 -resume";
    let limited = ["sh", "-c", r#"ulimit -n 24; exec "$0" "$@""#];
    let mut command = folder.command(
        &limited,
        &format!("{line} -concurrency 8 -force-concurrency -wait 300"),
    );
    let output = command.output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && error.contains("-resume goes on"),
        "{error}"
    );
    folder.run(&line);
    assert_eq!(folder.tags("games.pgn", "Termination"), ["normal"; 16]);
}

#[test]
#[cfg(unix)]
fn a_suspended_runner_costs_no_engine_its_time() {
    use crate::folder::wait_until;
    use crate::resuming::send;

    let folder = Folder::new();
    let mut runner = folder.start(&[], &stand_ins("pause", 1, "tc=4"));
    wait_until("game 1 pauses", || folder.has("struck"));
    send("STOP", &runner);
    folder.write("go-on", "");
    std::thread::sleep(std::time::Duration::from_secs(5));
    send("CONT", &runner);
    assert!(runner.wait().unwrap().success());
    assert_eq!(folder.tags("games.pgn", "Termination"), ["normal"; 4]);
}
