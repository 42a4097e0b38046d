//! Finds where each game ends. Layout alone decides, so a bad game cannot harm the next.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::lexer::Lexer;
use super::row::Place;
use super::token::{Gap, Lexeme, Token};
use super::words::is_number;
use crate::study::record::{MAX_GAME_BYTES, MAX_GAME_TOKENS};

/// The tokens of each game of a text.
pub struct Splitter<R> {
    /// `None` once the text has ended or failed.
    lexer: Option<Lexer<R>>,
    /// Tokens that no game has taken yet.
    waiting: VecDeque<Lexeme>,
    any_game: bool,
}

impl<R: Read> Splitter<R> {
    pub fn new(source: R) -> Self {
        Self {
            lexer: Some(Lexer::new(source)),
            waiting: VecDeque::new(),
            any_game: false,
        }
    }

    fn gather(&mut self) -> io::Result<Option<Vec<Lexeme>>> {
        let mut game = Extent::default();
        while let Some(lexer) = &mut self.lexer {
            match self.waiting.pop_front() {
                Some(lexeme) if game.ends_before(&lexeme) => {
                    let title = game.split_off_title();
                    if title.is_empty() {
                        game.note_restart(&lexeme);
                    }
                    for lexeme in title.into_iter().chain([lexeme]).rev() {
                        self.waiting.push_front(lexeme);
                    }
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

impl<R: Read> Iterator for Splitter<R> {
    type Item = io::Result<Vec<Lexeme>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.gather().transpose()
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
    /// The last move number of the main line.
    number: Option<u32>,
}

impl Extent {
    fn ends_before(&self, next: &Lexeme) -> bool {
        let new_line = next.gap >= Gap::Line;
        let new_paragraph = next.gap == Gap::Paragraph;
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
            // Some programs count the turns from 0.
            Token::Number(1, _) if self.number == Some(0) => false,
            Token::Number(0, _) if !new_line || self.number == Some(0) => false,
            Token::Number(0 | 1, false) => match (self.moves, self.place.depth) {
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
        let token = &lexeme.token;
        let in_main = self.place.depth == 0;
        let was_too_long = self.bytes > MAX_GAME_BYTES;
        if lexeme.gap == Gap::Paragraph {
            self.moves_in_paragraph = 0;
        }
        match token {
            Token::Comment(text) | Token::Remark(text) => self.bytes += text.len(),
            Token::Note(_) => {}
            Token::Tag(name, value) => {
                self.first_tag.get_or_insert_with(|| name.clone());
                self.bytes += name.len() + value.len();
                self.begun = true;
                self.structured = true;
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
                self.begun = true;
                self.past_tags = true;
            }
        }
        if in_main && let Token::Number(number, _) = token {
            self.number = Some(*number);
        }
        self.place.pass(token);
        if !was_too_long && (self.bytes > MAX_GAME_BYTES || self.lexemes.len() >= MAX_GAME_TOKENS) {
            lexeme.token = Token::too_long();
            self.lexemes = vec![lexeme];
            self.begun = true;
            self.bytes = MAX_GAME_BYTES + 1;
        } else if !was_too_long {
            self.lexemes.push(lexeme);
        }
    }

    /// Notes it if only a number ends a game that has tags, since that may be a slip of the pen.
    fn note_restart(&mut self, next: &Lexeme) {
        let is_abrupt = !self.has_result && next.gap < Gap::Paragraph;
        if is_abrupt
            && self.first_tag.is_some()
            && let Token::Number(number, _) = next.token
            && let Some(last) = self.lexemes.last()
        {
            let note = format!("the numbers start again at '{number}.', so another game begins");
            self.lexemes.push(Lexeme {
                token: Token::Note(note),
                line: next.line,
                last_line: last.last_line,
                gap: Gap::Space,
            });
        }
    }

    /// Removes the remarks that stand after a blank line at the end.
    fn split_off_title(&mut self) -> Vec<Lexeme> {
        let is_remark =
            |lexeme: &&Lexeme| matches!(lexeme.token, Token::Remark(_) | Token::Note(_));
        let remarks = self.lexemes.iter().rev().take_while(is_remark).count();
        let end = self.lexemes.len();
        let title = (end - remarks..end).find(|&index| self.lexemes[index].gap == Gap::Paragraph);
        let title = title.filter(|_| self.moves > 0);
        self.lexemes.split_off(title.unwrap_or(end))
    }
}
