//! Starts the `moara` program for a test, and talks to it.

// Each test program uses its own part of this.
#![allow(dead_code)]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The program, kept from any tables that the user has.
pub fn moara() -> Command {
    // An emulator, where the program is built for another processor.
    let runner = std::env::var("MOARA_TEST_RUNNER").unwrap_or_default();
    let mut words = runner
        .split_whitespace()
        .chain([env!("CARGO_BIN_EXE_moara")]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command.env("MOARA_TABLES", "");
    command
}

/// Whether a child ends, and well.
pub fn exits_cleanly(child: &mut Child) -> bool {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        match child.try_wait().unwrap() {
            Some(status) => return status.success(),
            None => thread::sleep(Duration::from_millis(2)),
        }
    }
    let _ = child.kill();
    false
}

/// A running program, with pipes to it.
pub struct Dialogue {
    child: Child,
    lines: Receiver<String>,
}

impl Dialogue {
    pub fn start(arguments: &[&str]) -> Self {
        let mut command = moara();
        command.args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        // Split on LF alone, so that a stray CR shows.
        thread::spawn(move || {
            let mut lines = output.split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8(line).unwrap()))
        });
        Self { child, lines }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends text and a line end.
    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The next line, or `None` at the end of the output.
    pub fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the program hangs"),
        }
    }

    /// The lines up to and including the first that starts with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines = Vec::new();
        while let Some(line) = self.line() {
            let found = line.starts_with(start);
            lines.push(line);
            if found {
                return lines;
            }
        }
        panic!("no `{start}` in {lines:#?}");
    }

    /// The rest of the output of a program that ends by itself.
    pub fn rest(mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.line()).collect();
        assert!(exits_cleanly(&mut self.child));
        lines
    }

    /// Ends the input, and gives the rest of the output.
    pub fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        self.rest()
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
