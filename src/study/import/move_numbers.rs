//! Checks the main line against its move numbers. A move that was left out would otherwise hand all
//! the later ones to the wrong side, unnoticed.

use super::token::{Lexeme, Token};
use crate::rules::{Player, SplitGame};
use crate::study::record::{Numbering, Record};

/// What the numbers show to be wrong.
#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("a move is missing or extra before '{0}'")]
    Move(Number),
    #[error("the turns before '{0}' are missing: add them, or the position as a FEN tag")]
    Start(Number),
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: u32,
    /// It has three dots.
    pub is_blacks: bool,
}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let dots = if self.is_blacks { "..." } else { "." };
        write!(f, "{}{dots}", self.value)
    }
}

pub struct MoveNumbers {
    /// The halves of turns that have been played.
    numbering: Numbering,
    last: Option<u32>,
    /// The last number, until a move has come after it.
    unused: Option<Number>,
    /// The first numbered move must say how many came before it. A position may be of any turn.
    awaits_first: bool,
    /// Dots after every number only lead the eye to the moves.
    dots_mean_black: bool,
    /// Black's number on White's move. The dots were a slip if Black's move follows under it.
    misplaced: Option<Number>,
}

impl MoveNumbers {
    pub fn new(record: &Record, lexemes: &[Lexeme]) -> Self {
        let dotted = lexemes.iter().filter_map(|lexeme| match lexeme.token {
            Token::Number(_, is_blacks) => Some(is_blacks),
            _ => None,
        });
        let dotted = Vec::from_iter(dotted);
        Self {
            numbering: Numbering::new(record.start),
            last: None,
            unused: None,
            awaits_first: record.has_usual_start(),
            dots_mean_black: dotted.len() == 1 || dotted.contains(&false),
            misplaced: None,
        }
    }

    pub fn number(&mut self, number: Number, game: &SplitGame) -> Result<(), Mismatch> {
        self.unused = Some(number);
        let last = self.last.replace(number.value);
        let Some(last) = last.filter(|&last| last != number.value) else {
            return Ok(());
        };
        self.end_turn()?;
        let starts_turn =
            white_moves(game) || self.numbering.is_row_full() || numbers_each_ply(number, game);
        if number.value.saturating_sub(last) > 1 || !number.is_blacks && !starts_turn {
            return Err(Mismatch::Move(number));
        }
        Ok(())
    }

    /// Counts a step that is about to be played in `game`.
    pub fn step(&mut self, game: &SplitGame) -> Result<(), Mismatch> {
        self.misplaced = None;
        if let Some(number) = self.unused.take() {
            let is_ahead = number.value as usize > self.numbering.next_number();
            if std::mem::take(&mut self.awaits_first) && is_ahead && !numbers_each_ply(number, game)
            {
                return Err(Mismatch::Start(number));
            }
            let is_whites_turn = white_moves(game) && self.numbering.is_row_full();
            if number.is_blacks && self.dots_mean_black && is_whites_turn {
                self.misplaced = Some(number);
            }
        }
        self.numbering.count(false);
        Ok(())
    }

    /// Checks the moves under the last number, once no more can come.
    pub fn end_turn(&self) -> Result<(), Mismatch> {
        self.misplaced.map(Mismatch::Move).map_or(Ok(()), Err)
    }

    pub fn removal(&mut self) {
        self.unused = None;
        self.numbering.count(true);
    }
}

fn white_moves(game: &SplitGame) -> bool {
    game.position().side_to_move() == Player::White
}

/// Whether the number fits a record that gives each ply one of its own.
fn numbers_each_ply(number: Number, game: &SplitGame) -> bool {
    number.value as usize == game.referee().moves().len() + 1
}
