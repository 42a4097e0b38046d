//! One game's tokens to a record, with every move checked by the referee.

mod moves;

use std::vec;

use super::lexer::Lexeme;
use super::words::{self, Token, is_number};
use crate::rules::{Player, SplitGame, excerpt};
use crate::study::pgn::tags::{self, Assumed};
use crate::study::record::{GameResult, Line, MAX_NESTING, Numbering, ReadError, Record, Turn};

pub fn parse(lexemes: Vec<Lexeme>, assumed: Assumed) -> Result<Record, ReadError> {
    let has = |wanted: fn(&Token) -> bool| lexemes.iter().any(|lexeme| wanted(&lexeme.token));
    let record = tags::read(&lexemes, assumed)?;
    let mut parser = Parser {
        is_numbered: has(|token| matches!(token, Token::Number(..))),
        names_points: has(|token| matches!(token, Token::Point(point) if !is_number(point))),
        lexemes: lexemes.into_iter(),
        game: SplitGame::new(record.start()),
        record,
        typed: String::new(),
        line: 0,
    };
    parser.record.main = parser.line(0)?;
    parser.record.check_result();
    Ok(parser.record)
}

pub fn fault(line: usize, reason: impl ToString) -> ReadError {
    let reason = reason.to_string();
    ReadError::Game { line, reason }
}

struct Parser {
    lexemes: vec::IntoIter<Lexeme>,
    is_numbered: bool,
    /// The points have names, so that a bare number is no move.
    names_points: bool,
    record: Record,
    /// The game up to the token being read.
    game: SplitGame,
    /// The last step and the removals after it, as they were typed.
    typed: String,
    /// The line of the last token.
    line: usize,
}

impl Parser {
    /// Reads and plays the moves up to the closing bracket or, in the main line, the end.
    fn line(&mut self, depth: usize) -> Result<Line, ReadError> {
        let (opened, mut line) = (self.line, Line::default());
        let (mut number, mut remark, mut ended) = (None, None, false);
        let mut numbering = Numbering::new(self.record.start);
        loop {
            let Some(token) = self.next() else {
                match remark {
                    _ if depth > 0 => {
                        return Err(fault(opened, "a variation has no closing bracket"));
                    }
                    Some((at, text)) if line.turns.is_empty() && self.record.is_empty() => {
                        return Err(fault(at, format!("it has no moves, only '{text}'")));
                    }
                    _ => break,
                }
            };
            match token {
                Token::Point(text) if self.names_points && is_number(&text) => line.comment(text),
                Token::Point(point) if ended => {
                    return Err(self.fault(format!("move '{point}' comes after the result")));
                }
                Token::Point(point) => {
                    self.step(&point, &mut line)?;
                    numbering.count(false);
                }
                Token::Take => {
                    let victim = self.point_after("x")?;
                    self.play(&victim, &mut line)?;
                    numbering.count(true);
                }
                Token::Number(next, black) if depth == 0 => {
                    if let Some(last) = number.replace(next).filter(|&last| !black && last != next)
                    {
                        self.check_number(last, next, numbering, &line)?;
                    }
                }
                Token::Mark(mark) => {
                    if let Some(turn) = line.turns.last_mut() {
                        turn.marks.push(mark);
                    }
                }
                Token::Comment(text) => line.comment(text),
                Token::Remark(text) => {
                    self.check_remark(&text)?;
                    remark.get_or_insert((self.line, excerpt(&text)));
                    line.comment(text);
                }
                Token::Open => self.variation(&mut line, depth + 1)?,
                Token::Close if depth > 0 => break,
                Token::Close => return Err(self.fault("')' closes no variation")),
                Token::Result(result) if depth == 0 => {
                    ended = !line.turns.is_empty();
                    if result != GameResult::Unknown {
                        self.record.result = result;
                    }
                }
                Token::Resigns(side) if depth == 0 && self.record.result == GameResult::Unknown => {
                    let loser = side.unwrap_or(self.game.position().side_to_move());
                    self.record.declare(Some(loser.opponent()));
                }
                Token::Dash => return Err(self.unreadable("-")),
                Token::Mistyped(word) if ended => line.comment(word),
                Token::Mistyped(word) => return Err(self.unreadable(&word)),
                Token::Fault(reason) => return Err(self.fault(reason)),
                _ => {}
            }
        }
        if self.game.pending().is_some() {
            self.set_aside_last_turn(&mut line, depth);
        }
        Ok(line)
    }

