//! Solving, probing and verifying tables, and playing with them.

#[path = "../common/mod.rs"]
mod common;
mod faults;
mod move_limits;
mod network;
mod playing;
mod rule_sets;
mod sampling;
mod solving;
mod training;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::OnceLock;

use moara::Engine;
use tempfile::TempDir;

struct Output {
    ok: bool,
    out: String,
    err: String,
}

/// Runs `moara ARGUMENTS --tables FOLDER` on some input.
fn run(arguments: &str, folder: &Path, input: &str) -> Output {
    let mut command = common::moara();
    command
        .args(arguments.split(' '))
        .arg("--tables")
        .arg(folder);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Output {
        ok: output.status.success(),
        out,
        err,
    }
}

fn solve(arguments: &str, folder: &Path) -> String {
    let output = run(&format!("solve {arguments}"), folder, "");
    assert!(output.ok, "{}", output.err);
    output.out
}

/// Six Men's, solved once for all the tests that only read it.
fn six(distances: bool) -> &'static Path {
    static FOLDERS: [OnceLock<PathBuf>; 2] = [const { OnceLock::new() }; 2];
    FOLDERS[usize::from(distances)].get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("six-{distances}"));
        let _ = std::fs::remove_dir_all(&folder);
        solve(
            if distances {
                "--game six --distances"
            } else {
                "--game six"
            },
            &folder,
        );
        folder
    })
}

/// A copy of a folder, to do harm to.
fn copy_of(folder: &Path) -> TempDir {
    let copy = TempDir::new().unwrap();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    copy
}

fn engine(game: &str, folder: &Path) -> Engine {
    let mut engine = Engine::new();
    for (name, value) in [
        ("Hash", "1"),
        ("Game", game),
        ("TablePath", folder.to_str().unwrap()),
    ] {
        engine.set_option(name, value).unwrap();
    }
    // All of Six Men's is built in, and would hide what its files hold.
    if game == "six" && folder != Path::new("") {
        for name in ["OwnBook", "OwnEndgames"] {
            engine.set_option(name, "false").unwrap();
        }
    }
    engine
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/tables/samples")
        .join(name)
}
