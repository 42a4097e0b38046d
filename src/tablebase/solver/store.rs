//! Writes solved sectors to their files, whole or not at all, and reads them back.

use std::io;
use std::path::PathBuf;

use rayon::prelude::*;

use super::SolveError;
use crate::os::{self, Pages};
use crate::tablebase::format::WDL_CODES;
use crate::tablebase::{Kind, Sector, Table, TableError, TableId, TableRules, code};

/// The zstd level of a table that stays. Higher levels cost more time than the solving does.
const LEVEL: i32 = 1;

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

    /// A sector's values, one byte each.
    pub fn load(&self, sector: Sector) -> Result<Pages, SolveError> {
        let failed = |error| SolveError::Table {
            path: self.path(sector),
            error,
        };
        let table = self.open(sector).map_err(failed)?;
        let mut values = os::zeroed(table.grid.slots())?;
        let unpacked: [[u8; 4]; 256] =
            std::array::from_fn(|byte| [0, 2, 4, 6].map(|shift| WDL_CODES[byte >> shift & 3]));
        let blocks = values
            .par_chunks_mut(self.kind.slots_per_block())
            .enumerate();
        let read = blocks.try_for_each_init(Vec::new, |bytes, (block, values)| {
            table.read_block(block, bytes)?;
            match self.kind {
                Kind::Distances => values.copy_from_slice(bytes),
                Kind::Wdl => {
                    for (four, &byte) in values.as_chunks_mut().0.iter_mut().zip(&*bytes) {
                        *four = unpacked[usize::from(byte)];
                    }
                }
            }
            Ok(())
        });
        read.map(|()| values).map_err(failed)
    }

    pub fn save(&self, sector: Sector, values: &[u8]) -> Result<(), SolveError> {
        let path = self.path(sector);
        let parts = encode(self.id(sector), values, LEVEL)?;
        os::write_whole(&path, &parts, true).map_err(|error| SolveError::Write { path, error })
    }
}

/// A table file in parts: the header with the index, then each block.
pub fn encode(id: TableId, values: &[u8], level: i32) -> io::Result<Vec<Vec<u8>>> {
    let compressor = || {
        let mut compressor = zstd::bulk::Compressor::new(level)?;
        if level == LEVEL {
            // A hasty search finds short matches by chance, and they cost more than they save.
            compressor.set_parameter(zstd::zstd_safe::CParameter::MinMatch(7))?;
        }
        io::Result::Ok(compressor)
    };
    let scratch = || (compressor(), Vec::new());
    let blocks = values.par_chunks(id.kind.slots_per_block());
    let blocks = blocks.map_init(scratch, |(compressor, packed), values| {
        if id.kind == Kind::Wdl {
            packed.clear();
            packed.extend(values.as_chunks().0.iter().map(|&four| pack(four)));
        }
        let bytes = if id.kind == Kind::Wdl {
            &packed[..]
        } else {
            values
        };
        let compressor = compressor.as_mut().map_err(|error| error.kind())?;
        let mut block = compressor.compress(bytes)?;
        block.shrink_to_fit();
        Ok(block)
    });
    let mut parts: Vec<Vec<u8>> = blocks.collect::<io::Result<_>>()?;
    let mut front = id.header();
    for block in &parts {
        front.extend((block.len() as u32).to_le_bytes());
        front.extend(crc32fast::hash(block).to_le_bytes());
    }
    front.extend(crc32fast::hash(&front).to_le_bytes());
    parts.insert(0, front);
    Ok(parts)
}

/// Four values in two bits each, the first lowest.
#[inline(always)]
fn pack(four: [u8; 4]) -> u8 {
    const { assert!(code::DRAW == 0x80) };
    let word = u32::from_le_bytes(four);
    let not_lost = word >> 7 & 0x01_01_01_01;
    let won = ((word & 0x7f_7f_7f_7f) + 0x7f_7f_7f_7f) >> 7 & not_lost;
    let pairs = (not_lost + won) | (not_lost + won) >> 6;
    (pairs | pairs >> 12) as u8
}
