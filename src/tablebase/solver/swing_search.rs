//! The exact value of one position's swings, where [`super::swings`] has only bounds.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::buffer::Buffer;
use crate::cpu::Cpu;
use crate::rules::{Game, Move, PlainPosition, Point, points};
use crate::tablebase::index::Grid;
use crate::tablebase::{Exact, TableRules, Tables, Wdl};

const RESULTS: [Wdl; 4] = [Wdl::Loss, Wdl::Draw, Wdl::Win, Wdl::Win];

/// The results of a sector's positions if the mover may not swing.
pub struct WithoutSwings {
    pub grid: Grid,
    pub table: Buffer,
    /// Otherwise the move limit is near, and they are only lower bounds.
    pub is_exact: bool,
}

/// The results of the positions that took a search, for all threads. Dozens of lines lead to each.
/// An entry is a whole key above a result, so none is ever taken for another.
pub struct Memo(Vec<AtomicU64>);

impl Memo {
    pub fn new(bytes: usize) -> Self {
        let entries = bytes / size_of::<AtomicU64>();
        Self((0..entries).map(|_| AtomicU64::new(0)).collect())
    }

    /// `key` is not zero, and leaves two bits spare.
    fn get_or(&self, key: u64, search: impl FnOnce() -> Option<Wdl>) -> Option<Wdl> {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let entry = &self.0[((hash * self.0.len() as u64) >> 32) as usize];
        let stored = entry.load(Relaxed);
        if stored >> 2 == key {
            return Some(RESULTS[stored as usize & 3]);
        }
        let result = search()?;
        entry.store(key << 2 | result as u64, Relaxed);
        Some(result)
    }
}

pub struct SwingSearch<'a> {
    pub tables: &'a Tables,
    pub rules: TableRules,
    /// For the swinger's next turn, by the stones that the reply has taken.
    pub replied: &'a [WithoutSwings],
    pub memo: Memo,
}

/// A swing and the reply to it.
#[derive(Clone, Copy)]
struct Line {
    start: PlainPosition,
    swing: Move,
    reply: Move,
}

impl Line {
    #[inline(always)]
    fn end(self) -> PlainPosition {
        self.start.after(self.swing).after(self.reply)
    }

    #[inline(always)]
    fn bans(self, mv: Move) -> bool {
        mv.from() == Some(self.swing.to()) && Some(mv.to()) == self.swing.from()
    }
}

