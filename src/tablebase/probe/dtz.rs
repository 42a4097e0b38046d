//! Finds the distance to zeroing (DTZ), which tables store only for the losses of cyclic sectors.

use super::{Query, Tables};
use crate::cpu::Cpu;
use crate::rules::{Game, Move, PlainPosition, Position, Reason};
use crate::tablebase::move_limits::{NO_LIMIT, Trust};
use crate::tablebase::routes::Candidate;
use crate::tablebase::{Sector, Wdl};

impl Tables {
    /// Whether the result of a position that is stored or finished has a DTZ of at most `left`.
    /// `None` if the tables cannot tell.
    pub(super) fn zeroes_in_time(
        &self,
        cpu: impl Cpu,
        position: Position,
        wdl: Wdl,
        left: u16,
        trust: &mut Trust,
    ) -> Option<bool> {
        if wdl == Wdl::Draw || left == NO_LIMIT {
            return Some(true);
        }
        let sector = Sector::of(position.plain());
        if let Some((candidate, table)) = self.best_table(&self.results, sector, |_| true) {
            if table.header.longest.of(wdl) <= left {
                return Some(true);
            } else if candidate.dtz.is_none() && !trust.proves(wdl) && left > 0 {
                return None;
            }
        }
        Some(self.find_dtz(cpu, position, wdl, left, trust)? <= left)
    }

    /// The DTZ of a position with this result, or another number on the same side of `enough`.
    /// It is exact if `enough` is 1.
    pub(super) fn find_dtz(
        &self,
        cpu: impl Cpu,
        position: Position,
        wdl: Wdl,
        enough: u16,
        trust: &mut Trust,
    ) -> Option<u16> {
        let game = &self.rules.game;
        let plain = position.plain();
        if wdl == Wdl::Draw {
            return None;
        } else if let Some(outcome) = game.outcome(position) {
            // A blockade that must come before the last ply needs one ply to spare.
            let is_blockade = outcome.reason == Reason::Blocked;
            return Some((self.rules.limits.beats_block && is_blockade).into());
        } else if !game.morris.may_slide(plain.my_hand()) || enough == 0 {
            return Some(1);
        }
        let is_stored = position.as_plain().is_some() && self.rules.is_cyclic(Sector::of(plain));
        match wdl {
            Wdl::Loss if is_stored => self.stored_dtz(cpu, plain, trust),
            Wdl::Loss => self.longest_resistance(cpu, position, trust),
            _ => self.quickest_progress(cpu, position, enough, trust),
        }
    }

    /// The DTZ of a loss is one more than that of the farthest win that it must allow.
    fn longest_resistance(&self, cpu: impl Cpu, lost: Position, trust: &mut Trust) -> Option<u16> {
        let mut longest = 1;
        for mv in self
            .rules
            .moves(lost)
            .into_iter()
            .filter(|mv| !mv.is_zeroing())
        {
            let won = self.rules.play(lost, mv);
            longest = longest.max(1 + self.find_dtz(cpu, won, Wdl::Win, 1, trust)?);
        }
        Some(longest)
    }

    /// The DTZ of a win is one more than that of the nearest loss.
    fn quickest_progress(
        &self,
        cpu: impl Cpu,
        won: Position,
        enough: u16,
        trust: &mut Trust,
    ) -> Option<u16> {
        let mut moves = self.rules.moves(won);
        moves.sort_by_key(|mv: &Move| !mv.is_zeroing());
        let mut least = None;
        for mv in moves {
            let child = self.rules.play(won, mv);
            let value = self.search(cpu, Query::result(child), trust)?;
            if value.of_move(won, child).wdl != Wdl::Win {
                continue;
            }
            let dtz = match mv.is_zeroing() {
                true => 1,
                false => 1 + self.find_dtz(cpu, child, Wdl::Loss, enough, trust)?,
            };
            if dtz <= enough {
                return Some(dtz);
            }
            least = Some(dtz.min(least.unwrap_or(dtz)));
        }
        least
    }

    fn stored_dtz(&self, cpu: impl Cpu, position: PlainPosition, trust: &mut Trust) -> Option<u16> {
        let has_dtz = |candidate: Candidate| candidate.dtz.is_some();
        let (candidate, table) = self.best_table(&self.results, Sector::of(position), has_dtz)?;
        trust.narrow(self.trust(table));
        let slot = table.grid.slot(cpu, position.mine(), position.theirs());
        let shelf = &self.shelf;
        let rank = shelf.read(candidate.results, slot, |table, block| {
            table.loss_rank(block, slot)
        })??;
        shelf.read(candidate.dtz?, slot, |table, block| {
            table.dtz(block, slot, rank)
        })
    }
}
