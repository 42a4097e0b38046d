//! The ring games that remember more than stones, hands and side.
//!
//! A turn is played token by token: [`Regional::arrive`] makes the step and works out what it
//! earns, and [`Regional::remove`] takes one stone. The mover stays the same until nothing is owed.

use super::{MillWhilePlacing, Morris};
use crate::rules::{FullBoard, Game, Move, Outcome, Player, Point, Position, State};

/// Any ring game: a plain one, and the switches on top of it. `docs/rules.md` words each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Regional {
    pub morris: Morris,
    pub take_per_mill: bool,
    pub mill_while_placing: MillWhilePlacing,
    pub black_slides_first: bool,
    pub full_board: FullBoard,
    pub swing_ban: bool,
    pub one_time_mills: bool,
    pub intervention: bool,
    /// Zero is none.
    pub endgame_move_limit: u32,
    pub limit_beats_block: bool,
}

impl Regional {
    /// Whether [`Self::morris`] alone plays the same game from any position between turns.
    pub fn is_plain(&self) -> bool {
        self.complication().is_none()
    }

    /// Why it does not, if so.
    pub fn complication(&self) -> Option<&'static str> {
        let clears_full_board = !matches!(self.full_board, FullBoard::Draw | FullBoard::Loss);
        Some(match () {
            () if self.swing_ban => "the last mill slide must be remembered (SwingBan)",
            () if self.one_time_mills => "spent mills must be remembered (OneTimeMills)",
            () if self.mill_while_placing != MillWhilePlacing::Take => {
                "a mill while placing is not paid like any other (MillWhilePlacing)"
            }
            () if self.take_per_mill => "one move can owe several stones (TakePerMill)",
            () if self.intervention => "one move can owe several stones (Intervention)",
            () if self.black_slides_first => "a side moves twice running (BlackSlidesFirst)",
            () if clears_full_board => "a full board owes stones (FullBoard)",
            () if self.endgame_move_limit > 0 => "quiet plies must be counted (EndgameMoveLimit)",
            () if self.limit_beats_block => "the move limit decides whether a block wins",
            () => return None,
        })
    }

    /// The plain game on the points that are not marked.
    #[inline(always)]
    pub fn unmarked(&self, position: Position) -> Morris {
        let mut morris = self.morris;
        morris.board.points &= !position.marks().bits();
        morris
    }

    /// The slide that the ban on swinging back forbids `player`, if any.
    #[inline(always)]
    pub fn banned(&self, position: Position, player: Player) -> Option<Move> {
        let last = self.swing_ban.then(|| position.last_mill(player))??;
        let (board, stones) = (self.morris.board, position.plain.stones(player));
        let (home, away) = (last.from()?, last.to());
        let swings =
            board.mills(stones) & away.bit() != 0 && board.closes_mill(stones & !away.bit(), home);
        swings.then(|| Move::slide(away, home))
    }

    /// The points, empty or not, at which the mover would come between two enemy stones.
    #[inline(always)]
    pub fn interventions(&self, enemies: u32) -> u32 {
        let [along, across] = self.morris.board.between(enemies);
        if self.intervention { along | across } else { 0 }
    }

    /// Calls `visit` with each legal step onto `targets`, and whether it may earn anything.
    #[inline(always)]
    pub fn for_each_step(
        &self,
        position: Position,
        targets: u32,
        mut visit: impl FnMut(Move, bool),
    ) {
        let (morris, plain) = (self.unmarked(position), position.plain);
        let banned = self.banned(position, plain.side_to_move());
        let between = self.interventions(plain.theirs());
        morris.for_each_step(
            plain,
            targets & morris.empty(plain),
            #[inline(always)]
            |step, closes| {
                if Some(step) != banned {
                    visit(step, closes || between & step.to().bit() != 0);
                }
            },
        );
    }

    /// Whether the mover of an unfinished game, who owes nothing, may make the step of `mv`.
    #[inline(always)]
    pub fn can_step(&self, position: Position, mv: Move) -> bool {
        self.unmarked(position).can_step(position.plain, mv)
            && self.banned(position, position.side_to_move()) != Some(mv.step())
    }

    /// The mills that count among those that a legal `step` closes: how many, and their points.
    #[inline(always)]
    pub fn mills_closed(&self, position: Position, step: Move) -> (u8, u32) {
        let (board, stones) = (self.morris.board, position.plain.after(step).theirs());
        let (mut count, mut points) = (0, 0);
        if board.closes_mill(stones, step.to()) {
            let spent = position.spent(position.side_to_move());
            for line in board.lines_through(step.to()) {
                if stones & line == line && spent & line != line {
                    (count, points) = (count + 1, points | line);
                }
            }
        }
        (count, points)
    }

    /// The takeable stones on both sides of `to`. A line across the rings hides one along a ring.
    fn flanked(&self, enemies: u32, to: Point) -> u32 {
        if self.interventions(enemies) & to.bit() == 0 {
            return 0;
        }
        let board = self.morris.board;
        let is_across = board.between(enemies)[1] & to.bit() != 0;
        board.lines_through(to)[if is_across { 2 } else { 0 }] & self.morris.victims(enemies)
    }

    /// Notes a step of the mover's that closes a mill on `mill_points`, or a slide that earns nothing.
    #[inline(always)]
    fn remember(&self, position: &mut Position, step: Move, closes: bool, mill_points: u32) {
        let mover = position.side_to_move() as usize;
        if self.one_time_mills {
            // A mill that could be swung back to is spent, so the ban has nothing to forbid.
            position.spent[mover] |= mill_points;
        } else if self.swing_ban {
            position.last_mill[mover] = step.bits() * u16::from(closes && step.from().is_some());
        }
    }

    /// Leaves a mark where `victim` was taken while placing, if the rules have marks.
    #[inline(always)]
    pub(super) fn mark(&self, position: &mut Position, victim: Point) {
        if self.mill_while_placing == MillWhilePlacing::Mark {
            position.marks[position.side_to_move().opponent() as usize] |= victim.bit();
        }
    }

    /// Whether a step earns nothing but what its mills take from the board.
    #[inline(always)]
    pub(super) fn is_ordinary(&self, position: Position, step: Move) -> bool {
        let takes = matches!(
            self.mill_while_placing,
            MillWhilePlacing::Take | MillWhilePlacing::Mark
        );
        (takes || step.from().is_some())
            && self.interventions(position.plain.theirs()) & step.to().bit() == 0
    }

    /// Whether a step is a placement whose mills leave no trace until they are counted.
    #[inline(always)]
    pub(super) fn is_counted_later(&self, step: Move) -> bool {
        let leaves_trace = self.one_time_mills | self.swing_ban | self.intervention;
        self.mill_while_placing == MillWhilePlacing::Count && step.from().is_none() && !leaves_trace
    }

    /// The position after a legal step.
    pub fn arrive(&self, mut position: Position, step: Move) -> Position {
        use MillWhilePlacing::{Count, Hand, HandAndAgain};
        let (mover, is_placement) = (position.side_to_move() as usize, step.from().is_none());
        let (mills, mill_points) = self.mills_closed(position, step);
        let mut flanked = self.flanked(position.plain.theirs(), step.to());
        position.debt.while_placing = position.plain.my_hand() > 0;
        position.plain = position.plain.after(step).passed();

        if mills > 0 || !is_placement && flanked == 0 {
            self.remember(&mut position, step, mills > 0, mill_points);
        }

        let mut owed = if self.take_per_mill {
            mills
        } else {
            mills.min(1)
        };
        let mut goes_again = false;
        match self.mill_while_placing {
            Hand | HandAndAgain if is_placement && mills > 0 => {
                let paid = owed.min(position.plain.their_hand());
                position.plain = position.plain.without_their_hand(paid);
                goes_again = self.mill_while_placing == HandAndAgain && paid == owed;
                (owed, flanked) = (owed - paid, 0);
            }
            Count if is_placement && mills > 0 => (owed, flanked) = (0, 0),
            _ => {}
        }
        position.debt.flanked = flanked;
        position.debt.owed[mover] = match flanked.count_ones() as u8 {
            between if is_placement && self.take_per_mill => owed + between,
            between => owed.max(between),
        };
        self.go_on(position, goes_again)
    }

    /// Whether a legal move is an ordinary one that ends with the turn passing: a quiet step, or a
    /// mill that takes one stone. Most are, and only they are worth inlining into the search.
    #[inline(always)]
    fn is_uneventful(&self, position: Position, mv: Move) -> bool {
        let plain = position.plain;
        let ends_placing = mv.from().is_none() && plain.my_hand() + plain.their_hand() == 1;
        let is_simple = match mv.capture() {
            Some(_) => self.is_ordinary(position, mv) && !mv.takes_several() && !mv.is_removal(),
            None if mv == Move::PASS => false,
            None => {
                self.is_counted_later(mv)
                    || !self
                        .morris
                        .board
                        .closes_mill(plain.after(mv).theirs(), mv.to())
            }
        };
        is_simple && !ends_placing
    }

    /// The position after a turn, or after the start of one.
    pub fn play_tokens(&self, mut position: Position, mv: Move) -> Position {
        if mv == Move::PASS {
            return position.past_any_pass();
        }
        if !mv.is_removal() {
            position = self.arrive(position, mv.step());
        }
        (mv.captures()).fold(position, |position, victim| self.remove(position, victim))
    }
}

