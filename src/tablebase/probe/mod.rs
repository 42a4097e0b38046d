//! Looks positions up in whatever tables there are, and tells what holds under the move limit.
//!
//! A table has each result as it is just after a placement or a capture, when the whole limit is
//! left. Later a win or a loss stands only if its DTZ fits the plies that remain. A position that
//! no table holds, such as one with a ban or a removal owed, is searched until its lines are in some.

mod dtz;
mod search;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::cpu::{Cpu, with_cpu};
#[cfg(feature = "cli")]
use crate::rules::Move;
use crate::rules::morris::MillWhilePlacing::Take;
use crate::rules::{Game, PlainPosition, Position, Reason};
#[cfg(feature = "cli")]
use crate::tablebase::index::Grid;
use crate::tablebase::move_limits::Trust;
use crate::tablebase::routes::{Candidate, Reach, Routes};
use crate::tablebase::shelf::Shelf;
use crate::tablebase::{
    Access, Exact, Kind, Sector, Source, Table, TableId, TableRules, TableValue, Wdl,
};

/// The two things that tables can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// The result under the limit.
    Result,
    /// The result and its length with no limit.
    Distance,
}

/// A question about a position that has no idle bans.
#[derive(Clone, Copy)]
struct Query {
    question: Question,
    position: Position,
    /// The plies since the last placement or capture.
    quiet_plies: u32,
    /// A search may stop at any value that is at least this.
    enough: Option<Exact>,
}

impl Query {
    /// For the result just after a placement or a capture.
    fn result(position: Position) -> Self {
        Self {
            question: Question::Result,
            position,
            quiet_plies: 0,
            enough: None,
        }
    }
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

    /// Whether the game has this sector, but no file holds it and no embedded table proves all of it.
    #[cfg(feature = "cli")]
    pub fn lacks(&self, sector: Sector) -> bool {
        let mut candidates = self.results.of(sector).candidates.iter();
        let has_file = candidates.any(|it| self.shelf.access(it.results) != Access::Memory);
        let best = self.best_table(&self.results, sector, |_| true);
        let is_proven = best.is_some_and(|(_, table)| self.trust(table) == Trust::FULL);
        self.rules.covers(sector) && !has_file && !is_proven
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
            0 => {
                // A segment is decoded only as far as it is asked for, so its last slot comes first.
                let grid = Grid::new(self.rules.board(), sector);
                let slot =
                    with_cpu!(cpu => grid.slot(cpu.narrow(), position.mine(), position.theirs()));
                return Some((sector, !(slot as u32)));
            }
            1 => position.mine(),
            _ => position.theirs(),
        };
        Some((sector, self.rules.board().least_image(stones).0))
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
    pub fn probe(&self, position: impl Into<Position>) -> Option<Exact> {
        self.probe_up_to(position.into(), None)
    }

    /// As [`Self::probe`], but a search may stop at any draw or win that is at least `enough`.
    pub fn probe_up_to(&self, position: Position, enough: Option<Exact>) -> Option<Exact> {
        let value = self.value_up_to(position, 0, enough)?;
        (value.is_proven).then_some(Exact::new(value.wdl, value.plies))
    }

    /// The value for the side to move, so many plies after the last placement or capture.
    pub fn value(&self, position: impl Into<Position>, quiet_plies: u32) -> Option<TableValue> {
        self.value_up_to(position.into(), quiet_plies, None)
    }

