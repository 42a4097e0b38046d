//! Lines of text to tokens, by one rule: the numbered turns are the game, and words are remarks.
//!
//! A line with words in it is a remark as a whole, unless the move number that is due, a tag or
//! a result comes before them. Then the remark runs from the first word to the next turn.

use std::io::{self, Read};

use super::words::{self, Token};
use super::{GameResult, MAX_GAME_BYTES, MAX_GAME_TOKENS, plain};
use crate::study::text::{LineError, Lines};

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

/// How far a game's text has come.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// The last move number of the main line.
    pub number: u32,
    /// After tags the first number may be any.
    pub any_number: bool,
    /// How many variations are open.
    pub depth: usize,
}

impl Place {
    pub fn pass(&mut self, token: &Token) {
        match (token, self.depth) {
            (Token::Open, _) => self.depth += 1,
            (Token::Close, 1..) => self.depth -= 1,
            (&Token::Number(number, _), 0) => (self.number, self.any_number) = (number, false),
            (Token::Tag(..), _) => self.any_number = true,
            (Token::Result(_) | Token::Resigns(_), 0) => *self = Self::default(),
            _ => {}
        }
    }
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
        let tokens = match text.as_ref().map(|text| text.trim_matches(words::is_space)) {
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
    fn tokens(&mut self, mut text: String, mut place: Place) -> Vec<(usize, Token)> {
        let mut line = self.lines.number();
        if words::is_position(&text) {
            return vec![(line, Token::Tag("FEN".into(), plain(&text)))];
        }
        let (mut tokens, mut at, mut last) = (Vec::new(), 0, place.number);
        // Each bracket that this line has opened: its place among the tokens, and in the text.
        let mut brackets = Vec::new();
        let (mut is_due, mut is_game) = (false, place.depth > 0);
        while let Ok((rest @ [_, ..], skipped)) =
            words::filler(&text[at..]).map(|(rest, n)| (rest.as_bytes(), n))
        {
            if tokens.len() > MAX_GAME_TOKENS {
                return vec![(line, too_long())];
            }
            at = text.len() - rest.len();
            let next_line = match rest[0] {
                b'{' if !rest.contains(&b'}') => self.join(&mut text, '}'),
                b'[' if !rest.contains(&b']') => self.join(&mut text, ']'),
                _ => line,
            };
            let (rest, token) = match words::token(&text[at..]) {
                Some(found) => found,
                None => match brackets.pop() {
                    Some((index, start)) => {
                        tokens.truncate(index);
                        place.pass(&Token::Close);
                        let (inside, rest) = bracketed(&text[start..]);
                        let rest = rest.strip_prefix([')', '）']).unwrap_or(rest);
                        (rest, Token::Comment(plain(inside)))
                    }
                    None if place.depth > 0 => remark(&text[at..], bracketed(&text[at..]).0.len()),
                    None if is_game => {
                        let end = turn_start(&text[at..], place.number.saturating_add(1));
                        remark(&text[at..], end.unwrap_or(text.len() - at))
                    }
                    None => {
                        tokens.clear();
                        // A label may stand before a game that is all on its line.
                        let label = turn_start(&text, 1).filter(|&start| {
                            last == 0 && start > at && turn_start(&text[start..], 2).is_some()
                        });
                        remark(&text, label.unwrap_or(text.len()))
                    }
                },
            };
            at = text.len() - rest.len();
            match token {
                Token::Number(number, _) if place.depth == 0 => {
                    is_due |= place.any_number || number == last.saturating_add(1);
                    last = if number == 1 { 1 } else { last };
                }
                Token::Point(_) | Token::Mistyped(_) => is_game |= is_due,
                Token::Tag(..) | Token::Result(GameResult::Win(_) | GameResult::Draw) => {
                    is_game = true
                }
                Token::Open => brackets.push((tokens.len(), at)),
                Token::Close => drop(brackets.pop()),
                _ => {}
            }
            if let (0, Some((_, Token::Point(_))), Token::Point(_)) =
                (skipped, tokens.last(), &token)
            {
                tokens.push((line, Token::Dash));
            }
            place.pass(&token);
            tokens.push((line, token));
            line = next_line;
        }
        tokens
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

fn remark(text: &str, end: usize) -> (&str, Token) {
    (&text[end..], Token::Remark(plain(&text[..end])))
}

/// Splits a text before the first bracket that it closes without having opened it.
fn bracketed(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let closes = |c| {
        depth += i32::from("(（".contains(c)) - i32::from(")）".contains(c));
        depth < 0
    };
    text.split_at(text.find(closes).unwrap_or(text.len()))
}

/// Where the turn of this number starts, after a space.
fn turn_start(text: &str, number: u32) -> Option<usize> {
    let mut starts = text
        .match_indices(words::is_space)
        .map(|(at, space)| at + space.len());
    starts.find(|&at| words::starts_turn(&text[at..], number))
}
