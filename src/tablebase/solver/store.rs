//! Writes solved sectors to their files, whole or not at all, and reads them back.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::SolveError;
use super::buffer::Buffer;
use super::encode::{self, BLOCKS_PER_TASK, Encoded};
use super::rows::SLACK;
use crate::os;
use crate::tablebase::header::Coding;
use crate::tablebase::table::{BLOCK_BYTES, DTZ_STARTS_BYTES};
use crate::tablebase::{
    Directory, Folder, Kind, Sector, Source, Table, TableError, TableId, TableRules, Tables, Wdl,
    folder,
};

/// What the modelled coding takes however plain the values are: a model, and a little for each
/// segment. A file that zstd makes smaller than this is left as it is.
const MODEL_OVERHEAD_BYTES: u64 = 32 << 10;
const SLOTS_PER_BYTE_OF_OVERHEAD: u64 = 200;

/// The tables of one kind of result, for one set of rules, in one folder.
pub struct Store {
    folder: PathBuf,
    /// What the tables are read back from.
    files: Arc<dyn Folder>,
    pub rules: TableRules,
    pub kind: Kind,
}

impl Store {
    pub fn new(folder: &Path, rules: TableRules, kind: Kind) -> Self {
        Self {
            folder: folder.into(),
            files: Directory::shared(folder),
            rules,
            kind,
        }
    }

    /// One that only reads results, and leaves it to the caller to keep them in `files`.
    pub(super) fn reading(files: Arc<dyn Folder>, rules: TableRules) -> Self {
        Self {
            folder: PathBuf::new(),
            files,
            rules,
            kind: Kind::Wdl,
        }
    }

    pub fn id(&self, sector: Sector) -> TableId {
        TableId::new(self.rules, sector, self.kind)
    }

    /// A sector's files, in the order in which they are written.
    pub fn ids(&self, sector: Sector) -> impl Iterator<Item = TableId> + use<> {
        self.id(sector).dtz().into_iter().chain([self.id(sector)])
    }

    pub fn path(&self, id: TableId) -> PathBuf {
        self.folder.join(id.file_name())
    }

    fn source(&self, id: TableId) -> Source {
        Source::File(self.files.clone(), id.file_name())
    }

    pub fn open(&self, id: TableId) -> Result<Table, TableError> {
        Table::open(id, self.source(id))
    }

    /// What `work` makes of a table, with the file's name in any error.
    pub fn with_table<T>(
        &self,
        id: TableId,
        work: impl FnOnce(&Table) -> Result<T, TableError>,
    ) -> Result<T, SolveError> {
        let result = self.open(id).and_then(|table| work(&table));
        result.map_err(|error| SolveError::Table {
            path: self.path(id),
            error,
        })
    }

    /// Format 1 left house rules out of the names. This gives such a file its full name, so that a
    /// solve finds it and no solve replaces it.
    pub fn rename_format_1(&self, sector: Sector) -> io::Result<()> {
        let mut named = self.id(sector);
        named.rules.game = TableRules::of_game(named.rules.variant).game;
        match folder::real_id_in_format_1(named, &self.source(named)) {
            Some(real) => std::fs::rename(self.path(named), self.path(real)),
            None => Ok(()),
        }
    }

    /// A sector's slots as its file packs them, and a few bytes more.
    pub fn load(&self, sector: Sector) -> Result<Buffer, SolveError> {
        let length = self.with_table(self.id(sector), |table| Ok(table.bytes()))?;
        let mut bytes = Buffer::new(length + SLACK)?;
        self.with_table(self.id(sector), |table| {
            let parts = bytes[..length].par_chunks_mut(BLOCKS_PER_TASK * BLOCK_BYTES);
            let read = |(task, part)| table.read_blocks(task * BLOCKS_PER_TASK, part);
            parts.enumerate().try_for_each(read)
        })?;
        Ok(bytes)
    }

    /// As [`Self::load`], but with a draw for each loss that comes too late after so many quiet plies.
    pub fn load_after(&self, sector: Sector, quiet_plies: u32) -> Result<Buffer, SolveError> {
        let mut bytes = self.load(sector)?;
        let left = self.rules.limits.plies_left(sector, quiet_plies);
        let Some(id) = self.id(sector).dtz() else {
            return Ok(bytes);
        };
        self.with_table(id, |table| {
            if table.header.longest.loss <= left {
                return Ok(());
            }
            let blocks = bytes[..table.bytes()].par_chunks_mut(BLOCK_BYTES);
            blocks.enumerate().try_for_each(|(number, block)| {
                let mut losses = table
                    .read_dtz_block(number)?
                    .into_iter()
                    .skip(DTZ_STARTS_BYTES);
                for byte in block {
                    for shift in [0, 2, 4, 6] {
                        let is_lost = *byte >> shift & 3 == Wdl::Loss as u8;
                        if is_lost && losses.next().is_some_and(|dtz| u16::from(dtz) > left) {
                            *byte |= (Wdl::Draw as u8) << shift;
                        }
                    }
                }
                Ok(())
            })
        })?;
        Ok(bytes)
    }

    /// The tables of some sectors, for probing with a cache of so many bytes.
    pub fn tables(&self, sectors: impl Iterator<Item = Sector>, cache_bytes: usize) -> Tables {
        let ids = sectors.flat_map(|sector| self.ids(sector));
        Tables::new(
            self.rules,
            ids.map(|id| (id, self.source(id))).collect(),
            cache_bytes,
        )
    }

    /// Does not wait for the disk: after a power cut, the checksums tell what to make again.
    pub fn save(&self, id: TableId, file: &Encoded) -> Result<(), SolveError> {
        let path = self.path(id);
        os::write_unsynced(&path, file).map_err(|error| SolveError::Write { path, error })
    }

    /// Deals with a table that no more steps will read. If the set leaves it out, it goes.
    /// Otherwise it gets the coding that is smaller, but too slow to read back in bulk.
    pub fn retire(&self, sector: Sector) -> Result<(), SolveError> {
        let id = self.id(sector);
        if self.rules.leaves_out(sector) {
            let path = self.path(id);
            return std::fs::remove_file(&path).map_err(|error| SolveError::Write { path, error });
        }
        let smaller = self.with_table(id, |table| {
            let overhead = table.grid.slots() as u64 / SLOTS_PER_BYTE_OF_OVERHEAD;
            let would_shrink = table.kind() == Kind::Wdl
                && table.header.coding == Coding::Zstd
                && self.source(id).length()? > MODEL_OVERHEAD_BYTES + overhead;
            would_shrink.then(|| encode::modelled(table)).transpose()
        })?;
        smaller.map_or(Ok(()), |file| self.save(id, &file))
    }

    /// Waits until a sector's files are on the disk.
    pub fn sync(&self, sector: Sector) -> Result<(), SolveError> {
        for id in self.ids(sector) {
            let path = self.path(id);
            let file = std::fs::File::options().write(true).open(&path);
            let synced = file.and_then(|file| file.sync_all());
            synced.map_err(|error| SolveError::Write { path, error })?;
        }
        Ok(())
    }
}
