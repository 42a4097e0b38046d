//! A bad table gives one message, and never a wrong value.

use std::fs;
use std::path::Path;

use moara::{Control, Limits, Referee};

use crate::{copy_of, engine, run, six};

const TABLE: &str = "six-3-3-0-0.dtm";
const POSITION: &str = "WW.W..../BB...B.. w 0,0";

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

#[test]
fn each_fault_is_told_once_and_the_engine_searches_on() {
    type Harm = fn(&Path);
    let faults: [(&str, Harm); 8] = [
        ("is missing", |path| fs::remove_file(path).unwrap()),
        ("is truncated", |path| edit(path, Vec::clear)),
        ("is truncated", |path| {
            edit(path, |bytes| bytes.truncate(bytes.len() - 1))
        }),
        ("is not a moara table", |path| {
            edit(path, |bytes| bytes[0] = b'X')
        }),
        ("has format version 9", |path| {
            edit(path, |bytes| bytes[8] = 9)
        }),
        ("was solved for other rules", |path| {
            edit(path, |bytes| bytes[13] = 1)
        }),
        ("is corrupt", |path| {
            edit(path, |bytes| {
                bytes[100..]
                    .iter_mut()
                    .step_by(50)
                    .for_each(|byte| *byte ^= 1)
            })
        }),
        ("holds other positions", |path| {
            fs::copy(path.with_file_name("six-4-3-0-0.dtm"), path).unwrap();
        }),
    ];
    for (message, harm) in faults {
        let folder = copy_of(six(true));
        harm(&folder.path().join(TABLE));
        let mut engine = engine("six", folder.path());
        let game = Referee::from_fen(engine.rules(), POSITION).unwrap();
        for _ in 0..2 {
            assert!(
                engine
                    .search(&game, &Limits::depth(6), &Control::new(), |_| {})
                    .best_move()
                    .is_some()
            );
        }
        let warnings = engine.take_warnings();
        assert!(
            warnings.len() == 1 && warnings[0].contains(&format!("{TABLE} {message}")),
            "{warnings:?}"
        );
        let verified = run("verify --game six --sample 1", folder.path(), "");
        assert!(
            !verified.ok && verified.err.contains(&format!("{TABLE} {message}")),
            "{}",
            verified.err
        );
    }
}

#[test]
fn many_faults_are_told_as_one() {
    let folder = copy_of(six(false));
    for name in ["3-3-0-0.wdl", "4-4-0-0.dtz", "5-5-0-0.wdl"] {
        let name = format!("six+MoveLimit=100-{name}");
        edit(&folder.path().join(name), |bytes| {
            *bytes.last_mut().unwrap() ^= 1
        });
    }
    let warnings = engine("six", folder.path()).take_warnings();
    assert!(
        warnings.len() == 1 && warnings[0].contains("2 more are faulty"),
        "{warnings:?}"
    );
}

#[test]
fn no_flipped_bit_changes_a_value() {
    let mut rng = fastrand::Rng::with_seed(1);
    // So near the limit, the values need the DTZ too.
    let position = format!("{POSITION} 95 200");
    for (distances, name) in [
        (true, TABLE),
        (false, "six+MoveLimit=100-3-3-0-0.wdl"),
        (false, "six+MoveLimit=100-3-3-0-0.dtz"),
    ] {
        let folder = copy_of(six(distances));
        let path = folder.path().join(name);
        let sound = fs::read(&path).unwrap();
        let values = || {
            let mut engine = engine("six", folder.path());
            let values = engine.probe(&Referee::from_fen(engine.rules(), &position).unwrap());
            let results = (values.iter()).filter_map(|&(mv, exact)| Some((mv, exact?.wdl)));
            (
                Vec::from_iter(results),
                values.len(),
                engine.take_warnings(),
            )
        };
        let (truth, moves, warnings) = values();
        assert!(truth.len() == moves && warnings.is_empty());
        for index in (0..50).chain((0..15).map(|_| rng.usize(..sound.len()))) {
            let mut bytes = sound.clone();
            bytes[index] ^= 1 << (index % 8);
            fs::write(&path, bytes).unwrap();
            let (known, _, warnings) = values();
            let is_true = known.iter().all(|value| truth.contains(value));
            assert!(is_true && warnings.len() == 1, "{name}, byte {index}");
        }
    }
}

