//! Move ordering for Morris: tells the full search which moves look good.

use arrayvec::ArrayVec;

use super::move_order::MoveOrder;
use crate::engine::patterns::{goes_anywhere, pairing_points, threats};
use crate::rules::morris::sets::{Sets, halves, pair};
use crate::rules::morris::{Board, Morris, Regional, Turns};
use crate::rules::three::ThreeMens;
use crate::rules::tictactoe::TicTacToe;
use crate::rules::{Move, PlainPosition, Point, Position, points};

// The order score of a move's target.
const BLOCKS_MILL: i32 = 6000;
const MAKES_FORK: i32 = 2500;
const BLOCKS_FORK: i32 = 1200;
const MAKES_TWO: i32 = 400;
const PER_FREE_NEIGHBOUR: i32 = 500;
// The order score of its source.
const OPENS_MILL: i32 = 1500;
const UNBLOCKS_MILL: i32 = -3000;
// The order score of its victim, beside the victim's free neighbours.
const BREAKS_THREAT: i32 = 3000;
const BREAKS_TWO: i32 = 1000;
const FREES_OWN_TWO: i32 = 1200;
// The order score of a mill that takes nothing from the board, and of each further victim.
const DEFERRED_MILL: i32 = 6000;
const FURTHER_VICTIM: i32 = 4000;

impl MoveOrder for TicTacToe {}

impl MoveOrder for ThreeMens {}

/// `worth` if `set` holds `point`.
#[inline(always)]
fn worth_if(set: u32, point: Point, worth: i32) -> i32 {
    if set & point.bit() != 0 { worth } else { 0 }
}

/// For every point at once, the score of its empty neighbours plus the worth of each set that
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

/// Scores the captures of one position.
struct Captures {
    board: Board,
    position: PlainPosition,
    freedom: [i32; Point::COUNT],
    their_threats: u32,
    their_twos: u32,
}

impl Captures {
    #[inline(always)]
    fn new(game: &Morris, position: PlainPosition) -> Self {
        let empty = game.empty(position);
        Self {
            board: game.board,
            position,
            freedom: order_scores(game, empty, []),
            their_threats: threats(game, position.passed()),
            their_twos: game.board.completions(position.theirs()) & empty,
        }
    }

    /// The score of each victim, once a stone has `arrived` on a point and the mover's are `mine`.
    #[inline(always)]
    fn victims(&self, arrived: u32, mine: u32) -> impl Fn(Point) -> i32 {
        let board = self.board;
        let theirs = self.position.theirs();
        let threatening = board.mills(theirs | self.their_threats & !arrived);
        let paired = board.mills(theirs | self.their_twos & !arrived);
        let in_the_way = board.completions(mine);
        let blocks = BREAKS_THREAT * i32::from(self.their_threats & arrived != 0);
        #[inline(always)]
        move |victim| {
            blocks
                + worth_if(threatening, victim, BREAKS_THREAT)
                + worth_if(paired, victim, BREAKS_TWO)
                + worth_if(in_the_way, victim, FREES_OWN_TWO)
                + self.freedom[victim.index()]
        }
    }

    #[inline(always)]
    fn victims_after(&self, step: Move) -> impl Fn(Point) -> i32 {
        self.victims(step.to().bit(), self.position.after(step).theirs())
    }
}

/// The score of each step that takes nothing.
#[inline(always)]
fn quiet_scores(game: &Morris, position: PlainPosition) -> impl Fn(Move) -> i32 + use<> {
    let board = game.board;
    let empty = game.empty(position);
    let mine = position.mine();
    let theirs = position.theirs();
    let mut twos = 0;
    let mut forks = 0;
    let mut their_forks = 0;
    if goes_anywhere(game, position) {
        let pairing = pairing_points(board, pair([mine, theirs]), Sets::each(empty));
        [twos, _] = halves(pairing.0);
        [forks, their_forks] = halves(pairing.1);
    }
    let targets = [
        (threats(game, position.passed()), BLOCKS_MILL),
        (forks, MAKES_FORK),
        (their_forks, BLOCKS_FORK),
        (twos, MAKES_TWO),
    ];
    let arrivals = order_scores(game, empty, targets);
    let milled = board.mills(mine);
    let blocking = board.completions(theirs);
    #[inline(always)]
    move |step| {
        let departure = step.from().map_or(0, |from| {
            worth_if(milled, from, OPENS_MILL) + worth_if(blocking, from, UNBLOCKS_MILL)
        });
        arrivals[step.to().index()] + departure
    }
}

impl MoveOrder for Morris {
    const IS_LARGE: bool = true;

