//! The Morris games played on rings.
//!
//! [`Morris`] has the moves that they all share, and is the whole of a game whose state is just
//! stones, hands and side. [`Regional`] builds the other games on it.

pub mod board;
mod layouts;
mod regional;
pub mod sets;
mod symmetry;

pub use super::switch::MillWhilePlacing;
pub use board::Board;
pub use regional::{Forbidden, Regional, Turns};
pub use symmetry::SYMMETRIES;

use crate::rules::{Game, Move, Outcome, PlainPosition, Point, Reason, points};

/// A side with fewer stones has lost, and a side with just so many may fly.
pub const FEWEST_STONES: u32 = 3;

/// One plain Morris game. Its rules are data, so all of them share this code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Morris {
    pub board: Board,
    /// Each side's stones at the start.
    pub stones: u8,
    /// A side with three stones moves to any empty point.
    pub flying: bool,
    /// It may do so with up to so many of them in hand.
    pub most_in_hand_to_fly: u8,
    /// Stones may move before the hand is empty, as in Lasker Morris.
    pub early_slides: bool,
    /// Stones in mills may be taken when there are no others.
    pub take_from_mills: bool,
    /// Stones in mills may be taken like any others.
    pub take_from_mills_always: bool,
    /// A full board draws; otherwise the side to move is blocked and loses.
    pub full_board_draws: bool,
}

impl Morris {
    #[inline(always)]
    pub fn empty(&self, position: PlainPosition) -> u32 {
        self.board.points & !position.occupied()
    }

    /// Which of `stones` a mill may take.
    #[inline(always)]
    pub fn victims(&self, stones: u32) -> u32 {
        let loose = stones & !self.board.mills(stones);
        if (loose == 0) & self.take_from_mills | self.take_from_mills_always {
            stones
        } else {
            loose
        }
    }

    /// Whether a side with `hand` stones in hand may move those on the board.
    #[inline(always)]
    pub fn may_slide(&self, hand: u8) -> bool {
        hand == 0 || self.early_slides
    }

    /// Whether a side with `total` stones, on the board and in hand, is down to those that fly.
    #[inline(always)]
    pub fn flies_with(&self, total: u32) -> bool {
        self.flying && total == FEWEST_STONES
    }

    /// Whether the mover flies.
    #[inline(always)]
    pub fn flies(&self, position: PlainPosition) -> bool {
        self.flies_with(position.my_total()) && position.my_hand() <= self.most_in_hand_to_fly
    }

    /// Whether a side has too few stones left.
    #[inline(always)]
    pub fn is_decided(position: PlainPosition) -> bool {
        position.my_total().min(position.their_total()) < FEWEST_STONES
    }

    /// The mover's stones that may leave their points.
    #[inline(always)]
    pub fn movers(&self, position: PlainPosition) -> u32 {
        if self.may_slide(position.my_hand()) {
            position.mine()
        } else {
            0
        }
    }

    /// The points, empty or not, that the mover gets to in one step from `set`, or to `set` from.
    #[inline(always)]
    pub fn reach(&self, position: PlainPosition, set: u32) -> u32 {
        if self.flies(position) {
            self.board.points
        } else {
            self.board.neighbours(set)
        }
    }

    /// The points, empty or not, that the mover gets to in one step from `point`.
    #[inline(always)]
    fn reach_from(&self, position: PlainPosition, point: Point) -> u32 {
        if self.flies(position) {
            self.board.points
        } else {
            self.board.neighbours_of(point)
        }
    }

    /// Whether the mover of an unfinished game may make the step of `mv`.
    #[inline(always)]
    pub fn can_step(&self, position: PlainPosition, mv: Move) -> bool {
        let targets = match mv.from() {
            None if position.my_hand() > 0 => self.board.points,
            Some(from) if self.movers(position) & from.bit() != 0 => {
                self.reach_from(position, from)
            }
            _ => 0,
        };
        targets & self.empty(position) & mv.to().bit() != 0
    }

