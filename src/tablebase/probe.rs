//! Looks positions up in whatever tables there are, and tells what holds under the move limit.
//!
//! A table has each result as it is just after a placement or a capture, when the whole limit is
//! left. Later a win or a loss stands only if its DTZ fits the plies that remain.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::move_limits::{NO_LIMIT, Trust};
use super::routes::{Candidate, Reach, Routes};
use super::shelf::Shelf;
use super::{Access, Exact, Kind, Sector, Source, Table, TableId, TableRules, TableValue, Wdl};
use crate::cpu::{Cpu, with_cpu};
use crate::rules::{Game, PlainPosition, Reason};

/// The two things that tables can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// The result under the limit, with the whole of it left.
    Result,
    /// The result and its length with no limit.
    Distance,
}

/// Exact values under one set of rules.
pub struct Tables {
    rules: TableRules,
    shelf: Shelf,
    results: Routes,
    distances: Routes,
    has_told_of_other_limit: AtomicBool,
}

impl Tables {
    /// Takes about so many bytes for blocks. What is wrong with a table shows in
    /// [`Self::take_faults`] once it has been used.
    pub fn new(rules: TableRules, mut sources: Vec<(TableId, Source)>, cache_bytes: usize) -> Self {
        sources.retain(|(id, _)| rules.can_use(&id.rules, id.sector));
        let shelf = Shelf::new(sources, cache_bytes);
        Self {
            rules,
            results: Routes::new(&rules, &shelf, |_, _| true),
            distances: Routes::new(&rules, &shelf, |_, id| id.kind == Kind::Distances),
            shelf,
            has_told_of_other_limit: AtomicBool::new(false),
        }
    }

    /// Without the tables that are only guides, so that each known sector has proven values.
    #[cfg(feature = "cli")]
    pub fn without_guides(mut self) -> Self {
        let is_exact = |table| self.trust(table) == Trust::FULL;
        let is_wanted = |number, _| self.shelf.table(number).is_none_or(is_exact);
        self.results = Routes::new(&self.rules, &self.shelf, is_wanted);
        self
    }

    pub fn rules(&self) -> TableRules {
        self.rules
    }

    /// `None` if no table helps with this sector.
    #[inline(always)]
    pub fn reach(&self, sector: Sector) -> Option<Reach> {
        self.results.of(sector).reach
    }

    /// The sectors that have a [`Self::reach`].
    pub fn known_sectors(&self) -> &[Sector] {
        &self.results.known_sectors
    }

    /// Probing many positions in the order of this key reads each block only a few times.
    #[cfg(feature = "cli")]
    pub fn locality(&self, position: PlainPosition) -> Option<(Sector, u32)> {
        let sector = Sector::of(position);
        // A row is picked by the side that has just moved when the table is reached.
        let stones = match self.reach(sector)?.plies {
            1 => position.mine(),
            _ => position.theirs(),
        };
        let row = self.rules.game.board.images(stones).into_iter().min()?;
        Some((sector, row))
    }

    /// Looks for faults now, before play runs into them.
    pub fn inspect(&self) {
        self.shelf.inspect();
    }

    /// The faults found since the last call. Each is told once.
    pub fn take_faults(&self) -> Vec<String> {
        std::mem::take(&mut self.shelf.faults())
    }

    /// The proven value for the side to move, just after a placement or a capture.
    pub fn probe(&self, position: PlainPosition) -> Option<Exact> {
        with_cpu!(cpu => self.probe_up_to(cpu, position, None))
    }

    /// As [`Self::probe`], but a search may stop at any draw or win that is at least `enough`.
    pub fn probe_up_to(
        &self,
        cpu: impl Cpu,
        position: PlainPosition,
        enough: Option<Exact>,
    ) -> Option<Exact> {
        let value = self.value_up_to(cpu.narrow(), position, 0, enough)?;
        (value.is_proven).then_some(Exact::new(value.wdl, value.plies))
    }

    /// The value for the side to move, so many plies after the last placement or capture.
    pub fn value(&self, position: PlainPosition, quiet_plies: u32) -> Option<TableValue> {
        with_cpu!(cpu => self.value_up_to(cpu.narrow(), position, quiet_plies, None))
    }

