//! A game that is played token by token, as people click and as Sanmill speaks: a step, and then
//! each stone that it takes.

use super::{Move, MoveError, Position, Referee, Rules, Setup, points};

/// A game that may stop in the middle of a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SplitGame {
    referee: Referee,
    /// The start of a turn that has yet to take a stone. The referee has not seen it.
    pending: Option<Move>,
}

impl SplitGame {
    pub fn new(referee: Referee) -> Self {
        Self {
            referee,
            pending: None,
        }
    }

    /// The game up to the last whole turn.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn rules(&self) -> Rules {
        self.referee.rules()
    }

    /// The part of a turn that has been played.
    pub fn pending(&self) -> Option<Move> {
        self.pending
    }

    /// The position now, in which the mover owes a removal if a turn is under way.
    pub fn position(&self) -> Position {
        let start = self.referee.position();
        match (self.pending, self.rules().regional()) {
            (Some(so_far), Some(game)) => game.play_tokens(start, so_far),
            _ => start,
        }
    }

    /// A game that goes on from here. In the middle of a turn its first move is the rest of that.
    pub fn current(&self) -> Referee {
        if self.pending.is_none() {
            return self.referee.clone();
        }
        let setup = Setup {
            position: self.position(),
            quiet_plies: 0,
            ..self.referee.setup()
        };
        Referee::from_setup(self.rules(), setup)
    }

    /// The steps, or else the single removals, that may come next.
    pub fn legal_tokens(&self) -> Vec<Move> {
        let rules = self.rules();
        let position = self.position();
        if let Some(game) = rules.regional()
            && position.owed(position.side_to_move()) > 0
        {
            return points(game.removable(position))
                .map(Move::removal)
                .collect();
        }
        let mut steps = Vec::from_iter(rules.moves(position).into_iter().map(Move::step));
        steps.dedup();
        steps
    }

    /// Reads and plays a move, or any run of its tokens: `d6`, `xb4` or `d6xb4xc5`.
    pub fn play_text(&mut self, text: &str) -> Result<(), MoveError> {
        self.play(self.rules().read_move(text)?)
    }

    /// Plays all the tokens of `mv`, or none. They may run on into the removals of the next turn,
    /// since some programs join every removal to the step before it.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        let plies = self.referee.moves().len();
        let pending = self.pending;
        let Err(mut error) = mv
            .tokens()
            .try_for_each(|token| self.play_token(token, plies))
        else {
            return Ok(());
        };
        while self.referee.moves().len() > plies {
            self.referee.undo();
        }
        self.pending = pending;
        if pending.is_none() {
            error.text = self.rules().move_text(mv);
        }
        Err(error)
    }

    /// Plays a token of a run that began after so many `plies`.
    fn play_token(&mut self, token: Move, plies: usize) -> Result<(), MoveError> {
        let position = self.referee.position();
        let is_owed = position.owed(position.side_to_move()) > 0;
        if token.is_removal()
            && self.pending.is_none()
            && !is_owed
            && self.referee.moves().len() > plies
        {
            // The turn just finished takes one stone too many, and the referee says why.
            self.pending = self.referee.undo();
        }
        let turn = match self.pending {
            Some(so_far) if token.is_removal() => so_far.then_taking(token.to()),
            Some(_) => return self.require_whole_turn(),
            None => token,
        };
        self.pending = match self.referee.play(turn) {
            Ok(()) => None,
            Err(error) => Some(error.awaiting_capture().ok_or(error)?),
        };
        Ok(())
    }

    /// The error of a turn that has stopped short, if one has.
    pub fn require_whole_turn(&self) -> Result<(), MoveError> {
        let check = |so_far| {
            self.rules()
                .check_move(self.referee.position(), so_far)
                .map(drop)
        };
        self.pending.map_or(Ok(()), check)
    }

    /// Takes back a turn, or the part of one. Says whether there was any.
    pub fn undo(&mut self) -> bool {
        self.pending.take().is_some() || self.referee.undo().is_some()
    }
}
