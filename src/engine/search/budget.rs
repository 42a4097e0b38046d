//! Time management: turns [`Limits`] into a soft and a hard deadline, and tells the search when
//! they have passed.

use std::time::Duration;

use super::limits::{Clock, Control, Limits, MAX_DEPTH};
use super::score::Score;
use crate::os::Instant;
use crate::rules::PlainPosition;

/// The time for a search that was given no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Longer times count as this, which keeps the arithmetic from overflowing.
const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 3600);
/// The moves that a clock is shared among. Placing decides most games, so it gets more.
const MOVES_WHILE_PLACING: u32 = 14;
const MOVES_AFTER_PLACING: u32 = 36;
/// How many times its share a difficult move may take.
const LONGEST_STRETCH: u32 = 3;
/// The share of a nearly empty clock that a move still gets: little enough for hundreds more.
const SCRAMBLE_MOVES: u32 = 250;

/// The budget ran out, so the value under way is worthless.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// The options that bear on the use of time.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeOptions {
    /// The time that a move loses on its way to the clock.
    pub overhead: Duration,
    /// The engine also thinks on the opponent's time, which wins some of its own back.
    pub ponders: bool,
}

/// The limits of one search, resolved for its side to move.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    pub depth: u32,
    pub nodes: u64,
    /// The plies within which a win ends the search.
    mate: u32,
    /// After this no iteration starts. Only a running clock has one.
    soft: Option<Duration>,
    /// After this the search is broken off.
    hard: Option<Duration>,
    ponder: bool,
    began: Instant,
    control: &'a Control,
}

