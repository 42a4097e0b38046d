//! A folder in which `moara match` runs.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use tempfile::TempDir;

const MOARA: &str = env!("CARGO_BIN_EXE_moara");

/// The emulator, with its arguments, that programs built for another processor need.
pub fn emulator() -> Option<String> {
    env::var("MOARA_TEST_RUNNER")
        .ok()
        .filter(|words| !words.is_empty())
}

pub fn program(path: &Path) -> Command {
    let Some(emulator) = emulator() else {
        return Command::new(path);
    };
    let mut command = Command::new("env");
    command.args(emulator.split(' ')).arg(path);
    command
}

/// In its command lines, `moara` is on the `PATH` and `STAND_IN` is the stand-in's path.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("a match ")
                .tempdir()
                .unwrap(),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    /// A program as the runner can start it: itself, or a script that runs it in the emulator.
    fn startable(&self, path: &Path) -> PathBuf {
        let Some(emulator) = emulator() else {
            return path.into();
        };
        let script = self.0.path().join(path.file_name().unwrap());
        // Another process writes it, as a file that any thread has open for writing cannot run.
        let text = format!("#!/bin/sh\nexec {emulator} '{}' \"$@\"", path.display());
        let write = r#"[ -e "$1" ] || { echo "$0" >"$1"; chmod +x "$1"; }"#;
        Command::new("sh")
            .args(["-c", write, &text])
            .arg(&script)
            .status()
            .unwrap();
        script
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// moara with the arguments of `line`, started by the `wrapper` command if there is one.
    pub fn command(&self, wrapper: &[&str], line: &str) -> Command {
        let moara = self.startable(MOARA.as_ref());
        let stand_in = self.startable(&env::current_exe().unwrap());
        let words = shell_words::split(line).unwrap();
        let words = (wrapper.iter().map(|word| word.to_string()))
            .chain([moara.display().to_string()])
            .chain(words)
            .map(|word| word.replace("STAND_IN", stand_in.to_str().unwrap()));
        let words: Vec<String> = words.collect();
        let paths = env::var_os("PATH").unwrap_or_default();
        let paths = (moara.parent().map(PathBuf::from).into_iter()).chain(env::split_paths(&paths));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&self.0);
        command.env("PATH", env::join_paths(paths).unwrap());
        command.env("MOARA_TABLES", "");
        command
    }

    pub fn start(&self, wrapper: &[&str], line: &str) -> Child {
        let mut command = self.command(wrapper, line);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().unwrap()
    }

    /// What a command that must succeed prints: its output, then its warnings.
    pub fn run(&self, line: &str) -> String {
        let output = self.command(&[], line).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{line}\n{text}");
        text
    }

    /// Gives the output of a command that must fail with this `cause`.
    pub fn refuses(&self, line: &str, cause: &str) -> String {
        let output = self.command(&[], line).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}\n{error}");
        assert!(error.contains(cause), "{line}\n{error}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The values of a tag throughout a file.
    pub fn tags(&self, file: &str, name: &str) -> Vec<String> {
        let prefix = format!("[{name} \"");
        let value = |line: &str| Some(line.strip_prefix(&prefix)?.strip_suffix("\"]")?.into());
        self.read(file).lines().filter_map(value).collect()
    }

    /// Waits for the end of every stand-in, and of every process that one started.
    pub fn assert_no_survivor(&self) {
        let alive = fs::File::open(self.path("alive")).unwrap();
        wait_until("the engines are gone", || alive.try_lock().is_ok());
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
