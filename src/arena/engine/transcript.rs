//! What engines are told and say: the last lines of each in memory, and all of them in `-log`.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use anyhow::{Result, bail};

use crate::arena::config::{LogConfig, open_output};

/// How many lines of each [`Stream`] are kept to be quoted.
const LAST_LINES: [usize; 3] = [3, 5, 12];

/// How much of an engine's line is quoted. Ours stay whole, so that they can be sent again.
const QUOTED_CHARACTERS: usize = 200;

/// The most standard error that is logged between two commands.
const MOST_ERROR_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Input,
    Output,
    Error,
}

impl Stream {
    fn mark(self) -> char {
        ['>', '<', '!'][self as usize]
    }
}

pub struct Log {
    file: Mutex<File>,
    /// Whether commands and replies are logged, or only standard error.
    dialogue: bool,
    processes: AtomicU64,
    failure: OnceLock<io::Error>,
}

impl Log {
    pub fn open(config: &LogConfig) -> Result<Option<Arc<Self>>> {
        let Some(path) = &config.file.path else {
            return Ok(None);
        };
        Ok(Some(Arc::new(Self {
            file: Mutex::new(open_output(path, config.file.overwrite)?),
            dialogue: !config.errors_only,
            processes: AtomicU64::new(0),
            failure: OnceLock::new(),
        })))
    }

    pub fn write(&self, text: &str) {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let time = humantime::format_rfc3339_micros(SystemTime::now());
        if let Err(error) = file.write_all(format!("{time} {text}\n").as_bytes()) {
            self.failure.get_or_init(|| error);
        }
    }

    /// Fails if any line has been lost.
    pub fn check(&self) -> Result<()> {
        match self.failure.get() {
            Some(error) => bail!("cannot write the log: {error}"),
            None => Ok(()),
        }
    }
}

/// The lines of one process. The threads that read it share this.
pub struct Transcript {
    /// The engine's name, and a number for the process.
    label: String,
    log: Option<Arc<Log>>,
    recent: Mutex<Recent>,
}

#[derive(Default)]
struct Recent {
    /// Each stream's last lines, with their places among all lines.
    lines: [VecDeque<(u64, String)>; 3],
    count: u64,
    /// The standard error since the last command.
    error_bytes: usize,
}

impl Recent {
    fn push(&mut self, stream: Stream, line: &str) {
        match stream {
            Stream::Input => self.error_bytes = 0,
            Stream::Output => {}
            // A line in the log costs its time and label as well.
            Stream::Error => self.error_bytes = self.error_bytes.saturating_add(line.len() + 40),
        }
        let kept = match line.char_indices().nth(QUOTED_CHARACTERS) {
            Some((end, _)) if stream != Stream::Input => format!("{}...", &line[..end]),
            _ => line.into(),
        };
        let lines = &mut self.lines[stream as usize];
        if lines.len() == LAST_LINES[stream as usize] {
            lines.pop_front();
        }
        lines.push_back((self.count, kept));
        self.count += 1;
    }
}

impl Transcript {
    pub fn new(name: &str, log: Option<Arc<Log>>) -> Self {
        let earlier = log
            .as_ref()
            .map(|log| log.processes.fetch_add(1, Ordering::Relaxed));
        Self {
            label: earlier.map_or(name.into(), |count| format!("{name}({})", count + 1)),
            log,
            recent: Mutex::default(),
        }
    }

    pub fn note(&self, stream: Stream, line: &str) {
        let label = &self.label;
        let mark = stream.mark();
        log::debug!("{label} {mark} {line:?}");
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let was_flood = recent.error_bytes > MOST_ERROR_BYTES;
        recent.push(stream, line);
        let is_flood = stream == Stream::Error && recent.error_bytes > MOST_ERROR_BYTES;
        drop(recent);

        let is_logged = |log: &&Arc<Log>| log.dialogue || stream == Stream::Error;
        let Some(log) = self.log.as_ref().filter(is_logged) else {
            return;
        };
        if !is_flood {
            log.write(&format!("{label} {mark} {}", printable(line)));
        } else if !was_flood {
            log.write(&format!(
                "{label} {mark} [the rest of this flood is left out]"
            ));
        }
    }

    /// The end of the dialogue, and then the end of the standard error.
    pub fn last_lines(&self) -> Vec<String> {
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let mut lines = Vec::new();
        for stream in [Stream::Input, Stream::Output, Stream::Error] {
            let own = recent.lines[stream as usize].iter();
            lines.extend(own.map(|(place, line)| (stream, *place, line)));
        }
        // Replies to commands that are no longer kept would only mislead.
        let first = lines.first().map_or(0, |line| line.1);
        lines.retain(|&(stream, place, _)| stream != Stream::Output || place >= first);
        lines.sort_by_key(|&(stream, place, _)| (stream == Stream::Error, place));
        let quote = |(stream, _, line): (Stream, _, &String)| {
            format!("{} {}", stream.mark(), printable(line))
        };
        lines.into_iter().map(quote).collect()
    }
}

/// A line with its indentation, but with nothing that a terminal would obey.
fn printable(line: &str) -> String {
    line.replace('\t', "    ").replace(char::is_control, "?")
}

/// A message that ends with an engine's last lines.
pub fn quoting(message: &str, lines: &[String]) -> String {
    let quoted = lines.iter().map(|line| format!("\n    {line}"));
    quoted.fold(message.into(), |text, line| text + &line)
}