    /// The distance to zeroing of a won or lost position: the plies to the next placement, capture
    /// or end of the game, if the winner hurries and the loser does not.
    pub fn dtz(&self, position: PlainPosition) -> Option<u16> {
        let trust = &mut { Trust::FULL };
        with_cpu!(cpu => {
            let result = self.search(cpu.narrow(), Question::Result, position, None, trust)?;
            self.find_dtz(cpu.narrow(), position, result.wdl, 1, trust)
        })
    }

    fn value_up_to(
        &self,
        cpu: impl Cpu,
        position: PlainPosition,
        quiet_plies: u32,
        enough: Option<Exact>,
    ) -> Option<TableValue> {
        let sector = Sector::of(position);
        let left = self.rules.limits.plies_left(sector, quiet_plies);
        let mut trust = Trust::FULL;
        let unlimited = self.search(cpu, Question::Distance, position, enough, &mut trust);
        if let Some(exact) = unlimited.filter(|&exact| self.ends_in_time(position, exact, left)) {
            return Some(TableValue {
                wdl: exact.wdl,
                is_proven: true,
                plies: exact.plies,
                spoiled: None,
            });
        }
        let fresh = self.search(cpu, Question::Result, position, enough, &mut trust)?;
        let in_time = self.zeroes_in_time(cpu, position, fresh.wdl, left, &mut trust);
        let wdl = match in_time {
            Some(false) => Wdl::Draw,
            Some(true) | None => fresh.wdl,
        };
        let is_proven = in_time.is_some() && trust.proves(wdl);
        let plies = match is_proven {
            true => fresh.plies,
            false => unlimited.and_then(|exact| exact.plies),
        };
        let but_for_limit = unlimited.unwrap_or(fresh).wdl;
        Some(TableValue {
            wdl,
            is_proven,
            plies: plies.filter(|_| wdl != Wdl::Draw),
            spoiled: (wdl == Wdl::Draw && but_for_limit != Wdl::Draw).then_some(but_for_limit),
        })
    }

    /// Whether a value with no limit holds under the limits too, because the whole game fits them.
    fn ends_in_time(&self, position: PlainPosition, unlimited: Exact, left: u16) -> bool {
        let Some(plies) = unlimited.plies else {
            return unlimited.wdl == Wdl::Draw;
        };
        let limits = self.rules.limits;
        let placements = match self.rules.game.early_slides {
            true => 0,
            false => position.my_hand() + position.their_hand(),
        };
        let last_ply = u16::from(limits.beats_block && !self.has_ended_by_count(position));
        let quiet_run = plies.saturating_sub(placements.into()) + last_ply;
        // A later run of quiet plies may fall under the endgame's limit.
        quiet_run <= left.min(limits.plies[1]) && (left > 0 || plies == 0)
    }

    /// Whether the game is over, and not by a blockade, which a limit may beat.
    fn has_ended_by_count(&self, position: PlainPosition) -> bool {
        let outcome = self.rules.game.outcome(position);
        outcome.is_some_and(|outcome| outcome.reason != Reason::Blocked)
    }

