//! Reads lines without ever holding much of the input.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, Sender, sync_channel};
use std::{iter, thread};

use super::Message;
use crate::protocol::LONGEST_LINE;

/// How many lines the reader may be ahead of the session.
const READ_AHEAD: usize = 16;

/// The lines of a stream, whatever bytes it holds. Of a line that is too long, only enough is kept
/// for the parser to refuse it.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = String> {
    iter::from_fn(move || {
        read_line(&mut input).unwrap_or_else(|error| {
            log::error!("cannot read the input: {error}");
            None
        })
    })
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let most = LONGEST_LINE + "\r\n".len();
    if input.take(most as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|byte| *byte == b'\n').is_some() {
        line.pop_if(|byte| *byte == b'\r');
    } else if line.len() == most {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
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