impl SwingSearch<'_> {
    /// The result of the best swing, if that is above `least`. None is above `most`.
    pub fn best_swing(
        &self,
        cpu: impl Cpu,
        start: PlainPosition,
        [mut least, most]: [Wdl; 2],
    ) -> Option<Wdl> {
        cpu.run(
            #[inline(always)]
            || {
                let game = &self.rules.game.morris;
                // A reply that refutes one swing most likely refutes it with another victim too.
                let mut killer: Option<Move> = None;
                let mut unsettled = Vec::new();
                for swing in self.with_victims(start, self.swings(start)) {
                    let swung = start.after(swing);
                    let mut replies = game.moves(swung);
                    if let Some(place) = replies.iter().position(|&it| Some(it) == killer) {
                        replies.swap(0, place);
                    }
                    // The replies that need a search wait, since another may refute the swing.
                    let mut worst = most;
                    unsettled.clear();
                    for reply in replies {
                        let line = Line {
                            start,
                            swing,
                            reply,
                        };
                        let (result, is_exact) = self.at_least(cpu, line);
                        if result < worst && is_exact {
                            worst = result;
                        } else if result < worst {
                            unsettled.push(line);
                        }
                        if worst <= least {
                            killer = Some(reply);
                            break;
                        }
                    }
                    unsettled.sort_by_key(|line| Some(line.reply) != killer);
                    for &line in &unsettled {
                        if worst > least {
                            worst = worst.min(self.searched(cpu, line)?);
                            killer = if worst <= least {
                                Some(line.reply)
                            } else {
                                killer
                            };
                        }
                    }
                    least = least.max(worst);
                    if least == most {
                        break;
                    }
                }
                Some(least)
            },
        )
    }

    #[inline(always)]
    fn known_after(&self, line: Line) -> &WithoutSwings {
        &self.replied[usize::from(line.reply.is_zeroing())]
    }

    /// The least that the swinger gets at the end of a line, and whether that is also the most.
    #[inline(always)]
    fn at_least(&self, cpu: impl Cpu, line: Line) -> (Wdl, bool) {
        let end = line.end();
        let known = self.known_after(line);
        let slot = known.grid.slot(cpu, end.mine(), end.theirs());
        let result = RESULTS[usize::from(known.table[slot / 4] >> (2 * (slot % 4)) & 3)];
        let is_exact = result == Wdl::Win
            || known.is_exact
                && !self.swings_back(line)
                && self.swings(end).iter().all(|&mv| line.bans(mv));
        (result, is_exact)
    }

    /// Whether the reply is a swing too, and so leaves a ban of its own.
    #[inline(always)]
    fn swings_back(&self, line: Line) -> bool {
        self.rules
            .is_swing(line.start.after(line.swing), line.reply)
    }

    /// The swinger's result at the end of a line.
    #[inline(always)]
    fn searched(&self, cpu: impl Cpu, line: Line) -> Option<Wdl> {
        let end = line.end();
        let known = self.known_after(line);
        let (_, symmetry) = known.grid.row(end.theirs());
        let image =
            |point: Point| u64::from(self.rules.board().image(point.bit(), symmetry).ilog2());
        let ban = |mv: Move| mv.from().map_or(0, image) << 5 | image(mv.to());
        let their_ban = if self.swings_back(line) {
            ban(line.reply)
        } else {
            0
        };
        let slot = known.grid.slot(cpu, end.mine(), end.theirs()) as u64;
        let key = slot << 21
            | u64::from(line.reply.is_zeroing()) << 20
            | their_ban << 10
            | ban(line.swing);
        self.memo.get_or(key, || {
            let position = self
                .rules
                .play(self.rules.play(line.start.into(), line.swing), line.reply);
            // Where the reply has made the ban idle, the position has a slot of its own.
            if position.as_plain().is_some() || !known.is_exact || self.swings_back(line) {
                let quiet_plies = u32::from(!line.reply.is_zeroing());
                return Some(self.tables.value(position, quiet_plies)?.wdl);
            }
            let (mut best, _) = self.at_least(cpu, line);
            for other in self.with_victims(end, self.swings(end)) {
                if best < Wdl::Win && !line.bans(other) {
                    let to_beat = Some(Exact::new(best, None));
                    best = best.max(self.tables.move_value(position, other, to_beat)?.wdl);
                }
            }
            Some(best)
        })
    }

    /// The steps that swing, ban or no ban.
    #[inline(always)]
    fn swings(&self, position: PlainPosition) -> Swings {
        let game = &self.rules.game.morris;
        let in_mills = game.board.mills(position.mine());
        let targets = game.board.completions(position.mine()) & game.empty(position);
        let mut swings = Swings::new();
        game.for_each_step(
            position,
            targets,
            #[inline(always)]
            |step, closes| {
                if closes && step.from().is_some_and(|from| from.bit() & in_mills != 0) {
                    swings.push(step);
                }
            },
        );
        swings
    }

    #[inline(always)]
    fn with_victims(&self, position: PlainPosition, steps: Swings) -> impl Iterator<Item = Move> {
        let victims = self.rules.game.morris.victims(position.theirs());
        steps
            .into_iter()
            .flat_map(move |step| points(victims).map(move |victim| step.taking(victim)))
    }
}

/// A swing goes along a link, and no board has more of those.
type Swings = arrayvec::ArrayVec<Move, 40>;
