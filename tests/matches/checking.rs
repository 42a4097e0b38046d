//! `moara check` passes sound engines, and names the fault of each that is not.

use serde_json::Value;

use crate::folder::Folder;
use crate::stand_in;

/// A loaded machine must not fail the checks of time.
const PATIENT: &str = "timeout=60 timemargin=60000";

fn named(report: &str, status: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(report.lines().next().unwrap()).unwrap();
    let checks = report["checks"].as_array().unwrap().iter();
    let checks = checks.filter(|check| check["status"] == status);
    checks
        .map(|check| check["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn moara_passes_in_every_dialect_and_in_other_games() {
    for keys in [
        "proto=uci",
        "proto=ugi",
        "proto=gbgp",
        "proto=sanmill args=--split-captures -game dasanqi",
        "proto=ugi -game tictactoe",
    ] {
        let line = format!("check -engine cmd=moara depth=2 {PATIENT} {keys} -positions 5");
        let output = Folder::new().run(&line);
        assert!(output.contains(" passed, 0 warned, 0 failed"), "{output}");
    }
}

#[test]
fn what_is_optional_only_warns_and_the_suite_lists_the_errors() {
    let folder = Folder::new();
    let output = folder.run(&format!(
        "check --json -engine {} {PATIENT} -positions 40",
        stand_in("fault=none")
    ));
    assert_eq!(
        named(&output, "warning"),
        ["name", "depth", "infinite", "isready in a search"]
    );
    let report: Value = serde_json::from_str(output.lines().next().unwrap()).unwrap();
    let phases = report["suite"]["phases"].as_array().unwrap();
    let total = |key| {
        phases
            .iter()
            .map(|phase| phase[key].as_u64().unwrap())
            .sum::<u64>()
    };
    let errors = report["suite"]["errors"].as_array().unwrap();
    assert_eq!(
        (total("positions"), total("errors")),
        (40, errors.len() as u64)
    );
    assert!(errors.len() > 20, "the first legal move is seldom right");

    let output = folder.run(&format!(
        "check -engine {} {PATIENT}",
        stand_in("fault=no-fen")
    ));
    assert!(
        output.contains("warn  set-up positions") && !output.contains("Errors in"),
        "{output}"
    );
}

/// The checks that fail, and the quoted dialogue, for each fault. Limits are tight only where the
/// fault is to exceed them.
#[test]
fn each_fault_is_named_with_its_dialogue() {
    let faults = [
        ("import", "", "handshake: it crashes", "! ValueError"),
        (
            "deaf",
            "timeout=5",
            "isready: it hangs (no readyok",
            "> isready",
        ),
        (
            "typo",
            "timeout=5 depth=1",
            "first move: it hangs (no bestmove",
            "< best a1",
        ),
        ("raise", "", "first move: it crashes", "! Traceback"),
        ("flood", "", "first move: it floods", "< info string more"),
        (
            "resign",
            "",
            "first move: it makes an illegal move",
            "< bestmove none",
        ),
        (
            "no-capture",
            "",
            "captures: it makes an illegal move",
            "must take a stone",
        ),
        (
            "bad-score",
            "",
            "lines: it sends a score that cannot",
            "< info score cp banana",
        ),
        (
            "bad-pv",
            "",
            "lines: it sends a pv that cannot",
            "< info score cp 1 pv z9",
        ),
        (
            "slow",
            "timeout=5 timemargin=2000",
            "movetime: it is still searching",
            "> go movetime 200",
        ),
        ("no-stop", "timeout=5", "stop: it hangs", "> stop"),
        (
            "twice",
            "",
            "one move a search: it sends a second",
            "< bestmove",
        ),
        ("touchy", "", "unknown commands: it crashes", "! ValueError"),
        (
            "no-quit",
            "timeout=5",
            "quit: it is still running",
            "> quit",
        ),
        (
            "lingers",
            "timeout=5",
            "end of input: it is still running",
            "< readyok",
        ),
    ];
    std::thread::scope(|scope| {
        for (fault, keys, finding, quoted) in faults {
            scope.spawn(move || {
                let folder = Folder::new();
                let engine = stand_in(&format!("fault={fault}"));
                let line = format!("check -engine {engine} {PATIENT} {keys} -positions 0");
                let output = folder.refuses(&line, "the engine fails the check");
                let (_, rest) = output
                    .split_once(&format!("FAIL  {finding}"))
                    .expect(&output);
                assert!(
                    rest.contains("expected: ") && rest.contains(quoted),
                    "{output}"
                );
            });
        }
    });
}
