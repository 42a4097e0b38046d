//! Interprets one game's tokens, and tells the builder what they say.

use std::iter::Peekable;
use std::vec;

use super::move_numbers::{Mismatch, MoveNumbers, Number};
use super::points::{self, NotationSoFar, Points};
use super::remarks;
use super::tags::{self, Assumed};
use super::token::{Lexeme, Token};
use super::words::is_number;
use crate::rules::{MoveError, excerpt};
use crate::study::pgn::GameBuilder;
use crate::study::record::{GameResult, ReadError, Record, Turn};

/// After so many notes on a game, doubts about single lines are no longer listed.
const MAX_NOTES: usize = 8;

pub fn parse(
    lexemes: Vec<Lexeme>,
    assumed: Assumed,
    so_far: &mut NotationSoFar,
) -> Result<Record, ReadError> {
    let mut record = tags::read(&lexemes, assumed)?;
    let names = Vec::from_iter(lexemes.iter().filter_map(|lexeme| match &lexeme.token {
        Token::Point(name) if !is_number(name) => Some(name.as_str()),
        _ => None,
    }));
    let (notation, note) = so_far.choose(record.rules, &names);
    record.notes.extend(note.map(String::from));
    let has_numbers = |lexeme: &Lexeme| matches!(lexeme.token, Token::Number(..));
    let style = Style {
        is_numbered: lexemes.iter().any(has_numbers),
        names_points: !names.is_empty(),
        has_foreign_rings: note.is_none() && points::shows_rings(record.rules, &names),
    };
    // A note must not come between the parts of a move.
    let is_note = |lexeme: &Lexeme| matches!(lexeme.token, Token::Note(_));
    let (notes, lexemes): (Vec<_>, Vec<_>) = lexemes.into_iter().partition(is_note);
    let mut parser = Parser {
        style,
        points: Points::new(record.rules, notation),
        numbers: MoveNumbers::new(&record, &lexemes),
        lexemes: notes.into_iter().chain(lexemes).peekable(),
        builder: GameBuilder::new(record),
        typed: String::new(),
        line: 0,
        has_ended: false,
        first_remark: None,
        remark_with_result: None,
    };
    while let Some(lexeme) = parser.lexemes.next() {
        parser.line = lexeme.line;
        parser.interpret(lexeme.token)?;
    }
    parser.finish()
}

/// How a game is written, as a whole.
struct Style {
    is_numbered: bool,
    /// The points have names, so that a bare number is no move.
    names_points: bool,
    /// The names are those of Morabaraba's rings, but the game is another.
    has_foreign_rings: bool,
}

struct Remark {
    line: usize,
    excerpt: String,
}

type Lexemes = std::iter::Chain<vec::IntoIter<Lexeme>, vec::IntoIter<Lexeme>>;

struct Parser {
    lexemes: Peekable<Lexemes>,
    style: Style,
    points: Points,
    numbers: MoveNumbers,
    builder: GameBuilder,
    /// The last step and the removals after it, as they were typed.
    typed: String,
    /// The line of the last token.
    line: usize,
    /// A result has come after the moves.
    has_ended: bool,
    first_remark: Option<Remark>,
    remark_with_result: Option<Remark>,
}