    /// Only the result of [`Self::value`], for callers that ask very often.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn result(&self, cpu: impl Cpu, position: PlainPosition, quiet_plies: u32) -> Option<Wdl> {
        let query = Query {
            quiet_plies,
            ..Query::result(position.into())
        };
        Some(self.search(cpu, query, &mut { Trust::FULL })?.wdl)
    }

    /// The proven value of a legal move for the side that plays it, in a position just after a
    /// placement or a capture. If it is no better than `to_beat`, it may be given too high.
    #[cfg(feature = "cli")]
    pub fn move_value(
        &self,
        position: Position,
        mv: Move,
        to_beat: Option<Exact>,
    ) -> Option<Exact> {
        let next = self.rules.play(position, mv);
        let passes = next.side_to_move() != position.side_to_move();
        let enough = to_beat
            .filter(|_| passes && mv.is_zeroing())
            .map(Exact::reply);
        let value = self.value_up_to(next, u32::from(!mv.is_zeroing()), enough)?;
        (value.is_proven).then(|| Exact::new(value.wdl, value.plies).of_move(position, next))
    }

    /// The distance to zeroing of a won or lost position: the plies to the next placement, capture
    /// or end of the game, if the winner hurries and the loser does not.
    pub fn dtz(&self, position: impl Into<Position>) -> Option<u16> {
        let position = self.rules.game.without_idle_bans(position.into());
        let trust = &mut { Trust::FULL };
        with_cpu!(cpu => {
            let result = self.search(cpu.narrow(), Query::result(position), trust)?;
            self.find_dtz(cpu.narrow(), position, result.wdl, 1, trust)
        })
    }

    fn value_up_to(
        &self,
        position: Position,
        quiet_plies: u32,
        enough: Option<Exact>,
    ) -> Option<TableValue> {
        let query = Query {
            quiet_plies,
            enough,
            ..Query::result(self.rules.game.without_idle_bans(position))
        };
        with_cpu!(cpu => self.answer(cpu.narrow(), query))
    }

    fn answer(&self, cpu: impl Cpu, query: Query) -> Option<TableValue> {
        let position = query.position;
        let left = self.plies_left(query);
        let mut trust = Trust::FULL;
        let question = Question::Distance;
        let unlimited = self.search(cpu, Query { question, ..query }, &mut trust);
        if let Some(exact) = unlimited.filter(|&exact| self.ends_in_time(position, exact, left)) {
            return Some(TableValue {
                wdl: exact.wdl,
                is_proven: true,
                plies: exact.plies,
                spoiled: None,
            });
        }
        let quiet_plies = 0;
        let fresh = self.search(
            cpu,
            Query {
                quiet_plies,
                ..query
            },
            &mut trust,
        )?;
        let in_time = if self.stored(query).is_some() {
            self.zeroes_in_time(cpu, position, fresh.wdl, left, &mut trust)
        } else if query.quiet_plies == 0 || fresh.wdl == Wdl::Draw {
            Some(true)
        } else {
            Some(self.search(cpu, query, &mut trust)?.wdl == fresh.wdl)
        };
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

    #[inline(always)]
    fn plies_left(&self, query: Query) -> u16 {
        let sector = Sector::of(query.position.plain());
        self.rules.limits.plies_left(sector, query.quiet_plies)
    }

    /// Whether a value with no limit holds under the limits too, because the whole game fits them.
    fn ends_in_time(&self, position: Position, unlimited: Exact, left: u16) -> bool {
        let Some(plies) = unlimited.plies else {
            return unlimited.wdl == Wdl::Draw;
        };
        let limits = self.rules.limits;
        let game = &self.rules.game;
        let places_all_first = !game.morris.early_slides && game.mill_while_placing == Take;
        let placements = position.plain().in_hands() * u8::from(places_all_first);
        let last_ply = u16::from(limits.beats_block && !self.has_ended_by_count(position));
        let quiet_run = plies.saturating_sub(placements.into()) + last_ply;
        // A later run of quiet plies may fall under the endgame's limit.
        quiet_run <= left.min(limits.plies[1]) && (left > 0 || plies == 0)
    }

    /// Whether the game is over, and not by a blockade, which a limit may beat.
    fn has_ended_by_count(&self, position: Position) -> bool {
        let outcome = self.rules.game.outcome(position);
        outcome.is_some_and(|outcome| outcome.reason != Reason::Blocked)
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
