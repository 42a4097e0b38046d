//! A position with its counters, and whether the game ends in it.

use super::switch::Switch;
use super::{Outcome, Player, Position, Reason, Rules};

/// The largest ply count that a position string may state.
pub const LARGEST_COUNTER: u32 = 1_000_000;

/// A position with the counters that a position string carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub position: Position,
    /// Plies since the last placement or capture.
    pub quiet_plies: u32,
    /// Plies since the start of the game.
    pub plies: u32,
}

impl Rules {
    /// A position with the counters it would have if every move so far had been a placement.
    pub(crate) fn setup(&self, position: impl Into<Position>) -> Setup {
        let position = position.into();
        let placed =
            |player: Player| self.hands()[player as usize].saturating_sub(position.hand(player));
        let placements = u32::from(placed(Player::White) + placed(Player::Black));
        let is_under_way = position.debt.while_placing;
        let before = placements.saturating_sub(is_under_way.into());
        Setup {
            position,
            quiet_plies: 0,
            plies: before + (before + position.side_to_move() as u32) % 2,
        }
    }

    /// The result, draw rules included, in a position that has stood on the board so many `times`.
    pub(super) fn verdict(&self, setup: Setup, times: usize) -> Option<Outcome> {
        let is_late = setup.quiet_plies >= self.move_limit_in(setup.position);
        let limit_beats = |ending: Outcome| {
            is_late && ending.reason == Reason::Blocked && self.is_on(Switch::LimitBeatsBlock)
        };
        match self.outcome(setup.position) {
            Some(ending) if !limit_beats(ending) => Some(ending),
            _ if self.repetition() && times >= 3 => Some(Outcome::draw(Reason::Repetition)),
            _ => is_late.then_some(Outcome::draw(Reason::MoveLimit)),
        }
    }
}