#[test]
fn verify_finds_wrong_values_under_right_checksums() {
    // Tables for other rules, with their headers and checksums forged to say these.
    for (solved, forged, place, bytes) in [
        // Nine stones, and no diagonals.
        (
            "twelve+MoveLimit=100",
            "nine+MoveLimit=100",
            12,
            [9, 24, 0b101_1100, 0],
        ),
        ("nine+MoveLimit=9", "nine+MoveLimit=11", 20, [11, 0, 11, 0]),
        ("nine+MoveLimit=11", "nine+MoveLimit=9", 20, [9, 0, 9, 0]),
    ] {
        let folder = tempfile::TempDir::new().unwrap();
        let flags = format!("--game {} --max-stones 3", solved.replace('+', " --rule "));
        crate::solve(&flags, folder.path());
        for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            if !file.file_name().to_string_lossy().contains("-3-3-0-0") {
                fs::remove_file(file.path()).unwrap();
            }
        }
        for kind in ["wdl", "dtz"] {
            let path = |set| folder.path().join(format!("{set}-3-3-0-0.{kind}"));
            fs::rename(path(solved), path(forged)).unwrap();
            edit(&path(forged), |file| {
                file[place..][..4].copy_from_slice(&bytes);
                // It claims to be exact under any limit.
                file[32..40].copy_from_slice(&[0, 0, 0, 0, 255, 255, 255, 255]);
                let index_end = 40 + 2 * 4;
                let checksum = crc32fast::hash(&file[..index_end]);
                file[index_end..][..4].copy_from_slice(&checksum.to_le_bytes());
            });
        }
        let verified = run("verify --all", folder.path(), "");
        assert!(
            !verified.ok && verified.err.contains("where the moves give"),
            "{solved}: {}",
            verified.err
        );
    }
}

#[test]
fn a_house_rule_or_a_wrong_folder_gives_one_message() {
    let mut strict = engine("six", six(false));
    strict.set_option("TakeFromMills", "false").unwrap();
    assert!(
        strict
            .probe(&Referee::new(strict.rules()))
            .iter()
            .all(|(_, exact)| exact.is_none())
    );
    let cases = [
        (strict, "were solved for other rules"),
        (engine("twelve", six(false)), "has no tables for twelve"),
        (
            engine("six", Path::new("no such folder")),
            "cannot read the table folder",
        ),
    ];
    for (mut engine, message) in cases {
        let warnings = engine.take_warnings();
        assert!(
            warnings.len() == 1 && warnings[0].contains(message),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_new_game_finds_tables_that_have_come_or_been_mended() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut engine = engine("six", folder.path());
    let game = Referee::from_fen(engine.rules(), POSITION).unwrap();
    let whole = fs::read(six(true).join(TABLE)).unwrap();
    for (bytes, is_known) in [(&whole[..100], false), (&whole[..], true)] {
        fs::write(folder.path().join(TABLE), bytes).unwrap();
        engine.new_game();
        let values = engine.probe(&game);
        assert_eq!(values.iter().all(|(_, exact)| exact.is_some()), is_known);
    }
}

/// What the program answers to `input`, when a shell starts it after `script`. An emulator would
/// not live within the same limits.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn answers(script: &str, input: &str, tables: &Path) -> String {
    let script = format!("printf '%s' \"$1\" | ({script}; exec \"$0\")");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_moara"), input]);
    let output = shell.env("MOARA_TABLES", tables).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_usual_folder_need_not_have_tables_for_every_game() {
    let path = six(false).display();
    let input = format!("setoption name TablePath value {path}\nucinewgame\ngo depth 1\n");
    let said = answers("true", &input, six(false));
    assert!(
        said.contains("bestmove") && !said.contains("error"),
        "{said}"
    );
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn more_threads_than_fit_give_an_error_and_a_move() {
    let input = "setoption name Threads value 256\ngo nodes 20000\n";
    let said = answers("ulimit -v 600000", input, Path::new(""));
    assert!(
        said.contains("error: no memory for 256 threads") && said.contains("bestmove"),
        "{said}"
    );
}
