//! The table file: a header, an index of blocks, and the compressed blocks.
//! `docs/tables.md` describes the bytes.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::index::Grid;
use super::value::code;
use super::{Exact, Sector, TableRules};

pub const MAGIC: &[u8; 8] = b"MOARATBL";
pub const VERSION: u16 = 1;
pub const HEADER_BYTES: usize = 20;
/// The bytes in a block before it is compressed.
pub const BLOCK_BYTES: usize = 1 << 14;

/// What a table holds for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Win, draw or loss, in two bits.
    Wdl = 0,
    /// The same and the distance, in a byte.
    Distances = 1,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Wdl, Self::Distances];

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Wdl => "wdl",
            Self::Distances => "dtm",
        }
    }

    pub const fn slots_per_block(self) -> usize {
        match self {
            Self::Wdl => 4 * BLOCK_BYTES,
            Self::Distances => BLOCK_BYTES,
        }
    }

    /// The value in a slot of a decompressed block.
    #[inline(always)]
    pub fn value(self, block: &[u8], slot: usize) -> Exact {
        match self {
            Self::Wdl => {
                let code = WDL_CODES[usize::from(block[slot / 4] >> (2 * (slot % 4)) & 3)];
                Exact::new(code::wdl(code), None)
            }
            Self::Distances => code::exact(block[slot]),
        }
    }
}

/// The one-byte codes that stand in for the two-bit values. The last is never written.
pub const WDL_CODES: [u8; 4] = [
    code::LOST,
    code::DRAW,
    code::WINS_AT_ONCE,
    code::WINS_AT_ONCE,
];

/// Why a table cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is missing")]
    Missing,
    #[error("is not a moara table")]
    NotATable,
    #[error("has format version {0}, but this moara reads version {VERSION}")]
    Version(u16),
    #[error("is truncated")]
    Truncated,
    #[error("is corrupt: {0}")]
    Corrupt(&'static str),
    #[error("was solved for other rules")]
    WrongRules,
    #[error("holds other positions than its name says")]
    WrongSector,
}

/// Which table: everything that its name and its header say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId {
    pub rules: TableRules,
    pub sector: Sector,
    pub kind: Kind,
}

impl TableId {
    pub fn file_name(&self) -> String {
        let (game, sector) = (self.rules.variant, self.sector);
        format!("{game}-{sector}.{}", self.kind.extension())
    }

    pub fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(self.file_name())
    }

    pub fn file_in(&self, folder: &Path) -> Source {
        Source::File(self.path_in(folder))
    }

    pub fn open_in(&self, folder: &Path) -> Result<Table, TableError> {
        Table::open(*self, self.file_in(folder))
    }

    pub fn header(&self) -> Vec<u8> {
        let (version, kind) = (VERSION.to_le_bytes(), (self.kind as u16).to_le_bytes());
        let (rules, sector) = (self.rules.bytes(), self.sector.counts());
        [&MAGIC[..], &version, &kind, &rules, &sector].concat()
    }

    fn check_header(&self, found: &[u8]) -> Result<(), TableError> {
        let (expected, version) = (self.header(), u16::from_le_bytes([found[8], found[9]]));
        if !found.starts_with(MAGIC) {
            Err(TableError::NotATable)
        } else if version != VERSION {
            Err(TableError::Version(version))
        } else if found[12..16] != expected[12..16] {
            Err(TableError::WrongRules)
        } else if found != expected {
            Err(TableError::WrongSector)
        } else {
            Ok(())
        }
    }
}

/// Where a table's bytes are. Files are read, not mapped, so that one which shrinks under us
/// gives an error and not a signal. They are opened for each read, because a set has more of them
/// than some systems let a process keep open.
#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    Embedded(&'static [u8]),
}

impl Source {
    fn length(&self) -> Result<u64, TableError> {
        match self {
            Self::Embedded(bytes) => Ok(bytes.len() as u64),
            Self::File(path) => match path.metadata() {
                Ok(file) if file.is_file() => Ok(file.len()),
                // Opening a pipe would block.
                Ok(_) => Err(TableError::NotATable),
                Err(error) if error.kind() == io::ErrorKind::NotFound => Err(TableError::Missing),
                Err(error) => Err(error.into()),
            },
        }
    }

