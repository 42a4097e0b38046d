//! A child process that can neither block the runner nor outlive it.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::process_group::ProcessGroup;
use crate::protocol::LONGEST_LINE;
use crate::protocol::client::{Fault, Transport};
use crate::study::text::{LineError, Lines};

/// How often a wait looks whether the match was halted or the child has died.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How long a child may take to exit of its own accord.
const EXIT_GRACE: Duration = Duration::from_millis(500);

pub struct Process<'a> {
    child: Child,
    group: Option<ProcessGroup>,
    input: SyncSender<String>,
    output: Receiver<(Result<String, LineError>, Duration)>,
    started: Instant,
    halt: &'a AtomicBool,
}

impl<'a> Process<'a> {
    /// Starts `command`. Setting `halt` cuts every wait short.
    pub fn spawn(mut command: Command, halt: &'a AtomicBool) -> io::Result<Self> {
        let (stdin, mut to_child) = io::pipe()?;
        let (from_child, stdout) = io::pipe()?;
        let started = Instant::now();
        // Threads do the reading and writing, since either can block for ever.
        let (input, commands) = mpsc::sync_channel::<String>(64);
        let (replies, output) = mpsc::sync_channel(64);
        let write = move |text: String| to_child.write_all(text.as_bytes());
        let pass_on = move |line| replies.send((line, started.elapsed()));
        thread::Builder::new().spawn(move || commands.iter().try_for_each(write))?;
        let mut lines = Lines::new(from_child, LONGEST_LINE);
        thread::Builder::new().spawn(move || lines.try_for_each(pass_on).is_ok())?;

        command.stdin(stdin).stdout(stdout).stderr(Stdio::null());
        let (group, child) = ProcessGroup::spawn(&mut command)?;
        Ok(Self {
            child,
            group: Some(group),
            input,
            output,
            started,
            halt,
        })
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

impl Transport for Process<'_> {
    fn send(&mut self, lines: &str) {
        log::debug!("{} < {lines:?}", self.child.id());
        let _ = self.input.try_send(format!("{lines}\n"));
    }

    fn receive(&mut self, deadline: Duration) -> Result<Option<(String, Duration)>, Fault> {
        let mut exited = false;
        while !self.halt.load(Ordering::Relaxed) {
            let left = deadline.saturating_sub(self.now());
            match self.output.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok((line, at)) => {
                    log::debug!("{} > {line:?}", self.child.id());
                    return Ok(Some((line.map_err(|_| Fault::Flood)?, at)));
                }
                Err(RecvTimeoutError::Timeout) if !exited && left <= POLL_INTERVAL => {
                    return Ok(None);
                }
                // A grandchild may hold the pipe open after the child has died.
                Err(RecvTimeoutError::Timeout) if !exited => {
                    exited = matches!(self.child.try_wait(), Ok(Some(_)));
                }
                Err(_) => {
                    // A job scheduler signals all our processes at once, which is no crash.
                    thread::sleep(POLL_INTERVAL);
                    if !self.halt.load(Ordering::Relaxed) {
                        return Err(Fault::Crash(self.await_exit()));
                    }
                }
            }
        }
        Err(Fault::Halted)
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.group = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
