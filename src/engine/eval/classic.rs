//! `Eval=classic`: a weighted sum of the things that Morris players count, by phase.

use super::patterns::{closing_slides, goes_anywhere, pairing_points, threats};

use super::{Explain, Term};
use crate::cpu::Cpu;
use crate::engine::search::{Evaluator, Value};
use crate::rules::Position;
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
pub fn phase(game: &Morris, position: Position) -> usize {
    match position.my_hand() + position.their_hand() {
        _ if game.flies(position.my_total().min(position.their_total())) => 3,
        // Where stones may slide from the start, the placing weights of Nine Men's mislead.
        _ if game.early_slides => 2,
        0 => 2,
        1..=LATE_HANDS => 1,
        _ => 0,
    }
}

/// Each term's count for one side: the one to move in `side`, whose turn it really is if `on_move`.
#[inline(always)]
pub fn counts(game: &Morris, side: Position, on_move: bool) -> [i32; TERMS] {
    let (board, stones, empty) = (game.board, side.mine(), game.empty(side));
    let (mills, completions) = (board.mills(stones), board.completions(stones));
    let open_mills = closing_slides(board, stones, empty);
    let forks = match side.my_hand() {
        0 | 1 => 0,
        _ => pairing_points(board, stones, empty).1,
    };
    let threats = threats(game, side);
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
        i32::from(game.flies(side.my_total())),
        i32::from(on_move & (threats != 0)),
        i32::from(!on_move & is_unstoppable),
    ]
}

/// With the phase as a constant, the compiler folds the weights in and drops the terms of none.
#[inline(always)]
fn weigh<const PHASE: usize>(game: &Morris, position: Position) -> Value {
    let mine = counts(game, position, true);
    let theirs = counts(game, position.passed(), false);
    let mut sum = 0;
    for term in 0..TERMS {
        sum += WEIGHTS[term][PHASE] * (mine[term] - theirs[term]);
    }
    sum
}

impl Evaluator<Morris> for Classic {
    #[inline(always)]
    fn evaluate<C: Cpu>(&self, _: C, game: &Morris, position: Position) -> Value {
        match phase(game, position) {
            0 => weigh::<0>(game, position),
            1 => weigh::<1>(game, position),
            2 => weigh::<2>(game, position),
            _ => weigh::<3>(game, position),
        }
    }
}

impl Explain<Morris> for Classic {
    fn terms(&self, game: &Morris, position: Position) -> Vec<Term> {
        let mine = counts(game, position, true);
        let theirs = counts(game, position.passed(), false);
        let term = |index: usize| {
            let (name, weights) = (TERM_NAMES[index], WEIGHTS[index]);
            Term::new(
                name,
                weights[phase(game, position)],
                [mine[index], theirs[index]],
            )
        };
        (0..TERMS).map(term).collect()
    }
}
