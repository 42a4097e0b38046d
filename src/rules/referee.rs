//! One game from its start: takes legal moves only, and rules on wins and draws.

use super::setup::LARGEST_COUNTER;
use super::{Fault, Move, MoveError, Outcome, Position, PositionError, Rules, Setup, Spelling};

/// A game in progress, with its history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    rules: Rules,
    start: Setup,
    moves: Vec<Move>,
    /// The start, then the position after each move.
    positions: Vec<Position>,
}

impl Referee {
    /// The most plies that a game may have.
    pub const MAX_PLIES: usize = 10_000;

    /// A game at its usual start.
    pub fn new(rules: Rules) -> Self {
        Self::from_setup(rules, rules.setup(rules.start()))
    }

    /// A game that starts from a position in our spelling, MFEN, GBGP or Sanmill's.
    pub fn from_fen(rules: Rules, text: &str) -> Result<Self, PositionError> {
        Ok(Self::from_setup(rules, rules.read_position(text)?))
    }

    pub(crate) fn from_setup(rules: Rules, start: Setup) -> Self {
        Self {
            rules,
            start,
            moves: Vec::new(),
            positions: vec![start.position],
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The current position.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The current position in our spelling.
    pub fn fen(&self) -> String {
        self.rules.setup_text(self.setup())
    }

    /// The current position in a spelling, unless that cannot hold it.
    pub(crate) fn spelled(&self, spelling: Spelling) -> Option<String> {
        self.rules.spell(self.setup(), self.outcome(), spelling)
    }

    /// The moves that the position allows. A draw by repetition or by the move limit leaves them
    /// playable, because programs differ on when those draws fall.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.rules.moves(self.position())
    }

    /// Reads a legal move: `d6`, `d6xb4`, `d6-d5`, `d6-d5xc3`, and in some games `d6xb4xc5` or `xb4`.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let mv = self.rules.read_move(text)?;
        self.rules.check_move(self.position(), mv)
    }

    /// Plays a move, or says why it is illegal and leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        let mv = self.rules.check_move(self.position(), mv)?;
        if self.moves.len() >= Self::MAX_PLIES {
            let fault = Fault::GameTooLong(Self::MAX_PLIES);
            return Err(MoveError::new(&self.rules.move_text(mv), fault));
        }
        self.positions.push(self.rules.play(self.position(), mv));
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// The result, if the game ends in the current position.
    pub fn outcome(&self) -> Option<Outcome> {
        let now = self.position().plain();
        let times = self.repeatable().iter().filter(|seen| seen.plain() == now);
        self.rules.verdict(self.setup(), times.count())
    }

    /// Where the game started.
    pub(crate) fn start(&self) -> Setup {
        self.start
    }

    /// The current position with its counters.
    pub(crate) fn setup(&self) -> Setup {
        let quiet_moves = self.repeatable().len() - 1;
        let before_start = if quiet_moves == self.moves.len() {
            self.start.quiet_plies
        } else {
            0
        };
        Setup {
            position: self.position(),
            quiet_plies: (before_start + quiet_moves as u32).min(LARGEST_COUNTER),
            plies: (self.start.plies + self.moves.len() as u32).min(LARGEST_COUNTER),
        }
    }

    /// The positions since the last placement or capture, ending with the current one.
    pub(crate) fn repeatable(&self) -> &[Position] {
        let last_zeroing = self.moves.iter().rposition(|mv| mv.is_zeroing());
        &self.positions[last_zeroing.map_or(0, |index| index + 1)..]
    }
}
