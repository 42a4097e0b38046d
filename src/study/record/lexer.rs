//! Lines of text to tokens, with what the layout says about where games begin.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::words::{self, Token};
use super::{MAX_GAME_BYTES, MAX_GAME_TOKENS, plain};
use crate::rules::excerpt;
use crate::study::text::{LineError, Lines};

#[derive(Clone, Default)]
struct TextLine {
    number: usize,
    text: String,
    too_long: bool,
}

/// What separates a token from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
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
    /// The length of its text.
    pub bytes: usize,
}

pub struct Lexer<R> {
    lines: Lines<R>,
    /// Lines that were taken for part of a comment or a tag, and are to be read again.
    returned: VecDeque<TextLine>,
    line: TextLine,
    /// How much of the line is read.
    offset: usize,
}

/// The reason for refusing a game of too many bytes.
pub fn too_long() -> Token {
    let mebibytes = MAX_GAME_BYTES >> 20;
    Token::Fault(format!(
        "a game or a line has at most {mebibytes} MiB of text and {MAX_GAME_TOKENS} tokens"
    ))
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R) -> io::Result<Self> {
        Ok(Self {
            lines: Lines::new(source, MAX_GAME_BYTES),
            returned: VecDeque::new(),
            line: TextLine::default(),
            offset: 0,
        })
    }

    pub fn next(&mut self) -> io::Result<Option<Lexeme>> {
        let mut gap = Gap::Nothing;
        loop {
            let rest = words::skip_filler(self.rest()).len();
            if rest < self.rest().len() {
                gap = gap.max(Gap::Space);
            }
            self.leave(rest);
            let escaped = gap >= Gap::Line && self.rest().starts_with('%');
            if self.line.too_long || rest > 0 && !escaped {
                break;
            }
            if !self.advance()? {
                return Ok(None);
            }
            let blank = self.line.text.chars().all(words::is_space);
            gap = gap.max(if blank { Gap::Paragraph } else { Gap::Line });
        }
        let (line, before) = (self.line.number, self.rest().len());
        let token = self.token(gap)?;
        let bytes = match &token {
            Token::Comment(text) | Token::Tag(_, text) if self.line.number != line => text.len(),
            _ => before.saturating_sub(self.rest().len()),
        };
        Ok(Some(Lexeme {
            token,
            line,
            gap,
            bytes: bytes.max(1),
        }))
    }

    fn token(&mut self, gap: Gap) -> io::Result<Token> {
        if std::mem::take(&mut self.line.too_long) {
            self.leave(0);
            return Ok(too_long());
        }
        let text = self.rest();
        let (rest, token) = if text.starts_with('{') {
            return self.comment();
        } else if text.starts_with('[') && !text.starts_with("[%") {
            return self.tag();
        } else if let Some(end) = text.strip_prefix("[%").and_then(|_| text.find(']')) {
            (&text[end + 1..], Token::Comment(plain(&text[..=end])))
        } else if text.starts_with('[') {
            ("", Token::Unknown(excerpt(text)))
        } else if let Some(comment) = text.strip_prefix(';') {
            ("", Token::Comment(plain(comment)))
        } else if gap >= Gap::Line && words::is_prose(text) {
            ("", Token::Prose(plain(text)))
        } else {
            words::token(text).unwrap_or_else(|_| {
                let ends = |c| words::is_space(c) || "(){".contains(c);
                let (word, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
                (rest, Token::Unknown(excerpt(word)))
            })
        };
        self.leave(rest.len());
        Ok(token)
    }

    /// A tag, which a mail program may have wrapped.
    fn tag(&mut self) -> io::Result<Token> {
        const MOST_LINES: usize = 8;
        if let Some((rest, tag)) = words::tag_pair(self.rest()) {
            self.leave(rest.len());
            return Ok(tag);
        }
        let bad = Token::BadTag(excerpt(self.rest()));
        let mut joined = self.rest().to_owned();
        let mut taken = Vec::new();
        while taken.len() < MOST_LINES && !joined.trim_end().ends_with(']') && self.advance()? {
            taken.push(self.line.clone());
            if self.line.too_long || self.rest().trim().is_empty() || starts_game(self.rest()) {
                break;
            }
            joined = format!("{joined} {}", self.rest());
            if let Some((rest, tag)) = words::tag_pair(&joined) {
                self.leave(rest.len());
                return Ok(tag);
            }
        }
        self.give_back(taken);
        Ok(bad)
    }

    /// A comment in braces. One that is never closed must not swallow the games after it.
    fn comment(&mut self) -> io::Result<Token> {
        self.offset += 1;
        let mut text = String::new();
        // The lines since the first that looks like the start of a game.
        let mut suspect = Vec::new();
        let mut fault = Token::Fault("a comment has no closing brace".into());
        loop {
            let end = self.rest().find('}');
            let inside = &self.rest()[..end.unwrap_or(self.rest().len())];
            if !suspect.is_empty() && inside.contains('{') {
                break;
            }
            text.extend([inside, " "]);
            if let Some(end) = end {
                self.offset += end + 1;
                return Ok(Token::Comment(plain(&text)));
            }
            if text.len() > MAX_GAME_BYTES || !self.advance()? {
                break;
            }
            if self.line.too_long {
                fault = too_long();
                self.line.too_long = false;
                break;
            }
            if !suspect.is_empty() || starts_game(self.rest()) {
                suspect.push(self.line.clone());
            }
        }
        self.give_back(suspect);
        Ok(fault)
    }

    /// Drops the rest of this line, and goes on with `lines`.
    fn give_back(&mut self, lines: Vec<TextLine>) {
        self.leave(0);
        self.line.too_long = false;
        for line in lines.into_iter().rev() {
            self.returned.push_front(line);
        }
    }

    /// Moves to the next line, if there is one.
    fn advance(&mut self) -> io::Result<bool> {
        let line = match self.returned.pop_front() {
            None => {
                let (text, too_long) = match self.lines.next() {
                    None => (None, false),
                    Some(Ok(text)) => (Some(text), false),
                    Some(Err(LineError::Io(error))) => return Err(error),
                    Some(Err(LineError::TooLong { start, .. })) if start.is_empty() => {
                        return Err(io::Error::other("it is not text"));
                    }
                    Some(Err(_)) => (Some(String::new()), true),
                };
                let number = self.lines.number();
                text.map(|text| TextLine {
                    number,
                    text,
                    too_long,
                })
            }
            line => line,
        };
        self.leave(0);
        let Some(line) = line else { return Ok(false) };
        (self.line, self.offset) = (line, 0);
        Ok(true)
    }

    fn rest(&self) -> &str {
        &self.line.text[self.offset..]
    }

    /// Takes all of the line but its last `bytes`.
    fn leave(&mut self, bytes: usize) {
        self.offset = self.line.text.len() - bytes;
    }
}

fn starts_game(line: &str) -> bool {
    let line = words::skip_filler(line);
    words::tag_pair(line).is_some()
        || matches!(words::token(line), Ok((_, Token::Number(1, false))))
}
