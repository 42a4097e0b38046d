//! A session on a pair of streams, which never holds much of its input.

use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::thread;

use super::machine::Input;
use super::options::Launch;
use super::threaded::{self, Message};
use crate::protocol::LONGEST_LINE;
use crate::text::{LineError, Lines};

/// How many lines the reader may be ahead of the session.
const READ_AHEAD: usize = 16;

/// The lines of a stream, whatever bytes it holds. Of a line that is too long the start is kept,
/// and padded so that the parser refuses it.
pub fn lines(input: impl Read) -> impl Iterator<Item = String> {
    Lines::new(input, LONGEST_LINE).filter_map(|line| match line {
        Ok(line) => Some(line),
        Err(LineError::TooLong { start, .. }) => Some(start + &" ".repeat(LONGEST_LINE + 1)),
        Err(error) => {
            log::error!("cannot read the input: {error}");
            None
        }
    })
}

/// Answers `lines` on `out`, until `quit`, their end, or a failure to write.
pub fn run(
    launch: Launch,
    lines: impl Iterator<Item = String> + Send + 'static,
    mut out: impl Write,
) -> io::Result<()> {
    let (sender, messages) = channel();
    let slots = spawn_reader(lines, sender.clone())?;
    let mut written = Ok(());
    let write = |line: String| {
        if written.is_ok() {
            written = (out.write_all((line + "\n").as_bytes())).and_then(|()| out.flush());
            if written.is_err() {
                let _ = sender.send(Message::Abort);
            }
        }
    };
    let free_slots = |count| slots.try_iter().take(count).for_each(drop);
    threaded::run(launch, &sender, messages, write, free_slots)?;
    written
}

/// Forwards lines on a thread, which takes a slot for each and waits when none is free.
/// It is never joined, because a blocked read cannot be interrupted.
fn spawn_reader(
    lines: impl Iterator<Item = String> + Send + 'static,
    session: Sender<Message>,
) -> io::Result<Receiver<()>> {
    let (take_slot, slots) = sync_channel(READ_AHEAD);
    thread::Builder::new().name("input".into()).spawn(move || {
        for line in lines {
            let message = Message::Input(Input::Line(line));
            if take_slot.send(()).is_err() || session.send(message).is_err() {
                return;
            }
        }
        let _ = session.send(Message::Input(Input::End));
    })?;
    Ok(slots)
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