    #[inline(always)]
    fn for_each_capture(&self, position: PlainPosition, mut visit: impl FnMut(Move, i32)) {
        let targets = threats(self, position);
        if targets == 0 {
            return;
        }
        let victims = self.victims(position.theirs());
        let captures = Captures::new(self, position);
        self.for_each_step(
            position,
            targets,
            #[inline(always)]
            |step, closes| {
                if closes {
                    let score = captures.victims_after(step);
                    for victim in points(victims) {
                        visit(step.taking(victim), score(victim));
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn for_each_quiet(&self, position: PlainPosition, mut visit: impl FnMut(Move, i32)) {
        let score = quiet_scores(self, position);
        let mills_take = self.victims(position.theirs()) != 0;
        self.for_each_step(
            position,
            self.empty(position),
            #[inline(always)]
            |step, closes| {
                if !(closes && mills_take) {
                    visit(step, score(step));
                }
            },
        );
    }
}

/// Whether a step that closes a mill or comes between two stones wins material, on the board or
/// elsewhere, now or at the count.
#[inline(always)]
fn earns(game: &Regional, position: Position, step: Move) -> bool {
    !game.one_time_mills
        || game.interventions(position.plain().theirs()) & step.to().bit() != 0
        || game.mills_closed(position, step).0 > 0
}

#[inline(always)]
fn score_of_turn(turn: Move, score: &impl Fn(Point) -> i32) -> i32 {
    match turn.capture() {
        None => DEFERRED_MILL,
        Some(victim) if !turn.takes_several() => score(victim),
        Some(_) => {
            turn.captures().map(score).sum::<i32>() / turn.captures().count() as i32
                + FURTHER_VICTIM
        }
    }
}

impl MoveOrder for Regional {
    const TAKES_SEVERAL: bool = true;
    const IS_LARGE: bool = true;

    #[inline(always)]
    fn for_each_capture(&self, position: Position, mut visit: impl FnMut(Move, i32)) {
        let morris = self.unmarked(position);
        let plain = position.plain();
        let is_owing = position.must_pass() || position.owed(plain.side_to_move()) > 0;
        let targets =
            threats(&morris, plain) | self.interventions(plain.theirs()) & morris.empty(plain);
        if targets == 0 && !is_owing {
            return;
        }
        // Listing the steps first leaves one call of `visit`, which is large, to be inlined.
        let mut steps = ArrayVec::<Option<Move>, 64>::new();
        if is_owing {
            steps.push(None);
        } else {
            self.for_each_step(
                position,
                targets,
                #[inline(always)]
                |step, may_earn| {
                    if may_earn && earns(self, position, step) {
                        steps.push(Some(step));
                    }
                },
            );
        }
        let captures = Captures::new(&morris, plain);
        for &step in &steps {
            let (turns, arrived, mine) = match step {
                Some(step) => (
                    self.turns(position, step),
                    step.to().bit(),
                    plain.after(step).theirs(),
                ),
                None if position.must_pass() => {
                    (Turns::taking_one(Some(Move::PASS), 0), 0, plain.mine())
                }
                None => (self.endings(position, None), 0, plain.mine()),
            };
            let score = captures.victims(arrived, mine);
            for turn in turns {
                visit(turn, score_of_turn(turn, &score));
            }
        }
    }

    #[inline(always)]
    fn for_each_quiet(&self, position: Position, mut visit: impl FnMut(Move, i32)) {
        if position.must_pass() || position.owed(position.side_to_move()) > 0 {
            return;
        }
        let score = quiet_scores(&self.unmarked(position), position.plain());
        self.for_each_step(
            position,
            u32::MAX,
            #[inline(always)]
            |step, may_earn| {
                if !(may_earn && earns(self, position, step)) {
                    visit(step, score(step));
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::eval::tests::for_each_position;
    use crate::rules::State;

    /// `foreign` are moves of other positions, as a hash table would offer them.
    fn check<G: MoveOrder>(game: G, position: G::Position, foreign: &mut Vec<Move>) {
        let mut staged = Vec::new();
        let mut note = |mv: Move, score: i32| {
            assert!(score.abs() < 16_000);
            staged.push(mv);
        };
        game.for_each_capture(position, &mut note);
        game.for_each_quiet(position, |mv, score| {
            assert_eq!(mv.capture(), None);
            note(mv, score);
        });
        let legal: HashSet<_> = game.moves(position).into_iter().collect();
        assert!(staged.len() == legal.len() && legal == staged.iter().copied().collect());

        let altered = |&mv: &Move| {
            [
                Move::from_bits(mv.bits().into()),
                mv.step().taking(Point(3)),
            ]
        };
        foreign.extend(
            (staged.iter().flat_map(altered))
                .filter(|mv| !mv.is_removal() || mv.capture() == Some(mv.to())),
        );
        for &mv in foreign.iter().rev().take(200) {
            assert_eq!(game.is_legal(position, mv), legal.contains(&mv), "{mv:?}");
        }
    }

    #[test]
    fn captures_and_quiet_moves_are_the_legal_moves() {
        let mut foreign = Vec::new();
        for_each_position(|game, position| {
            check(game, position, &mut foreign);
            if game.is_plain() {
                check(game.morris, State::of(position), &mut foreign);
            }
        });
    }
}
