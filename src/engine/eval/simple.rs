//! `Eval=simple`: stones and free moves, for any game.

use super::{Explain, Term};
use crate::cpu::Cpu;
use crate::engine::search::{Evaluator, Value};
use crate::rules::{Game, Position};

const STONE: Value = 50;
const FREE_MOVE: Value = 2;

/// 50 for each stone more than the opponent, and 2 for each free move more.
#[derive(Clone, Copy, Debug)]
pub struct Simple;

/// The mover's placements, slides and flights. A choice of victims does not make a step count twice.
#[inline(always)]
fn free_moves(game: &impl Game, position: Position) -> Value {
    let (mut steps, mut last) = (0, None);
    game.for_each_move(position, |mv| {
        steps += Value::from(last.replace(mv.step()) != Some(mv.step()));
    });
    steps
}

#[inline(always)]
fn terms(game: &impl Game, position: Position) -> [Term; 2] {
    let stones = [position.my_total(), position.their_total()];
    let moves = [
        free_moves(game, position),
        free_moves(game, position.passed()),
    ];
    [
        Term::new("stones", STONE, stones.map(|count| count as Value)),
        Term::new("free moves", FREE_MOVE, moves),
    ]
}

impl<G: Game> Evaluator<G> for Simple {
    #[inline(always)]
    fn evaluate<C: Cpu>(&self, _: C, game: &G, position: Position) -> Value {
        let [stones, moves] = terms(game, position);
        stones.value + moves.value
    }
}

impl<G: Game> Explain<G> for Simple {
    fn terms(&self, game: &G, position: Position) -> Vec<Term> {
        terms(game, position).into()
    }
}