    /// The one move generator. It calls `visit` with each group of steps that start alike and end
    /// on `targets`, which are empty: the source (`None` for the hand), its targets, and those of
    /// them that close a mill.
    #[inline(always)]
    fn for_each_source(
        &self,
        position: PlainPosition,
        targets: u32,
        mut visit: impl FnMut(Option<Point>, u32, u32),
    ) {
        let mine = position.mine();
        let closing = self.board.completions(mine) & targets;
        if position.my_hand() > 0 {
            visit(None, targets, closing);
        }
        if !self.may_slide(position.my_hand()) {
            return;
        }
        for from in points(mine & self.reach(position, targets)) {
            let targets = self.reach_from(position, from) & targets;
            // A stone cannot be one of the pair that it joins, so lift it before the test.
            let closing = match targets & closing {
                0 => 0,
                likely => likely & self.board.completions(mine ^ from.bit()),
            };
            visit(Some(from), targets, closing);
        }
    }

    /// Calls `visit` with each step that ends on one of the empty `targets`, and whether it closes
    /// a mill.
    #[inline(always)]
    pub fn for_each_step(
        &self,
        position: PlainPosition,
        targets: u32,
        mut visit: impl FnMut(Move, bool),
    ) {
        self.for_each_source(
            position,
            targets,
            #[inline(always)]
            |from, targets, closing| {
                for to in points(targets) {
                    visit(step(from, to), closing & to.bit() != 0);
                }
            },
        );
    }
}

#[inline(always)]
fn step(from: Option<Point>, to: Point) -> Move {
    from.map_or(Move::place(to), |from| Move::slide(from, to))
}

impl Game for Morris {
    type Position = PlainPosition;
    const TAKES_STONES: bool = true;

    #[inline(always)]
    fn play(&self, position: PlainPosition, mv: Move) -> PlainPosition {
        position.after(mv)
    }

    #[inline(always)]
    fn for_each_move(&self, position: PlainPosition, mut visit: impl FnMut(Move)) {
        if Self::is_decided(position) {
            return;
        }
        self.for_each_source(
            position,
            self.empty(position),
            #[inline(always)]
            |from, targets, closing| {
                let victims = if closing == 0 {
                    0
                } else {
                    self.victims(position.theirs())
                };
                let capturing = if victims == 0 { 0 } else { closing };
                for to in points(capturing) {
                    for victim in points(victims) {
                        visit(step(from, to).taking(victim));
                    }
                }
                for to in points(targets ^ capturing) {
                    visit(step(from, to));
                }
            },
        );
    }

    #[inline(always)]
    fn count_moves(&self, position: PlainPosition) -> u32 {
        if Self::is_decided(position) {
            return 0;
        }
        let mut steps = 0;
        let mut mills = 0;
        self.for_each_source(
            position,
            self.empty(position),
            #[inline(always)]
            |_, targets, closing| {
                steps += targets.count_ones();
                mills += closing.count_ones();
            },
        );
        let victims = self.victims(position.theirs()).count_ones();
        steps + mills * victims.saturating_sub(1)
    }

    #[inline(always)]
    fn is_legal(&self, position: PlainPosition, mv: Move) -> bool {
        let stay = position.mine() & !mv.from().map_or(0, Point::bit);
        let victims = if self.board.closes_mill(stay, mv.to()) {
            self.victims(position.theirs())
        } else {
            0
        };
        let takes_right = (mv.capture()).map_or(victims == 0, |victim| victims & victim.bit() != 0);
        takes_right && self.can_step(position, mv) && !mv.is_removal() && mv != Move::PASS
    }

    #[inline(always)]
    fn outcome(&self, position: PlainPosition) -> Option<Outcome> {
        let mover = position.side_to_move();
        let empty = self.empty(position);
        let mine = position.mine();
        let places = position.my_hand() > 0;
        // Nearly every position has a placement, or a slide between two adjacent bits of a ring.
        let slides = (mine << 1 & empty | empty << 1 & mine) & 0xfe_fe_fe;
        if ((slides != 0) | places & (empty != 0)) && !Self::is_decided(position) {
            None
        } else if position.my_total() < FEWEST_STONES {
            Some(Outcome::win(mover.opponent(), Reason::TooFewStones))
        } else if position.their_total() < FEWEST_STONES {
            Some(Outcome::win(mover, Reason::TooFewStones))
        } else if empty == 0 {
            let winner = (!self.full_board_draws).then_some(mover.opponent());
            Some(Outcome {
                winner,
                reason: Reason::FullBoard,
            })
        } else if !self.flies(position) && self.board.neighbours(mine) & empty == 0 {
            Some(Outcome::win(mover.opponent(), Reason::Blocked))
        } else {
            None
        }
    }
}
