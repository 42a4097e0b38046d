//! Lists the ways in which a turn can end.

use super::Regional;
use crate::rules::{Move, Point, PointSet, Position, points};

/// A bit for each set of the twelve stones that a side has at most.
type SetsSeen = [u64; (1 << 12) / 64];

/// Turns that begin alike. Those with one victim, the usual case, need no list.
pub struct Turns {
    step: Option<Move>,
    victims: PointSet,
    is_alone: bool,
    listed: std::vec::IntoIter<Move>,
}

impl Turns {
    /// A turn for each of `victims`, or with none the step alone.
    #[inline(always)]
    pub fn taking_one(step: Option<Move>, victims: u32) -> Self {
        Self {
            step,
            is_alone: victims == 0,
            victims: points(victims),
            listed: Vec::new().into_iter(),
        }
    }
}

impl Iterator for Turns {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        match (self.victims.next(), self.step) {
            (Some(victim), Some(step)) => Some(step.taking(victim)),
            (Some(victim), None) => Some(Move::removal(victim)),
            (None, Some(_)) if self.is_alone => self.step.take(),
            (None, _) => self.listed.next(),
        }
    }
}

impl Regional {
    /// The whole turns that begin with a legal step that closes a mill or comes between two stones.
    #[inline(always)]
    pub fn turns(&self, position: Position, step: Move) -> Turns {
        let reward = self.reward(position, step);
        match reward.removals {
            0 => Turns::taking_one(Some(step), 0),
            1 if reward.flanked == 0 && reward.from_hand == 0 => {
                Turns::taking_one(Some(step), self.morris.victims(position.plain.theirs()))
            }
            _ => self.turns_by_playing(position, step),
        }
    }

    fn turns_by_playing(&self, position: Position, step: Move) -> Turns {
        let arrived = self.play_tokens(position, step);
        match arrived.side_to_move() == position.side_to_move() {
            true => self.endings(arrived, Some(step)),
            false => Turns::taking_one(Some(step), 0),
        }
    }

    /// The ways to make the mover's removals, which follow `step` if there was one. Of the orders
    /// in which the same stones may be taken, it gives the first.
    pub fn endings(&self, position: Position, step: Option<Move>) -> Turns {
        if position.owed(position.side_to_move()) == 1 {
            return Turns::taking_one(step, self.removable(position));
        }
        let mut listed = Vec::new();
        self.collect_endings(position, step, position, &mut [0; _], &mut listed);
        Turns {
            listed: listed.into_iter(),
            ..Turns::taking_one(None, 0)
        }
    }

    /// Goes on from `so_far`, which led from `start` to `now`.
    fn collect_endings(
        &self,
        start: Position,
        so_far: Option<Move>,
        now: Position,
        seen: &mut SetsSeen,
        turns: &mut Vec<Move>,
    ) {
        let pool = match start.debt.of_own_stones {
            true => start.plain.mine(),
            false => start.plain.theirs(),
        };
        let number = |stone: Point| 1 << (pool & (stone.bit() - 1)).count_ones();
        let taken: usize = points(pool & !now.plain.occupied()).map(number).sum();
        for victim in points(self.removable(now)) {
            let set = taken | number(victim);
            if seen[set / 64] >> (set % 64) & 1 != 0 {
                continue;
            }
            seen[set / 64] |= 1 << (set % 64);
            let turn = so_far.map_or(Move::removal(victim), |turn| turn.then_taking(victim));
            match self.play_tokens(now, Move::removal(victim)) {
                next if next.side_to_move() != start.side_to_move() => turns.push(turn),
                next => self.collect_endings(start, Some(turn), next, seen, turns),
            }
        }
    }
}
