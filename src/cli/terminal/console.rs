//! Lines in and text out. A terminal gets line editing; a pipe gets a transcript.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Stdin, Write};

use anstream::ColorChoice;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::text::Lines;

/// The longest line that is read from a pipe.
const LONGEST_LINE: usize = 4096;

pub struct Console {
    editor: Option<DefaultEditor>,
    pipe: Lines<Stdin>,
    /// The further lines of a paste, which the editor hands over as one.
    pasted: VecDeque<String>,
    /// How many lines on the screen are there only until the engine has moved.
    passing_lines: usize,
}

impl Console {
    pub fn new() -> io::Result<Self> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let editor = is_terminal.then(DefaultEditor::new).transpose();
        Ok(Self {
            editor: editor.map_err(io::Error::other)?,
            pipe: Lines::new(io::stdin(), LONGEST_LINE),
            pasted: VecDeque::new(),
            passing_lines: 0,
        })
    }

    /// Writes lines. Their colours are dropped for a pipe or under `NO_COLOR`.
    pub fn say(&self, text: &str) -> io::Result<()> {
        writeln!(anstream::stdout(), "{text}")
    }

    /// Writes an error message as a sentence.
    pub fn warn(&self, reason: &str) -> io::Result<()> {
        let mut reason = reason.replace(char::is_control, "?");
        if let Some(first) = reason.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.say(&format!("\x1b[31m{reason}.\x1b[0m"))
    }

    /// Writes lines that [`Self::erase`] removes, if the screen can do that.
    pub fn draw_for_now(&mut self, text: &str) -> io::Result<()> {
        // An old Windows console gets its colours by other means than escape codes.
        let takes_codes = anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
        if self.editor.is_none() || !takes_codes {
            return Ok(());
        }
        self.passing_lines = text.split('\n').count();
        self.say(text)
    }

    pub fn erase(&mut self) -> io::Result<()> {
        match std::mem::take(&mut self.passing_lines) {
            0 => Ok(()),
            lines => write!(io::stdout(), "\x1b[{lines}F\x1b[J"),
        }
    }

    /// The player's answer, trimmed, or `None` at the end of the input.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        if let Some(line) = self.pasted.pop_front() {
            self.say(&format!("{prompt}{line}"))?;
            return Ok(Some(line));
        }
        let Some(editor) = &mut self.editor else {
            return self.read_piped(prompt);
        };
        match editor.readline(prompt) {
            Ok(line) => {
                let _ = editor.add_history_entry(&line);
                self.pasted = line.trim().lines().map(|line| line.trim().into()).collect();
                Ok(Some(self.pasted.pop_front().unwrap_or_default()))
            }
            Err(ReadlineError::Interrupted) => {
                self.say("Type quit to leave.")?;
                Ok(Some(String::new()))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    pub fn confirm(&mut self, question: &str) -> io::Result<bool> {
        let answer = self
            .ask(&format!("{question} (y/n)? "))?
            .unwrap_or_default();
        Ok(["y", "yes"].contains(&answer.to_lowercase().as_str()))
    }

    fn read_piped(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        let line = self.pipe.next().transpose().map_err(io::Error::other)?;
        let line = line.map(|line| line.trim().to_owned());
        self.say(&line.as_deref().unwrap_or("").replace(char::is_control, "?"))?;
        Ok(line)
    }
}
