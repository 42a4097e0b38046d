//! The one rule that tells moves from words: the numbered turns are the game.
//!
//! A line with a word in it is a remark as a whole, unless the turn that is due, a tag or a result
//! comes before the word. Then the remark runs to the next turn. In a bracket it is the bracket.

use super::token::Token;
use super::words;
use crate::rules::excerpt;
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
            (&Token::Number(number, _), 0) => {
                self.number = number;
                self.any_number = false;
            }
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
    brackets: Vec<Bracket>,
    notes: Vec<(usize, Token)>,
}

/// A round bracket that is open.
struct Bracket {
    /// Its place among the tokens.
    token: usize,
    text_start: usize,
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
        let (rest, token) =
            words::token(&text[at..]).unwrap_or_else(|| self.remark(text, at, line));
        let end = text.len() - rest.len();
        match token {
            Token::Number(number, _) if self.place.depth == 0 => {
                // The first turn may be numbered 0 or 1.
                self.has_due_number |=
                    self.place.any_number || number.saturating_sub(1) == self.number;
                self.number = if number == 1 { 1 } else { self.number };
            }
            Token::Point(_) | Token::Mistyped(_) => self.is_game |= self.has_due_number,
            Token::Result(GameResult::Unknown) => {}
            Token::Tag(..) | Token::Result(_) => self.is_game = true,
            Token::Open => self.brackets.push(Bracket {
                token: self.tokens.len(),
                text_start: end,
            }),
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
    fn remark<'a>(&mut self, text: &'a str, at: usize, line: usize) -> (&'a str, Token) {
        if let Some(bracket) = self.brackets.pop() {
            return self.bracket_as_comment(bracket, text, line);
        }
        let mut start = at;
        let length = if self.place.depth > 0 {
            Some(bracket_end(&text[at..]))
        } else if self.is_game {
            turn_start(&text[at..], self.place.number.saturating_add(1))
        } else {
            self.tokens.clear();
            start = 0;
            // A label may stand before a game that is all on its line.
            let is_game = |&first: &usize| first > at && turn_start(&text[first..], 2).is_some();
            let first_turn = turn_start(text, 1).filter(|_| self.number == 0);
            first_turn.filter(is_game)
        };
        let end = length.map_or(text.len(), |length| start + length);
        (&text[end..], Token::Remark(plain(&text[start..end])))
    }

    fn bracket_as_comment<'a>(
        &mut self,
        bracket: Bracket,
        text: &'a str,
        line: usize,
    ) -> (&'a str, Token) {
        let text = &text[bracket.text_start..];
        let (inside, rest) = text.split_at(bracket_end(text));
        let inside = plain(inside);
        let is_numbered = matches!(
            self.tokens.get(bracket.token + 1),
            Some((_, Token::Number(..)))
        );
        let moves = inside
            .split([' ', '.'])
            .filter(|word| words::name(word).is_ok());
        self.tokens.truncate(bracket.token);
        self.place.pass(&Token::Close);
        if is_numbered && moves.count() > 1 {
            let note = format!(
                "'({})' is read as a remark, not as a variation",
                excerpt(&inside)
            );
            self.notes.push((line, Token::Note(note)));
        }
        let rest = rest.strip_prefix([')', '）']).unwrap_or(rest);
        (rest, Token::Comment(inside))
    }

    /// The tokens, and after them any notes.
    pub fn finish(mut self) -> Vec<(usize, Token)> {
        self.tokens.extend(self.notes);
        self.tokens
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
