//! Tables under the move limits, and what those of one limit prove under another.

use std::path::Path;

use tempfile::TempDir;

use crate::{copy_of, run, sample, six, solve};

/// A win of `six` whose winner needs 13 plies to take the third stone.
const LONG_WIN: &str = ".BW...../.WBBW... w 0,0";

/// What `probe` says of a position, so many plies after the last capture, and any warnings.
fn probe(rules: &str, folder: &Path, position: &str, quiet_plies: u32) -> (String, String) {
    let line = format!("{position} {quiet_plies} 200");
    let output = run(&format!("probe {rules}"), folder, &line);
    (output.out.split('\t').nth(1).unwrap().into(), output.err)
}

#[test]
fn every_kind_of_limit_is_solved_and_follows_from_the_moves() {
    let folder = TempDir::new().unwrap();
    let mut all_totals = Vec::new();
    for rules in [
        "--game six --rule Stones=4 --rule MoveLimit=0",
        "--game six --rule Stones=4 --rule MoveLimit=1",
        "--game six --rule Stones=4 --rule MoveLimit=6",
        "--game six --rule Stones=4 --rule MoveLimit=7",
        "--game six --rule Stones=4 --rule MoveLimit=7 --rule EndgameMoveLimit=3",
        "--game six --rule Stones=4 --rule MoveLimit=0 --rule EndgameMoveLimit=3",
        "--game lasker --rule Stones=3 --rule MoveLimit=3",
        "--game morabaraba --rule SwingBan=false --rule Stones=3 --rule Flying=false",
    ] {
        let own = TempDir::new().unwrap();
        solve(rules, own.path());
        let verified = run(
            &format!("verify {rules} --sample 20000 --totals"),
            own.path(),
            "",
        );
        assert!(verified.ok, "{rules}: {}", verified.err);
        let rows = verified.out.lines().filter_map(|row| row.split_once('\t'));
        let totals: String = rows.map(|(_, totals)| totals).collect();
        assert!(!all_totals.contains(&totals), "{rules}");
        all_totals.push(totals);
        // Their names differ, so all can share a folder.
        for file in own.path().read_dir().unwrap().map(Result::unwrap) {
            let shared = folder.path().join(file.file_name());
            assert!(!shared.exists() || shared.ends_with("solve.lock"));
            std::fs::copy(file.path(), shared).unwrap();
        }
    }
}

#[test]
fn a_win_stands_until_one_ply_too_few_is_left() {
    for folder in [six(false), six(true), Path::new("")] {
        assert_eq!(probe("--game six", folder, LONG_WIN, 87).0, "win");
        assert_eq!(probe("--game six", folder, LONG_WIN, 88).0, "draw");
    }
}

#[test]
fn tables_serve_every_limit_that_changes_none_of_their_values() {
    let none = Path::new("");
    for (rules, quiet_plies, value) in [
        ("--rule MoveLimit=0", 500, "win"),
        ("--rule MoveLimit=200", 187, "win"),
        ("--rule MoveLimit=200", 188, "draw"),
        ("--rule EndgameMoveLimit=40", 27, "win"),
        ("--rule EndgameMoveLimit=40", 28, "draw"),
        ("--rule MoveLimit=12", 0, "draw"),
        // The placing does not matter once it is over.
        ("--rule Stones=7", 87, "win"),
        ("--rule BlackSlidesFirst=true", 88, "draw"),
    ] {
        let said = probe(&format!("--game six {rules}"), none, LONG_WIN, quiet_plies);
        assert_eq!(said, (value.into(), String::new()), "{rules}");
    }
}

#[test]
fn tables_of_a_tighter_limit_prove_their_wins_but_not_their_draws() {
    let folder = TempDir::new().unwrap();
    // No table is built in for this house rule.
    let rules = "--game six --rule TakeFromMills=false";
    solve(
        &format!("{rules} --rule MoveLimit=3 --max-stones 3"),
        folder.path(),
    );
    let short_win = "WW.W..../BB...B.. w 0,0";
    assert_eq!(probe(rules, folder.path(), short_win, 0).0, "win");
    let (value, said) = probe(rules, folder.path(), LONG_WIN, 0);
    assert!(
        value == "unknown" && said.contains("`moara solve`"),
        "{said}"
    );
}

#[test]
fn tables_without_a_limit_prove_no_win_under_one_until_they_are_solved_again() {
    let folder = copy_of(&sample("format-1-house-rules"));
    let rules = "--game six --rule TakeFromMills=false";
    let unlimited = format!("{rules} --rule MoveLimit=0");
    assert_eq!(
        probe(&unlimited, folder.path(), LONG_WIN, 0),
        ("win".into(), String::new())
    );
    let twice = format!("{LONG_WIN}\n{LONG_WIN}\n");
    let output = run(&format!("probe {rules}"), folder.path(), &twice);
    assert_eq!(output.out.matches("unknown").count(), 2);
    assert_eq!(
        output.err.matches("`moara solve`").count(),
        1,
        "{}",
        output.err
    );

    solve(&format!("{rules} --max-stones 3"), folder.path());
    assert_eq!(
        probe(rules, folder.path(), LONG_WIN, 0),
        ("win".into(), String::new())
    );
    assert!(folder.path().join("six-3-3-0-0.wdl").exists());
}

#[test]
fn a_game_whose_placing_no_table_can_hold_has_its_sliding_phase_solved() {
    let folder = TempDir::new().unwrap();
    let said = solve("--game chengsanqi --max-stones 3", folder.path());
    assert!(
        said.contains("(MillWhilePlacing=mark)") && said.contains(": 1 tables"),
        "{said}"
    );
    assert!(run("verify --game chengsanqi", folder.path(), "").ok);
}