impl Parser {
    fn interpret(&mut self, token: Token) -> Result<(), ReadError> {
        let in_main = self.builder.is_in_main_line();
        let is_over = in_main && self.has_ended;
        match token {
            Token::Point(text) if self.style.names_points && is_number(&text) => {
                if !is_over && self.lexemes.peek().is_none() {
                    self.note_cut(&text);
                }
                self.builder.comment(text);
            }
            Token::Point(point) if is_over => {
                return Err(self.fault(format!("move '{point}' comes after the result")));
            }
            Token::Point(point) => self.step(&point)?,
            Token::Take => {
                let victim = self.point_after("x")?;
                self.play(&victim)?;
                if in_main {
                    self.numbers.removal();
                }
            }
            Token::Number(value, is_blacks) if in_main => {
                let number = Number { value, is_blacks };
                let checked = self.numbers.number(number, self.builder.game());
                checked.map_err(|mismatch| self.out_of_step(mismatch))?;
                if !is_over && self.lexemes.peek().is_none() {
                    self.note_cut(&number.to_string());
                }
            }
            Token::Mark(mark) => self.builder.mark(mark),
            Token::Comment(text) => self.builder.comment(text),
            Token::Remark(text) => self.remark(text)?,
            Token::Open => self.builder.open_variation(self.line)?,
            Token::Close => {
                self.set_aside_unfinished_turn();
                self.builder.close_variation(self.line)?;
            }
            Token::Result(result) if in_main => {
                self.has_ended = self.has_moves();
                if result != GameResult::Unknown {
                    self.builder.record.result = result;
                }
            }
            Token::Resigns(side) if in_main && !self.has_result() => {
                let loser = side.unwrap_or(self.builder.game().position().side_to_move());
                self.builder.record.declare(Some(loser.opponent()));
            }
            Token::Dash => return Err(self.unreadable("-")),
            Token::Mistyped(word) if is_over => self.builder.comment(word),
            Token::Mistyped(word) => return Err(self.unreadable(&word)),
            Token::Note(note) => self.note(self.line, &note),
            Token::Fault(reason) => return Err(self.fault(reason)),
            Token::Tag(..) | Token::BadTag(_) => {}
            Token::Number(..) | Token::Result(_) | Token::Resigns(_) => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Record, ReadError> {
        if let Some(Remark { line, excerpt }) = &self.first_remark
            && self.builder.record.is_empty()
        {
            let reason = format!("it has no moves, only '{excerpt}'");
            return Err(ReadError::at(*line, reason));
        }
        self.numbers.end_turn().map_err(|error| self.fault(error))?;
        if let Some(Remark { line, excerpt }) = self.remark_with_result.take()
            && !self.has_result()
        {
            let note = format!("'{excerpt}' is read as a remark, not as the result");
            self.note(line, &note);
        }
        self.set_aside_unfinished_turn();
        self.builder.finish(self.line)
    }

    fn step(&mut self, point: &str) -> Result<(), ReadError> {
        if is_number(point) && !self.style.is_numbered && self.builder.record.tags.is_empty() {
            return Err(self.fault(
                "bare numbers name no known format: its points could be counted from 0 or from 1",
            ));
        }
        // After a turn that has yet to take a stone, the referee has the better explanation.
        if self.builder.is_in_main_line() && self.builder.game().pending().is_none() {
            let checked = self.numbers.step(self.builder.game());
            checked.map_err(|mismatch| self.out_of_step(mismatch))?;
        }
        self.typed = point.into();
        let mut step = self.grid_name(point)?;
        if self.skip(&Token::Dash) {
            step += &self.point_after("-")?;
        }
        self.play(&step)
    }

    fn play(&mut self, action: &str) -> Result<(), ReadError> {
        let interrupts_turn = self.builder.game().pending().is_some()
            && !self.builder.line().turns.is_empty()
            && !action.starts_with('x');
        match self.builder.play(action) {
            Ok(()) => Ok(()),
            Err(error) if interrupts_turn => Err(self.builder.fault_at_move(self.line, error)),
            Err(error) => Err(self.illegal(error)),
        }
    }

    /// A sign, and the name of the point that must come after it.
    fn point_after(&mut self, sign: &str) -> Result<String, ReadError> {
        self.typed += sign;
        match self.lexemes.next().map(|next| next.token) {
            Some(Token::Point(point)) => {
                self.typed += &point;
                Ok(sign.to_owned() + &self.grid_name(&point)?)
            }
            Some(Token::Mistyped(word)) => Err(self.unreadable(&(self.typed.clone() + &word))),
            _ => Err(self.unreadable(&self.typed)),
        }
    }

    /// A name that the board lacks is left for the referee to refuse.
    fn grid_name(&self, typed: &str) -> Result<String, ReadError> {
        match self.points.find(typed) {
            Some(point) => Ok(self.builder.record.rules.layout().name(point).into()),
            None if is_number(typed) => {
                let last = self.points.count();
                let reason = format!("illegal move '{typed}': the points run from 1 to {last}");
                Err(self.builder.fault_at_move(self.line, reason))
            }
            None => Ok(typed.into()),
        }
    }

    fn remark(&mut self, text: String) -> Result<(), ReadError> {
        if !self.style.is_numbered && remarks::starts_with_move(&text, &self.points) {
            return Err(self.unreadable(remarks::first_word(&text)));
        }
        let remark = Remark {
            line: self.line,
            excerpt: excerpt(&text),
        };
        if remarks::names_move(&text, &self.points) {
            let note = format!("'{}' is read as a remark, not as moves", remark.excerpt);
            self.note(self.line, &note);
        } else if self.has_moves() && !self.has_ended && remarks::is_start_of_move(&text) {
            self.note_cut(&remark.excerpt);
        }
        if !self.has_moves() {
            self.first_remark.get_or_insert(remark);
        } else if remarks::ends_in_result(&text) {
            self.remark_with_result = Some(remark);
        }
        self.builder.comment(text);
        Ok(())
    }

    /// Makes a comment of a last turn that stops before its capture, as Sanmill's may.
    fn set_aside_unfinished_turn(&mut self) {
        let Some(turn) = self.builder.take_unfinished_turn() else {
            return;
        };
        let text = self.builder.record.rules.move_text(turn.mv);
        if self.builder.is_in_main_line() {
            let note = format!("the last turn, {text}, is unfinished: it has yet to take a stone");
            self.builder.record.notes.push(note);
        }
        let line = self.builder.line();
        line.comment(format!("{text} follows, and has yet to take a stone"));
        for comment in turn.comments {
            line.comment(comment);
        }
        // Its alternatives need a move to hang on.
        if let Some(last) = line.turns.last_mut() {
            for mut variation in turn.variations {
                variation.turns.insert(0, Turn::new(last.mv));
                last.variations.push(variation);
            }
        } else if !turn.variations.is_empty() {
            let note = format!("the variations on the unfinished turn {text} are left out");
            self.note(self.line, &note);
        }
    }

    fn skip(&mut self, token: &Token) -> bool {
        self.lexemes.next_if(|next| next.token == *token).is_some()
    }

    fn has_moves(&self) -> bool {
        !self.builder.record.main.turns.is_empty()
    }

    fn has_result(&self) -> bool {
        self.builder.record.result != GameResult::Unknown
    }

    fn note(&mut self, line: usize, note: &str) {
        let notes = &mut self.builder.record.notes;
        if notes.len() < MAX_NOTES {
            notes.push(format!("line {line}: {note}"));
        }
    }

    fn note_cut(&mut self, text: &str) {
        let note = format!("'{text}' is no whole move, so the record may be cut off");
        self.note(self.line, &note);
    }

    fn fault(&self, reason: impl ToString) -> ReadError {
        ReadError::at(self.line, reason)
    }

    /// The missing move may have been taken for a remark.
    fn out_of_step(&self, mismatch: Mismatch) -> ReadError {
        let last_turn = self.builder.record.main.turns.last();
        match last_turn.and_then(|turn| turn.comments.last()) {
            Some(text) => self.fault(format!("{mismatch}, after the remark '{}'", excerpt(text))),
            None => self.fault(mismatch),
        }
    }

    /// Quotes the whole of the move, as it was typed.
    fn illegal(&mut self, mut error: MoveError) -> ReadError {
        while self.skip(&Token::Take) && self.point_after("x").is_ok() {}
        error.text = excerpt(&self.typed);
        let hint = if self.style.has_foreign_rings {
            " (if this is ring notation, name the game as Morabaraba)"
        } else if self.typed.matches('x').count() == 2 {
            " (it takes two stones)"
        } else {
            ""
        };
        (self.builder).fault_at_move(self.line, format!("{error}{hint}"))
    }

    fn unreadable(&self, text: &str) -> ReadError {
        let text = excerpt(text);
        let reason = format!("unreadable move '{text}': a move looks like d6, d6xb4 or d6-d5");
        self.builder.fault_at_move(self.line, reason)
    }
}