impl Game for Regional {
    type Position = Position;
    const TAKES_STONES: bool = true;

    #[inline(always)]
    fn play(&self, mut position: Position, mv: Move) -> Position {
        if !self.is_uneventful(position, mv) {
            return self.play_tokens(position, mv);
        }
        if let Some(victim) = mv.capture() {
            let spends = self
                .one_time_mills
                .then(|| self.mills_closed(position, mv.step()).1);
            self.remember(&mut position, mv.step(), true, spends.unwrap_or(0));
            if position.plain.my_hand() > 0 {
                self.mark(&mut position, victim);
            }
        } else if mv.from().is_some() {
            self.remember(&mut position, mv, false, 0);
        }
        position.plain = position.plain.after(mv);
        position
    }

    #[inline(always)]
    fn for_each_move(&self, position: Position, mut visit: impl FnMut(Move)) {
        if Morris::is_decided(position.plain) {
            return;
        }
        if position.must_pass {
            return visit(Move::PASS);
        }
        if position.owed(position.side_to_move()) > 0 {
            return self.endings(position, None).for_each(visit);
        }
        self.for_each_step(
            position,
            u32::MAX,
            #[inline(always)]
            |step, may_earn| match may_earn {
                true => self.turns(position, step).for_each(&mut visit),
                false => visit(step),
            },
        );
    }

