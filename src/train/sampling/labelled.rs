//! A position with its exact value, and the moves that keep it.

use crate::rules::{Move, PlainPosition};
use crate::tablebase::{Exact, Tables, Wdl};

/// Wins that are nearer than this are too easy to find.
const SHORTEST_CRITICAL_WIN: u16 = 20;

/// An unfinished position, and what the tables say of it just after a placement or capture.
pub struct Labelled {
    pub position: PlainPosition,
    pub value: Exact,
    /// The moves that keep the result.
    pub sound: Vec<Move>,
    legal_moves: usize,
}

impl Labelled {
    /// `None` if the tables lack the value of a move.
    pub fn new(tables: &Tables, position: PlainPosition) -> Option<Self> {
        let moves = tables.rules().moves(position.into());
        let mut best: Option<Exact> = None;
        let mut sound = Vec::new();
        for &mv in &moves {
            let value = tables.move_value(position.into(), mv, best.map(next_below))?;
            if best.is_some_and(|best| value.wdl > best.wdl) {
                sound.clear();
            }
            let best = best.insert(best.map_or(value, |best| best.better(value)));
            sound.extend((value.wdl == best.wdl).then_some(mv));
        }
        Some(Self {
            position,
            value: best?,
            sound,
            legal_moves: moves.len(),
        })
    }

    /// Whether at most a third of the moves keep the result, and neither a capture nor a near win
    /// gives them away.
    pub fn is_critical(&self) -> bool {
        let is_near = (self.value.plies).is_some_and(|plies| plies < SHORTEST_CRITICAL_WIN);
        3 * self.sound.len() <= self.legal_moves
            && self.sound.iter().all(|mv| mv.capture().is_none())
            && !(self.value.wdl == Wdl::Win && is_near)
    }
}

/// The value at which a move can neither keep the result of `best` nor improve on it, so that a
/// probe need search no further.
fn next_below(best: Exact) -> Exact {
    match best.wdl {
        Wdl::Win => Exact::DRAW,
        Wdl::Draw => Exact::new(Wdl::Loss, None),
        Wdl::Loss => best,
    }
}
