//! The protocol's state machine, with its input and output.
//!
//! A reader thread only forwards lines and a job's thread only sends reports, both into one
//! channel. The thread that calls [`run`] owns all state and all output: [`schedule`] tells it
//! when a command runs, and [`commands`] what the command does.

mod client_game;
mod commands;
mod debug_commands;
mod input;
mod job;
mod options;
mod output;
mod schedule;
mod tree;

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

pub use input::lines;

use crate::engine::search::Report;
use crate::protocol::parse;
use crate::rules::{Referee, RuleChoice, Rules};
use commands::Session;
use job::Product;
use schedule::{Action, Event, Schedule};

/// The program's name and version.
pub const NAME: &str = concat!("moara ", env!("CARGO_PKG_VERSION"));

/// How long the last job may go on after `quit`: enough for a short piped search to finish, and
/// too little for anyone to wait for.
const QUIT_GRACE: Duration = Duration::from_millis(250);

/// What the command line sets before the first command.
#[derive(Clone, Copy, Debug, Default)]
pub struct Launch {
    pub choice: RuleChoice,
    pub split_captures: bool,
}

enum Message {
    Line(String),
    EndOfInput,
    Progress(Report),
    Finished(thread::Result<Product>),
}

/// Reads a position, `startpos` or a whole `position` command, each with any `moves` after it.
pub fn read_game(rules: Rules, text: &str) -> Result<Referee, String> {
    let start = client_game::ClientGame::new(Referee::new(rules), false);
    let text = super::parse::game_text(text).map_err(|error| error.to_string())?;
    Ok(start.read(&text)?.referee().clone())
}

/// Answers `lines` on `out`, until `quit`, their end, or a failure to write.
pub fn run(
    launch: Launch,
    lines: impl Iterator<Item = String> + Send + 'static,
    mut out: impl Write,
) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    let mut reader = input::Reader::spawn(lines, sender.clone())?;
    let mut session = Session::new(launch, sender, &mut out);
    let mut schedule = Schedule::default();
    let mut deadline: Option<Instant> = None;
    loop {
        if deadline.take_if(|at| *at <= Instant::now()).is_some() {
            session.control().stop();
        }
        let patience = deadline.map(|at| at.saturating_duration_since(Instant::now()));
        let event = match messages.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(Message::Line(line)) => {
                log::debug!("> {}", crate::rules::excerpt(&line));
                reader.received();
                parse(&line).map(|command| Event::Command(command, line.len()))
            }
            Ok(Message::EndOfInput) => Some(Event::EndOfInput),
            Ok(Message::Progress(report)) => session.progress(report).map(|()| None)?,
            Ok(Message::Finished(product)) => {
                // A panic in the job must not leave the client waiting.
                session.finish(product.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))?;
                Some(Event::Finished)
            }
            Err(_) => None,
        };
        for action in event.into_iter().flat_map(|event| schedule.step(event)) {
            match action {
                Action::Run(command) => session.run(command)?,
                Action::Stop => session.control().stop(),
                Action::StopSoon => deadline = Some(Instant::now() + QUIT_GRACE),
                Action::PonderHit => session.control().ponderhit(),
                Action::Answer => session.answer()?,
                Action::Exit => return session.flush(),
            }
            session.flush()?;
        }
        session.flush()?;
        if schedule.wants_input() {
            reader.resume();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_flood_behind_a_search_is_left_unread_and_none_of_it_lost() {
        const FLOOD: usize = 20_000;
        /// Notes how much input had been read when the search was answered.
        struct Witness(Arc<AtomicUsize>, usize, Vec<u8>);
        impl Write for Witness {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                if bytes.starts_with(b"bestmove") {
                    self.1 = self.0.load(SeqCst);
                }
                self.2.write(bytes)
            }
            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }
        let read = Arc::new(AtomicUsize::new(0));
        let mut witness = Witness(Arc::clone(&read), 0, Vec::new());
        let input = (0..=FLOOD).map(move |_| match read.fetch_add(1, SeqCst) {
            0 => "go movetime 300".into(),
            _ => "query p1turn".into(),
        });
        run(Launch::default(), input, &mut witness).unwrap();
        assert!((1..FLOOD / 4).contains(&witness.1), "{}", witness.1);
        let output = String::from_utf8(witness.2).unwrap();
        assert_eq!(output.matches("response true").count(), FLOOD);
    }
}
