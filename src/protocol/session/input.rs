//! Reads lines without ever holding much of the input.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, Sender, sync_channel};
use std::thread;

use super::Message;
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

/// The thread that forwards lines. It takes a slot for each, and waits when none is free.
pub struct Reader {
    slots: Receiver<()>,
    received: usize,
}

impl Reader {
    /// The thread is never joined, because a blocked read cannot be interrupted.
    pub fn spawn(
        lines: impl Iterator<Item = String> + Send + 'static,
        session: Sender<Message>,
    ) -> io::Result<Self> {
        let (take_slot, slots) = sync_channel(READ_AHEAD);
        thread::Builder::new().name("input".into()).spawn(move || {
            for line in lines {
                if take_slot.send(()).is_err() || session.send(Message::Line(line)).is_err() {
                    return;
                }
            }
            let _ = session.send(Message::EndOfInput);
        })?;
        Ok(Self { slots, received: 0 })
    }

    /// Notes that a line has arrived.
    pub fn received(&mut self) {
        self.received += 1;
    }

    /// Frees the slots of the lines that have arrived.
    pub fn resume(&mut self) {
        let received = std::mem::take(&mut self.received);
        self.slots.try_iter().take(received).for_each(drop);
    }
}