    fn read(&self, offset: u64, length: usize) -> Result<Cow<'static, [u8]>, TableError> {
        match self {
            Self::Embedded(bytes) => {
                let part = bytes.get(offset as usize..offset as usize + length);
                part.map(Cow::Borrowed).ok_or(TableError::Truncated)
            }
            Self::File(path) => {
                let mut bytes = vec![0; length];
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(offset))?;
                match file.read_exact(&mut bytes) {
                    Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                        Err(TableError::Truncated)
                    }
                    result => Ok(result.map(|()| Cow::Owned(bytes))?),
                }
            }
        }
    }
}

/// An open table whose header and index have been checked.
pub struct Table {
    pub id: TableId,
    pub grid: Grid,
    source: Source,
    /// Where each block starts, and where the last one ends.
    offsets: Vec<u64>,
    checksums: Vec<u32>,
}

impl Table {
    pub fn open(id: TableId, source: Source) -> Result<Self, TableError> {
        let length = source.length()?;
        id.check_header(&source.read(0, HEADER_BYTES)?)?;
        let grid = Grid::new(id.rules.game.board, id.sector);
        let blocks = grid.slots().div_ceil(id.kind.slots_per_block());
        let front = source.read(0, HEADER_BYTES + 8 * blocks + 4)?;
        let (checked, checksum) = front.split_at(front.len() - 4);
        if crc32fast::hash(checked).to_le_bytes() != checksum {
            return Err(TableError::Corrupt("its index fails the checksum"));
        }
        let mut end = front.len() as u64;
        let (mut offsets, mut checksums) = (vec![end], Vec::with_capacity(blocks));
        for &[a, b, c, d, e, f, g, h] in checked[HEADER_BYTES..].as_chunks().0 {
            let size = u32::from_le_bytes([a, b, c, d]);
            if size as usize > 2 * BLOCK_BYTES {
                return Err(TableError::Corrupt("a block is too long"));
            }
            end += u64::from(size);
            offsets.push(end);
            checksums.push(u32::from_le_bytes([e, f, g, h]));
        }
        match length.cmp(&end) {
            std::cmp::Ordering::Less => Err(TableError::Truncated),
            std::cmp::Ordering::Greater => Err(TableError::Corrupt("bytes follow its end")),
            std::cmp::Ordering::Equal => Ok(Self {
                id,
                grid,
                source,
                offsets,
                checksums,
            }),
        }
    }

    pub fn blocks(&self) -> usize {
        self.checksums.len()
    }

    /// A block's compressed bytes, if they match their checksum.
    fn checked_block(&self, block: usize) -> Result<Cow<'static, [u8]>, TableError> {
        let length = self.offsets[block + 1] - self.offsets[block];
        let bytes = self.source.read(self.offsets[block], length as usize)?;
        if crc32fast::hash(&bytes) != self.checksums[block] {
            return Err(TableError::Corrupt("a block fails its checksum"));
        }
        Ok(bytes)
    }

    /// Checks every block's checksum.
    pub fn check(&self) -> Result<(), TableError> {
        (0..self.blocks()).try_for_each(|block| self.checked_block(block).map(drop))
    }

    /// Decompresses a block into `bytes`.
    pub fn read_block(&self, block: usize, bytes: &mut Vec<u8>) -> Result<(), TableError> {
        let per_block = self.id.kind.slots_per_block();
        let slots = per_block.min(self.grid.slots() - block * per_block);
        bytes.resize(slots * BLOCK_BYTES / per_block, 0);
        if decompress(&self.checked_block(block)?, bytes) != Some(bytes.len()) {
            return Err(TableError::Corrupt("a block does not decompress"));
        }
        Ok(())
    }
}

/// Returns the number of bytes written.
#[cfg(not(target_family = "wasm"))]
fn decompress(packed: &[u8], bytes: &mut [u8]) -> Option<usize> {
    thread_local!(static DECODER: RefCell<zstd::bulk::Decompressor<'static>> = RefCell::default());
    DECODER.with_borrow_mut(|decoder| decoder.decompress_to_buffer(packed, bytes).ok())
}

#[cfg(target_family = "wasm")]
fn decompress(packed: &[u8], bytes: &mut [u8]) -> Option<usize> {
    thread_local!(static DECODER: RefCell<ruzstd::decoding::FrameDecoder> = RefCell::default());
    DECODER.with_borrow_mut(|decoder| decoder.decode_all(packed, bytes).ok())
}