    fn is_legal(&self, position: Position, mv: Move) -> bool {
        if position.must_pass || mv == Move::PASS {
            return position.must_pass && mv == Move::PASS;
        }
        let mover = position.side_to_move();
        let mut now = match (position.owed(mover) > 0, mv.is_removal()) {
            (true, true) => position,
            (false, false) if self.can_step(position, mv) => self.arrive(position, mv.step()),
            _ => return false,
        };
        for victim in mv.captures() {
            if now.side_to_move() != mover || self.removable(now) & victim.bit() == 0 {
                return false;
            }
            now = self.remove(now, victim);
        }
        now.side_to_move() != mover
    }

    #[inline(always)]
    fn outcome(&self, position: Position) -> Option<Outcome> {
        let mover = position.side_to_move();
        // Both are ruled out once the game is decided.
        if position.must_pass || position.owed(mover) > 0 {
            return None;
        }
        // The ban on swinging back blocks nobody: a stone of the forbidden mill can slide there too.
        self.unmarked(position).outcome(position.plain)
    }

    #[inline(always)]
    fn move_limit(&self, position: Position, usual: u32) -> u32 {
        let is_short = |stones: u32| stones.count_ones() == super::FEWEST_STONES;
        let (plain, limit) = (position.plain, self.endgame_move_limit);
        if limit > 0 && (is_short(plain.mine()) || is_short(plain.theirs())) {
            usual.min(limit)
        } else {
            usual
        }
    }

    #[inline(always)]
    fn limit_beats_block(&self) -> bool {
        self.limit_beats_block
    }
}
