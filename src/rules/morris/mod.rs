//! The Morris games played on rings: Nine, Twelve and Six Men's, and Lasker.

pub mod board;
pub(super) mod layouts;
mod symmetry;

pub use board::Board;
pub use symmetry::SYMMETRIES;

use crate::rules::{Game, Move, Outcome, Point, Position, Reason, points};

/// A side with fewer stones has lost, and a side with just so many may fly.
pub const FEWEST_STONES: u32 = 3;

/// One Morris game. Its rules are data, so all the variants share this code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Morris {
    pub board: Board,
    /// Each side's stones at the start.
    pub stones: u8,
    /// A side with three stones moves to any empty point.
    pub flying: bool,
    /// Stones may move before the hand is empty, as in Lasker Morris.
    pub early_slides: bool,
    /// Stones in mills may be taken when there are no others.
    pub take_from_mills: bool,
    /// A full board draws; otherwise the side to move is blocked and loses.
    pub full_board_draws: bool,
}

impl Morris {
    #[inline(always)]
    pub fn empty(&self, position: Position) -> u32 {
        self.board.points & !position.occupied()
    }

    /// Which of `stones` a mill may take.
    #[inline(always)]
    pub fn victims(&self, stones: u32) -> u32 {
        let loose = stones & !self.board.mills(stones);
        if loose == 0 && self.take_from_mills {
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

    /// Whether a side with `total` stones, on the board and in hand, flies.
    #[inline(always)]
    pub fn flies(&self, total: u32) -> bool {
        self.flying && total == FEWEST_STONES
    }

    /// Calls `visit` with each group of steps that start alike: the source (`None` for the hand),
    /// the targets, and those of the targets that close a mill.
    #[inline(always)]
    fn for_each_source(&self, position: Position, mut visit: impl FnMut(Option<Point>, u32, u32)) {
        if position.my_total().min(position.their_total()) < FEWEST_STONES {
            return;
        }
        let (mine, empty) = (position.mine(), self.empty(position));
        let closing = self.board.completions(mine) & empty;
        if position.my_hand() > 0 {
            visit(None, empty, closing);
        }
        if !self.may_slide(position.my_hand()) {
            return;
        }
        let flies = self.flies(position.my_total());
        let movable = if flies {
            mine
        } else {
            mine & self.board.neighbours(empty)
        };
        for from in points(movable) {
            let targets = if flies {
                empty
            } else {
                self.board.neighbours(from.bit()) & empty
            };
            // A stone cannot be one of the pair that it joins, so lift it before the test.
            let closing = match targets & closing {
                0 => 0,
                likely => likely & self.board.completions(mine ^ from.bit()),
            };
            visit(Some(from), targets, closing);
        }
    }
}

impl Game for Morris {
    #[inline(always)]
    fn for_each_move(&self, position: Position, mut visit: impl FnMut(Move)) {
        self.for_each_source(
            position,
            #[inline(always)]
            |from, targets, closing| {
                let step = |to| from.map_or(Move::place(to), |from| Move::slide(from, to));
                let victims = if closing == 0 {
                    0
                } else {
                    self.victims(position.theirs())
                };
                let capturing = if victims == 0 { 0 } else { closing };
                for to in points(capturing) {
                    for victim in points(victims) {
                        visit(step(to).taking(victim));
                    }
                }
                for to in points(targets ^ capturing) {
                    visit(step(to));
                }
            },
        );
    }

    #[inline(always)]
    fn count_moves(&self, position: Position) -> u32 {
        let (mut steps, mut mills) = (0, 0);
        self.for_each_source(
            position,
            #[inline(always)]
            |_, targets, closing| {
                steps += targets.count_ones();
                mills += closing.count_ones();
            },
        );
        steps
            + mills
                * self
                    .victims(position.theirs())
                    .count_ones()
                    .saturating_sub(1)
    }

    #[inline(always)]
    fn outcome(&self, position: Position) -> Option<Outcome> {
        let (mover, empty) = (position.side_to_move(), self.empty(position));
        let goes_anywhere = position.my_hand() > 0 || self.flies(position.my_total());
        if position.my_total() < FEWEST_STONES {
            Some(Outcome::win(mover.opponent(), Reason::TooFewStones))
        } else if position.their_total() < FEWEST_STONES {
            Some(Outcome::win(mover, Reason::TooFewStones))
        } else if empty == 0 {
            let winner = (!self.full_board_draws).then_some(mover.opponent());
            Some(Outcome {
                winner,
                reason: Reason::FullBoard,
            })
        } else if !goes_anywhere && self.board.neighbours(position.mine()) & empty == 0 {
            Some(Outcome::win(mover.opponent(), Reason::Blocked))
        } else {
            None
        }
    }
}
