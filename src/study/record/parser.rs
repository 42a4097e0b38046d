//! One game's tokens to a record, with every move checked by the referee.

use std::iter::Peekable;
use std::vec;

use super::lexer::{Gap, Lexeme};
use super::words::Token;
use super::{GameResult, Line, MAX_NESTING, ReadError, Record, Turn, move_number, tags};
use crate::rules::{Player, Referee, Rules, excerpt};

pub fn parse(lexemes: Vec<Lexeme>, rules: Rules) -> Result<Record, ReadError> {
    let mut pairs = Vec::new();
    let mut text = Vec::new();
    for lexeme in lexemes {
        match lexeme.token {
            Token::Tag(name, value) => pairs.push((lexeme.line, name, value)),
            Token::BadTag(tag) => {
                let reason = format!("unreadable tag '{tag}': a tag looks like [White \"Name\"]");
                return Err(fault(lexeme.line, reason));
            }
            _ => text.push(lexeme),
        }
    }
    let mut record = tags::read(pairs, rules)?;
    let mut parser = Parser {
        lexemes: text.into_iter().peekable(),
        game: record.game(),
        line: 0,
        result: GameResult::Unknown,
    };
    record.main = parser.line(0)?;
    if parser.result != GameResult::Unknown {
        record.result = parser.result;
    }
    Ok(record)
}

pub fn fault(line: usize, reason: impl ToString) -> ReadError {
    let reason = reason.to_string();
    ReadError::Game { line, reason }
}

struct Parser {
    lexemes: Peekable<vec::IntoIter<Lexeme>>,
    /// The game up to the token being read.
    game: Referee,
    /// The line of the last token.
    line: usize,
    result: GameResult,
}

impl Parser {
    /// Reads and plays the moves up to the closing bracket or, in the main line, the end.
    fn line(&mut self, depth: usize) -> Result<Line, ReadError> {
        let opened = self.line;
        let mut line = Line::default();
        // Prose may stand above or below the moves. Among them it may be a mistyped move.
        let mut prose: Option<(usize, String)> = None;
        let mut number = None;
        while let Some(token) = self.next() {
            match token {
                Token::Point(point) => {
                    if let Some((at, text)) = prose.take().filter(|_| !line.turns.is_empty()) {
                        self.line = at;
                        return Err(self.unreadable(&text));
                    }
                    line.turns.push(self.turn(&point)?);
                }
                Token::Number(next, black) => {
                    if depth == 0 && !black && number.is_some_and(|last| last != next) {
                        self.check_number(next)?;
                    }
                    number = Some(next);
                }
                Token::Mark(mark) if !line.turns.is_empty() => {
                    line.turns
                        .last_mut()
                        .into_iter()
                        .for_each(|turn| turn.marks.push(mark));
                }
                Token::Comment(text) if text.is_empty() => {}
                Token::Comment(text) => line.comment(text),
                Token::Prose(text) => {
                    prose.get_or_insert_with(|| (self.line, text.clone()));
                    line.comment(text);
                }
                Token::Open => match line.turns.last_mut() {
                    Some(turn) => turn.variations.extend(self.variation(depth + 1)?),
                    None => return Err(self.fault("a variation comes after the move it replaces")),
                },
                Token::Close if depth > 0 => return Ok(line),
                Token::Close => return Err(self.fault("')' closes no variation")),
                Token::Result(result) if depth == 0 => {
                    self.result = result;
                    self.after_result(&mut line)?;
                }
                Token::Result(_) => {}
                Token::Fault(reason) => return Err(self.fault(reason)),
                other => return Err(self.unreadable(&spelling(&other))),
            }
        }
        match prose {
            _ if depth > 0 => Err(fault(opened, "a variation has no closing bracket")),
            Some((at, text)) if line.turns.is_empty() => {
                self.line = at;
                Err(self.unreadable(&text))
            }
            _ => Ok(line),
        }
    }

    /// Reads the rest of a move. Marks and comments may stand before its capture.
    fn turn(&mut self, first: &str) -> Result<Turn, ReadError> {
        let at = self.line;
        let mut text = self.point_name(first)?;
        let joined =
            |next: &Lexeme| next.gap == Gap::Nothing && matches!(next.token, Token::Point(_));
        if self.eat(&Token::Dash) || self.lexemes.peek().is_some_and(joined) {
            text = self.extend(text + "-")?;
        }
        let (mut marks, mut comments) = (Vec::new(), Vec::new());
        let is_note = |next: &Lexeme| matches!(next.token, Token::Mark(_) | Token::Comment(_));
        while let Some(note) = self.lexemes.next_if(is_note) {
            match note.token {
                Token::Mark(mark) => marks.push(mark),
                Token::Comment(comment) if !comment.is_empty() => comments.push(comment),
                _ => {}
            }
        }
        if self.eat(&Token::Take) {
            text = self.extend(text + "x")?;
        }
        if let Some(tail) = self
            .lexemes
            .next_if(|next| next.gap == Gap::Nothing && matches!(next.token, Token::Unknown(_)))
            && !matches!(&tail.token, Token::Unknown(sign) if sign == "+" || sign == ".")
        {
            return Err(self.unreadable(&(text + &spelling(&tail.token))));
        }
        self.line = at;
        let mv = self
            .game
            .play_text(&text)
            .map_err(|error| self.at_move(error))?;
        Ok(Turn {
            marks,
            comments,
            ..Turn::new(mv)
        })
    }

