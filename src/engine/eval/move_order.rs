//! Tells the full search which moves look good.

use super::patterns::{goes_anywhere, pairing_points, threats};
use crate::engine::search::MoveOrder;
use crate::rules::morris::Morris;
use crate::rules::three::ThreeMens;
use crate::rules::tictactoe::TicTacToe;
use crate::rules::{Move, Point, Position, points};

// The promise of a move's target.
const BLOCKS_MILL: i32 = 6000;
const MAKES_FORK: i32 = 2500;
const BLOCKS_FORK: i32 = 1200;
const MAKES_TWO: i32 = 400;
const PER_FREE_NEIGHBOUR: i32 = 500;
// The promise of its source.
const OPENS_MILL: i32 = 1500;
const UNBLOCKS_MILL: i32 = -3000;
// The promise of its victim, beside the victim's free neighbours.
const BREAKS_THREAT: i32 = 3000;
const BREAKS_TWO: i32 = 1000;
const FREES_OWN_TWO: i32 = 1200;

impl MoveOrder for TicTacToe {}

impl MoveOrder for ThreeMens {}

/// `worth` if `set` holds `point`.
#[inline(always)]
fn worth_if(set: u32, point: Point, worth: i32) -> i32 {
    if set & point.bit() != 0 { worth } else { 0 }
}

/// For every point at once, the promise of its empty neighbours plus the worth of each set that
/// holds it. Whole rows compile to vector instructions, which beats testing bits move by move.
#[inline(always)]
fn order_scores<const N: usize>(
    game: &Morris,
    empty: u32,
    sets: [(u32, i32); N],
) -> [i32; Point::COUNT] {
    let mut order_scores = [-2 * PER_FREE_NEIGHBOUR; Point::COUNT];
    let free_neighbours = game.board.slid(empty);
    for (index, order_score) in order_scores.iter_mut().enumerate() {
        let point = Point(index as u8);
        for set in free_neighbours {
            *order_score += worth_if(set, point, PER_FREE_NEIGHBOUR);
        }
        for (set, worth) in sets {
            *order_score += worth_if(set, point, worth);
        }
    }
    order_scores
}

/// The stones that may leave their points.
#[inline(always)]
fn movers(game: &Morris, position: Position) -> u32 {
    if game.may_slide(position.my_hand()) {
        position.mine()
    } else {
        0
    }
}

/// Calls `visit` with each step that ends on one of `targets`, and whether it closes a mill.
#[inline(always)]
fn for_each_step(
    game: &Morris,
    position: Position,
    targets: u32,
    mut visit: impl FnMut(Move, bool),
) {
    let (board, mine) = (game.board, position.mine());
    let closing = board.completions(mine);
    if position.my_hand() > 0 {
        for to in points(targets) {
            visit(Move::place(to), closing & to.bit() != 0);
        }
    }
    let anywhere = if game.flies(position.my_total()) {
        board.points
    } else {
        0
    };
    for from in points(movers(game, position) & (anywhere | board.neighbours(targets))) {
        for to in points(targets & (anywhere | board.neighbours(from.bit()))) {
            let closes = closing & to.bit() != 0 && board.closes_mill(mine ^ from.bit(), to);
            visit(Move::slide(from, to), closes);
        }
    }
}

impl MoveOrder for Morris {
    const IS_LARGE: bool = true;

    #[inline(always)]
    fn for_each_capture(&self, position: Position, mut visit: impl FnMut(Move, i32)) {
        let targets = threats(self, position);
        if targets == 0 {
            return;
        }
        let (board, theirs, empty) = (self.board, position.theirs(), self.empty(position));
        let (victims, freedom) = (self.victims(theirs), order_scores(self, empty, []));
        let their_threats = threats(self, position.passed());
        let their_twos = board.completions(theirs) & empty;
        for_each_step(
            self,
            position,
            targets,
            #[inline(always)]
            |step, closes| {
                if !closes {
                    return;
                }
                let (still_empty, mine) = (!step.to().bit(), position.after(step).theirs());
                let threatening = board.mills(theirs | their_threats & still_empty);
                let paired = board.mills(theirs | their_twos & still_empty);
                let in_the_way = board.completions(mine);
                let blocks = worth_if(their_threats, step.to(), BREAKS_THREAT);
                for victim in points(victims) {
                    let order_score = worth_if(threatening, victim, BREAKS_THREAT)
                        + worth_if(paired, victim, BREAKS_TWO)
                        + worth_if(in_the_way, victim, FREES_OWN_TWO);
                    visit(
                        step.taking(victim),
                        blocks + order_score + freedom[victim.index()],
                    );
                }
            },
        );
    }

    #[inline(always)]
    fn for_each_quiet(&self, position: Position, mut visit: impl FnMut(Move, i32)) {
        let (board, empty) = (self.board, self.empty(position));
        let (mine, theirs) = (position.mine(), position.theirs());
        let (mut twos, mut forks, mut their_forks) = (0, 0, 0);
        if goes_anywhere(self, position) {
            (twos, forks) = pairing_points(board, mine, empty);
            their_forks = pairing_points(board, theirs, empty).1;
        }
        let blocks = threats(self, position.passed());
        let targets = [
            (blocks, BLOCKS_MILL),
            (forks, MAKES_FORK),
            (their_forks, BLOCKS_FORK),
            (twos, MAKES_TWO),
        ];
        let arrivals = order_scores(self, empty, targets);
        let (milled, blocking) = (board.mills(mine), board.completions(theirs));
        let mills_take = self.victims(theirs) != 0;
        for_each_step(
            self,
            position,
            empty,
            #[inline(always)]
            |step, closes| {
                if closes && mills_take {
                    return;
                }
                let departure = step.from().map_or(0, |from| {
                    worth_if(milled, from, OPENS_MILL) + worth_if(blocking, from, UNBLOCKS_MILL)
                });
                visit(step, arrivals[step.to().index()] + departure);
            },
        );
    }

    #[inline(always)]
    fn is_legal(&self, position: Position, mv: Move) -> bool {
        let (board, to) = (self.board, mv.to());
        let source = mv.from().map_or(0, Point::bit);
        let can_arrive = if source == 0 {
            position.my_hand() > 0
        } else {
            movers(self, position) & source != 0
                && (board.neighbours(source) & to.bit() != 0 || self.flies(position.my_total()))
        };
        let victims = if board.closes_mill(position.mine() ^ source, to) {
            self.victims(position.theirs())
        } else {
            0
        };
        let takes_right = mv
            .capture()
            .map_or(victims == 0, |victim| victims & victim.bit() != 0);
        can_arrive && takes_right && self.empty(position) & to.bit() != 0
    }
}
