//! The one rule that tells moves from words: the numbered turns are the game.
//!
//! A line with a word in it is a remark as a whole, unless the turn that is due, a tag or a result
//! comes before the word. Then the remark runs to the next turn. In a bracket it is the bracket.

use super::words::{self, Token};
use crate::study::record::GameResult;
use crate::text::plain;

/// How far a game's text has come.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// The last move number of the main line.
    number: u32,
    /// After tags the first number may be any.
    any_number: bool,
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

/// The tokens of one line so far, each with the number of the line that it starts on.
#[derive(Default)]
pub struct Row {
    pub tokens: Vec<(usize, Token)>,
    place: Place,
    /// The last move number before this line, or 1 once it has begun another game.
    number: u32,
    has_due_number: bool,
    is_game: bool,
    /// Each bracket that is open: its place among the tokens, and where its text starts.
    brackets: Vec<(usize, usize)>,
}

impl Row {
    pub fn new(place: Place) -> Self {
        Self {
            place,
            number: place.number,
            is_game: place.depth > 0,
            ..Self::default()
        }
    }

    /// Reads the token or the remark that starts `at` a place in the line, and says where it ends.
    pub fn read(&mut self, text: &str, at: usize, line: usize) -> usize {
        let (rest, token) = words::token(&text[at..]).unwrap_or_else(|| self.remark(text, at));
        let end = text.len() - rest.len();
        match token {
            Token::Number(number, _) if self.place.depth == 0 => {
                self.has_due_number |=
                    self.place.any_number || number.wrapping_sub(1) == self.number;
                self.number = if number == 1 { 1 } else { self.number };
            }
            Token::Point(_) | Token::Mistyped(_) => self.is_game |= self.has_due_number,
            Token::Result(GameResult::Unknown) => {}
            Token::Tag(..) | Token::Result(_) => self.is_game = true,
            Token::Open => self.brackets.push((self.tokens.len(), end)),
            Token::Close => drop(self.brackets.pop()),
            _ => {}
        }
        // `b2b4` is a slide.
        let lacks_dash = matches!(token, Token::Point(_)) && words::name(rest).is_ok();
        self.place.pass(&token);
        self.tokens.push((line, token));
        self.tokens
            .extend(lacks_dash.then_some((line, Token::Dash)));
        end
    }

    /// The remark that has a word `at` a place in the line, and what follows it.
    fn remark<'a>(&mut self, text: &'a str, at: usize) -> (&'a str, Token) {
        let (start, length) = if let Some((index, start)) = self.brackets.pop() {
            self.tokens.truncate(index);
            self.place.pass(&Token::Close);
            let (inside, rest) = text[start..].split_at(bracket_end(&text[start..]));
            let rest = rest.strip_prefix([')', '）']).unwrap_or(rest);
            return (rest, Token::Comment(plain(inside)));
        } else if self.place.depth > 0 {
            (at, Some(bracket_end(&text[at..])))
        } else if self.is_game {
            (
                at,
                turn_start(&text[at..], self.place.number.saturating_add(1)),
            )
        } else {
            self.tokens.clear();
            // A label may stand before a game that is all on its line.
            let is_game = |&first: &usize| first > at && turn_start(&text[first..], 2).is_some();
            (
                0,
                turn_start(text, 1)
                    .filter(|_| self.number == 0)
                    .filter(is_game),
            )
        };
        let end = length.map_or(text.len(), |length| start + length);
        (&text[end..], Token::Remark(plain(&text[start..end])))
    }
}

/// Where a text closes a bracket that it has not opened, or else its end.
fn bracket_end(text: &str) -> usize {
    let mut depth = 0;
    let closes = |c| {
        depth += i32::from("(（".contains(c)) - i32::from(")）".contains(c));
        depth < 0
    };
    text.find(closes).unwrap_or(text.len())
}

/// Where the turn of this number starts, after a space.
fn turn_start(text: &str, number: u32) -> Option<usize> {
    let spaces = text.match_indices(words::is_space);
    let mut starts = spaces.map(|(at, space)| at + space.len());
    starts.find(|&at| words::starts_turn(&text[at..], number))
}
