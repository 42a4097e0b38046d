//! Writes solved sectors to their files, whole or not at all, and reads them back.

use std::io;
use std::path::PathBuf;

use rayon::prelude::*;

use super::SolveError;
use super::buffer::{self, Buffer};
use crate::os;
use crate::tablebase::format::BLOCK_BYTES;
use crate::tablebase::{Kind, Sector, Table, TableError, TableId, TableRules};

/// The zstd level of a solve. Higher levels cost more time than the solving does.
pub const LEVEL: i32 = 1;
/// Spare bytes after a loaded table, so that its last row can be read in whole words.
pub const SLACK: usize = 8;
/// So many blocks are read or compressed as one task.
const BLOCKS_PER_TASK: usize = 32;

/// A table file in parts: the header with the index, then the blocks.
pub type Encoded = Vec<Vec<u8>>;

/// The tables of one kind, for one set of rules, in one folder.
pub struct Store {
    pub folder: PathBuf,
    pub rules: TableRules,
    pub kind: Kind,
}

impl Store {
    pub fn id(&self, sector: Sector) -> TableId {
        self.rules.table(sector, self.kind)
    }

    pub fn path(&self, sector: Sector) -> PathBuf {
        self.id(sector).path_in(&self.folder)
    }

    pub fn open(&self, sector: Sector) -> Result<Table, TableError> {
        self.id(sector).open_in(&self.folder)
    }

    /// A sector's slots as its file packs them, and [`SLACK`] bytes more.
    pub fn load(&self, sector: Sector) -> Result<Buffer, SolveError> {
        let failed = |error| SolveError::Table {
            path: self.path(sector),
            error,
        };
        let table = self.open(sector).map_err(failed)?;
        let mut bytes = Buffer::new(table.bytes() + SLACK)?;
        let parts = bytes[..table.bytes()].par_chunks_mut(BLOCKS_PER_TASK * BLOCK_BYTES);
        let read = |(task, part)| table.read_blocks(task * BLOCKS_PER_TASK, part);
        parts.enumerate().try_for_each(read).map_err(failed)?;
        Ok(bytes)
    }

    /// Does not wait for the disk: after a power cut, the checksums tell what to make again.
    pub fn save(&self, sector: Sector, file: &Encoded) -> Result<(), SolveError> {
        let path = self.path(sector);
        os::write_unsynced(&path, file).map_err(|error| SolveError::Write { path, error })
    }

    /// Waits until a table is on the disk.
    pub fn sync(&self, sector: Sector) -> Result<(), SolveError> {
        let path = self.path(sector);
        let file = std::fs::File::options().write(true).open(&path);
        let synced = file.and_then(|file| file.sync_all());
        synced.map_err(|error| SolveError::Write { path, error })
    }
}

/// The file of a table with these slots.
pub fn encode(id: TableId, slots: &[u8], level: i32) -> io::Result<Encoded> {
    buffer::free(slots.len() / 2);
    let compress = |slots: &[u8]| {
        let mut compressor = zstd::bulk::Compressor::new(level)?;
        if level == LEVEL {
            // A hasty search finds short matches by chance, and they cost more than they save.
            compressor.set_parameter(zstd::zstd_safe::CParameter::MinMatch(7))?;
        }
        let (mut index, mut blocks) = (Vec::new(), Vec::new());
        let mut block = Vec::with_capacity(zstd::zstd_safe::compress_bound(BLOCK_BYTES));
        for slots in slots.chunks(BLOCK_BYTES) {
            compressor.compress_to_buffer(slots, &mut block)?;
            index.extend((block.len() as u32).to_le_bytes());
            index.extend(crc32fast::hash(&block).to_le_bytes());
            blocks.extend_from_slice(&block);
        }
        blocks.shrink_to_fit();
        io::Result::Ok((index, blocks))
    };
    let parts = slots
        .par_chunks(BLOCKS_PER_TASK * BLOCK_BYTES)
        .map(compress);
    let (index, mut parts): (Vec<_>, Encoded) = parts.collect::<io::Result<_>>()?;
    let mut front = [id.header(), index.concat()].concat();
    front.extend(crc32fast::hash(&front).to_le_bytes());
    parts.insert(0, front);
    Ok(parts)
}
