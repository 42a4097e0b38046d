//! Looks positions up in whatever tables there are.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::cache::BlockCache;
use super::embedded::Bundle;
use super::{Exact, Sector, Table, TableError, TableId, TableRules, Wdl, folder};
use crate::cpu::{Cpu, with_cpu};
use crate::rules::{Game, Position};

/// The most plies that a search may bridge to reach a table.
const LONGEST_BRIDGE: u8 = 2;

/// Up to this size, checking a whole table takes well under a millisecond.
const SMALL_TABLE_BLOCKS: usize = 256;

/// Where to find tables.
#[derive(Clone, Copy, Debug)]
pub struct Sources<'a> {
    pub folder: Option<&'a Path>,
    pub bundles: &'a [Bundle],
    /// The memory for decompressed blocks.
    pub cache_bytes: usize,
}

enum Place {
    File(PathBuf),
    Embedded(&'static [u8]),
}

/// A table that is opened when it is first needed, and dropped at its first fault.
struct LazyTable {
    id: TableId,
    place: Place,
    table: OnceLock<Option<Table>>,
    broken: AtomicBool,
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
    /// Finds the tables. What is wrong with them shows in [`Self::take_faults`], now or later.
    pub fn open(rules: TableRules, sources: Sources) -> Self {
        let mut faults = Vec::new();
        let mut places = Vec::new();
        if rules == Bundle::rules() {
            let embedded = sources.bundles.iter().flat_map(|bundle| bundle.tables());
            places.extend(embedded.map(|(id, bytes)| (id, Place::Embedded(bytes))));
        }
        if let Some(path) = sources.folder {
            match find_files(path, rules, &mut faults) {
                Ok(ids) => places.extend(
                    ids.into_iter()
                        .map(|id| (id, Place::File(path.join(id.file_name())))),
                ),
                Err(fault) => faults.push(fault),
            }
        }
        places.sort_by_key(|(id, _)| std::cmp::Reverse(id.kind));
        let entry = |(id, place)| LazyTable {
            id,
            place,
            table: OnceLock::new(),
            broken: AtomicBool::new(false),
        };
        let mut tables = Self {
            rules,
            entries: places.into_iter().map(entry).collect(),
            route_numbers: vec![0; Sector::NUMBERS],
            routes: vec![Route::default()],
            known_sectors: Vec::new(),
            cache: BlockCache::new(sources.cache_bytes),
            faults: Mutex::new(faults),
        };
        tables.plan_routes();
        tables
    }

    fn plan_routes(&mut self) {
        let game = self.rules.game;
        for sector in Sector::all(&game) {
            let is_own = |&number: &usize| self.entries[number].id.sector == sector;
            let entries: Vec<usize> = (0..self.entries.len()).filter(is_own).collect();
            let through = |reach: Reach, child| {
                let next = self
                    .route(child)
                    .reach
                    .filter(|next| next.plies < LONGEST_BRIDGE)?;
                Some(Reach {
                    plies: reach.plies.max(next.plies + 1),
                    is_embedded: reach.is_embedded && next.is_embedded,
                })
            };
            let reach = match entries.first() {
                Some(&best) => Some(Reach {
                    plies: 0,
                    is_embedded: matches!(self.entries[best].place, Place::Embedded(_)),
                }),
                None if game.may_slide(sector.my_hand) => None,
                None => sector.children(&game).try_fold(
                    Reach {
                        plies: 1,
                        is_embedded: true,
                    },
                    through,
                ),
            };
            self.route_numbers[sector.number()] = self.routes.len() as u16;
            self.known_sectors.extend(reach.map(|_| sector));
            self.routes.push(Route { entries, reach });
        }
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

    /// The number of table files in use.
    pub fn files(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| matches!(entry.place, Place::File(_)))
            .count()
    }

    /// Opens every table now, and reads the small ones through, so that faults show before play
    /// runs into them. Only the first is told in full.
    pub fn inspect(&self) {
        let told = self.faults().len();
        for number in 0..self.entries.len() {
            let is_new_file = |entry: &LazyTable| {
                matches!(entry.place, Place::File(_)) && entry.table.get().is_none()
            };
            if is_new_file(&self.entries[number])
                && let Some(table) = self.table(number)
                && table.blocks() <= SMALL_TABLE_BLOCKS
                && let Err(error) = table.check()
            {
                self.drop_table(number, &error);
            }
        }
        let mut faults = self.faults();
        if let [first, more @ ..] = &mut faults[told..]
            && !more.is_empty()
        {
            *first += &format!(
                "; {} more are faulty too, as `moara verify` will show",
                more.len()
            );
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
    pub fn probe(&self, position: Position) -> Option<Exact> {
        with_cpu!(cpu => self.probe_with(cpu, position))
    }

    pub fn probe_with<C: Cpu>(&self, cpu: C, position: Position) -> Option<Exact> {
        cpu.run(
            #[inline(always)]
            || {
                if let Some(outcome) = self.rules.game.outcome(position) {
                    return Some(Exact::of_outcome(outcome, position.side_to_move()));
                }
                let route = self.route(Sector::of(position));
                if route.reach?.plies > 0 {
                    return self.search_one_ply(cpu, position);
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

    /// The best of the values that the legal moves lead to.
    pub fn search_one_ply<C: Cpu>(&self, cpu: C, position: Position) -> Option<Exact> {
        let mut best: Option<Exact> = None;
        for mv in self.rules.game.moves(position) {
            let value = self.probe_with(cpu, position.after(mv))?.backed_up();
            if value.wdl == Wdl::Win && value.plies.is_none_or(|plies| plies == 1) {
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
            let table = match &entry.place {
                Place::File(path) => Table::open(entry.id, path),
                Place::Embedded(bytes) => Table::embedded(entry.id, bytes),
            };
            table.map_err(|error| self.drop_table(number, &error)).ok()
        };
        entry
            .table
            .get_or_init(open)
            .as_ref()
            .filter(|_| !entry.broken.load(Relaxed))
    }

    #[cold]
    fn drop_table(&self, number: usize, error: &TableError) {
        let entry = &self.entries[number];
        if !entry.broken.swap(true, Relaxed) {
            let name = match &entry.place {
                Place::File(path) => path.display().to_string(),
                Place::Embedded(_) => format!("{} (embedded)", entry.id.file_name()),
            };
            self.faults().push(format!("table {name} {error}"));
        }
    }
}

/// The tables in `path`, or why none of them can be used.
fn find_files(
    path: &Path,
    rules: TableRules,
    faults: &mut Vec<String>,
) -> Result<Vec<TableId>, String> {
    let shown = path.display();
    let ids = folder::list(path, rules)
        .map_err(|error| format!("cannot read the table folder {shown}: {error}"))?;
    // A house rule makes the whole set wrong, which deserves one message and not hundreds.
    let is_foreign = |id: &TableId| {
        matches!(
            Table::open(*id, &path.join(id.file_name())),
            Err(TableError::WrongRules)
        )
    };
    if !ids.is_empty() && ids.iter().all(is_foreign) {
        return Err(format!("the tables in {shown} were solved for other rules"));
    }
    let missing = folder::missing(&ids);
    if let [first, more @ ..] = &missing[..] {
        let more = if more.is_empty() {
            String::new()
        } else {
            format!(", and {} more", more.len())
        };
        faults.push(format!(
            "table {} is missing{more}",
            path.join(first.file_name()).display()
        ));
    }
    Ok(ids)
}
