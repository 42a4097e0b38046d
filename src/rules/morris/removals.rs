//! The rest of a regional game's turn: the removals that are owed, and who moves next.

use super::{MillWhilePlacing, Morris, Regional};
use crate::rules::position::Debt;
use crate::rules::{FullBoard, Move, Player, Point, PointSet, Position, State, points};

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
    /// The stones that the mover may remove now.
    #[inline]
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

    /// The position after a legal removal.
    pub fn remove(&self, mut position: Position, victim: Point) -> Position {
        let (mover, debt) = (position.side_to_move(), &mut position.debt);
        let (owed, between) = (debt.owed[mover as usize], debt.flanked.count_ones() as u8);
        // The first removal chooses between the flanked stones and what the mill has earned.
        (debt.owed[mover as usize], debt.flanked) = if debt.flanked & victim.bit() != 0 {
            (between - 1, debt.flanked ^ victim.bit())
        } else {
            (owed - between - 1, 0)
        };
        if debt.while_placing {
            self.mark(&mut position, victim);
        }
        position.plain = position.plain.without(victim);
        self.go_on(position, false)
    }

    /// Ends the turn unless the mover has a stone to remove. A removal with no target lapses.
    #[inline]
    pub fn go_on(&self, mut position: Position, goes_again: bool) -> Position {
        let mover = position.side_to_move();
        if Morris::is_decided(position.plain) {
            (position.plain, position.debt) = (position.plain.passed(), Debt::default());
            return position;
        }
        if position.owed(mover) > 0 && self.removable(position) != 0 {
            return position;
        }
        position.debt.owed[mover as usize] = 0;
        if !goes_again {
            position.plain = position.plain.passed();
        }
        let hands = position.plain.my_hand() + position.plain.their_hand();
        if std::mem::take(&mut position.debt.while_placing) && hands == 0 {
            position = self.end_placing(position);
        }
        position = self.without_lapsed_debts(position);
        if position.side_to_move() == mover {
            (position.plain, position.must_pass) = (position.plain.passed(), true);
        }
        position
    }

    /// Skips the turns of removals that have no target.
    #[inline]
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
        (position.plain, position.debt.owed) = (position.plain.seen_by(next), owed);
        position
    }

    /// A position that was set up, after whatever the rules do by themselves.
    pub fn settled(&self, position: Position, goes_again: bool) -> Position {
        let opens = !matches!(self.full_board, FullBoard::Draw | FullBoard::Loss);
        if position.debt != Debt::default() {
            self.go_on(position, goes_again).past_any_pass()
        } else if opens {
            self.without_lapsed_debts(self.with_full_board_rule(position))
        } else {
            position
        }
    }

    /// The whole turns that begin with a legal step that closes a mill or comes between two stones.
    #[inline(always)]
    pub fn turns(&self, position: Position, step: Move) -> Turns {
        let needs_count = self.take_per_mill || self.one_time_mills;
        if self.is_counted_later(step) {
            return Turns::taking_one(Some(step), 0);
        }
        if self.is_ordinary(position, step)
            && (!needs_count || self.mills_closed(position, step).0 == 1)
        {
            return Turns::taking_one(Some(step), self.morris.victims(position.plain.theirs()));
        }
        match self.arrive(position, step) {
            arrived if arrived.side_to_move() == position.side_to_move() => {
                self.endings(arrived, Some(step))
            }
            _ => Turns::taking_one(Some(step), 0),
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
            match self.remove(now, victim) {
                next if next.side_to_move() != start.side_to_move() => turns.push(turn),
                next => self.collect_endings(start, Some(turn), next, seen, turns),
            }
        }
    }
}
