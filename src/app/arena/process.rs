//! A child process that can neither block the runner nor outlive it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

pub const LONGEST_LINE: usize = 65_536;

/// How often a wait looks whether the match was halted or the child has died.
const GLANCE: Duration = Duration::from_millis(50);

/// How long a child may take to exit of its own accord.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// A line of output, with the moment when it arrived.
pub struct Line {
    pub text: String,
    pub at: Instant,
}

/// Why no line came.
#[derive(Debug)]
pub enum Silence {
    Deadline,
    /// The child is gone, and this says how.
    Ended(String),
    LineTooLong,
    Halted,
}

pub struct Process<'a> {
    child: Child,
    input: SyncSender<String>,
    output: Receiver<Line>,
    halt: &'a AtomicBool,
    watchdog: Option<Watchdog>,
}

impl<'a> Process<'a> {
    /// Starts `command`. Setting `halt` cuts every wait short.
    pub fn spawn(mut command: Command, halt: &'a AtomicBool) -> io::Result<Self> {
        let (stdin, to_child) = io::pipe()?;
        let (from_child, stdout) = io::pipe()?;
        // Threads do the reading and writing, since either can block for ever.
        let (input, commands) = mpsc::sync_channel(64);
        let (lines, output) = mpsc::sync_channel(64);
        thread::Builder::new().spawn(move || write_lines(to_child, &commands))?;
        thread::Builder::new().spawn(move || read_lines(from_child, &lines))?;

        let mut watchdog = Watchdog::guard(&mut command)?;
        let child = command
            .stdin(stdin)
            .stdout(stdout)
            .stderr(Stdio::null())
            .spawn()?;
        if let Some(watchdog) = &mut watchdog {
            watchdog.introduce(&child);
        }
        Ok(Self {
            child,
            input,
            output,
            halt,
            watchdog,
        })
    }

    /// Queues one or more lines. A child that does not read them shows it by not answering.
    pub fn send(&self, text: &str) {
        log::debug!("{} < {text:?}", self.child.id());
        let _ = self.input.try_send(format!("{text}\n"));
    }

    /// The next line, if it arrives by `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Line, Silence> {
        let mut exited = false;
        while !self.halt.load(Ordering::Relaxed) {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.output.recv_timeout(left.min(GLANCE)) {
                Ok(line) if line.text.len() > LONGEST_LINE => return Err(Silence::LineTooLong),
                Ok(line) => {
                    log::debug!("{} > {:?}", self.child.id(), line.text);
                    return Ok(line);
                }
                Err(RecvTimeoutError::Timeout) if !exited && left <= GLANCE => {
                    return Err(Silence::Deadline);
                }
                // A grandchild may hold the pipe open after the child has died.
                Err(RecvTimeoutError::Timeout) if !exited => {
                    exited = matches!(self.child.try_wait(), Ok(Some(_)));
                }
                Err(_) => {
                    // A job scheduler signals all our processes at once, which is no crash.
                    thread::sleep(GLANCE);
                    if !self.halt.load(Ordering::Relaxed) {
                        return Err(Silence::Ended(self.await_exit()));
                    }
                }
            }
        }
        Err(Silence::Halted)
    }

    /// Gives the child a moment to exit, and describes how it did.
    pub fn await_exit(&mut self) -> String {
        let began = Instant::now();
        while began.elapsed() < EXIT_GRACE {
            if let Ok(Some(status)) = self.child.try_wait() {
                return status.to_string();
            }
            thread::sleep(Duration::from_millis(1));
        }
        "it closed its output".into()
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        drop(self.watchdog.take());
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn write_lines(mut pipe: impl Write, commands: &Receiver<String>) -> io::Result<()> {
    commands
        .iter()
        .try_for_each(|text| pipe.write_all(text.as_bytes()))
}

fn read_lines(pipe: impl Read, lines: &SyncSender<Line>) {
    let mut reader = BufReader::new(pipe);
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        let mut limited = reader.by_ref().take(LONGEST_LINE as u64 + 1);
        if limited.read_until(b'\n', &mut bytes).unwrap_or(0) == 0 {
            return;
        }
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if lines
            .send(Line {
                text,
                at: Instant::now(),
            })
            .is_err()
        {
            return;
        }
    }
}

/// A shell that leads the child's process group, and kills the group when its input closes.
/// The system closes that input however the runner ends, even by `kill -9`. The separate group
/// also keeps the terminal's Ctrl-C from looking like an engine's crash.
struct Watchdog(Child);

impl Watchdog {
    #[cfg(unix)]
    fn guard(command: &mut Command) -> io::Result<Option<Self>> {
        use std::os::unix::process::CommandExt;
        // The first `kill` is for a child that has founded a group of its own.
        const SCRIPT: &str = r#"trap '' HUP INT TERM; read -r child; read -r _
            [ -z "$child" ] || kill -s KILL -- "-$child"; kill -s KILL 0"#;
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(shell.id() as i32);
        Ok(Some(Self(shell)))
    }

    #[cfg(not(unix))]
    fn guard(_: &mut Command) -> io::Result<Option<Self>> {
        Ok(None)
    }

    fn introduce(&mut self, child: &Child) {
        if let Some(input) = &mut self.0.stdin {
            // In one write, because a part of the number would name some other process.
            let _ = input.write_all(format!("{}\n", child.id()).as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the input first.
        let _ = self.0.wait();
    }
}