    /// Adds the point that must come next to the start of a move.
    fn extend(&mut self, text: String) -> Result<String, ReadError> {
        match self.lexemes.next().map(|next| next.token) {
            Some(Token::Point(point)) => Ok(text + &self.point_name(&point)?),
            Some(Token::Unknown(word)) => Err(self.unreadable(&(text + &word))),
            _ => Err(self.unreadable(&text)),
        }
    }

    /// The name of a point that may be given by its number in reading order, as PlayOK does.
    fn point_name(&self, point: &str) -> Result<String, ReadError> {
        let Ok(number) = point.parse::<usize>() else {
            return Ok(point.into());
        };
        let layout = self.game.rules().layout();
        let mut points: Vec<_> = layout.points().collect();
        points.sort_by_cached_key(|&point| {
            let (file, rank) = layout.coordinates(point);
            (std::cmp::Reverse(rank), file)
        });
        let found = number.checked_sub(1).and_then(|index| points.get(index));
        found
            .map(|&point| layout.name(point).into())
            .ok_or_else(|| {
                let last = points.len();
                self.at_move(format!(
                    "illegal move '{point}': the points run from 1 to {last}"
                ))
            })
    }

    /// Reads a line that replaces the last move, and leaves the game as it was.
    fn variation(&mut self, depth: usize) -> Result<Option<Line>, ReadError> {
        if depth > MAX_NESTING {
            return Err(self.fault(format!("variations nest at most {MAX_NESTING} deep")));
        }
        let replaced = self.game.undo().expect("a move came before");
        let line = self.line(depth)?;
        for _ in &line.turns {
            self.game.undo();
        }
        self.game.play(replaced).expect("it was legal before");
        Ok((line != Line::default()).then_some(line))
    }

    /// Keeps what follows the result as a comment, unless it is more moves.
    fn after_result(&mut self, line: &mut Line) -> Result<(), ReadError> {
        let mut words = Vec::new();
        while let Some(token) = self.next() {
            match token {
                Token::Comment(text) | Token::Prose(text) if !text.is_empty() => line.comment(text),
                Token::Unknown(word) => words.push(word),
                Token::Fault(reason) => return Err(self.fault(reason)),
                Token::Point(point) if words.is_empty() => {
                    return Err(self.fault(format!("move '{point}' comes after the result")));
                }
                Token::Point(number) => words.push(number),
                _ => {}
            }
        }
        if !words.is_empty() {
            line.comment(words.join(" "));
        }
        Ok(())
    }

    /// A move that was left out would hand all the later ones to the wrong side, unnoticed.
    fn check_number(&self, number: u32) -> Result<(), ReadError> {
        let plies = self.game.moves().len();
        let white_began = self.game.start().position.side_to_move() == Player::White;
        let numbers_each_ply = number as usize == plies + 1;
        if white_began && plies % 2 == 1 && !numbers_each_ply {
            return Err(self.fault(format!("a move is missing or extra before '{number}.'")));
        }
        Ok(())
    }

    fn next(&mut self) -> Option<Token> {
        let lexeme = self.lexemes.next()?;
        self.line = lexeme.line;
        Some(lexeme.token)
    }

    fn eat(&mut self, token: &Token) -> bool {
        self.lexemes.next_if(|next| next.token == *token).is_some()
    }

    fn fault(&self, reason: impl ToString) -> ReadError {
        fault(self.line, reason)
    }

    fn at_move(&self, reason: impl std::fmt::Display) -> ReadError {
        let number = move_number(self.game.start(), self.game.moves().len());
        self.fault(format!("at {number} {reason}"))
    }

    fn unreadable(&self, text: &str) -> ReadError {
        let text = excerpt(text);
        self.at_move(format!(
            "unreadable move '{text}': a move looks like d6, d6xb4 or d6-d5"
        ))
    }
}

/// How a token that is out of place was written.
fn spelling(token: &Token) -> String {
    match token {
        Token::Dash => "-".into(),
        Token::Take => "x".into(),
        Token::Mark(mark) => format!("${mark}"),
        Token::Unknown(word) => word.clone(),
        _ => String::new(),
    }
}
