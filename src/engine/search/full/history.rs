//! The history heuristic: learns, during a game's searches, which quiet moves tend to cause cutoffs.

use crate::engine::search::tuning::{HISTORY_BONUS_MAX, HISTORY_BONUS_PER_PLY, HISTORY_LIMIT};
use crate::rules::{Move, Player, Point};

/// One entry for each step: a source and a target.
const STEPS: usize = 1 << 10;
/// A row for each target of an earlier move, and one for no move.
const TARGETS: usize = Point::COUNT + 1;
const ROWS_PER_PLAYER: usize = 1 + 2 * TARGETS;
/// A power of two, so that a mask stands in for the bounds check.
const ENTRIES: usize = (2 * ROWS_PER_PLAYER * STEPS).next_power_of_two();

/// Each step's record of cutoffs, in three tables: overall (butterfly history), and after the
/// opponent's last move and the mover's own (continuation history: countermove and follow-up).
pub struct History(Box<[i16; ENTRIES]>);

/// Where the three rows that apply to one position start.
#[derive(Clone, Copy)]
pub struct Context([usize; 3]);

impl Context {
    #[inline(always)]
    pub fn new(mover: Player, last: Option<Move>, before_last: Option<Move>) -> Self {
        let target = |mv: Option<Move>| mv.map_or(Point::COUNT, |mv| mv.to().index());
        let start = |row| (mover as usize * ROWS_PER_PLAYER + row) * STEPS;
        let countermove = 1 + target(last);
        let follow_up = 1 + TARGETS + target(before_last);
        Self([start(0), start(countermove), start(follow_up)])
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

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn score(&self, Context([overall, countermove, follow_up]): Context, mv: Move) -> i32 {
        let entry = |row| i32::from(self.0[index(row, mv)]);
        entry(overall) + entry(countermove) + entry(follow_up)
    }

    /// Gives a bonus to the move that caused a cutoff, and a malus to those tried before it.
    #[inline(always)]
    pub fn update(&mut self, context: Context, best: Move, failed: &[Move], depth: i32) {
        let bonus = (depth * HISTORY_BONUS_PER_PLY).min(HISTORY_BONUS_MAX);
        self.apply_bonus(context, best, bonus);
        for &mv in failed {
            self.apply_bonus(context, mv, -bonus);
        }
    }

    /// History gravity: the nearer an entry is to the limit, the less it moves that way. That keeps
    /// it in range, and lets old results fade.
    #[inline(always)]
    fn apply_bonus(&mut self, context: Context, mv: Move, bonus: i32) {
        for row in context.0 {
            let entry = &mut self.0[index(row, mv)];
            *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
        }
    }
}
