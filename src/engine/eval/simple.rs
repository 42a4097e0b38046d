//! `Eval=simple`: stones and free moves, for any game.

use super::term::{Explain, Term};
use crate::cpu::Cpu;
use crate::engine::search::{Evaluator, Value};
use crate::rules::{Game, PlainPosition};

const STONE: Value = 50;
const FREE_MOVE: Value = 2;

/// 50 for each stone more than the opponent, and 2 for each free move more.
#[derive(Clone, Copy, Debug)]
pub struct Simple;

/// The mover's placements, slides and flights. A choice of victims does not make a step count twice.
#[inline(always)]
fn free_moves(game: &impl Game<Position = PlainPosition>, position: PlainPosition) -> Value {
    let mut steps = 0;
    let mut last = None;
    game.for_each_move(position, |mv| {
        steps += Value::from(last.replace(mv.step()) != Some(mv.step()));
    });
    steps
}

#[inline(always)]
fn terms<G: Game<Position = PlainPosition>>(game: &G, position: PlainPosition) -> [Term; 2] {
    let stones = [position.my_total(), position.their_total()];
    // Where no stone is taken, one more is no advantage.
    let stone = if G::TAKES_STONES { STONE } else { 0 };
    let moves = [
        free_moves(game, position),
        free_moves(game, position.passed()),
    ];
    [
        Term::new("stones", stone, stones.map(|count| count as Value)),
        Term::new("free moves", FREE_MOVE, moves),
    ]
}

impl<G: Game<Position = PlainPosition>> Evaluator<G> for Simple {
    #[inline(always)]
    fn evaluate<C: Cpu>(&self, _: C, game: &G, position: PlainPosition) -> Value {
        let [stones, moves] = terms(game, position);
        stones.value + moves.value
    }
}

impl<G: Game<Position = PlainPosition>> Explain<G> for Simple {
    fn terms(&self, game: &G, position: PlainPosition) -> Vec<Term> {
        terms(game, position).into()
    }
}
