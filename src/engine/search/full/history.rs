//! Learns, during a search, which quiet moves tend to refute.

use super::tuning::{HISTORY_BONUS_MOST, HISTORY_BONUS_PER_PLY, HISTORY_LIMIT};
use crate::rules::{Move, Player, Point};

/// One entry for each step: a source and a target.
const STEPS: usize = 1 << 10;
/// A row for each target of an earlier move, and one for no move.
const TARGETS: usize = Point::COUNT + 1;
const ROWS_PER_PLAYER: usize = 1 + 2 * TARGETS;
/// A power of two, so that a mask stands in for the bounds check.
const ENTRIES: usize = (2 * ROWS_PER_PLAYER * STEPS).next_power_of_two();

/// Each step's record of cutoffs: overall, as a reply to the opponent's last move, and as a
/// sequel to the mover's own last move.
pub struct History(Box<[i16; ENTRIES]>);

/// Where the three rows that apply to one position start.
#[derive(Clone, Copy)]
pub struct Context([usize; 3]);

impl Context {
    #[inline(always)]
    pub fn new(mover: Player, last: Option<Move>, before_last: Option<Move>) -> Self {
        let target = |mv: Option<Move>| mv.map_or(Point::COUNT, |mv| mv.to().index());
        let start = |row| (mover as usize * ROWS_PER_PLAYER + row) * STEPS;
        let (reply, sequel) = (1 + target(last), 1 + TARGETS + target(before_last));
        Self([start(0), start(reply), start(sequel)])
    }
}

#[inline(always)]
fn index(row_start: usize, mv: Move) -> usize {
    (row_start + usize::from(mv.bits()) % STEPS) % ENTRIES
}

impl History {
    pub fn new() -> Self {
        let zeros = vec![0; ENTRIES].into_boxed_slice();
        Self(zeros.try_into().expect("the length is ENTRIES"))
    }

    #[inline(always)]
    pub fn rank(&self, Context([overall, reply, sequel]): Context, mv: Move) -> i32 {
        let entry = |row| i32::from(self.0[index(row, mv)]);
        entry(overall) + entry(reply) + entry(sequel)
    }

    /// Credits the move that caused a cutoff, and debits those that were tried before it.
    #[inline(always)]
    pub fn reward(&mut self, context: Context, best: Move, failed: &[Move], depth: i32) {
        let bonus = (depth * HISTORY_BONUS_PER_PLY).min(HISTORY_BONUS_MOST);
        self.nudge(context, best, bonus);
        for &mv in failed {
            self.nudge(context, mv, -bonus);
        }
    }

    /// The nearer an entry is to the limit, the less it moves that way, so old news fades.
    #[inline(always)]
    fn nudge(&mut self, context: Context, mv: Move, bonus: i32) {
        for row in context.0 {
            let entry = &mut self.0[index(row, mv)];
            *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
        }
    }
}
