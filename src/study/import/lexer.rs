//! Lines of text to tokens, with what the layout says about where games begin.

use std::io::{self, Read};

use super::row::{Place, Row};
use super::words::{self, Token};
use crate::study::record::{MAX_GAME_BYTES, MAX_GAME_TOKENS};
use crate::text::plain;
use crate::text::{LineError, Lines};

/// What separates a token from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Line,
    Paragraph,
}

/// A token and its place.
#[derive(Clone, Debug)]
pub struct Lexeme {
    pub token: Token,
    pub line: usize,
    pub gap: Gap,
}

/// The reason for refusing a game of too many bytes.
pub fn too_long() -> Token {
    let mebibytes = MAX_GAME_BYTES >> 20;
    Token::Fault(format!(
        "a game or a line has at most {mebibytes} MiB of text and {MAX_GAME_TOKENS} tokens"
    ))
}

pub struct Lexer<R> {
    lines: Lines<R>,
    /// A line that was looked at and left.
    held: Option<Result<String, LineError>>,
    gap: Gap,
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source, MAX_GAME_BYTES),
            held: None,
            gap: Gap::Line,
        }
    }

    /// The tokens of the next line, and of any that its last comment or tag runs on into.
    pub fn line(&mut self, place: Place) -> io::Result<Option<Vec<Lexeme>>> {
        let Some(text) = self.held.take().or_else(|| self.lines.next()) else {
            return Ok(None);
        };
        let (line, mut gap) = (self.lines.number(), self.gap);
        let tokens = match text
            .as_ref()
            .map(|text| text.trim_matches(|c| c != '\x1b' && words::is_space(c)))
        {
            Ok("") => {
                self.gap = Gap::Paragraph;
                Vec::new()
            }
            Ok(text) if text.starts_with('%') => Vec::new(),
            Ok(text) => {
                self.gap = Gap::Line;
                self.tokens(text.into(), place)
            }
            Err(LineError::TooLong { start, .. }) if !start.is_empty() => vec![(line, too_long())],
            Err(LineError::TooLong { .. }) => return Err(io::Error::other("it is not text")),
            Err(LineError::Io(error)) => {
                return Err(io::Error::new(error.kind(), error.to_string()));
            }
        };
        let lexeme = |(line, token)| {
            let gap = std::mem::replace(&mut gap, Gap::Space);
            Lexeme { token, line, gap }
        };
        Ok(Some(tokens.into_iter().map(lexeme).collect()))
    }

    /// Each token with the number of its line.
    fn tokens(&mut self, mut text: String, place: Place) -> Vec<(usize, Token)> {
        let mut line = self.lines.number();
        if words::is_position(&text) {
            return vec![(line, Token::Tag("FEN".into(), plain(&text)))];
        }
        let (mut row, mut at) = (Row::new(place), 0);
        while row.tokens.len() <= MAX_GAME_TOKENS {
            let rest = words::filler(&text[at..]).map_or("", |(rest, _)| rest);
            at = text.len() - rest.len();
            let next_line = match rest.chars().next() {
                None => return row.tokens,
                Some('{') if !rest.contains('}') => self.join(&mut text, '}'),
                Some('[') if !rest.contains(']') => self.join(&mut text, ']'),
                _ => line,
            };
            (at, line) = (row.read(&text, at, line), next_line);
        }
        vec![(line, too_long())]
    }

    /// Adds lines up to the one with `closer`, and gives its number. A bracket that is never
    /// closed must not swallow the games after it.
    fn join(&mut self, text: &mut String, closer: char) -> usize {
        while text.len() <= MAX_GAME_BYTES {
            let starts_game = |line: &str| {
                let line = line.trim_start_matches(words::is_space);
                words::tag_pair(line).is_some()
                    || self.gap == Gap::Paragraph && words::starts_turn(line, 1)
            };
            match self.lines.next() {
                Some(Ok(line)) if !starts_game(&line) => {
                    self.gap = if line.trim().is_empty() {
                        Gap::Paragraph
                    } else {
                        Gap::Line
                    };
                    text.extend([" ", &line]);
                    if line.contains(closer) {
                        break;
                    }
                }
                other => {
                    self.held = other;
                    break;
                }
            }
        }
        self.lines.number()
    }
}
