//! `Eval=classic`: a weighted sum of the things that Morris players count, by phase.

use super::patterns::{closing_slides, goes_anywhere, pairing_points, threats};

use super::{Explain, Term};
use crate::cpu::Cpu;
use crate::engine::search::{Evaluator, Value};
use crate::rules::PlainPosition;
use crate::rules::morris::Morris;

/// Early placing, late placing, sliding and flying.
pub const PHASES: usize = 4;
pub const TERMS: usize = 13;
/// In the order of [`counts`].
pub const TERM_NAMES: [&str; TERMS] = [
    "stones",
    "mobility",
    "blocked stones",
    "crossings",
    "stones in mills",
    "open twos",
    "blocked twos",
    "open mills",
    "running mills",
    "forks",
    "flying",
    "mill to close",
    "unstoppable mill",
];
/// Each term's weight in each phase, in hundredths of a stone.
const WEIGHTS: [[Value; PHASES]; TERMS] = include!("../embedded/classic.rs");

/// Placing is late once both hands together hold no more than this.
const LATE_HANDS: u8 = 6;

/// The evaluation of the games played on rings.
#[derive(Clone, Copy, Debug)]
pub struct Classic;

/// The column of [`WEIGHTS`] that applies.
#[inline(always)]
pub fn phase(game: &Morris, position: PlainPosition) -> usize {
    match position.my_hand() + position.their_hand() {
        _ if game.flies_with(position.my_total().min(position.their_total())) => 3,
        // Where stones may slide from the start, the placing weights of Nine Men's mislead.
        _ if game.early_slides => 2,
        0 => 2,
        1..=LATE_HANDS => 1,
        _ => 0,
    }
}

/// Each term's count for one side: the one to move in `side`, whose turn it really is if `on_move`.
/// A mill on one of the `barren` points would earn it nothing.
#[inline(always)]
pub fn counts(game: &Morris, side: PlainPosition, on_move: bool, barren: u32) -> [i32; TERMS] {
    let (board, stones, empty) = (game.board, side.mine(), game.empty(side));
    let (mills, completions) = (board.mills(stones), board.completions(stones) & !barren);
    let open_mills = closing_slides(board, stones, empty) & !barren;
    let forks = match side.my_hand() {
        0 | 1 => 0,
        _ => pairing_points(board, stones, empty).1,
    };
    let threats = threats(game, side) & !barren;
    let stoppable = if goes_anywhere(game, side.passed()) {
        empty
    } else {
        board.neighbours(side.theirs())
    };
    let is_unstoppable = (threats.count_ones() > 1) | (threats & !stoppable != 0);
    let [_, _, to_outer, to_inner] = board.slid(board.points);
    let count = |set: u32| set.count_ones() as i32;
    [
        side.my_total() as i32,
        board.count_slides(empty, stones) as i32,
        count(stones & !board.neighbours(empty)),
        count(stones & to_outer & to_inner),
        count(mills),
        count(completions & empty),
        count(completions & side.theirs()),
        count(open_mills),
        count(open_mills & board.neighbours(mills)),
        i32::from(forks != 0),
        i32::from(game.flies(side)),
        i32::from(on_move & (threats != 0)),
        i32::from(!on_move & is_unstoppable),
    ]
}

/// The mover's and the opponent's counts.
#[inline(always)]
fn both_counts(game: &Morris, position: PlainPosition, barren: [u32; 2]) -> [[i32; TERMS]; 2] {
    [
        counts(game, position, true, barren[0]),
        counts(game, position.passed(), false, barren[1]),
    ]
}

/// With the phase as a constant, the compiler folds the weights in and drops the terms of none.
#[inline(always)]
fn weigh<const PHASE: usize>(game: &Morris, position: PlainPosition, barren: [u32; 2]) -> Value {
    let [mine, theirs] = both_counts(game, position, barren);
    let mut sum = 0;
    for term in 0..TERMS {
        sum += WEIGHTS[term][PHASE] * (mine[term] - theirs[term]);
    }
    sum
}

/// The evaluation, given the mover's and the opponent's barren points.
#[inline(always)]
pub(super) fn value(game: &Morris, position: PlainPosition, barren: [u32; 2]) -> Value {
    match phase(game, position) {
        0 => weigh::<0>(game, position, barren),
        1 => weigh::<1>(game, position, barren),
        2 => weigh::<2>(game, position, barren),
        _ => weigh::<3>(game, position, barren),
    }
}

/// The terms that add up to [`value`].
pub(super) fn terms(game: &Morris, position: PlainPosition, barren: [u32; 2]) -> Vec<Term> {
    let ([mine, theirs], phase) = (both_counts(game, position, barren), phase(game, position));
    let term = |index: usize| {
        Term::new(
            TERM_NAMES[index],
            WEIGHTS[index][phase],
            [mine[index], theirs[index]],
        )
    };
    (0..TERMS).map(term).collect()
}

impl Evaluator<Morris> for Classic {
    #[inline(always)]
    fn evaluate<C: Cpu>(&self, _: C, game: &Morris, position: PlainPosition) -> Value {
        value(game, position, [0, 0])
    }
}

impl Explain<Morris> for Classic {
    fn terms(&self, game: &Morris, position: PlainPosition) -> Vec<Term> {
        terms(game, position, [0, 0])
    }
}
