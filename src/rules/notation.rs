//! Moves as text.

use nom::character::complete::{char, one_of, satisfy, space0};
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Fault, Move, MoveError, Rules};

fn point_name(text: &str) -> IResult<&str, &str> {
    recognize((
        satisfy(|c| c.is_ascii_alphabetic()),
        satisfy(|c| c.is_ascii_digit()),
    ))
    .parse(text)
}

impl Rules {
    /// Writes a move: `d6`, `d6-d5`, either with its captures as in `d6xb4xc5`, or `xb4` alone.
    pub fn move_text(&self, mv: Move) -> String {
        self.line_text([mv])
    }

    /// Writes moves with spaces between.
    pub(crate) fn line_text(&self, moves: impl IntoIterator<Item = Move>) -> String {
        let layout = self.layout();
        let mut text = String::new();
        for mv in moves {
            if !text.is_empty() {
                text.push(' ');
            }
            if let Some(from) = mv.from() {
                text.extend([layout.name(from), "-"]);
            }
            if !mv.is_removal() {
                text += layout.name(mv.to());
            }
            for victim in mv.captures() {
                text.extend(["x", layout.name(victim)]);
            }
        }
        text
    }

    /// Reads a move without asking whether it is legal. Also takes `d6 xb4`, `d6/xb4` and capitals.
    pub(crate) fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let error = |fault| MoveError::new(text, fault);
        let step = opt((point_name, opt(preceded(char('-'), point_name))));
        let captures = many0(preceded((space0, opt(char('/')), one_of("xX")), point_name));
        let (_, (step, victims)) = all_consuming((step, captures))
            .parse(text.trim())
            .map_err(|_| error(Fault::Syntax))?;
        let point =
            |name: &str| (self.point(name)).ok_or_else(|| error(Fault::NoSuchPoint(name.into())));
        let mut mv = match step {
            Some((from, Some(to))) => Some(Move::slide(point(from)?, point(to)?)),
            Some((to, None)) => Some(Move::place(point(to)?)),
            None => None,
        };
        if victims.len() > Move::MOST_CAPTURES.into() {
            return Err(error(Fault::TakesOnly(Move::MOST_CAPTURES)));
        }
        for name in victims {
            let victim = point(name)?;
            mv = Some(mv.map_or(Move::removal(victim), |mv| mv.then_taking(victim)));
        }
        mv.ok_or_else(|| error(Fault::Syntax))
    }
}