    /// Reads a line that replaces the last move, and leaves the game as it was.
    fn variation(&mut self, line: &mut Line, depth: usize) -> Result<(), ReadError> {
        if depth > MAX_NESTING {
            return Err(self.fault(format!("variations nest at most {MAX_NESTING} deep")));
        }
        // A step replaces the last step, and with it any turns of removals alone.
        let mut ahead = self.lexemes.as_slice().iter().map(|next| &next.token);
        let first =
            ahead.find(|token| matches!(token, Token::Point(_) | Token::Take | Token::Close));
        let is_step = matches!(first, Some(Token::Point(_)));
        let Some(index) = line
            .turns
            .iter()
            .rposition(|turn| !(is_step && turn.mv.is_removal()))
        else {
            return Err(self.fault("a variation comes after the move it replaces"));
        };
        let replaced = Vec::from_iter(line.turns[index..].iter().map(|turn| turn.mv));
        self.take_back(replaced.len());
        let variation = self.line(depth)?;
        self.take_back(variation.turns.len());
        for mv in replaced {
            self.game.play(mv).expect("it was legal before");
        }
        let turn = &mut line.turns[index];
        if variation.turns.is_empty() {
            turn.comments.extend(variation.comments);
        } else {
            turn.variations.push(variation);
        }
        Ok(())
    }

    /// Makes a comment of a turn that stops before its capture, as Sanmill's may.
    fn set_aside_last_turn(&mut self, line: &mut Line, depth: usize) {
        self.game.undo();
        let Some(turn) = line.turns.pop() else { return };
        let text = self.game.rules().move_text(turn.mv);
        if depth == 0 {
            (self.record.notes).push(format!(
                "the last turn, {text}, is unfinished: it has yet to take a stone"
            ));
        }
        line.comment(format!("{text} follows, and has yet to take a stone"));
        turn.comments
            .into_iter()
            .for_each(|comment| line.comment(comment));
        // Its alternatives need a move to hang on.
        for mut variation in turn.variations {
            if let Some(last) = line.turns.last_mut() {
                variation.turns.insert(0, Turn::new(last.mv));
                last.variations.push(variation);
            }
        }
    }

    /// Moves must not be lost in a remark unnoticed.
    fn check_remark(&mut self, text: &str) -> Result<(), ReadError> {
        let layout = self.game.rules().layout();
        let is_move =
            |word: &str| words::point(word).is_ok_and(|(_, name)| layout.point(name).is_some());
        let mut words = text.split([' ', '.', '(']);
        if !self.is_numbered && is_move(text) {
            let word = words
                .find(|word| words::token(word).is_none())
                .unwrap_or(text);
            return Err(self.unreadable(word));
        }
        if words.any(is_move) && self.record.notes.len() < 8 {
            let (line, text) = (self.line, excerpt(text));
            (self.record.notes).push(format!(
                "line {line}: '{text}' is read as a remark, not as moves"
            ));
        }
        Ok(())
    }

    /// A move that was left out would hand all the later ones to the wrong side, unnoticed.
    fn check_number(
        &self,
        last: u32,
        next: u32,
        numbering: Numbering,
        line: &Line,
    ) -> Result<(), ReadError> {
        let white_moves = self.game.position().side_to_move() == Player::White;
        let numbers_each_ply = next as usize == self.plies() + 1;
        let is_in_step = white_moves || numbers_each_ply || numbering.is_row_full();
        if next.saturating_sub(last) > 1 || !is_in_step {
            let remark = line.turns.last().and_then(|turn| turn.comments.last());
            let clue = remark.map(|text| format!(", after the remark '{}'", excerpt(text)));
            let clue = clue.unwrap_or_default();
            return Err(self.fault(format!("a move is missing or extra before '{next}.'{clue}")));
        }
        Ok(())
    }

    fn next(&mut self) -> Option<Token> {
        let lexeme = self.lexemes.next()?;
        self.line = lexeme.line;
        Some(lexeme.token)
    }

    fn peek(&self) -> Option<&Token> {
        self.lexemes.as_slice().first().map(|next| &next.token)
    }

    fn fault(&self, reason: impl ToString) -> ReadError {
        fault(self.line, reason)
    }

    fn plies(&self) -> usize {
        self.game.referee().moves().len()
    }

    fn take_back(&mut self, turns: usize) {
        for _ in 0..turns {
            self.game.undo();
        }
    }
}
