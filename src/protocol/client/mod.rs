//! The client's side of the protocol: the conversation with another engine.

mod handshake;
mod info;
mod proto;
mod sanmill;
mod spell;

use std::time::Duration;

pub use handshake::Handshake;
pub use info::{Flaw, SearchInfo};
pub use proto::Proto;
pub use sanmill::flies_from_hand;

use super::{Command, LONGEST_LINE, Reply};
use crate::engine::Limits;
use crate::rules::Player;
use info::after;

/// The most lines that may come before an answer.
const MOST_LINES: usize = 100_000;

/// The way to an engine. It keeps the time, as a span from any moment that it likes.
pub trait Transport {
    /// Queues a line or several. An engine that does not read them shows it by not answering.
    fn send(&mut self, lines: &str);
    /// The next line and the time when it came, unless `deadline` passes first.
    fn receive(&mut self, deadline: Duration) -> Result<Option<(String, Duration)>, Fault>;
    fn now(&self) -> Duration;
}

/// Why an engine gave no usable answer.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("crashes ({0})")]
    Crash(String),
    #[error("hangs (no {0} in {1:?})")]
    Hang(String, Duration),
    #[error("floods its output (over {MOST_LINES} lines, or {LONGEST_LINE} bytes in one)")]
    Flood,
    #[error("loses on time")]
    Time,
    #[error("makes an illegal move ({0})")]
    Illegal(String),
    /// The client is stopping, through no fault of the engine's.
    #[error("is interrupted")]
    Halted,
}

/// One `go`.
#[derive(Clone, Default)]
pub struct Search {
    pub limits: Limits,
    /// When to send `stop`.
    pub stop_after: Option<Duration>,
    /// When the engine loses on time.
    pub allowance: Option<Duration>,
}

pub struct Client<T> {
    pub transport: T,
    pub proto: Proto,
    /// The longest wait for an answer that no clock limits.
    pub timeout: Duration,
}

impl<T: Transport> Client<T> {
    pub fn send(&mut self, commands: &[Command]) {
        let spell = |command: &Command| command.spell(self.proto.dialect());
        let lines: Vec<String> = commands.iter().map(spell).collect();
        self.transport.send(&lines.join("\n"));
    }

    pub fn handshake(&mut self) -> Result<Handshake, Fault> {
        let mut handshake = Handshake::default();
        self.send(&[Command::Handshake(self.proto.dialect())]);
        self.expect(&Reply::HandshakeDone, |words| handshake.read(words))?;
        Ok(handshake)
    }

    /// Sends commands, and waits until the engine has taken them in.
    pub fn synchronize(&mut self, mut commands: Vec<Command>) -> Result<(), Fault> {
        commands.push(Command::IsReady);
        self.send(&commands);
        self.expect(&Reply::ReadyOk, |_| ())
    }

    /// Searches the position last sent. Gives the word after `bestmove`, and the time taken.
    pub fn search(
        &mut self,
        search: Search,
        mover: Player,
        info: &mut SearchInfo,
    ) -> Result<(String, Duration), Fault> {
        const ANSWER: &str = "bestmove";
        let proto = self.proto;
        let mut best = String::new();
        let mut listen = |words: &[&str]| {
            info.read(words, mover, proto);
            best = after(words, ANSWER).first().copied().unwrap_or("").into();
        };
        let began = self.transport.now();
        self.send(&[Command::go(search.limits)]);
        let deadline = began + search.allowance.unwrap_or(self.timeout);
        let stop_at = search.stop_after.map_or(deadline, |time| began + time);
        let mut ended = self.wait(ANSWER, stop_at, &mut listen)?;
        if ended.is_none() && stop_at < deadline {
            self.send(&[Command::Stop]);
            ended = self.wait(ANSWER, deadline, &mut listen)?;
        }
        match (ended.filter(|&at| at <= deadline), search.allowance) {
            (Some(at), _) => Ok((best, at.saturating_sub(began))),
            (None, Some(_)) => Err(Fault::Time),
            (None, None) => Err(Fault::Hang(ANSWER.into(), self.timeout)),
        }
    }

    /// Shows `listen` each line up to one that starts as `reply` does.
    pub fn expect(&mut self, reply: &Reply, listen: impl FnMut(&[&str])) -> Result<(), Fault> {
        let reply = reply.spell(self.proto.dialect());
        let answer = reply.split(' ').next().unwrap_or(&reply);
        match self.wait(answer, self.transport.now() + self.timeout, listen)? {
            Some(_) => Ok(()),
            None => Err(Fault::Hang(answer.into(), self.timeout)),
        }
    }

    /// Shows `listen` each line up to `answer`, and tells when that came. It gives up at `deadline`.
    fn wait(
        &mut self,
        answer: &str,
        deadline: Duration,
        mut listen: impl FnMut(&[&str]),
    ) -> Result<Option<Duration>, Fault> {
        for _ in 0..=MOST_LINES {
            let Some((line, at)) = self.transport.receive(deadline)? else {
                return Ok(None);
            };
            let is_info = line.trim_start().starts_with("info");
            let words = line.split_whitespace();
            let words: Vec<&str> = words.take_while(|&w| !is_info || w != "string").collect();
            listen(&words);
            // Sanmill gives its move at the end of an `info` line.
            let anywhere = self.proto == Proto::Sanmill && words.contains(&answer);
            if anywhere || words.first() == Some(&answer) {
                return Ok(Some(at));
            } else if at > deadline {
                return Ok(None);
            }
        }
        Err(Fault::Flood)
    }
}
