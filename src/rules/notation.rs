//! Moves as text: read first, then checked against a position, with the reason for a refusal.

use nom::character::complete::{char, one_of, satisfy, space0};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Move, Outcome, Player, Point, Position, Rules};

/// Why a move was refused. Its message names the move and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} move '{text}': {fault}", if *.fault == Fault::Syntax { "unreadable" } else { "illegal" })]
pub struct MoveError {
    pub(crate) text: String,
    pub(crate) fault: Fault,
}

impl MoveError {
    pub(super) fn new(text: &str, fault: Fault) -> Self {
        Self {
            text: excerpt(text),
            fault,
        }
    }

    /// The step, if all that it lacks is the stone that its mill takes.
    pub(crate) fn awaiting_capture(&self) -> Option<Move> {
        match self.fault {
            Fault::CaptureMissing { step, .. } => Some(step),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("a move looks like d6, d6xb4, d6-d5 or d6-d5xc3")]
    Syntax,
    #[error("{0} is not a point on this board")]
    NoSuchPoint(String),
    #[error("the game is over ({0})")]
    GameOver(Outcome),
    #[error("a game has at most {0} plies")]
    GameTooLong(usize),
    #[error("{0} is occupied")]
    Occupied(&'static str),
    #[error("{0} has no stone left to place")]
    EmptyHand(Player),
    #[error("{0} must place a stone from the hand")]
    MustPlace(Player),
    #[error("{0} has no stone on {1}")]
    NoStone(Player, &'static str),
    #[error("{0} is not next to {1}")]
    NotAdjacent(&'static str, &'static str),
    #[error("it closes a mill, so it must take a stone, as in {example}")]
    CaptureMissing { step: Move, example: String },
    #[error("only a move that closes a mill takes a stone")]
    NoMill,
    #[error("{0} stands in a mill")]
    Protected(&'static str),
}

/// The start of a user's text, safe to quote on one line of an error message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown = text
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_control() { '?' } else { c });
    shown
        .chain(text.chars().nth(LONGEST).map_or("", |_| "...").chars())
        .collect()
}

fn point_name(text: &str) -> IResult<&str, &str> {
    recognize((
        satisfy(|c| c.is_ascii_alphabetic()),
        satisfy(|c| c.is_ascii_digit()),
    ))
    .parse(text)
}

impl Rules {
    /// Writes a move: `d6`, `d6xb4`, `d6-d5` or `d6-d5xc3`.
    pub fn move_text(&self, mv: Move) -> String {
        let from = mv
            .from()
            .map_or(["", ""], |from| [self.point_name(from), "-"]);
        let capture = mv
            .capture()
            .map_or(["", ""], |victim| ["x", self.point_name(victim)]);
        [
            from[0],
            from[1],
            self.point_name(mv.to()),
            capture[0],
            capture[1],
        ]
        .concat()
    }

    /// Reads a move without asking whether it is legal. Also takes `d6 xb4`, `d6/xb4` and capitals.
    pub(crate) fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let slide = opt(preceded(char('-'), point_name));
        let capture = opt(preceded((space0, opt(char('/')), one_of("xX")), point_name));
        let (_, (first, second, victim)) = all_consuming((point_name, slide, capture))
            .parse(text.trim())
            .map_err(|_| MoveError::new(text, Fault::Syntax))?;
        let point = |name: &str| {
            self.point(name)
                .ok_or_else(|| MoveError::new(text, Fault::NoSuchPoint(name.into())))
        };
        let step = match second {
            Some(to) => Move::slide(point(first)?, point(to)?),
            None => Move::place(point(first)?),
        };
        victim.map_or(Ok(step), |victim| Ok(step.taking(point(victim)?)))
    }

    /// Checks that `mv` is legal in `position`.
    pub(crate) fn check_move(&self, position: Position, mv: Move) -> Result<(), MoveError> {
        if self.moves(position).contains(&mv) {
            return Ok(());
        }
        Err(MoveError::new(
            &self.move_text(mv),
            self.fault(position, mv),
        ))
    }

    /// What is wrong with an illegal move.
    fn fault(&self, position: Position, mv: Move) -> Fault {
        if let Some(outcome) = self.outcome(position) {
            return Fault::GameOver(outcome);
        }
        let mover = position.side_to_move();
        let name = |point: Point| self.point_name(point);
        let same_step = self
            .moves(position)
            .into_iter()
            .find(|legal| legal.step() == mv.step());
        if let Some(legal) = same_step {
            let closes_mill = self.morris().is_some_and(|game| {
                game.board.mills(position.after(legal).theirs()) & mv.to().bit() != 0
            });
            return match mv.capture() {
                None => Fault::CaptureMissing {
                    step: mv,
                    example: self.move_text(legal),
                },
                Some(_) if !closes_mill => Fault::NoMill,
                Some(victim) if position.theirs() & victim.bit() == 0 => {
                    Fault::NoStone(mover.opponent(), name(victim))
                }
                Some(victim) => Fault::Protected(name(victim)),
            };
        }
        let may_slide = position.my_hand() == 0 || self.morris().is_some_and(|g| g.early_slides);
        match mv.from() {
            None if position.my_hand() == 0 => Fault::EmptyHand(mover),
            Some(_) if !may_slide => Fault::MustPlace(mover),
            Some(from) if position.mine() & from.bit() == 0 => Fault::NoStone(mover, name(from)),
            _ if position.occupied() & mv.to().bit() != 0 => Fault::Occupied(name(mv.to())),
            Some(from) => Fault::NotAdjacent(name(mv.to()), name(from)),
            None => Fault::NoSuchPoint(name(mv.to()).into()),
        }
    }
}
