//! The tables at hand. Each is opened when it is first needed, and dropped at its first fault.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::cache::BlockCache;
use super::table::Block;
use super::{Access, Source, Table, TableError, TableId};

/// Up to this size, checking a whole table takes well under a millisecond.
const SMALL_TABLE_BLOCKS: usize = 256;

struct Entry {
    id: TableId,
    source: Source,
    table: OnceLock<Option<Table>>,
    is_broken: AtomicBool,
}

/// Tables are known by their place in the list that the shelf was given.
pub struct Shelf {
    entries: Vec<Entry>,
    cache: BlockCache,
    faults: Mutex<Vec<String>>,
}

impl Shelf {
    pub fn new(sources: Vec<(TableId, Source)>, cache_bytes: usize) -> Self {
        let entry = |(id, source)| Entry {
            id,
            source,
            table: OnceLock::new(),
            is_broken: AtomicBool::new(false),
        };
        Self {
            entries: sources.into_iter().map(entry).collect(),
            cache: BlockCache::new(cache_bytes),
            faults: Mutex::default(),
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = (usize, TableId)> {
        self.entries.iter().map(|entry| entry.id).enumerate()
    }

    pub fn access(&self, number: usize) -> Access {
        self.entries[number].source.access()
    }

    /// Where a table is, for a message.
    fn path_of(&self, number: usize) -> String {
        let entry = &self.entries[number];
        match &entry.source {
            Source::File(folder, name) => folder.path_of(name),
            Source::Embedded(_) => format!("{} (embedded)", entry.id.file_name()),
        }
    }

    /// `None` if the table is faulty.
    #[inline(always)]
    pub fn table(&self, number: usize) -> Option<&Table> {
        let entry = &self.entries[number];
        let open = || {
            let table = Table::open(entry.id, entry.source.clone());
            table.map_err(|error| self.drop_table(number, &error)).ok()
        };
        let table = entry.table.get_or_init(open).as_ref();
        table.filter(|_| !entry.is_broken.load(Relaxed))
    }

    /// What `read` finds in the block that has `slot`. `None` if the table is faulty.
    #[inline(always)]
    pub fn read<T>(
        &self,
        number: usize,
        slot: usize,
        read: impl FnOnce(&Table, &mut Block) -> Result<T, TableError>,
    ) -> Option<T> {
        let table = self.table(number)?;
        let found = (self.cache).with_block(number, table, slot, |block| read(table, block));
        found.map_err(|error| self.drop_table(number, &error)).ok()
    }

    #[cold]
    fn drop_table(&self, number: usize, error: &TableError) {
        let entry = &self.entries[number];
        if !entry.is_broken.swap(true, Relaxed) {
            if let Source::File(folder, name) = &entry.source {
                folder.note_fault(name);
            }
            let path = self.path_of(number);
            self.faults().push(format!("table {path} {error}"));
        }
    }

    /// Opens every table on a disk now, and reads the small ones through, so that faults show
    /// before play runs into them. Only the first is told in full.
    pub fn inspect(&self) {
        let told = self.faults().len();
        for (number, entry) in self.entries.iter().enumerate() {
            if entry.source.access() == Access::Disk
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

    /// What the user has yet to be told.
    pub fn faults(&self) -> MutexGuard<'_, Vec<String>> {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
