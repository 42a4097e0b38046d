//! Tables under house rules.

use std::collections::{BTreeSet, HashSet};

use tempfile::TempDir;

use crate::{copy_of, run, sample, solve};

#[test]
fn every_plain_rule_is_solved_and_the_sets_share_a_folder() {
    let rule_sets = [
        "--game six --rule Stones=4",
        "--game six --rule Stones=4 --rule TakeFromMills=false",
        "--game six --rule Stones=4 --rule TakeFromMillsAlways=true",
        "--rule Stones=3",
        "--rule Stones=3 --rule Flying=false",
        "--rule Stones=3 --rule Diagonals=true",
        "--game lasker --rule Stones=3",
        "--game lasker --rule Stones=3 --rule FlyingCountsHand=false",
    ];
    let folder = TempDir::new().unwrap();
    for rules in rule_sets {
        solve(&format!("{rules} --distances"), folder.path());
    }
    let mut all_totals = HashSet::new();
    for rules in rule_sets {
        let verified = run(
            &format!("verify {rules} --sample 3000 --totals"),
            folder.path(),
            "",
        );
        assert!(verified.ok, "{rules}: {}", verified.err);
        // Rule sets that differ only in their placing share the other tables.
        let rows = verified.out.lines().filter_map(|line| line.split_once('-'));
        let totals: BTreeSet<String> = rows.map(|(_, row)| row.into()).collect();
        all_totals.insert(totals);
    }
    // With three stones in all, placing one is always as good as flying.
    assert_eq!(all_totals.len(), rule_sets.len() - 1);
    let name = "six+Stones=4+TakeFromMills=false-4-4-0-0.dtm";
    assert!(folder.path().join(name).exists());
}

#[test]
fn a_full_board_draws_or_loses_as_the_rules_say() {
    let (folder, full) = (TempDir::new().unwrap(), "WBWBWBWB/BWBWBW.W b 0,1");
    for (rule, value) in [("draw", "draw\t-"), ("loss", "win\t1")] {
        let rules = format!("--game six --rule Stones=8 --rule FullBoard={rule}");
        solve(&format!("{rules} --distances"), folder.path());
        assert!(run(&format!("verify {rules}"), folder.path(), "").ok);
        let probed = run(&format!("probe {rules}"), folder.path(), full);
        assert_eq!(probed.out, format!("{full}\t{value}\n"), "{}", probed.err);
    }
}

#[test]
fn the_regional_rules_are_solved_with_what_distances_they_allow() {
    for (rules, has_all_distances) in [
        (
            "--rule Stones=5 --rule Intervention=true --rule Flying=true",
            true,
        ),
        (
            "--rule Stones=5 --rule SwingBan=true --rule EndgameMoveLimit=5",
            false,
        ),
        (
            "--rule Stones=5 --rule MillWhilePlacing=hand --rule MoveLimit=0",
            false,
        ),
    ] {
        let folder = TempDir::new().unwrap();
        let said = solve(&format!("--game six {rules} --distances"), folder.path());
        assert_eq!(
            said.contains("Distances are solved only"),
            !has_all_distances
        );
        let verified = run(
            &format!("verify --game six {rules} --sample 100"),
            folder.path(),
            "",
        );
        assert!(verified.ok, "{rules}: {}", verified.err);
    }
}

#[test]
fn games_that_slide_alike_share_their_tables() {
    for [first, second] in [
        ["nerenchi", "dooz"],
        ["chamgonu", "zhiqi"],
        ["chamgonu", "dasanqi"],
    ] {
        let folder = TempDir::new().unwrap();
        solve(&format!("--game {first} --max-stones 3"), folder.path());
        let said = solve(&format!("--game {second} --max-stones 3"), folder.path());
        assert!(said.contains(" 1 of them were there already"), "{said}");
    }
}

#[test]
fn rules_that_need_more_state_are_refused_with_the_reason() {
    for (rules, reason) in [
        ("--game russian", "(OneTimeMills). `moara train` can learn"),
        (
            "--game morabaraba --rule Intervention=true --rule TakePerMill=true",
            "(SwingBan with Intervention); a swing can take two stones (SwingBan with TakePerMill); a step",
        ),
        (
            "--game russian --rule MillWhilePlacing=mark",
            "(OneTimeMills); marked points",
        ),
        (
            "--game morabaraba --rule MoveLimit=2",
            "a limit below 3 plies",
        ),
        ("--game tictactoe", "the search solves it"),
    ] {
        let refused = run(
            &format!("solve {rules}"),
            TempDir::new().unwrap().path(),
            "",
        );
        assert!(
            !refused.ok && refused.err.contains(reason),
            "{}",
            refused.err
        );
    }
}

/// Format 1 gave them the names of the standard game's tables.
#[test]
fn house_rules_of_format_1_open_and_outlast_a_solve_of_the_standard_game() {
    let folder = copy_of(&sample("format-1-house-rules"));
    let verify = |rule: &str| run(&format!("verify --game six --all{rule}"), folder.path(), "").ok;
    assert!(verify(" --rule TakeFromMills=false") && !verify(""));
    solve(
        "--game six --rule MoveLimit=0 --max-stones 3",
        folder.path(),
    );
    assert!(verify(" --rule TakeFromMills=false") && verify(""));
}
