//! `Eval=classic`: a weighted sum of the things that Morris players count, by phase.

use super::term::{Explain, Term};
use crate::cpu::Cpu;
use crate::engine::patterns::{closing_slides, goes_anywhere, pairing_points};
use crate::engine::search::{Evaluator, Value};
use crate::rules::PlainPosition;
use crate::rules::morris::Morris;
use crate::rules::morris::sets::{Pair, Sets, halves, pair, sizes};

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

/// Each term's count for the mover and for the opponent, whose sets are worked on as pairs.
/// A mill on one of a side's `void_points` would earn it nothing, being spent or banned.
#[inline(always)]
pub fn counts(game: &Morris, position: PlainPosition, void_points: [u32; 2]) -> [[i32; 2]; TERMS] {
    let board = game.board;
    let earning = !pair(void_points);
    let stones = pair([position.mine(), position.theirs()]);
    let enemies = pair([position.theirs(), position.mine()]);
    let empty = Pair::each(board.points) & !(stones | enemies);
    let mills = board.mills(stones);
    let completions = board.completions(stones) & earning;
    let open_mills = closing_slides(board, stones, empty) & earning;
    let [_, _, to_outer, to_inner] = board.slid(Pair::each(board.points));
    let mut slides = [0, 0];
    for targets in board.slid(stones) {
        let [mine, theirs] = sizes(targets & empty);
        slides = [slides[0] + mine, slides[1] + theirs];
    }
    let hands = [position.my_hand(), position.their_hand()];
    let mut forks = [0, 0];
    if hands[0].max(hands[1]) > 1 {
        let points = halves(pairing_points(board, stones, empty).1);
        forks = [0, 1].map(|side| i32::from((hands[side] > 1) & (points[side] != 0)));
    }
    let mut threats = open_mills;
    let mut reach = board.neighbours(stones);
    let free = [
        goes_anywhere(game, position),
        goes_anywhere(game, position.passed()),
    ];
    let mut flying = [0, 0];
    if free[0] | free[1] {
        let anywhere = pair(free.map(|is_free| u32::from(is_free).wrapping_neg())) & empty;
        threats |= completions & anywhere;
        reach |= anywhere;
        flying = [
            game.flies(position).into(),
            game.flies(position.passed()).into(),
        ];
    }
    let [my_threats, their_threats] = halves(threats);
    let [my_reach, _] = halves(reach);
    // Two threats, or one out of reach.
    let is_unstoppable = their_threats & (their_threats.wrapping_sub(1) | !my_reach) != 0;
    [
        [position.my_total() as i32, position.their_total() as i32],
        slides,
        sizes(stones & !board.neighbours(empty)),
        sizes(stones & to_outer & to_inner),
        sizes(mills),
        sizes(completions & empty),
        sizes(completions & enemies),
        sizes(open_mills),
        sizes(open_mills & board.neighbours(mills)),
        forks,
        flying,
        [(my_threats != 0).into(), 0],
        [0, is_unstoppable.into()],
    ]
}

/// The evaluation, given the mover's and the opponent's points on which a mill would earn nothing.
#[inline(always)]
pub(super) fn value(game: &Morris, position: PlainPosition, void_points: [u32; 2]) -> Value {
    let counts = counts(game, position, void_points);
    let phase = phase(game, position);
    let mut sum = 0;
    for term in 0..TERMS {
        sum += WEIGHTS[term][phase] * (counts[term][0] - counts[term][1]);
    }
    sum
}

/// The terms that add up to [`value`].
pub(super) fn terms(game: &Morris, position: PlainPosition, void_points: [u32; 2]) -> Vec<Term> {
    let counts = counts(game, position, void_points);
    let phase = phase(game, position);
    let term = |index: usize| Term::new(TERM_NAMES[index], WEIGHTS[index][phase], counts[index]);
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
