//! Points and signs to the steps and removals that they spell.

use super::Parser;
use crate::rules::{MoveError, excerpt};
use crate::study::import::words::{Token, is_number};
use crate::study::record::{Line, Numbering, ReadError, Turn};

impl Parser {
    pub(super) fn step(&mut self, point: &str, line: &mut Line) -> Result<(), ReadError> {
        if is_number(point) && !self.is_numbered && self.record.tags.is_empty() {
            return Err(self.fault(
                "bare numbers name no known format: its points could be counted from 0 or from 1",
            ));
        }
        self.typed = point.into();
        let mut text = self.point_name(point)?;
        if self.peek() == Some(&Token::Dash) {
            self.next();
            text += &self.point_after("-")?;
        }
        self.play(&text, line)
    }

    /// Plays a step or a removal. A turn joins the line at once, so that it can be annotated.
    pub(super) fn play(&mut self, token: &str, line: &mut Line) -> Result<(), ReadError> {
        let (was_pending, plies) = (self.game.pending().is_some(), self.plies());
        if let Err(error) = self.game.play_text(token) {
            return Err(self.illegal(error, token, line));
        }
        let turn = self.game.referee().moves().get(plies).copied();
        let mv = turn.or(self.game.pending()).expect("a token was played");
        match line.turns.last_mut() {
            Some(turn) if was_pending => turn.mv = mv,
            _ => line.turns.push(Turn::new(mv)),
        }
        Ok(())
    }

    /// A sign, and the name of the point that must come after it.
    pub(super) fn point_after(&mut self, sign: &str) -> Result<String, ReadError> {
        self.typed += sign;
        match self.lexemes.next().map(|next| next.token) {
            Some(Token::Point(point)) => {
                self.typed += &point;
                Ok(sign.to_owned() + &self.point_name(&point)?)
            }
            Some(Token::Mistyped(word)) => Err(self.unreadable(&(self.typed.clone() + &word))),
            _ => Err(self.unreadable(&self.typed)),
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
        let (found, last) = (points.get(number.wrapping_sub(1)), points.len());
        let reason = format!("illegal move '{point}': the points run from 1 to {last}");
        Ok(layout
            .name(*found.ok_or_else(|| self.at_move(reason))?)
            .into())
    }

    fn at_move(&self, reason: impl std::fmt::Display) -> ReadError {
        let mut numbering = Numbering::new(self.record.start);
        for &mv in self.game.referee().moves() {
            numbering.label(mv);
        }
        self.fault(format!("at {} {reason}", numbering.count(false).0))
    }

    /// Quotes a removal with the whole of its move, as it was typed.
    fn illegal(&mut self, mut error: MoveError, token: &str, line: &Line) -> ReadError {
        match (
            token.starts_with('x'),
            self.game.pending(),
            line.turns.last(),
        ) {
            (false, Some(_), _) => return self.at_move(error),
            // It may be one too many for the last turn.
            (true, None, Some(last)) => {
                self.game.undo();
                let whole = self.game.rules().move_text(last.mv) + token;
                error = self.game.play_text(&whole).err().unwrap_or(error);
            }
            _ => {}
        }
        while self.peek() == Some(&Token::Take)
            && self.next().is_some()
            && self.point_after("x").is_ok()
        {}
        error.text = excerpt(&self.typed);
        match self.typed.matches('x').count() {
            2 => self.at_move(format!("{error} (it takes two stones)")),
            _ => self.at_move(error),
        }
    }

    pub(super) fn unreadable(&self, text: &str) -> ReadError {
        let text = excerpt(text);
        self.at_move(format!(
            "unreadable move '{text}': a move looks like d6, d6xb4 or d6-d5"
        ))
    }
}
