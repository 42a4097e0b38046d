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
fn rules_that_need_more_state_are_refused_with_the_reason() {
    for (rules, reason) in [
        ("--game morabaraba", "SwingBan"),
        ("--game russian", "OneTimeMills"),
        ("--game twelve --rule TakePerMill=true", "TakePerMill"),
        (
            "--game russian --rule Intervention=true",
            "OneTimeMills); a stone also",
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
