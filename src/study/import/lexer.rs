//! Lines of text to tokens, with what the layout says about where games begin.

use std::collections::VecDeque;
use std::io::{self, Read};

use serde_json::{Deserializer, Map, Value};

use super::row::{Place, Row};
use super::token::{Gap, Lexeme, Token};
use super::words;
use crate::rules::excerpt;
use crate::study::record::{MAX_GAME_BYTES, MAX_GAME_TOKENS};
use crate::text::{LineError, Lines, plain};

/// How many lines a comment may run on for.
const MAX_LINES_AHEAD: usize = MAX_GAME_TOKENS;

pub struct Lexer<R> {
    lines: Lines<R>,
    /// Lines that were looked at and not yet taken.
    ahead: VecDeque<Result<String, LineError>>,
    /// What stands before the next line.
    gap: Gap,
    has_begun: bool,
    has_given_up: bool,
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source, MAX_GAME_BYTES),
            ahead: VecDeque::new(),
            gap: Gap::Line,
            has_begun: false,
            has_given_up: false,
        }
    }

    /// The tokens of the next line, and of any that its last comment or tag runs on into.
    pub fn line(&mut self, place: Place) -> io::Result<Option<Vec<Lexeme>>> {
        if self.has_given_up {
            return Ok(None);
        }
        let Some(text) = self.ahead.pop_front().or_else(|| self.lines.next()) else {
            return Ok(None);
        };
        let mut gap = self.gap;
        let tokens = match text {
            Ok(text) => self.tokens(&text, place),
            Err(LineError::TooLong { start, .. }) if start.is_empty() => {
                return Err(io::Error::other("it is not text"));
            }
            Err(LineError::TooLong { .. }) => vec![(self.number(), Token::too_long())],
            Err(LineError::Io(error)) => return Err(error),
        };
        let last_line = self.number();
        let lexeme = |(line, token)| Lexeme {
            token,
            line,
            last_line,
            gap: std::mem::replace(&mut gap, Gap::Space),
        };
        Ok(Some(tokens.into_iter().map(lexeme).collect()))
    }

    /// The number of the last line that was taken.
    fn number(&self) -> usize {
        let is_numbered = |line: &Result<_, _>| !matches!(line, Err(LineError::Io(_)));
        // An input error is no line, and nothing comes after it.
        let failures = usize::from(!self.ahead.back().is_none_or(is_numbered));
        self.lines.number() + failures - self.ahead.len()
    }

    /// A line that has not been taken yet, unless the text ends or fails before it.
    fn peek(&mut self, index: usize) -> Option<&str> {
        if index == self.ahead.len() {
            self.ahead.extend(self.lines.next());
        }
        self.ahead.get(index)?.as_deref().ok()
    }

    /// Each token with the number of its line.
    fn tokens(&mut self, text: &str, place: Place) -> Vec<(usize, Token)> {
        let text = text.trim_matches(|c| c != '\x1b' && words::is_space(c));
        if text.is_empty() {
            self.gap = Gap::Paragraph;
        }
        if text.is_empty() || text.starts_with('%') {
            return Vec::new();
        }
        self.gap = Gap::Line;
        let line = self.number();
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if is_first && let Some(reason) = self.refusal_of_json(text) {
            self.has_given_up = true;
            return vec![(line, Token::Fault(reason))];
        }
        if words::is_position(text) {
            return vec![(line, Token::Tag("FEN".into(), plain(text)))];
        }
        let mut tokens = self.row(text.into(), place);
        // These are left where part of a file is in another encoding than the rest.
        if text.contains(|c| matches!(c, '\x01'..='\x08' | char::REPLACEMENT_CHARACTER)) {
            let note = "some of its bytes are no text in the file's encoding, and are lost";
            tokens.push((line, Token::Note(note.into())));
        }
        tokens
    }

    fn row(&mut self, mut text: String, place: Place) -> Vec<(usize, Token)> {
        let mut row = Row::new(place);
        let mut at = 0;
        while row.tokens.len() <= MAX_GAME_TOKENS {
            let line = self.number();
            let rest = words::filler(&text[at..]).map_or("", |(rest, _)| rest);
            at = text.len() - rest.len();
            match rest.chars().next() {
                None => return row.finish(),
                Some('{') if !rest.contains('}') => self.join(&mut text, '}'),
                Some('[') if !rest.contains(']') => self.join(&mut text, ']'),
                _ => {}
            }
            at = row.read(&text, at, line);
        }
        vec![(self.number(), Token::too_long())]
    }

    /// Adds to `text` the lines that its open bracket runs on into.
    fn join(&mut self, text: &mut String, closer: char) {
        let count = self.lines_in_bracket(closer, text.len());
        for line in self.ahead.drain(..count).flatten() {
            let is_blank = line.trim().is_empty();
            self.gap = if is_blank { Gap::Paragraph } else { Gap::Line };
            text.extend([" ", &line]);
        }
    }

    /// A bracket runs to its `closer`, but one that is never closed must not swallow the games
    /// after it. A comment may quote a game, so it ends where another game begins only if no `}`
    /// comes before the next `{`.
    fn lines_in_bracket(&mut self, closer: char, mut bytes: usize) -> usize {
        let mut next_game = None;
        let mut after_blank = false;
        let mut count = 0;
        while bytes <= MAX_GAME_BYTES
            && count < MAX_LINES_AHEAD
            && let Some(line) = self.peek(count)
        {
            let line = line.trim_start_matches(words::is_space);
            if words::tag_pair(line).is_some() || after_blank && words::starts_turn(line, 1) {
                next_game.get_or_insert(count);
            }
            let opens_comment = line.matches(['{', '}']).next() == Some("{");
            if next_game.is_some() && (closer == ']' || opens_comment) {
                break;
            }
            count += 1;
            if line.contains(closer) {
                return count;
            }
            after_blank = line.is_empty();
            bytes += self.peek(count - 1).map_or(0, str::len) + 1;
        }
        next_game.unwrap_or(count)
    }

    /// A JSON document would pass for a comment, so it is refused by the name of its format.
    fn refusal_of_json(&mut self, first_line: &str) -> Option<String> {
        let inside = first_line.strip_prefix('{')?.trim_start();
        if !inside.is_empty() && !inside.starts_with('"') {
            return None;
        }
        let mut text = first_line.to_owned();
        for index in 0..MAX_LINES_AHEAD {
            match self.peek(index) {
                Some(line) if text.len() <= MAX_GAME_BYTES => text.extend(["\n", line]),
                _ => break,
            }
        }
        let mut documents = Deserializer::from_str(&text).into_iter::<Map<String, Value>>();
        let document = documents.next()?.ok().filter(|fields| !fields.is_empty())?;
        let format = match document.get("format").and_then(Value::as_str) {
            Some(format) if format.starts_with("MSTATE/") || format.starts_with("MIF") => {
                format!("{} of the Mill Interchange Format (MIF)", excerpt(format))
            }
            _ => "JSON".into(),
        };
        Some(format!(
            "it is {format}, which moara does not read: save the game as PGN"
        ))
    }
}
