//! The game that the client has set up, which may stop between a mill and its capture.

use std::iter;

use crate::protocol::{Dialect, GameText};
use crate::rules::{Move, MoveError, Outcome, Referee, Rules, excerpt};

/// A game, read and written in tokens: whole turns or, with split captures, steps and captures.
#[derive(Clone, Debug)]
pub struct SplitGame {
    referee: Referee,
    split_captures: bool,
    /// A step that has closed a mill and has yet to take its stone. The referee has not seen it.
    pending: Option<Move>,
}

impl SplitGame {
    pub fn new(referee: Referee, split_captures: bool) -> Self {
        Self {
            referee,
            split_captures,
            pending: None,
        }
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn pending(&self) -> Option<Move> {
        self.pending
    }

    /// The game that a `position` command describes, under the same rules as this one.
    pub fn read(&self, text: &GameText) -> Result<Self, String> {
        let rules = self.referee.rules();
        let referee = match &text.start {
            Some(start) => Referee::from_fen(rules, start).map_err(|error| error.to_string())?,
            None => Referee::new(rules),
        };
        Self::new(referee, self.split_captures).after(&text.moves)
    }

    /// The game after some moves, with spaces between.
    pub fn after(mut self, moves: &str) -> Result<Self, String> {
        let pending = self.pending.take().map(|step| self.rules().move_text(step));
        let mut turns = turns(pending.as_deref(), moves).peekable();
        while let Some(turn) = turns.next() {
            let Err(error) = self.referee.play_text(&turn) else {
                continue;
            };
            match error.awaiting_capture() {
                Some(step) if self.split_captures && turns.peek().is_none() => {
                    self.pending = Some(step);
                }
                _ => return Err(self.at_ply(&error)),
            }
        }
        Ok(self)
    }

    /// Takes back a turn, or the half of one. Says whether there was any.
    pub fn undo(&mut self) -> bool {
        self.pending.take().is_some() || self.referee.undo().is_some()
    }

    /// Replays the game under other house rules, as far as they allow. Gives the reason if that
    /// is not to its end.
    pub fn adopt(&mut self, rules: Rules, split_captures: bool) -> Result<(), String> {
        let start = Referee::from_setup(rules, self.referee.start());
        let old = std::mem::replace(self, Self::new(start, split_captures));
        for &mv in old.referee.moves() {
            self.referee.play(mv).map_err(|error| self.at_ply(&error))?;
        }
        if let Some(step) = old.pending {
            *self = self.clone().after(&rules.move_text(step))?;
        }
        Ok(())
    }

    /// The game as a client of this dialect judges it. GBGP's GUIs do not count the position they
    /// started from toward a repetition, so for them the game begins one ply later.
    pub fn judged_by(&self, dialect: Dialect) -> Referee {
        let (Dialect::Gbgp, [first, rest @ ..]) = (dialect, self.referee.moves()) else {
            return self.referee.clone();
        };
        let later = || -> Result<Referee, MoveError> {
            let mut opening = Referee::from_setup(self.rules(), self.referee.start());
            opening.play(*first)?;
            let mut game = Referee::from_setup(self.rules(), opening.setup());
            rest.iter().try_for_each(|&mv| game.play(mv))?;
            Ok(game)
        };
        later().expect("the same moves were legal before")
    }

    /// The result. A turn that is under way has made progress, so no draw applies to it.
    pub fn outcome(&self, dialect: Dialect) -> Option<Outcome> {
        let outcome = self.judged_by(dialect).outcome();
        outcome.filter(|_| self.pending.is_none())
    }

    /// The turns that can be played, or completed.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = self.referee.legal_moves();
        moves.retain(|mv| self.pending.is_none_or(|step| mv.step() == step));
        moves
    }

    /// The turns that the words of `searchmoves` name, and the first word's fault that names none.
    /// A step that closes a mill stands for all its captures.
    pub fn choose(&self, words: &str) -> (Vec<Move>, Option<String>) {
        let step = self.pending.map(|step| self.rules().move_text(step));
        let texts: Vec<String> = match &step {
            Some(step) => (words.split_whitespace())
                .flat_map(|word| turns(is_capture(word).then_some(step), word))
                .collect(),
            None => turns(None, words).collect(),
        };
        let (legal, mut named, mut fault) = (self.legal_moves(), Vec::new(), None);
        for text in texts {
            let parsed = self.referee.parse_move(&text);
            match parsed.or_else(|error| error.awaiting_capture().ok_or(error)) {
                Ok(mv) if self.pending.is_none_or(|step| mv.step() == step) => named.push(mv),
                Ok(_) => drop(fault.get_or_insert(format!("'{}' is no capture", excerpt(&text)))),
                Err(error) => drop(fault.get_or_insert(error.to_string())),
            }
        }
        let wanted =
            |mv: &Move| named.is_empty() || named.contains(mv) || named.contains(&mv.step());
        (legal.into_iter().filter(wanted).collect(), fault)
    }

    /// Writes a line of play that starts in the current position.
    pub fn tokens(&self, moves: &[Move]) -> Vec<String> {
        let rules = self.rules();
        if !self.split_captures {
            return moves.iter().map(|&mv| rules.move_text(mv)).collect();
        }
        let halves = moves.iter().flat_map(|mv| {
            let capture = mv.capture().map(|at| format!("x{}", rules.point_name(at)));
            iter::once(rules.move_text(mv.step())).chain(capture)
        });
        halves.skip(self.pending.is_some().into()).collect()
    }

    fn rules(&self) -> Rules {
        self.referee.rules()
    }

    fn at_ply(&self, error: &MoveError) -> String {
        format!("{error} (ply {})", self.referee.moves().len() + 1)
    }
}

pub fn is_capture(token: &str) -> bool {
    token.trim_start_matches('/').starts_with(['x', 'X'])
}

/// Groups tokens into turns, by joining each capture to the step before it.
fn turns<'a>(step: Option<&'a str>, tokens: &'a str) -> impl Iterator<Item = String> + 'a {
    let mut tokens = step.into_iter().chain(tokens.split_whitespace()).peekable();
    iter::from_fn(move || {
        let step = tokens.next()?;
        let capture = tokens.next_if(|token| is_capture(token));
        Some([step, capture.unwrap_or("")].concat())
    })
}
