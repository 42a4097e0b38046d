//! Time controls, as `tc=` and the `TimeControl` tag spell them.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::arena::key_values::number;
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
    pub moves: Option<u32>,
    pub base: Duration,
    pub increment: Duration,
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
}
