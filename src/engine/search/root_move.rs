//! A move at the root, and what counts beside its value when it is compared with the others.

use super::value::{Value, is_decisive};
use crate::rules::Move;

/// Pressure lifts no move above this value, from which on a move may really win.
pub const PRESSURE_CEILING: Value = 120;

/// A move at the root, with what the full search is told of it.
#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub mv: Move,
    /// Its rank by the tables. The search compares only moves of equal rank, the highest first.
    pub tb_rank: u8,
    /// Its value, if it needs no search.
    pub known_value: Option<Value>,
    /// What is added to its estimate.
    pub bonus: Value,
    /// What is added on top, if the estimate is at least `floor`. A penalty takes it to just
    /// below that at worst. So pressure never buys a risk.
    pub pressure: Value,
    pub floor: Value,
}

impl RootMove {
    pub fn new(mv: Move) -> Self {
        Self {
            mv,
            tb_rank: 0,
            known_value: None,
            bonus: 0,
            pressure: 0,
            floor: 0,
        }
    }

    /// What the move is compared by, if it has this value. Wins and losses stay as they are.
    pub(super) fn merit(&self, value: Value) -> Value {
        match value {
            _ if is_decisive(value) => value,
            _ if !(self.floor..PRESSURE_CEILING).contains(&value) => value + self.bonus,
            _ => (value + self.pressure).clamp(self.floor - 1, PRESSURE_CEILING) + self.bonus,
        }
    }

    /// The window of values that belongs to a window of merits.
    pub(super) fn window(&self, alpha: Value, beta: Value) -> [Value; 2] {
        let least_value_for = |merit: Value| {
            let value = merit - self.bonus;
            match (self.floor..=PRESSURE_CEILING).contains(&value) {
                true => (value - self.pressure).clamp(self.floor, PRESSURE_CEILING),
                false => value,
            }
        };
        [
            match is_decisive(alpha) {
                true => alpha,
                false => least_value_for(alpha + 1) - 1,
            },
            match is_decisive(beta) {
                true => beta,
                false => least_value_for(beta),
            },
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_in_its_window_just_when_its_merit_is() {
        let mut root_move = RootMove::new(Move::PASS);
        root_move.bonus = 3;
        root_move.floor = -5;
        for pressure in [10, -20, -200] {
            root_move.pressure = pressure;
            for bound in -30..150 {
                let [alpha, beta] = root_move.window(bound, bound);
                for value in -30..150 {
                    assert_eq!(value > alpha, root_move.merit(value) > bound);
                    assert_eq!(value >= beta, root_move.merit(value) >= bound);
                }
            }
        }
    }
}
