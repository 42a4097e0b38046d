//! Time controls, and the clock that keeps one.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::arena::key_values::number;
use crate::engine::Limits;
use crate::rules::excerpt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    EachMove(Duration),
    Clock(Period),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    /// The base time is added again after so many moves.
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

/// Reads seconds, to the nearest millisecond.
pub fn seconds(name: &str, text: &str, least: f64) -> Result<Duration> {
    let seconds = number(name, text.strip_suffix('s').unwrap_or(text), least..=1e6)?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

fn is_infinite(text: &str) -> bool {
    matches!(text, "inf" | "infinite")
}

impl TimeControl {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]` or `inf`.
    pub fn parse(text: &str) -> Result<Self> {
        if is_infinite(text) {
            return Ok(Self::Unlimited);
        }
        let hint = || {
            format!(
                "tc looks like 10+0.1, 1:30 or 40/60, not '{}'",
                excerpt(text)
            )
        };
        Period::parse(text).map(Self::Clock).with_context(hint)
    }
}

impl Period {
    fn parse(text: &str) -> Result<Self> {
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) if is_infinite(moves) => (None, rest),
            Some((moves, rest)) => (Some(number("the move count", moves, 1..=10_000)?), rest),
            None => (None, text),
        };
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let base = 60 * seconds("the time", minutes, 0.0)? + seconds("the time", base, 0.0)?;
        let increment = seconds("the increment", increment, 0.0)?;
        ensure!(!(base + increment).is_zero(), "it allows no time");
        Ok(Self {
            moves,
            base,
            increment,
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match *self {
            Self::Unlimited => write!(f, "-"),
            Self::EachMove(time) => write!(f, "{}/move", seconds(time)),
            Self::Clock(period) => {
                if let Some(moves) = period.moves {
                    write!(f, "{moves}/")?;
                }
                match (seconds(period.base), seconds(period.increment)) {
                    (base, 0.0) => write!(f, "{base}"),
                    (base, increment) => write!(f, "{base}+{increment}"),
                }
            }
        }
    }
}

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
    fn time_controls_are_read_or_refused() {
        for (text, shown) in [
            ("10+0.1", "10+0.1"),
            ("40/1:30", "40/90"),
            ("0+1", "0+1"),
            ("inf", "-"),
            ("infinite/5", "5"),
        ] {
            assert_eq!(TimeControl::parse(text).unwrap().to_string(), shown);
        }
        for text in ["", "0", "-1", "1+", "0/5", "nan", "1e99", "1+2+3", "1,5"] {
            assert!(TimeControl::parse(text).is_err(), "{text}");
        }
    }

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