impl<'a> Budget<'a> {
    pub fn new(
        limits: &Limits,
        position: PlainPosition,
        options: TimeOptions,
        control: &'a Control,
    ) -> Self {
        let depth = limits.depth.filter(|&plies| plies > 0);
        let mate = limits.mate.filter(|&moves| moves > 0);
        let mate = mate.map(|moves| moves.saturating_mul(2) - 1);
        let mover = position.side_to_move();
        let share = |clock| share_of_clock(clock, limits.moves_to_go, position, options);
        let on_clock = share(limits.clocks[mover as usize]).or_else(|| {
            // The other side's clock is only a hint of the time control.
            let (soft, hard) = share(limits.clocks[mover.opponent() as usize])?;
            Some((soft.min(DEFAULT_TIME), hard.min(DEFAULT_TIME)))
        });
        let fixed = limits
            .move_time
            .map(|time| time - options.overhead.min(time / 20));
        let bounded = depth.is_some() || mate.is_some() || limits.nodes.is_some();
        let hard = fixed.into_iter().chain(on_clock.map(|(_, hard)| hard));
        let hard = hard.min().or((!bounded).then_some(DEFAULT_TIME));
        Self {
            depth: depth.into_iter().chain(mate).fold(MAX_DEPTH, u32::min),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            mate: mate.unwrap_or(0),
            soft: on_clock.map(|(soft, _)| soft).filter(|_| !limits.infinite),
            hard: hard.filter(|_| !limits.infinite),
            ponder: limits.ponder,
            began: Instant::now(),
            control,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Whether the search is to prove or refute a win, so that it may skip nothing.
    pub fn seeks_mate(&self) -> bool {
        self.mate > 0
    }

    /// Whether work that the search can do without has had its share of the time.
    pub fn is_half_spent(&self) -> bool {
        let late = |limit: Duration| self.on_own_time().is_some_and(|used| 2 * used >= limit);
        self.control.is_stopped() || self.soft.or(self.hard).is_some_and(late)
    }

    /// The budget of a search within this one: so many nodes, and the same hard deadline.
    pub fn part(self, nodes: u64) -> Self {
        Self {
            depth: MAX_DEPTH,
            nodes,
            soft: None,
            ..self
        }
    }

    /// How much of the nodes or of the time for an ordinary move is gone, from 0 to about 1.
    pub fn share_spent(&self, nodes: u64) -> f64 {
        let time = self.soft.or(self.hard);
        let of_time = time.map_or(0.0, |time| self.elapsed().div_duration_f64(time));
        of_time.max(nodes as f64 / self.nodes as f64)
    }

    /// Whether the search must be broken off now.
    pub fn is_spent(&self, nodes: u64) -> bool {
        let late = |hard| self.on_own_time().is_some_and(|used| used >= hard);
        nodes >= self.nodes || self.control.is_stopped() || self.hard.is_some_and(late)
    }

    /// Whether to start no further iteration. `stretch` scales the soft deadline.
    pub fn is_enough(&self, nodes: u64, best: Score, stretch: f64) -> bool {
        // Time spent pondering has done this move's work, so it counts here.
        let late = |soft: Duration| self.elapsed() >= soft.mul_f64(stretch);
        matches!(best, Score::Win(plies) if plies <= self.mate)
            || self.is_spent(nodes)
            || self.on_own_time().is_some() && self.soft.is_some_and(late)
    }

    /// How long the engine's clock has run, if it does.
    fn on_own_time(&self) -> Option<Duration> {
        if self.ponder {
            Some(self.control.ponderhit_at()?.elapsed())
        } else {
            Some(self.elapsed())
        }
    }
}

/// The soft and the hard deadline for one move.
fn share_of_clock(
    clock: Clock,
    moves_to_go: Option<u32>,
    position: PlainPosition,
    options: TimeOptions,
) -> Option<(Duration, Duration)> {
    let remaining = clock.remaining?.min(LONGEST_TIME);
    let horizon = match position.my_hand() {
        0 => MOVES_AFTER_PLACING,
        _ => MOVES_WHILE_PLACING,
    };
    let moves = match moves_to_go {
        Some(moves @ 1..) => moves.min(horizon),
        _ => horizon,
    };
    // This move's increment comes only after it, and every move to come pays the overhead.
    let pool = (remaining + clock.increment.min(LONGEST_TIME) * (moves - 1))
        .saturating_sub(options.overhead * (moves + 1));
    let share = pool / moves + pool / moves / 4 * u32::from(options.ponders);
    let usable = remaining.saturating_sub(options.overhead);
    let most = usable * if moves == 1 { 3 } else { 2 } / 4;
    let scramble = usable / SCRAMBLE_MOVES;
    let hard = (share * LONGEST_STRETCH).clamp(scramble, most);
    // An iteration that starts by the soft deadline ends, on average, near the share.
    Some(((share * 2 / 3).clamp(scramble, hard), hard))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Player;

    const OPTIONS: TimeOptions = TimeOptions {
        overhead: Duration::from_millis(10),
        ponders: false,
    };

    fn deadlines(
        remaining: Duration,
        increment: Duration,
        hand: u8,
        options: TimeOptions,
    ) -> [Duration; 2] {
        let clock = Clock {
            remaining: Some(remaining),
            increment,
        };
        let position = PlainPosition::new([0, 0], [hand, hand], Player::White);
        share_of_clock(clock, None, position, options)
            .unwrap()
            .into()
    }

    #[test]
    fn sudden_death_lasts_though_every_move_runs_to_its_hard_deadline() {
        for (seconds, lag) in [(1, 200), (10, 500), (180, 1000)] {
            let mut left = Duration::from_secs(seconds);
            for moves in 0..200u8 {
                let [_, hard] = deadlines(left, Duration::ZERO, 9u8.saturating_sub(moves), OPTIONS);
                let used = hard + Duration::from_micros(lag);
                assert!(used < left, "{seconds} s ran out at move {moves}");
                left -= used;
            }
        }
    }

    #[test]
    fn no_clock_or_increment_breaks_the_deadlines() {
        let times = [0, 1, 11, 300, 60_000, u64::MAX].map(Duration::from_millis);
        for remaining in times {
            for increment in times {
                let [soft, hard] = deadlines(remaining, increment, 3, OPTIONS);
                assert!(soft <= hard && hard <= remaining.saturating_sub(OPTIONS.overhead));
            }
        }
    }

    #[test]
    fn pondering_spends_more_and_overhead_less() {
        let soft = |options| deadlines(Duration::from_secs(10), Duration::ZERO, 0, options)[0];
        let ponders = true;
        let overhead = Duration::from_millis(100);
        assert!(soft(TimeOptions { ponders, ..OPTIONS }) > soft(OPTIONS));
        assert!(
            soft(TimeOptions {
                overhead,
                ..OPTIONS
            }) < soft(OPTIONS)
        );
    }
}
