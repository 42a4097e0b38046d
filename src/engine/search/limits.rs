//! How a caller bounds a search, beforehand and while it runs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::os::Instant;
use crate::rules::Move;

/// The greatest nominal depth of a search, in plies.
pub const MAX_DEPTH: u32 = 100;
/// The greatest distance from the root, quiescence search included.
pub const MAX_PLY: usize = 127;

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left, if known. A clock that has run out is zero.
    pub remaining: Option<Duration>,
    /// The time gained after each move.
    pub increment: Duration,
}

/// When a search ends: at the first limit that it reaches, or after one second if it has none.
/// It always finishes depth 1, so that there is a move to play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The depth in plies. Zero is no limit.
    pub depth: Option<u32>,
    /// The number of positions to visit.
    pub nodes: Option<u64>,
    /// Prove or refute a win in so many moves. Zero is no limit.
    pub mate: Option<u32>,
    /// The time to think.
    pub move_time: Option<Duration>,
    /// White's and Black's clocks.
    pub clocks: [Clock; 2],
    /// The moves to make before the clock is topped up.
    pub moves_to_go: Option<u32>,
    /// Ignore all times, and think until [`Control::stop`] or until nothing is left to find.
    pub infinite: bool,
    /// Think on the opponent's time: the times count only from [`Control::ponderhit`].
    pub ponder: bool,
    /// Choose among these moves only. If none of them is legal, all moves are searched.
    pub search_moves: Vec<Move>,
}

impl Limits {
    /// Search to a depth in plies.
    pub fn depth(plies: u32) -> Self {
        Self {
            depth: Some(plies),
            ..Self::default()
        }
    }

    /// Search a number of positions.
    pub fn nodes(nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..Self::default()
        }
    }

    /// Search for a time.
    pub fn move_time(time: Duration) -> Self {
        Self {
            move_time: Some(time),
            ..Self::default()
        }
    }

    /// Whether it ends by a count alone, so that no delay can change its result or lose on time.
    pub(crate) fn counts_only(&self) -> bool {
        let has_count = self.depth.is_some() || self.nodes.is_some() || self.mate.is_some();
        let has_clock = self.clocks.iter().any(|clock| clock.remaining.is_some());
        has_count && !(has_clock || self.move_time.is_some() || self.infinite || self.ponder)
    }

    /// Whether the search waits for a word from its [`Control`], where others end by themselves.
    pub fn is_open_ended(&self) -> bool {
        self.infinite || self.ponder
    }
}

/// Steers one search from another thread. Clones steer the same search.
///
/// Make a fresh one for each search: then an early stop is not lost, and a late one is harmless.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stop: AtomicBool,
    ponderhit: OnceLock<Instant>,
    poll: Option<fn() -> bool>,
}

impl Control {
    /// A control for a search that has yet to start.
    pub fn new() -> Self {
        Self::default()
    }

    /// A control that also asks `should_stop` now and then, where no other thread can stop the search.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn polling(should_stop: fn() -> bool) -> Self {
        Self(Arc::new(Signals {
            poll: Some(should_stop),
            ..Signals::default()
        }))
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.0.stop.store(true, Relaxed);
    }

    /// Says that the opponent made the move pondered on, so the engine's clock now runs.
    pub fn ponderhit(&self) {
        self.0.ponderhit.get_or_init(Instant::now);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.stop.load(Relaxed) || self.0.poll.is_some_and(|should_stop| should_stop())
    }

    pub(crate) fn ponderhit_at(&self) -> Option<Instant> {
        self.0.ponderhit.get().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polling_control_stops_when_its_function_says_so() {
        assert!(Control::polling(|| true).is_stopped());
        assert!(!Control::polling(|| false).is_stopped());
    }
}
