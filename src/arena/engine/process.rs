//! A child process that can neither block the runner nor outlive it.

use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::process_group::ProcessGroup;
use super::transcript::{Stream, Transcript};
use crate::protocol::LONGEST_LINE;
use crate::protocol::client::{Fault, Transport};
use crate::text::{LineError, Lines};

/// How often a wait looks whether the match was halted or the child has died.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A wait that overruns by this much shows that the runner itself stood still.
const STALL: Duration = Duration::from_millis(250);

/// How long a child may take to exit of its own accord.
pub const EXIT_GRACE: Duration = Duration::from_millis(500);

/// What fits any system's pipe twice over.
const SHORT_MESSAGE: usize = 2000;

/// The way to a child's standard input.
enum Input {
    /// Each message waits for the answer to the last, so the pipe is empty and a short one cannot
    /// block. Writing it at once saves waking a thread.
    Direct(io::PipeWriter),
    /// From the first long message on, a thread writes, since that may block for ever.
    Queued(SyncSender<String>),
    Closed,
}

impl Input {
    fn write(&mut self, text: String) {
        if text.len() > SHORT_MESSAGE
            && let Self::Direct(pipe) = self
            && let Ok(mut pipe) = pipe.try_clone()
        {
            let (queue, messages) = mpsc::sync_channel::<String>(64);
            let write = move || {
                messages
                    .iter()
                    .try_for_each(|it| pipe.write_all(it.as_bytes()))
            };
            if thread::Builder::new().spawn(write).is_ok() {
                *self = Self::Queued(queue);
            }
        }
        match self {
            Self::Direct(pipe) => drop(pipe.write_all(text.as_bytes())),
            Self::Queued(queue) => drop(queue.try_send(text)),
            Self::Closed => {}
        }
    }
}

pub struct Process<'a> {
    pub transcript: Arc<Transcript>,
    group: ProcessGroup,
    input: Input,
    /// Each line, unless it was too long, and when it came.
    output: Receiver<(Option<String>, Instant)>,
    error_reader: JoinHandle<()>,
    /// The zero of this engine's time. It moves on when the runner stalls, as under Ctrl-Z, so
    /// that the engine is not charged for that.
    epoch: Instant,
    /// When the runner was last seen to be running.
    last_poll: Instant,
    halt: &'a AtomicBool,
}

impl<'a> Process<'a> {
    /// Starts `command`. Setting `halt` cuts every wait short.
    pub fn spawn(
        mut command: Command,
        transcript: Transcript,
        halt: &'a AtomicBool,
    ) -> io::Result<Self> {
        let (stdin, to_child) = io::pipe()?;
        let (from_child, stdout) = io::pipe()?;
        let (errors, stderr) = io::pipe()?;
        let transcript = Arc::new(transcript);
        // Threads do the reading, since that can block for ever.
        let (replies, output) = mpsc::sync_channel(64);
        let pass_on = move |line| replies.send((line, Instant::now()));
        let mut lines = noted_lines(from_child, Stream::Output, transcript.clone());
        let error_lines = noted_lines(errors, Stream::Error, transcript.clone());
        thread::Builder::new().spawn(move || lines.try_for_each(pass_on))?;
        let error_reader = thread::Builder::new().spawn(|| error_lines.for_each(drop))?;

        command.stdin(stdin).stdout(stdout).stderr(stderr);
        Ok(Self {
            transcript,
            group: ProcessGroup::spawn(command)?,
            input: Input::Direct(to_child),
            output,
            error_reader,
            epoch: Instant::now(),
            last_poll: Instant::now(),
            halt,
        })
    }

    pub fn close_input(&mut self) {
        self.input = Input::Closed;
    }

    /// Gives the child some time to exit, and to be heard out.
    pub fn await_exit(&mut self, patience: Duration) -> Option<ExitStatus> {
        let mut status = None;
        wait_until(patience, || {
            self.output.try_iter().take(64).for_each(drop);
            status = self.group.status();
            status.is_some()
        });
        if status.is_some() {
            // What it has started may hold its standard error open.
            self.group.kill();
            wait_until(EXIT_GRACE, || self.error_reader.is_finished());
        }
        status
    }
}

fn wait_until(patience: Duration, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() && began.elapsed() < patience {
        thread::sleep(Duration::from_millis(1));
    }
}

fn noted_lines(
    pipe: io::PipeReader,
    stream: Stream,
    transcript: Arc<Transcript>,
) -> impl Iterator<Item = Option<String>> {
    Lines::new(pipe, LONGEST_LINE).map(move |line| {
        if let Ok(text) | Err(LineError::TooLong { start: text, .. }) = &line {
            transcript.note(stream, text);
        }
        line.ok()
    })
}

impl Transport for Process<'_> {
    fn send(&mut self, lines: &str) {
        for line in lines.split('\n') {
            self.transcript.note(Stream::Input, line);
        }
        self.input.write(format!("{lines}\n"));
        self.last_poll = Instant::now();
    }

    fn receive(&mut self, deadline: Duration) -> Result<Option<(String, Duration)>, Fault> {
        let mut exited = false;
        while !self.halt.load(Ordering::Relaxed) {
            let wait = deadline.saturating_sub(self.now()).min(POLL_INTERVAL);
            let received = self.output.recv_timeout(wait);
            let waited = std::mem::replace(&mut self.last_poll, Instant::now()).elapsed();
            if waited > wait + STALL {
                self.epoch += waited;
            }
            match received {
                Ok((None, _)) => return Err(Fault::Flood),
                Ok((Some(line), at)) => {
                    return Ok(Some((line, at.saturating_duration_since(self.epoch))));
                }
                Err(RecvTimeoutError::Timeout) if !exited && self.now() >= deadline => {
                    return Ok(None);
                }
                // A grandchild may hold the pipe open after the child has died.
                Err(RecvTimeoutError::Timeout) if !exited => {
                    exited = self.group.status().is_some();
                }
                Err(_) => {
                    // A job scheduler signals all our processes at once, which is no crash.
                    thread::sleep(POLL_INTERVAL);
                    let how = self.await_exit(EXIT_GRACE).map(|status| status.to_string());
                    if !self.halt.load(Ordering::Relaxed) {
                        return Err(Fault::Crash(how.unwrap_or("it closed its output".into())));
                    }
                }
            }
        }
        Err(Fault::Halted)
    }

    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }
}
