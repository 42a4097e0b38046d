//! Looks positions up in whatever tables there are.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::cache::BlockCache;
use super::{Exact, Sector, Source, Table, TableError, TableId, TableRules, TableValue, Wdl};
use crate::cpu::{Cpu, with_cpu};
use crate::rules::{Game, PlainPosition};

/// The most plies that a search may bridge to reach a table.
const LONGEST_BRIDGE: u8 = 2;

/// Up to this size, checking a whole table takes well under a millisecond.
const SMALL_TABLE_BLOCKS: usize = 256;

/// A table that is opened when it is first needed, and dropped at its first fault.
struct LazyTable {
    id: TableId,
    source: Source,
    table: OnceLock<Option<Table>>,
    broken: AtomicBool,
}

impl LazyTable {
    fn is_embedded(&self) -> bool {
        matches!(self.source, Source::Embedded(_))
    }
}

/// How a sector's values are found.
#[derive(Clone, Default)]
struct Route {
    /// Its tables' numbers in `entries`, the best first.
    entries: Vec<usize>,
    reach: Option<Reach>,
}

/// What it takes to probe a sector.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The plies to search until every line is in a table: zero if the sector has its own.
    pub plies: u8,
    /// No file is read.
    pub is_embedded: bool,
}

/// Exact values under one set of rules.
pub struct Tables {
    rules: TableRules,
    entries: Vec<LazyTable>,
    /// For each [`Sector::number`], the place in `routes`. The first route leads nowhere.
    route_numbers: Vec<u16>,
    routes: Vec<Route>,
    known_sectors: Vec<Sector>,
    cache: BlockCache,
    faults: Mutex<Vec<String>>,
}

impl Tables {
    /// Takes so many bytes for decompressed blocks. What is wrong with a table shows in
    /// [`Self::take_faults`] once it has been used.
    pub fn new(rules: TableRules, mut sources: Vec<(TableId, Source)>, cache_bytes: usize) -> Self {
        sources.sort_by_key(|(id, _)| std::cmp::Reverse(id.kind));
        let entry = |(id, source)| LazyTable {
            id,
            source,
            table: OnceLock::new(),
            broken: AtomicBool::new(false),
        };
        let mut tables = Self {
            rules,
            entries: sources.into_iter().map(entry).collect(),
            route_numbers: vec![0; Sector::NUMBERS],
            routes: vec![Route::default()],
            known_sectors: Vec::new(),
            cache: BlockCache::new(cache_bytes),
            faults: Mutex::default(),
        };
        tables.plan_routes();
        tables
    }

    fn plan_routes(&mut self) {
        let game = self.rules.game;
        for sector in Sector::all(&game) {
            let is_own = |&number: &usize| self.entries[number].id.sector == sector;
            let entries: Vec<usize> = (0..self.entries.len()).filter(is_own).collect();
            let reach = match entries.first() {
                Some(&best) => Some(Reach {
                    plies: 0,
                    is_embedded: self.entries[best].is_embedded(),
                }),
                None if game.may_slide(sector.my_hand) => None,
                None => self.bridge(sector),
            };
            self.route_numbers[sector.number()] = self.routes.len() as u16;
            self.known_sectors.extend(reach.map(|_| sector));
            self.routes.push(Route { entries, reach });
        }
    }

    /// The way to the tables through the sectors that a placement leads to.
    fn bridge(&self, sector: Sector) -> Option<Reach> {
        let (mut plies, mut is_embedded) = (1, true);
        for child in sector.children(&self.rules.game) {
            let next = self.reach(child)?;
            plies = plies.max(next.plies + 1);
            is_embedded &= next.is_embedded;
        }
        (plies <= LONGEST_BRIDGE).then_some(Reach { plies, is_embedded })
    }

    #[inline(always)]
    fn route(&self, sector: Sector) -> &Route {
        &self.routes[usize::from(self.route_numbers[sector.number()])]
    }

    pub fn rules(&self) -> TableRules {
        self.rules
    }

    /// `None` if no table helps with this sector.
    #[inline(always)]
    pub fn reach(&self, sector: Sector) -> Option<Reach> {
        self.route(sector).reach
    }

    /// The sectors that have a [`Self::reach`].
    pub fn known_sectors(&self) -> &[Sector] {
        &self.known_sectors
    }

