//! What a step earns under the regional rules.

use super::Regional;
use crate::rules::morris::MillWhilePlacing::{Count, Hand, HandAndAgain};
use crate::rules::{Move, Point, Position};

/// All that a legal step earns. Most earn nothing, which is the default.
#[derive(Clone, Copy, Default)]
pub struct Reward {
    /// The points of the mills that it closes and that count.
    pub mill_points: u32,
    /// The enemy stones that it comes between, and may take.
    pub flanked: u32,
    /// How many stones it takes from the board.
    pub removals: u8,
    /// How many stones it takes from the opponent's hand.
    pub from_hand: u8,
    pub goes_again: bool,
}

impl Regional {
    /// The points, empty or not, at which the mover would come between two enemy stones.
    #[inline(always)]
    pub fn interventions(&self, enemies: u32) -> u32 {
        let [along, across] = self.morris.board.between(enemies);
        if self.intervention { along | across } else { 0 }
    }

    /// The mills that count among those that a legal `step` closes: how many, and their points.
    #[inline(always)]
    pub fn mills_closed(&self, position: Position, step: Move) -> (u8, u32) {
        let stones = position.plain.after(step).theirs();
        let spent = position.spent(position.side_to_move());
        let mut count = 0;
        let mut points = 0;
        for line in self.morris.board.lines_through(step.to()) {
            if stones & line == line && spent & line != line {
                count += 1;
                points |= line;
            }
        }
        (count, points)
    }

    /// The takeable stones on both sides of `to`. A line across the rings hides one along a ring.
    #[inline(always)]
    pub fn flanked(&self, enemies: u32, to: Point) -> u32 {
        if !self.intervention || self.interventions(enemies) & to.bit() == 0 {
            return 0;
        }
        let board = self.morris.board;
        let [along, _, across] = board.lines_through(to);
        let is_across = board.between(enemies)[1] & to.bit() != 0;
        let line = if is_across { across } else { along };
        line & self.morris.victims(enemies)
    }

    #[inline(always)]
    pub(super) fn reward(&self, position: Position, step: Move) -> Reward {
        let (mills, mill_points) = self.mills_closed(position, step);
        let flanked = self.flanked(position.plain.theirs(), step.to());
        if mills == 0 && flanked == 0 {
            return Reward::default();
        }
        let is_placement = step.from().is_none();
        let for_mills = if self.take_per_mill {
            mills
        } else {
            mills.min(1)
        };
        let mut reward = Reward {
            mill_points,
            ..Reward::default()
        };
        match self.mill_while_placing {
            Hand | HandAndAgain if is_placement && mills > 0 => {
                reward.from_hand = for_mills.min(position.plain.their_hand());
                reward.removals = for_mills - reward.from_hand;
                reward.goes_again = self.mill_while_placing == HandAndAgain && reward.removals == 0;
            }
            Count if is_placement && mills > 0 => {}
            _ => {
                let between = flanked.count_ones() as u8;
                reward.flanked = flanked;
                reward.removals = match is_placement && self.take_per_mill {
                    true => for_mills + between,
                    false => for_mills.max(between),
                };
            }
        }
        reward
    }
}
