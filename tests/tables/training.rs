//! Training by self-play.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use moara::Referee;
use tempfile::TempDir;

use crate::{common, engine, run};

const RULES: &str = "--game six --rule Stones=4 --rule OneTimeMills=true";
const STEM: &str = "six+Stones=4+OneTimeMills=true-network";

#[test]
fn a_game_without_tables_is_learnt_from_nothing_and_a_killed_training_resumes() {
    let out = TempDir::new().unwrap();
    let train = |seed| {
        format!(
            "train {RULES} --positions 0.03 --passes 3 --seed {seed} --out {}",
            out.path().display()
        )
    };
    let unfinished = out.path().join(format!("{STEM}.unfinished.bin"));
    let mut command = common::moara();
    let mut child = command
        .args(train(1).split(' '))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let deadline = Instant::now() + common::PATIENCE;
    while !unfinished.exists() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let refused = run(&train(2), Path::new(""), "");
    assert!(
        !refused.ok && refused.err.contains("with other flags"),
        "{}",
        refused.err
    );
    let resumed = run(&train(1), Path::new(""), "");
    assert!(resumed.ok && !unfinished.exists(), "{}", resumed.err);
    for said in [
        "resuming after round",
        "round 64: squared error",
        "against the classic evaluation",
    ] {
        assert!(resumed.out.contains(said), "{}", resumed.out);
    }

    let mut engine = engine("six", Path::new(""));
    let network = out.path().join(format!("{STEM}.bin"));
    for (name, value) in [
        ("Stones", "4"),
        ("OneTimeMills", "true"),
        ("EvalFile", network.to_str().unwrap()),
    ] {
        engine.set_option(name, value).unwrap();
    }
    let chance_to_win =
        |fen| engine.explain(&Referee::from_fen(engine.rules(), fen).unwrap())[0].counts[0];
    let about_to_win = chance_to_win("WW.W.W../B..B..B. w 0,0");
    let about_to_lose = chance_to_win("BB.B.B../W..W..W. w 0,0");
    assert!(
        about_to_win > about_to_lose,
        "{about_to_win} {about_to_lose}"
    );
}

#[test]
fn what_cannot_be_trained_is_refused_with_the_reason() {
    for (flags, reason) in [
        ("--game three", "the search solves it"),
        (
            "--game russian --make opening",
            "(OneTimeMills); --make network needs none",
        ),
        ("--game dooz --from data/network.bin", "is for nine"),
        ("--positions 0", "from 0.01"),
        ("--positions 2000 --memory 1000", "not enough memory"),
    ] {
        let refused = run(&format!("train {flags}"), Path::new(""), "");
        assert!(
            !refused.ok && refused.err.contains(reason),
            "{flags}: {}",
            refused.err
        );
    }
}