    /// Opens every table now, and reads the small ones through, so that faults show before play
    /// runs into them. Only the first is told in full.
    pub fn inspect(&self) {
        let told = self.faults().len();
        for (number, entry) in self.entries.iter().enumerate() {
            if !entry.is_embedded()
                && entry.table.get().is_none()
                && let Some(table) = self.table(number)
                && table.blocks() <= SMALL_TABLE_BLOCKS
                && let Err(error) = table.check()
            {
                self.drop_table(number, &error);
            }
        }
        let mut faults = self.faults();
        if let Some(more @ 1..) = faults.len().checked_sub(told + 1) {
            faults[told] += &format!("; {more} more are faulty too, as `moara verify` will show");
            faults.truncate(told + 1);
        }
    }

    fn faults(&self) -> MutexGuard<'_, Vec<String>> {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The faults found since the last call. Each is told once.
    pub fn take_faults(&self) -> Vec<String> {
        std::mem::take(&mut self.faults())
    }

    /// The value for the side to move, if the game is over or the tables have it.
    pub fn probe(&self, position: PlainPosition) -> Option<Exact> {
        with_cpu!(cpu => self.probe_with(cpu, position))
    }

    /// The value for the side to move, so many plies after the last placement or capture.
    pub fn value(&self, position: PlainPosition, _quiet_plies: u32) -> Option<TableValue> {
        let Exact { wdl, plies } = self.probe(position)?;
        Some(TableValue {
            wdl,
            // These tables know no limit, and a limit can only turn results into draws.
            is_proven: wdl == Wdl::Draw || plies == Some(0),
            plies,
            spoiled: None,
        })
    }

    /// The plies to the next placement, capture or end of the game in a won or lost position.
    /// Without tables of its own, that is known only where the end is at most a ply away.
    pub fn dtz(&self, position: PlainPosition) -> Option<u16> {
        self.probe(position)?.plies.filter(|&plies| plies <= 1)
    }

    pub fn probe_with<C: Cpu>(&self, cpu: C, position: PlainPosition) -> Option<Exact> {
        self.probe_up_to(cpu, position, None)
    }

    /// The same, but where that takes a search, it may stop at any value that is at least `enough`.
    pub fn probe_up_to<C: Cpu>(
        &self,
        cpu: C,
        position: PlainPosition,
        enough: Option<Exact>,
    ) -> Option<Exact> {
        cpu.run(
            #[inline(always)]
            || {
                if let Some(outcome) = self.rules.game.outcome(position) {
                    return Some(Exact::of_outcome(outcome, position.side_to_move()));
                }
                let route = self.route(Sector::of(position));
                if route.reach?.plies > 0 {
                    return self.search_one_ply(cpu, position, enough);
                }
                for &number in &route.entries {
                    if let Some(table) = self.table(number) {
                        let slot = table.grid.slot(cpu, position.mine(), position.theirs());
                        match self.cache.value(number, table, slot) {
                            Ok(exact) => return Some(exact),
                            Err(error) => self.drop_table(number, &error),
                        }
                    }
                }
                None
            },
        )
    }

    /// The best of the values that the legal moves lead to, or the first that is at least `enough`.
    pub fn search_one_ply<C: Cpu>(
        &self,
        cpu: C,
        position: PlainPosition,
        enough: Option<Exact>,
    ) -> Option<Exact> {
        let mut best: Option<Exact> = None;
        for mv in self.rules.game.moves(position) {
            let refutation = best.map(Exact::reply);
            let value = self
                .probe_up_to(cpu, position.after(mv), refutation)?
                .backed_up();
            let is_best = value.wdl == Wdl::Win && value.plies.is_none_or(|plies| plies == 1);
            if is_best || enough.is_some_and(|enough| value.rank() >= enough.rank()) {
                return Some(value);
            }
            best = Some(best.map_or(value, |best| best.better(value)));
        }
        best
    }

    #[inline(always)]
    fn table(&self, number: usize) -> Option<&Table> {
        let entry = &self.entries[number];
        let open = || {
            let table = Table::open(entry.id, entry.source.clone());
            table.map_err(|error| self.drop_table(number, &error)).ok()
        };
        let table = entry.table.get_or_init(open).as_ref();
        table.filter(|_| !entry.broken.load(Relaxed))
    }

    #[cold]
    fn drop_table(&self, number: usize, error: &TableError) {
        let entry = &self.entries[number];
        if !entry.broken.swap(true, Relaxed) {
            let name = match &entry.source {
                Source::File(path) => path.display().to_string(),
                Source::Embedded(_) => format!("{} (embedded)", entry.id.file_name()),
            };
            self.faults().push(format!("table {name} {error}"));
        }
    }
}
