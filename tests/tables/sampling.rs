//! `moara sample`, and the suites that come from the same code.

use std::collections::HashSet;
use std::path::Path;

use moara::{Referee, Wdl};
use tempfile::TempDir;

use crate::{engine, run, six, solve};

fn sample(arguments: &str, folder: &Path) -> String {
    let output = run(&format!("sample {arguments}"), folder, "");
    assert!(output.ok, "{}", output.err);
    output.out
}

fn rows(table: &str) -> Vec<Vec<&str>> {
    table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect())
        .collect()
}

#[test]
fn every_row_is_what_the_engine_probes() {
    let mut engine = engine("six", six(true));
    // So that no draw by rule changes a value.
    engine.set_option("MoveLimit", "0").unwrap();
    for flags in [
        "uniform",
        "play",
        "play --critical",
        "uniform --critical --stage sliding",
    ] {
        let table = sample(&format!("300 --game six --from {flags}"), six(true));
        assert!(table.starts_with("position\tvalue\tplies\tmoves_that_keep_it\n"));
        assert_eq!(rows(&table).len(), 300);
        for row in rows(&table) {
            let game = Referee::from_fen(engine.rules(), row[0]).unwrap();
            let values = engine.probe(&game);
            let best = values[0].1.unwrap();
            assert_eq!(format!("{best:#}"), row[1..3].join("\t"), "{row:?}");
            let sound = values
                .iter()
                .filter(|(_, value)| value.unwrap().wdl == best.wdl);
            let sound = HashSet::<_>::from_iter(sound.map(|&(mv, _)| game.rules().move_text(mv)));
            assert_eq!(sound, row[3].split(' ').map(String::from).collect());
            let is_critical = 3 * sound.len() <= values.len() && best.wdl != Wdl::Loss;
            assert!(is_critical || !flags.contains("critical"), "{row:?}");
            assert!(row[0].ends_with(" 0,0") || !flags.contains("sliding"));
        }
    }
}

#[test]
fn a_seed_gives_the_same_positions_however_many_are_asked_for() {
    for from in ["uniform", "play", "play --critical"] {
        let sample = |rest| sample(&format!("--game six --from {from} {rest}"), six(false));
        let many = sample("2500 --seed 7");
        assert!(many.starts_with(&sample("40 --seed 7")));
        assert!(!many.starts_with(&sample("40 --seed 8")));
    }
}

/// Of the positions with three stones a side, Malom's database has 2,232,160 wins in 2,691,920.
#[test]
fn uniform_positions_have_the_shares_of_the_whole_table() {
    let folder = TempDir::new().unwrap();
    solve("--game nine --rule Stones=3", folder.path());
    let table = sample("2000 --rule Stones=3 --stage sliding", folder.path());
    let wins = rows(&table).iter().filter(|row| row[1] == "win").count();
    assert!((1590..1725).contains(&wins), "{wins}");
}

#[test]
fn json_lines_say_the_same_as_the_table() {
    let table = sample("50 --game six", Path::new(""));
    let lines = sample("50 --game six --format jsonl", Path::new(""));
    assert_eq!(lines.lines().count(), 50);
    for (line, row) in lines.lines().zip(rows(&table)) {
        let expected = serde_json::json!({
            "position": row[0],
            "value": row[1],
            "plies": row[2].parse::<u16>().ok(),
            "moves_that_keep_it": Vec::from_iter(row[3].split(' ')),
        });
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(line).unwrap(),
            expected
        );
    }
}

#[test]
fn missing_tables_are_named_as_the_cause() {
    for arguments in ["--from play", "--rule Flying=false"] {
        let refused = run(&format!("sample {arguments}"), Path::new(""), "");
        assert!(
            !refused.ok && refused.err.contains("run `moara solve`"),
            "{}",
            refused.err
        );
    }
}

#[test]
fn the_embedded_six_mens_is_what_train_makes() {
    let out = TempDir::new().unwrap();
    let trained = run(
        &format!("train --game six --out {}", out.path().display()),
        six(true),
        "",
    );
    assert!(trained.ok, "{}", trained.err);
    let embedded = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    for name in ["six-opening.bin", "six-endgames.bin"] {
        let read = |folder: &Path| std::fs::read(folder.join(name)).unwrap();
        assert!(read(out.path()) == read(&embedded), "{name}");
    }
}

#[test]
fn only_nine_has_lifelines() {
    let refused = run("train --game six --make lifelines", six(true), "");
    assert!(!refused.ok && refused.err.contains("only for nine"));
}
