//! The exact value of one position's swings, where [`super::swings`] has only bounds.
//!
//! It is a null-window search: it asks only whether the mover reaches a result. A ban can only
//! harm its side, so the tables, which know of none, answer most of these questions at a glance.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::buffer::Buffer;
use crate::cpu::Cpu;
use crate::os::{self, Pages};
use crate::rules::morris::{Morris, Turns};
use crate::rules::{Move, PlainPosition, Point};
use crate::tablebase::index::Grid;
use crate::tablebase::{Sector, Tables, Wdl};

/// The results of a sector's positions if the mover may not swing.
pub struct WithoutSwings {
    pub sector: Sector,
    pub grid: Grid,
    pub table: Buffer,
    /// Otherwise the move limit is near, and they are only lower bounds.
    pub is_exact: bool,
}

/// A transposition table for all threads. An entry is a whole key above an answer, so none is ever
/// taken for another.
pub struct Memo<'a>(&'a [[AtomicU64; 2]]);

impl<'a> Memo<'a> {
    pub fn new(zeroed: &'a mut Pages) -> Self {
        Self(os::shared_words(zeroed).as_chunks().0)
    }

    #[inline(always)]
    fn get_or(&self, key: u64, search: impl FnOnce() -> Option<bool>) -> Option<bool> {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let [newer, older] = &self.0[((hash * self.0.len() as u64) >> 32) as usize];
        for entry in [newer.load(Relaxed), older.load(Relaxed)] {
            if entry >> 1 == key {
                return Some(entry & 1 == 1);
            }
        }
        let answer = search()?;
        older.store(newer.load(Relaxed), Relaxed);
        newer.store(key << 1 | u64::from(answer), Relaxed);
        Some(answer)
    }
}

/// Whether the mover gets at least a draw, or at least a win.
#[derive(Clone, Copy)]
struct Question {
    position: PlainPosition,
    /// The slide that the mover may not make.
    my_ban: Option<Move>,
    /// The slide that the opponent may not make next.
    their_ban: Option<Move>,
    quiet_plies: u32,
    target: Wdl,
}

/// What the tables make of a question.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Glance {
    Settled(bool),
    /// The answer is yes only if one of the swings says so.
    TrySwings,
    TryAllMoves,
}

pub struct SwingSearch<'a> {
    pub tables: &'a Tables,
    pub game: Morris,
    /// For the sectors in which the swinger moves next.
    pub without_swings: &'a [WithoutSwings],
    pub memo: Memo<'a>,
}

