//! The clock that keeps a time control.

use std::time::Duration;

use crate::arena::config::{Period, TimeControl};
use crate::engine::Limits;

/// One player's time in one game.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    control: TimeControl,
    left: Duration,
    moves_made: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        let left = match control {
            TimeControl::Clock(period) => period.base + period.increment,
            _ => Duration::ZERO,
        };
        Self {
            control,
            left,
            moves_made: 0,
        }
    }

    /// The longest that the next search may take.
    pub fn allowance(&self) -> Option<Duration> {
        match self.control {
            TimeControl::Unlimited => None,
            TimeControl::EachMove(time) => Some(time),
            TimeControl::Clock(_) => Some(self.left),
        }
    }

    fn period(&self) -> Option<Period> {
        match self.control {
            TimeControl::Clock(period) => Some(period),
            _ => None,
        }
    }

    fn moves_to_go(&self) -> Option<u32> {
        let moves = self.period()?.moves?;
        Some(moves - self.moves_made % moves)
    }

    /// What the owner of this clock is told about the time, given White's clock and Black's.
    pub fn limits(&self, clocks: &[Self; 2]) -> Limits {
        let mut limits = Limits::default();
        if self.period().is_none() {
            limits.move_time = self.allowance();
            return limits;
        }
        limits.moves_to_go = self.moves_to_go();
        for (told, clock) in limits.clocks.iter_mut().zip(clocks) {
            if let Some(period) = clock.period() {
                told.remaining = Some(clock.left.max(Duration::from_millis(1)));
                told.increment = period.increment;
            }
        }
        limits
    }

    /// A fair time for the next search, for an engine that cannot budget its own.
    pub fn budget(&self) -> Option<Duration> {
        let Some(period) = self.period() else {
            return self.allowance();
        };
        // Part of the increment is saved, to pay for captures and for the delay in stopping.
        let share = self.left / self.moves_to_go().map_or(30, |moves| moves + 1);
        Some((share + period.increment * 3 / 4).min(self.left / 2))
    }

    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.saturating_sub(time);
    }

    pub fn end_turn(&mut self) {
        let period = self.period().unwrap_or_default();
        self.left += period.increment;
        if self.moves_to_go() == Some(1) {
            self.left += period.base;
        }
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_gains_its_increment_and_its_next_period() {
        let mut clock = Clock::new(TimeControl::parse("2/10+1").unwrap());
        for (left, moves_to_go) in [(11, 2), (9, 1), (17, 2)] {
            assert_eq!(clock.allowance(), Some(Duration::from_secs(left)));
            assert_eq!(clock.moves_to_go(), Some(moves_to_go));
            clock.spend(Duration::from_secs(3));
            clock.end_turn();
        }
    }
}
