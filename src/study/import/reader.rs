//! Finds where each game ends. Layout alone decides, so a bad game cannot harm the next.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::str::FromStr;

use super::lexer::{Gap, Lexeme, Lexer, too_long};
use super::parser;
use super::row::Place;
use super::words::{Token, is_number};
use crate::rules::Rules;
use crate::study::pgn::tags::Assumed;
use crate::study::record::{MAX_GAME_BYTES, MAX_GAME_TOKENS, Record};

/// Why a [`Reader`] gave no game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// An illegal or unreadable game. The reader goes on with the next.
    #[error("line {line}: {reason}")]
    Game {
        /// The line of the text, from 1.
        line: usize,
        /// What is wrong there.
        reason: String,
    },
    /// The input itself failed. The reader gives nothing more.
    #[error(transparent)]
    Input(#[from] io::Error),
}

/// The games of a text, one at a time, in any of the usual formats and encodings.
pub struct Reader<R> {
    lexer: Option<Lexer<R>>,
    assumed: Assumed,
    /// Tokens that no game has taken yet.
    waiting: VecDeque<Lexeme>,
    any_game: bool,
}

impl<R: Read> Reader<R> {
    /// `rules` hold for a game as far as its tags do not say otherwise.
    pub fn new(source: R, rules: Rules) -> Self {
        Self {
            lexer: Some(Lexer::new(source)),
            assumed: Assumed {
                rules,
                always: true,
            },
            waiting: VecDeque::new(),
            any_game: false,
        }
    }

    /// Leaves the house rules out of any game that has a `Variant` tag.
    pub(crate) fn trusting_tags(mut self) -> Self {
        self.assumed.always = false;
        self
    }

    /// The tokens of the next game.
    fn gather(&mut self) -> io::Result<Option<Vec<Lexeme>>> {
        let mut game = Extent::default();
        while let Some(lexer) = &mut self.lexer {
            match self.waiting.pop_front() {
                Some(lexeme) if game.ends_before(&lexeme) => {
                    let title = game.split_off_title().into_iter().chain([lexeme]);
                    title
                        .rev()
                        .for_each(|lexeme| self.waiting.push_front(lexeme));
                    break;
                }
                Some(lexeme) => game.push(lexeme),
                None => match lexer.line(game.place).inspect_err(|_| self.lexer = None)? {
                    Some(line) => self.waiting = line.into(),
                    None => self.lexer = None,
                },
            }
        }
        // Words after the last game are a signature. Words and no game at all are a mistake.
        let is_first = !std::mem::replace(&mut self.any_game, true);
        Ok((game.begun || is_first && !game.lexemes.is_empty()).then_some(game.lexemes))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let lexemes = self.gather().transpose()?.map_err(ReadError::from);
        Some(lexemes.and_then(|lexemes| parser::parse(lexemes, self.assumed)))
    }
}

/// The first game of a text: Nine Men's Morris, unless its tags say otherwise.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let first = Reader::new(text.as_bytes(), Rules::default()).next();
        first.unwrap_or_else(|| Err(parser::fault(1, "there is no game")))
    }
}

/// One game's tokens so far, and what they say about where it ends.
#[derive(Default)]
struct Extent {
    lexemes: Vec<Lexeme>,
    place: Place,
    /// The length of its tags and comments. Past the limit, only its end is still of interest.
    bytes: usize,
    /// There is more than titles and comments.
    begun: bool,
    /// There is move text.
    past_tags: bool,
    /// There are tags or move numbers, so that a blank line means nothing.
    structured: bool,
    first_tag: Option<String>,
    /// The moves of the main line.
    moves: usize,
    moves_in_paragraph: usize,
    /// The last token wants another after it.
    midway: bool,
    has_result: bool,
}

impl Extent {
    fn ends_before(&self, next: &Lexeme) -> bool {
        let (new_line, new_paragraph) = (next.gap >= Gap::Line, next.gap == Gap::Paragraph);
        match &next.token {
            Token::Comment(_) => self.has_result && new_paragraph,
            Token::Tag(name, _) if self.first_tag.as_ref() == Some(name) => {
                self.past_tags || new_paragraph || name == "FEN"
            }
            Token::Tag(..) => self.past_tags,
            Token::BadTag(_) => self.past_tags && new_line,
            Token::Point(point) if is_number(point) => false,
            Token::Number(1, _) if self.has_result => true,
            Token::Number(..) | Token::Point(_) | Token::Fault(_) if self.has_result => new_line,
            Token::Number(1, false) => match (self.moves, self.place.depth) {
                (0, _) => false,
                (1, 0) => new_line,
                (_, 0) => true,
                _ => new_paragraph && !self.midway,
            },
            // Columns with blank lines between their rows have two moves to a paragraph.
            Token::Point(_) => {
                new_paragraph && !self.structured && !self.midway && self.moves_in_paragraph > 2
            }
            _ => false,
        }
    }

    fn push(&mut self, mut lexeme: Lexeme) {
        let (token, in_main) = (&lexeme.token, self.place.depth == 0);
        let was_too_long = self.bytes > MAX_GAME_BYTES;
        if lexeme.gap == Gap::Paragraph {
            self.moves_in_paragraph = 0;
        }
        match token {
            Token::Comment(text) | Token::Remark(text) => self.bytes += text.len(),
            Token::Tag(name, value) => {
                self.first_tag.get_or_insert_with(|| name.clone());
                self.bytes += name.len() + value.len();
                (self.begun, self.structured) = (true, true);
            }
            Token::BadTag(_) => self.begun = true,
            // A number above the first turn may be part of a title.
            Token::Point(point) if is_number(point) && !self.structured => self.begun = true,
            _ => {
                let is_result = matches!(token, Token::Result(_) | Token::Resigns(_));
                let is_move = matches!(
                    token,
                    Token::Point(_) | Token::Mistyped(_) | Token::Fault(_)
                );
                self.moves += usize::from(is_move && in_main && !self.midway);
                self.moves_in_paragraph += usize::from(is_move && in_main && !self.midway);
                // A result above the moves is a title.
                self.has_result |= is_result && in_main && self.moves > 0;
                self.structured |= matches!(token, Token::Number(..));
                self.midway = matches!(token, Token::Dash | Token::Take | Token::Open);
                (self.begun, self.past_tags) = (true, true);
            }
        }
        self.place.pass(token);
        if !was_too_long && (self.bytes > MAX_GAME_BYTES || self.lexemes.len() >= MAX_GAME_TOKENS) {
            lexeme.token = too_long();
            (self.begun, self.bytes, self.lexemes) = (true, MAX_GAME_BYTES + 1, vec![lexeme]);
        } else if !was_too_long {
            self.lexemes.push(lexeme);
        }
    }

    /// Removes the remarks that stand after a blank line at the end.
    fn split_off_title(&mut self) -> Vec<Lexeme> {
        let is_remark = |lexeme: &&Lexeme| matches!(lexeme.token, Token::Remark(_));
        let remarks = self.lexemes.iter().rev().take_while(is_remark).count();
        let end = self.lexemes.len();
        let title = (end - remarks..end).find(|&index| self.lexemes[index].gap == Gap::Paragraph);
        let title = title.filter(|_| self.moves > 0);
        self.lexemes.split_off(title.unwrap_or(end))
    }
}
