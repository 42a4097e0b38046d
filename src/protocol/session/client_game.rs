//! The game that the client has set up, in the client's words.

use crate::protocol::{Dialect, GameText};
use crate::rules::{Move, MoveError, Outcome, Referee, Rules, SplitGame, excerpt};

/// A game, read and written in tokens: whole turns or, with split captures, steps and captures.
#[derive(Clone, Debug)]
pub struct ClientGame {
    game: SplitGame,
    split_captures: bool,
}

impl ClientGame {
    pub fn new(referee: Referee, split_captures: bool) -> Self {
        Self {
            game: SplitGame::new(referee),
            split_captures,
        }
    }

    /// The game up to the last whole turn.
    pub fn referee(&self) -> &Referee {
        self.game.referee()
    }

    /// The game from here on, which may be the middle of a turn.
    pub fn current(&self) -> Referee {
        self.game.current()
    }

    pub fn pending(&self) -> Option<Move> {
        self.game.pending()
    }

    /// The game that a `position` command describes, under the same rules as this one.
    pub fn read(&self, text: &GameText) -> Result<Self, String> {
        let referee = match &text.start {
            Some(start) => {
                Referee::from_fen(self.rules(), start).map_err(|error| error.to_string())?
            }
            None => Referee::new(self.rules()),
        };
        Self::new(referee, self.split_captures).after(&text.moves)
    }

    /// The game after some moves, with spaces between.
    pub fn after(mut self, moves: &str) -> Result<Self, String> {
        for run in runs(moves) {
            self.game
                .play_text(&run)
                .map_err(|error| self.at_ply(&error))?;
        }
        if !self.split_captures {
            self.game
                .require_whole_turn()
                .map_err(|error| self.at_ply(&error))?;
        }
        Ok(self)
    }

    /// Takes back a turn, or the part of one. Says whether there was any.
    pub fn undo(&mut self) -> bool {
        self.game.undo()
    }

    /// Replays the game under other house rules, as far as they allow. Gives the reason if that
    /// is not to its end.
    pub fn adopt(&mut self, rules: Rules, split_captures: bool) -> Result<(), String> {
        let old = std::mem::replace(self, Self::new(Referee::new(rules), split_captures));
        let old_rules = old.rules();
        let start = old.referee().start();
        let mut game = match start == old_rules.setup(old_rules.start()) {
            true => Referee::new(rules),
            false => Referee::from_fen(rules, &old_rules.setup_text(start))
                .map_err(|error| format!("the game starts afresh, because of a {error}"))?,
        };
        let replayed = (old.referee().moves().iter()).try_for_each(|&mv| game.play(mv));
        *self = Self::new(game, split_captures);
        let taken_back = |reason| format!("the game is taken back to before an {reason}");
        replayed.map_err(|error| taken_back(self.at_ply(&error)))?;
        if let Some(so_far) = old.pending() {
            *self = self
                .clone()
                .after(&rules.move_text(so_far))
                .map_err(taken_back)?;
        }
        Ok(())
    }

    /// The game as a client of this dialect judges it. GBGP's GUIs do not count the position they
    /// started from toward a repetition, so for them the game begins one ply later.
    pub fn judged_by(&self, dialect: Dialect) -> Referee {
        let (Dialect::Gbgp, [first, rest @ ..], None) =
            (dialect, self.referee().moves(), self.pending())
        else {
            return self.game.current();
        };
        let later = || -> Result<Referee, MoveError> {
            let mut opening = Referee::from_setup(self.rules(), self.referee().start());
            opening.play(*first)?;
            let mut game = Referee::from_setup(self.rules(), opening.setup());
            rest.iter().try_for_each(|&mv| game.play(mv))?;
            Ok(game)
        };
        later().expect("the same moves were legal before")
    }

    /// The result. A turn that is under way has made progress, so no draw applies to it.
    pub fn outcome(&self, dialect: Dialect) -> Option<Outcome> {
        self.judged_by(dialect).outcome()
    }

    /// What may come next, as the client would write it.
    pub fn legal_tokens(&self) -> Vec<String> {
        let moves = match self.split_captures {
            true => self.game.legal_tokens(),
            false => self.referee().legal_moves(),
        };
        moves
            .into_iter()
            .map(|mv| self.rules().move_text(mv))
            .collect()
    }

    /// The moves that the words of `searchmoves` name, and the first word's fault that names none.
    /// The start of a turn stands for all its endings.
    pub fn choose(&self, words: &str) -> (Vec<Move>, Option<String>) {
        let game = self.current();
        let position = game.position();
        let texts: Vec<String> = match position.owed(position.side_to_move()) {
            0 => runs(words),
            _ => words.split_whitespace().map(Into::into).collect(),
        };
        let mut moves = Vec::new();
        let mut fault = None;
        for text in texts {
            match game
                .parse_move(&text)
                .map_err(|error| (error.awaiting_capture(), error))
            {
                Ok(mv) => moves.push(mv),
                Err((Some(so_far), _)) => moves.extend(endings(&game, so_far)),
                Err(_) if self.pending().is_some() && !is_capture(&text) => {
                    fault.get_or_insert(format!("'{}' is no capture", excerpt(&text)));
                }
                Err((None, error)) => drop(fault.get_or_insert(error.to_string())),
            }
        }
        (moves, fault)
    }

    /// Writes a line of play that starts in the current position.
    pub fn tokens(&self, moves: &[Move]) -> Vec<String> {
        let tokens = match self.split_captures {
            true => moves.iter().flat_map(|mv| mv.tokens()).collect(),
            false => moves.to_vec(),
        };
        tokens
            .into_iter()
            .map(|mv| self.rules().move_text(mv))
            .collect()
    }

    /// The reply to ponder on, if the second token of a line is the opponent's.
    pub fn ponder_token(&self, line: &[Move]) -> Option<String> {
        let position = self.game.position();
        let is_split = self.split_captures && line.first()?.tokens().count() > 1;
        let next = self.rules().play(position, *line.first()?);
        let is_reply = !is_split && next.side_to_move() != position.side_to_move();
        self.tokens(line).into_iter().nth(1).filter(|_| is_reply)
    }

    fn rules(&self) -> Rules {
        self.game.rules()
    }

    fn at_ply(&self, error: &MoveError) -> String {
        format!("{error} (ply {})", self.referee().moves().len() + 1)
    }
}

/// Reads a position, `startpos` or a whole `position` command, each with any `moves` after it.
#[cfg(feature = "cli")]
pub fn read_game(rules: Rules, text: &str) -> Result<Referee, String> {
    let start = ClientGame::new(Referee::new(rules), false);
    let text = crate::protocol::parse::game_text(text).map_err(|error| error.to_string())?;
    Ok(start.read(&text)?.referee().clone())
}

/// The whole turns that begin with `so_far`.
fn endings(game: &Referee, so_far: Move) -> impl Iterator<Item = Move> {
    let mut split = SplitGame::new(game.clone());
    let rests = split
        .play(so_far)
        .map_or(Vec::new(), |()| split.current().legal_moves());
    (rests.into_iter()).map(move |rest| rest.captures().fold(so_far, Move::then_taking))
}

fn is_capture(token: &str) -> bool {
    token.trim_start_matches('/').starts_with(['x', 'X'])
}

/// Joins each step to the capture after it, so that an error quotes them together.
fn runs(tokens: &str) -> Vec<String> {
    let mut runs: Vec<String> = Vec::new();
    for token in tokens.split_whitespace() {
        match runs.last_mut() {
            Some(step) if is_capture(token) && !step.contains(['x', 'X']) => *step += token,
            _ => runs.push(token.into()),
        }
    }
    runs
}
