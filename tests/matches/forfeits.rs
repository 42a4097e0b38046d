//! A fault costs one game, its reason is recorded, and the engine is restarted.

use crate::folder::{Folder, report};
use crate::stand_ins;

/// Limits are tight only where the fault is to exceed them. There a stalled machine may add
/// forfeits, so only the first game is held to its result.
fn assert_forfeit(fault: &str, keys: &str, termination: &str, reason: &str) {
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
    folder.refuses(&stand_ins("none", 0, "cmd=./missing"), "cannot start");
    folder.refuses(&stand_ins("none", 0, "args=--list"), "Bad crashes");
    folder.refuses(&stand_ins("none", 0, "proto=ugi timeout=0.2"), "no ugiok");
    assert!(!folder.has("games.pgn"));
}
