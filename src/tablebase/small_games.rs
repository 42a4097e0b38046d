//! Exact values for the 3x3 games, which have few enough positions to be solved on first use.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::rules::{Position, Rules};
use crate::tablebase::{Exact, Wdl};

type Values = HashMap<Position, Exact>;

/// The value for the side to move, if the game is one of the small ones.
pub fn probe(mut rules: Rules, position: Position) -> Option<Exact> {
    static SOLVED: LazyLock<Mutex<HashMap<Rules, Values>>> = LazyLock::new(Mutex::default);
    if rules.variant.has_rings() {
        return None;
    }
    // Exact values ignore the draw rules, so one set serves them all.
    rules = rules.without_move_limit().without_repetition();
    let mut solved = SOLVED.lock().unwrap_or_else(PoisonError::into_inner);
    let values = solved.entry(rules).or_default();
    if !values.contains_key(&position) {
        values.extend(solve(rules, position));
    }
    values.get(&position).copied()
}

/// Values every position that can follow `root`, working back from the ends a ply at a time.
fn solve(rules: Rules, root: Position) -> Values {
    let (mut values, mut open, mut unvisited) = (Values::new(), Vec::new(), vec![root]);
    while let Some(position) = unvisited.pop() {
        let end = rules.outcome(position);
        let value = end.map(|end| Exact::of_outcome(end, position.side_to_move()));
        let is_new = (values.insert(position, value.unwrap_or(Exact::DRAW))).is_none();
        if is_new && end.is_none() {
            let moves = rules.moves(position).into_iter();
            let children: Vec<_> = moves.map(|mv| rules.play(position, mv)).collect();
            unvisited.extend(&children);
            open.push((position, children));
        }
    }
    // What is never found to be won or lost stays a draw.
    loop {
        let mut decided = Vec::new();
        open.retain(|(position, children)| {
            let moves = children.iter().map(|child| values[child].backed_up());
            let best = moves.reduce(Exact::better).unwrap_or(Exact::DRAW);
            decided.extend((best.wdl != Wdl::Draw).then_some((*position, best)));
            best.wdl == Wdl::Draw
        });
        if decided.is_empty() {
            return values;
        }
        values.extend(decided);
    }
}
