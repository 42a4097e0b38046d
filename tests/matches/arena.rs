//! A folder in which `moara match` runs.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const MOARA: &str = env!("CARGO_BIN_EXE_moara");

pub struct Arena(TempDir);

impl Arena {
    pub fn new() -> Self {
        let arena = Self(tempfile::tempdir().unwrap());
        arena.write("stand-in.sh", include_str!("stand-in.sh"));
        arena
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    fn command(&self, line: &str) -> Command {
        let words = shell_words::split(line).unwrap();
        let mut command = Command::new(MOARA);
        command.args(words.iter().map(|word| word.replace("MOARA", MOARA)));
        command.current_dir(&self.0).env("MOARA_TABLES", "");
        command
    }

    pub fn start(&self, line: &str) -> Child {
        self.command(line)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    /// Starts a command under `nohup`.
    pub fn start_detached(&self, line: &str) -> Child {
        let mut command = Command::new("nohup");
        command.arg(MOARA).args(self.command(line).get_args());
        command.current_dir(&self.0).env("MOARA_TABLES", "");
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    /// What a command that must succeed prints: its output, then its warnings.
    pub fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{line}\n{text}");
        text
    }

    pub fn refuses(&self, line: &str, cause: &str) {
        let output = self.command(line).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}\n{error}");
        assert!(error.contains(cause), "{line}\n{error}");
    }

    /// The values of a tag throughout a file.
    pub fn tags(&self, file: &str, name: &str) -> Vec<String> {
        let prefix = format!("[{name} \"");
        let value = |line: &str| Some(line.strip_prefix(&prefix)?.strip_suffix("\"]")?.into());
        self.read(file).lines().filter_map(value).collect()
    }

    /// Waits for the end of every stand-in, and of every process that one started.
    pub fn assert_no_survivor(&self) {
        let pids: Vec<String> = self
            .read("pids")
            .split_whitespace()
            .map(String::from)
            .collect();
        assert!(!pids.is_empty());
        wait_until("the engines are gone", || {
            let states = Command::new("ps")
                .args(["-o", "stat=", "-p", &pids.join(",")])
                .output();
            let states = String::from_utf8(states.unwrap().stdout).unwrap();
            states
                .split_whitespace()
                .all(|state| state.starts_with('Z'))
        });
    }
}

pub fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(
            began.elapsed() < Duration::from_secs(60),
            "gave up waiting until {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The output from the last result block on.
pub fn report(output: &str) -> &str {
    let start = output.rmatch_indices(&"-".repeat(50)).nth(1);
    &output[start.expect("a result block").0..]
}