impl SwingSearch<'_> {
    /// The result of the best swing, if that is above `least`. None is above `most`.
    /// `None` if a table is faulty.
    pub fn best_swing(
        &self,
        cpu: impl Cpu,
        position: PlainPosition,
        [least, most]: [Wdl; 2],
    ) -> Option<Wdl> {
        for target in [Wdl::Win, Wdl::Draw] {
            let question = Question {
                position,
                my_ban: None,
                their_ban: None,
                quiet_plies: 0,
                target,
            };
            if least < target
                && target <= most
                && self.try_moves(cpu, question, Glance::TrySwings)?
            {
                return Some(target);
            }
        }
        Some(least)
    }

    /// Whether a move reaches the target. Those that need a search wait until all had a glance.
    fn try_moves(&self, cpu: impl Cpu, question: Question, which: Glance) -> Option<bool> {
        cpu.run(
            #[inline(always)]
            || {
                let victims = self.game.victims(question.position.theirs());
                let mut unsettled = Vec::new();
                for (step, closes) in self.steps(question, which) {
                    for mv in Turns::taking_one(Some(step), victims * u32::from(closes)) {
                        let reply = self.after(question, mv);
                        match self.glance(cpu, reply)? {
                            Glance::Settled(false) => return Some(true),
                            Glance::Settled(true) => {}
                            which => unsettled.push((reply, which)),
                        }
                    }
                }
                // Where both sides swing in turn, the tree is vast.
                unsettled.sort_by_key(|(reply, _)| reply.their_ban.is_some());
                for (reply, which) in unsettled {
                    let search = || self.try_moves(cpu, reply, which);
                    if !self.memo.get_or(self.key(cpu, reply), search)? {
                        return Some(true);
                    }
                }
                Some(false)
            },
        )
    }

    #[inline(always)]
    fn glance(&self, cpu: impl Cpu, question: Question) -> Option<Glance> {
        let Question {
            position, target, ..
        } = question;
        let mut undecided = Glance::TryAllMoves;
        let sector = Sector::of(position);
        if question.my_ban.is_some()
            && let Some(known) = self.without_swings.iter().find(|it| it.sector == sector)
        {
            let slot = known.grid.slot(cpu, position.mine(), position.theirs());
            if Wdl::packed_in(&known.table, slot) >= target {
                return Some(Glance::Settled(true));
            } else if known.is_exact && question.their_ban.is_none() {
                undecided = Glance::TrySwings;
                if self.steps(question, undecided).is_empty() {
                    return Some(Glance::Settled(false));
                }
            }
        }
        if question.my_ban.is_some() && question.their_ban.is_some() {
            return Some(undecided);
        }
        let reaches = self.tables.result(cpu, position, question.quiet_plies)? >= target;
        let could_overturn = match reaches {
            true => question.my_ban,
            false => question.their_ban.filter(|_| !Morris::is_decided(position)),
        };
        Some(could_overturn.map_or(Glance::Settled(reaches), |_| undecided))
    }

    /// The legal steps that are worth trying, and whether each closes a mill.
    #[inline(always)]
    fn steps(&self, question: Question, which: Glance) -> Steps {
        let position = question.position;
        let board = self.game.board;
        let only_swings = which == Glance::TrySwings;
        let mut sources = position.mine();
        let mut targets = self.game.empty(position);
        if only_swings {
            sources = board.mills(sources);
            targets &= board.completions(position.mine());
        }
        let mut steps = Steps::new();
        self.game.for_each_step(
            position,
            targets,
            #[inline(always)]
            |step, closes| {
                let is_wanted = sources & step.from().map_or(0, Point::bit) != 0;
                if is_wanted && (closes || !only_swings) && Some(step) != question.my_ban {
                    steps.push((step, closes));
                }
            },
        );
        steps
    }

    /// The question for the opponent, whose no is the mover's yes.
    #[inline(always)]
    fn after(&self, question: Question, mv: Move) -> Question {
        let position = question.position.after(mv);
        let board = self.game.board;
        // A ban is idle unless its slide is open, and leads from a mill into a mill.
        let bites = |stones: u32, ban: &Move| {
            let from = ban.from().map_or(0, Point::bit);
            board.mills(stones) & from != 0
                && position.occupied() & ban.to().bit() == 0
                && board.closes_mill(stones ^ from, ban.to())
        };
        let back = mv.from().map(|from| Move::slide(mv.to(), from));
        Question {
            position,
            my_ban: question.their_ban.filter(|ban| bites(position.mine(), ban)),
            their_ban: back.filter(|ban| mv.is_zeroing() && bites(position.theirs(), ban)),
            quiet_plies: (question.quiet_plies + 1) * u32::from(!mv.is_zeroing()),
            target: match question.target {
                Wdl::Win => Wdl::Draw,
                _ => Wdl::Win,
            },
        }
    }

    /// A number of 61 bits, above zero, that only symmetric questions share.
    #[inline(always)]
    fn key(&self, cpu: impl Cpu, question: Question) -> u64 {
        let position = question.position;
        let board = self.game.board;
        let symmetry = board.least_image(position.theirs()).1;
        let image = |set: u32| board.image(set, symmetry);
        let [mine, theirs] = [position.mine(), position.theirs()].map(image);
        // A slide is its target, and one of the at most four neighbours that it may come from.
        let number = |slide: Move| {
            let to = image(slide.to().bit());
            let from = image(slide.from().map_or(0, Point::bit));
            (to.ilog2() + 1) << 2 | (board.neighbours(to) & (from - 1)).count_ones()
        };
        let mut key = u64::from(theirs) << 21 | u64::from(cpu.pext(mine, !theirs));
        for ban in [question.my_ban, question.their_ban] {
            key = key << 7 | u64::from(ban.map_or(0, number));
        }
        (key << 1 | u64::from(question.quiet_plies)) << 1 | u64::from(question.target == Wdl::Win)
    }
}

/// Three stones that fly on an empty board have the most.
type Steps = arrayvec::ArrayVec<(Move, bool), 64>;
