//! Checks a turn from outside the move generator: a player's, or the hash table's.

use super::Regional;
use crate::rules::{Move, Point, Position};

/// The first token of a turn that the rules forbid.
pub enum Forbidden {
    /// A step, while a removal is owed.
    StepWhileOwing,
    /// A removal alone, while none is owed.
    RemovalNotOwed,
    Step,
    /// A removal after the turn has ended, with so many `taken`.
    ExtraRemoval {
        taken: u8,
        victim: Point,
    },
    /// A removal of the wrong stone, in the position `now`.
    Victim {
        now: Position,
        victim: Point,
    },
    /// The turn stops in the position `now`, in which a removal is still owed.
    Unfinished {
        now: Position,
    },
}

impl Regional {
    /// Plays a turn of an unfinished game token by token, up to the first that is forbidden.
    #[inline(always)]
    pub fn judge(&self, start: Position, mv: Move) -> Result<(), Forbidden> {
        let mover = start.side_to_move();
        let mut now = match (start.owed(mover) > 0, mv.is_removal()) {
            (true, true) => start,
            (true, false) => return Err(Forbidden::StepWhileOwing),
            (false, true) => return Err(Forbidden::RemovalNotOwed),
            (false, false) if self.can_step(start, mv) => self.play_tokens(start, mv.step()),
            (false, false) => return Err(Forbidden::Step),
        };
        for (taken, victim) in (0..).zip(mv.captures()) {
            if now.side_to_move() != mover {
                return Err(Forbidden::ExtraRemoval { taken, victim });
            }
            if self.removable(now) & victim.bit() == 0 {
                return Err(Forbidden::Victim { now, victim });
            }
            now = self.play_tokens(now, Move::removal(victim));
        }
        match now.side_to_move() == mover {
            true => Err(Forbidden::Unfinished { now }),
            false => Ok(()),
        }
    }

    /// Whether the mover of an unfinished game, who owes nothing, may make the step of `mv`.
    #[inline(always)]
    fn can_step(&self, position: Position, mv: Move) -> bool {
        self.unmarked(position).can_step(position.plain, mv)
            && self.banned(position, position.side_to_move()) != Some(mv.step())
    }
}
