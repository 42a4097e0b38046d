//! Finds where each game ends. Layout alone decides, so a bad game cannot harm the next.

use std::io::{self, Read};

use super::lexer::{Gap, Lexeme, Lexer, too_long};
use super::words::Token;
use super::{MAX_GAME_BYTES, MAX_GAME_TOKENS, Record, parser};
use crate::rules::Rules;

/// Why a [`Reader`] gave no game.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// An illegal or unreadable game. The reader goes on with the next.
    #[error("line {line}: {reason}")]
    Game { line: usize, reason: String },
    /// The input itself failed. The reader gives nothing more.
    #[error(transparent)]
    Input(#[from] io::Error),
}

/// The games of a text, one at a time.
pub struct Reader<R> {
    source: Option<R>,
    lexer: Option<Lexer<R>>,
    rules: Rules,
    /// A token that was seen to belong to the next game.
    held: Option<Lexeme>,
    /// The title lines of the next game.
    title: Vec<Lexeme>,
    any_game: bool,
}

impl<R: Read> Reader<R> {
    /// `rules` hold for a game as far as its tags do not say otherwise.
    pub fn new(source: R, rules: Rules) -> Self {
        Self {
            source: Some(source),
            lexer: None,
            rules,
            held: None,
            title: Vec::new(),
            any_game: false,
        }
    }

    fn lexeme(&mut self) -> io::Result<Option<Lexeme>> {
        if let Some(source) = self.source.take() {
            self.lexer = Some(Lexer::new(source)?);
        }
        match (self.held.take(), &mut self.lexer) {
            (None, Some(lexer)) => lexer.next().inspect_err(|_| self.lexer = None),
            (held, _) => Ok(held),
        }
    }

    /// The tokens of the next game.
    fn gather(&mut self) -> io::Result<Option<Vec<Lexeme>>> {
        let mut game = Extent::default();
        std::mem::take(&mut self.title)
            .into_iter()
            .for_each(|title| game.push(title));
        while let Some(lexeme) = self.lexeme()? {
            if game.ends_before(&lexeme) {
                self.held = Some(lexeme);
                self.title = game.split_off_title();
                break;
            }
            game.push(lexeme);
        }
        // Words after the last game are a signature. Words and no game at all are a mistake.
        let mistake = !self.any_game
            && game
                .lexemes
                .iter()
                .any(|l| matches!(l.token, Token::Prose(_)));
        self.any_game = true;
        Ok((game.begun || mistake).then_some(game.lexemes))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let lexemes = self.gather().transpose()?.map_err(ReadError::from);
        Some(lexemes.and_then(|lexemes| parser::parse(lexemes, self.rules)))
    }
}

/// One game's tokens so far, and what they say about where it ends.
#[derive(Default)]
struct Extent {
    lexemes: Vec<Lexeme>,
    bytes: usize,
    /// The game is too long, and only its end is still of interest.
    refused: bool,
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
    depth: usize,
    has_result: bool,
}

impl Extent {
    fn ends_before(&self, next: &Lexeme) -> bool {
        let new_paragraph = next.gap == Gap::Paragraph;
        let closed = self.has_result;
        match &next.token {
            Token::Comment(_) | Token::Prose(_) => closed && new_paragraph,
            Token::Tag(name, _) => {
                self.past_tags || new_paragraph && self.first_tag.as_ref() == Some(name)
            }
            Token::BadTag(_) => self.past_tags,
            Token::Number(1, false) if !closed => match (self.moves, self.depth) {
                (0, _) => self.past_tags && next.gap >= Gap::Line && !self.midway,
                (1, 0) => next.gap >= Gap::Line,
                (_, 0) => true,
                _ => new_paragraph && !self.midway,
            },
            Token::Number(1, _) if closed => true,
            // What follows the result on its line, such as "(time)", is about this game.
            _ if closed => next.gap >= Gap::Line,
            // Columns with blank lines between their rows have two moves to a paragraph.
            Token::Point(_) => {
                new_paragraph && !self.structured && !self.midway && self.moves_in_paragraph > 2
            }
            _ => false,
        }
    }

    fn push(&mut self, mut lexeme: Lexeme) {
        if lexeme.gap == Gap::Paragraph {
            self.moves_in_paragraph = 0;
        }
        match &lexeme.token {
            Token::Tag(name, _) if self.first_tag.is_none() => self.first_tag = Some(name.clone()),
            Token::Point(_) if self.depth == 0 && !self.midway => {
                self.moves += 1;
                self.moves_in_paragraph += 1;
            }
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Result(_) => self.has_result |= self.depth == 0,
            _ => {}
        }
        let token = &lexeme.token;
        if !matches!(token, Token::Comment(_) | Token::Prose(_)) {
            self.begun = true;
            self.past_tags |= !matches!(token, Token::Tag(..) | Token::BadTag(_));
            self.structured |= matches!(token, Token::Tag(..) | Token::Number(..));
            self.midway = matches!(token, Token::Dash | Token::Take | Token::Open);
        }
        if self.refused {
            return;
        }
        self.bytes += lexeme.bytes;
        if self.bytes > MAX_GAME_BYTES || self.lexemes.len() >= MAX_GAME_TOKENS {
            lexeme.token = too_long();
            (self.begun, self.refused, self.lexemes) = (true, true, Vec::new());
        }
        self.lexemes.push(lexeme);
    }

    /// Removes the lines of prose that stand after a blank line at the end.
    fn split_off_title(&mut self) -> Vec<Lexeme> {
        let is_prose = |lexeme: &&Lexeme| matches!(lexeme.token, Token::Prose(_));
        let prose = self.lexemes.iter().rev().take_while(is_prose).count();
        let end = self.lexemes.len();
        let title = (end - prose..end).find(|&index| self.lexemes[index].gap == Gap::Paragraph);
        match title {
            Some(title) if self.moves > 0 => self.lexemes.split_off(title),
            _ => Vec::new(),
        }
    }
}
