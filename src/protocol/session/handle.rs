//! A session inside another program.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::machine::Input;
use super::options::Launch;
use super::threaded::{self, Message, STACK_BYTES};
use crate::protocol::{Dialect, Reply};

/// An engine that speaks the protocol of `protocol.md`, with no process: lines in, lines out.
///
/// It works on threads of its own, and dropping it ends them. Any thread may use it.
///
/// ```
/// let session = moara::Session::new()?;
/// session.send("position startpos moves d6 f4\ngo depth 4");
/// let answer = session.lines().find(|line| line.starts_with("bestmove"));
/// assert!(answer.is_some());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Session {
    input: Sender<Message>,
    output: Mutex<Receiver<String>>,
    thread: Option<JoinHandle<()>>,
}

/// Why a [`Session`] gave no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReceiveError {
    /// One may yet come.
    #[error("no line came in time")]
    Timeout,
    /// The session has ended, and all its lines have been taken.
    #[error("the session has ended")]
    Ended,
}

impl Session {
    /// Starts an engine with every option at its default, unless the system refuses a thread.
    pub fn new() -> io::Result<Self> {
        let (input, messages) = channel();
        let (lines, output) = channel();
        let sender = input.clone();
        let builder = thread::Builder::new().name("session".into());
        let thread = builder.stack_size(STACK_BYTES).spawn(move || {
            let write = |line| drop(lines.send(line));
            let run = || threaded::run(Launch::default(), &sender, messages, write, |_| {});
            let failure = match catch_unwind(AssertUnwindSafe(run)) {
                Ok(Ok(())) => return,
                Ok(Err(error)) => format!("the engine cannot start a thread: {error}"),
                Err(_) => "the engine has failed".into(),
            };
            write(Reply::Error(failure).spell(Dialect::default()));
        })?;
        Ok(Self {
            input,
            output: Mutex::new(output),
            thread: Some(thread),
        })
    }

    /// Sends a line, or several, and does not wait. The last needs no line end.
    /// A session that has ended ignores them.
    pub fn send(&self, lines: &str) {
        Input::lines(lines).for_each(|line| self.post(Message::Input(line)));
    }

    /// Ends the input, as closing a pipe does: the session finishes its commands, and then ends.
    pub fn end_input(&self) {
        self.post(Message::Input(Input::End));
    }

    /// The next line of output, without its end. It waits for `timeout` at most, once any other
    /// thread's call has returned.
    pub fn receive(&self, timeout: Duration) -> Result<String, ReceiveError> {
        let output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        output.recv_timeout(timeout).map_err(|error| match error {
            RecvTimeoutError::Timeout => ReceiveError::Timeout,
            RecvTimeoutError::Disconnected => ReceiveError::Ended,
        })
    }

    /// The lines of output as they come, until the session ends.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        std::iter::from_fn(|| self.receive(Duration::MAX).ok())
    }

    /// Ends the session without its answers, which also wakes a thread that waits for one.
    pub(crate) fn abort(&self) {
        self.post(Message::Abort);
    }

    fn post(&self, message: Message) {
        let _ = self.input.send(message);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.abort();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