    /// Whether a result's DTZ is at most `left`. `None` if the tables cannot tell.
    fn zeroes_in_time(
        &self,
        cpu: impl Cpu,
        position: PlainPosition,
        wdl: Wdl,
        left: u16,
        trust: &mut Trust,
    ) -> Option<bool> {
        if wdl == Wdl::Draw || left == NO_LIMIT {
            return Some(true);
        }
        let sector = Sector::of(position);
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
    fn find_dtz(
        &self,
        cpu: impl Cpu,
        position: PlainPosition,
        wdl: Wdl,
        enough: u16,
        trust: &mut Trust,
    ) -> Option<u16> {
        let game = &self.rules.game;
        if wdl == Wdl::Draw {
            return None;
        } else if let Some(outcome) = game.outcome(position) {
            // A blockade that must come before the last ply needs one ply to spare.
            return Some(
                (self.rules.limits.beats_block && outcome.reason == Reason::Blocked).into(),
            );
        } else if !game.may_slide(position.my_hand()) || enough == 0 {
            return Some(1);
        } else if wdl == Wdl::Loss {
            return self.stored_dtz(cpu, position, trust);
        }
        // Tables store no DTZ for a win, since it is one more than that of the nearest loss.
        let mut moves = game.moves(position);
        moves.sort_by_key(|mv| !mv.is_zeroing());
        let mut least = None;
        for mv in moves {
            let child = position.after(mv);
            if self.search(cpu, Question::Result, child, None, trust)?.wdl != Wdl::Loss {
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

    /// A value from the sector's own table, or else by alpha-beta through the placements that lead
    /// into tables. That may stop at any value that is at least `enough`.
    fn search<C: Cpu>(
        &self,
        cpu: C,
        question: Question,
        position: PlainPosition,
        enough: Option<Exact>,
        trust: &mut Trust,
    ) -> Option<Exact> {
        cpu.run(
            #[inline(always)]
            || {
                if let Some(outcome) = self.rules.game.outcome(position) {
                    return Some(Exact::of_outcome(outcome, position.side_to_move()));
                }
                if self.routes(question).of(Sector::of(position)).reach?.plies == 0 {
                    return self.look_up(cpu, question, position, trust);
                }
                let mut best: Option<Exact> = None;
                for mv in self.rules.game.moves(position) {
                    let refutation = best.map(Exact::reply);
                    let reply =
                        self.search(cpu, question, position.after(mv), refutation, trust)?;
                    let value = reply.backed_up();
                    let is_best = value.wdl == Wdl::Win && value.plies.is_none_or(|n| n == 1);
                    if is_best || enough.is_some_and(|enough| value.rank() >= enough.rank()) {
                        return Some(value);
                    }
                    best = Some(best.map_or(value, |best| best.better(value)));
                }
                best
            },
        )
    }

    #[inline(always)]
    fn routes(&self, question: Question) -> &Routes {
        match question {
            Question::Result => &self.results,
            Question::Distance => &self.distances,
        }
    }

    #[inline(always)]
    fn look_up(
        &self,
        cpu: impl Cpu,
        question: Question,
        position: PlainPosition,
        trust: &mut Trust,
    ) -> Option<Exact> {
        // A read that fails drops its table, so the next round takes another.
        loop {
            let routes = self.routes(question);
            let (candidate, table) = self.best_table(routes, Sector::of(position), |_| true)?;
            let slot = table.grid.slot(cpu, position.mine(), position.theirs());
            let read = |table: &Table, block: &mut _| table.value(block, slot);
            let Some(exact) = self.shelf.read(candidate.results, slot, read) else {
                continue;
            };
            if question == Question::Distance {
                return Some(exact);
            }
            trust.narrow(self.trust(table));
            if !self.trust(table).proves(exact.wdl) {
                self.tell_of_other_limit(candidate.results);
            }
            return Some(Exact::new(exact.wdl, None));
        }
    }

    /// The first of a sector's sound tables that is exact under the limits, or else the first.
    #[inline(always)]
    fn best_table(
        &self,
        routes: &Routes,
        sector: Sector,
        is_wanted: impl Fn(Candidate) -> bool,
    ) -> Option<(Candidate, &Table)> {
        let mut guide = None;
        for &candidate in &routes.of(sector).candidates {
            if is_wanted(candidate)
                && let Some(table) = self.shelf.table(candidate.results)
            {
                if self.trust(table) == Trust::FULL {
                    return Some((candidate, table));
                }
                guide = guide.or(Some((candidate, table)));
            }
        }
        guide
    }

    #[inline(always)]
    fn trust(&self, table: &Table) -> Trust {
        let header = &table.header;
        (header.validity).trust(header.id.rules.limits, self.rules.limits)
    }

    #[cold]
    fn tell_of_other_limit(&self, number: usize) {
        let is_file = self.shelf.access(number) != Access::Memory;
        if is_file && !self.has_told_of_other_limit.swap(true, Relaxed) {
            let message = "the tables were not solved for this move limit, so they guide the play \
                but leave some results unproven; `moara solve` with these rules cures that";
            self.shelf.faults().push(message.into());
        }
    }
}
