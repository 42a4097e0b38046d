//! Plays a turn: the step, the removals, and whatever the rules then do by themselves.

use super::Regional;
use super::reward::Reward;
use crate::rules::morris::{MillWhilePlacing, Morris};
use crate::rules::position::Debt;
use crate::rules::{FullBoard, Move, PlainPosition, Player, Point, Position, State};

impl Regional {
    /// The position after a legal turn, or after any run of its tokens: the step, and each removal.
    /// The mover stays the same for as long as a removal is owed.
    #[inline(always)]
    pub fn play_tokens(&self, mut position: Position, mv: Move) -> Position {
        let mut goes_again = false;
        if !mv.is_removal() {
            let reward = self.reward(position, mv.step());
            self.make_step(&mut position, mv.step(), reward);
            goes_again = reward.goes_again;
        }
        for victim in mv.captures() {
            self.make_removal(&mut position, victim);
        }
        // Nearly always the turn just passes, and only that case is worth inlining into the search.
        if position.debt.owed != [0, 0] || goes_again || ends_placing(position) {
            return self.hand_over(position, goes_again);
        }
        passed(position)
    }

    #[inline(always)]
    fn make_step(&self, position: &mut Position, step: Move, reward: Reward) {
        let mover = position.side_to_move() as usize;
        let is_slide = step.from().is_some();
        let closes_mill = reward.mill_points != 0;
        if self.one_time_mills {
            // A mill that could be swung back to is spent, so the ban has nothing to forbid.
            position.spent[mover] |= reward.mill_points;
        } else if self.swing_ban && (closes_mill || is_slide && reward.removals == 0) {
            position.last_mill[mover] = step.bits() * u16::from(closes_mill && is_slide);
        }
        position.debt.while_placing = position.plain.my_hand() > 0;
        position.debt.flanked = reward.flanked;
        position.debt.owed[mover] = reward.removals;
        position.plain = (position.plain.after(step).passed()).without_their_hand(reward.from_hand);
    }

    #[inline(always)]
    fn make_removal(&self, position: &mut Position, victim: Point) {
        let mover = position.side_to_move();
        let debt = &mut position.debt;
        let between = debt.flanked.count_ones() as u8;
        // The first removal chooses between the flanked stones and what the mill has earned.
        if debt.flanked & victim.bit() != 0 {
            debt.owed[mover as usize] = between - 1;
            debt.flanked ^= victim.bit();
        } else {
            debt.owed[mover as usize] -= between + 1;
            debt.flanked = 0;
        }
        if debt.while_placing && self.mill_while_placing == MillWhilePlacing::Mark {
            position.marks[mover.opponent() as usize] |= victim.bit();
        }
        position.plain = position.plain.without(victim);
    }

    /// The stones that the mover may remove now.
    #[inline(always)]
    pub fn removable(&self, position: Position) -> u32 {
        let Position { plain, debt, .. } = position;
        // Flanked stones are taken first, unless a mill has earned more.
        if u32::from(position.owed(plain.side_to_move())) <= debt.flanked.count_ones() {
            debt.flanked
        } else if debt.of_own_stones {
            self.morris.victims(plain.mine())
        } else {
            self.morris.victims(plain.theirs())
        }
    }

    /// Ends the turn unless the mover has a stone to remove. A removal with no target lapses.
    fn hand_over(&self, mut position: Position, goes_again: bool) -> Position {
        let mover = position.side_to_move();
        if Morris::is_decided(position.plain) {
            return passed(position);
        }
        if position.owed(mover) > 0 && self.removable(position) != 0 {
            return position;
        }
        position.debt.owed[mover as usize] = 0;
        if !goes_again {
            position.plain = position.plain.passed();
        }
        if ends_placing(position) {
            position = self.end_placing(position);
        }
        position.debt.while_placing = false;
        position = self.without_lapsed_debts(position);
        if position.side_to_move() == mover {
            position.plain = position.plain.passed();
            position.must_pass = true;
        }
        position
    }

    /// Skips the turns of removals that have no target.
    fn without_lapsed_debts(&self, mut position: Position) -> Position {
        while position.owed(position.side_to_move()) > 0 && self.removable(position) == 0 {
            position.debt.owed[position.side_to_move() as usize] = 0;
            position.plain = position.plain.passed();
        }
        position.debt.of_own_stones &= position.debt.owed != [0, 0];
        position
    }

    /// Clears the marks, chooses the first slider, and counts the mills or opens a full board.
    fn end_placing(&self, mut position: Position) -> Position {
        use MillWhilePlacing::{Count, HandAndAgain, Mark};
        position.marks = [0; 2];
        let first_slider = match self.mill_while_placing {
            _ if self.black_slides_first => Player::Black,
            Mark | Count => Player::White,
            HandAndAgain if !self.take_per_mill && !self.morris.early_slides => Player::White,
            _ => position.side_to_move(),
        };
        position.plain = position.plain.seen_by(first_slider);
        if self.mill_while_placing != Count {
            return self.with_full_board_rule(position);
        }
        let mills = |player| self.morris.board.count_mills(position.plain.stones(player)) as u8;
        let mills = Player::BOTH.map(mills);
        let fewer = mills[0].min(mills[1]);
        position.debt.owed = mills.map(|own| fewer.max(1) + u8::from(own > fewer));
        position.debt.of_own_stones = mills == [0, 0];
        position
    }

    fn with_full_board_rule(&self, mut position: Position) -> Position {
        if self.morris.empty(position.plain) != 0 {
            return position;
        }
        let (next, owed) = match self.full_board {
            FullBoard::Draw => return position,
            FullBoard::Loss => (Player::White, [0, 0]),
            FullBoard::WhiteRemovesFirst => (Player::White, [1, 1]),
            FullBoard::BlackRemovesFirst => (Player::Black, [1, 1]),
            FullBoard::OneRemoval if self.black_slides_first => (Player::Black, [0, 1]),
            FullBoard::OneRemoval => (Player::White, [1, 0]),
        };
        position.plain = position.plain.seen_by(next);
        position.debt.owed = owed;
        position
    }

    /// What the rules make of the stones that the last placement and its captures have left.
    pub fn after_placing(&self, stones: PlainPosition) -> Position {
        self.without_lapsed_debts(self.end_placing(stones.into()))
    }

    /// A position that was set up, after whatever the rules do by themselves.
    pub fn settled(&self, position: Position, goes_again: bool) -> Position {
        if position.debt != Debt::default() {
            self.hand_over(position, goes_again).past_any_pass()
        } else if self.opens_full_board() {
            self.without_lapsed_debts(self.with_full_board_rule(position))
        } else {
            position
        }
    }
}

/// Whether the turn under way has emptied the last hand.
#[inline(always)]
fn ends_placing(position: Position) -> bool {
    position.debt.while_placing && position.plain.my_hand() + position.plain.their_hand() == 0
}

/// The position with the other side to move, and nothing owed.
#[inline(always)]
fn passed(position: Position) -> Position {
    Position {
        plain: position.plain.passed(),
        debt: Debt::default(),
        ..position
    }
}
