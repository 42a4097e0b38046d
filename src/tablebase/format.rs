//! The table file: a header, an index of blocks, and the compressed blocks.
//! `docs/tables.md` describes the bytes.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::index::Grid;
use super::value::code;
use super::{Exact, Sector, TableRules, Wdl};

pub const MAGIC: &[u8; 8] = b"MOARATBL";
pub const VERSION: u16 = 2;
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

    /// The bits of a slot.
    pub const fn bits(self) -> usize {
        match self {
            Self::Wdl => 2,
            Self::Distances => 8,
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
                let number = block[slot / 4] >> (2 * (slot % 4)) & 3;
                let wdl = [Wdl::Loss, Wdl::Draw, Wdl::Win, Wdl::Win][usize::from(number)];
                Exact::new(wdl, None)
            }
            Self::Distances => code::exact(block[slot]),
        }
    }
}

/// Why a table cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is missing")]
    Missing,
    #[error("is not a moara table")]
    NotATable,
    #[error("has format version {0}, but this moara reads versions 1 to {VERSION}")]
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
        self.name_after(&self.rules.name())
    }

    pub(super) fn name_after(&self, start: &str) -> String {
        format!("{start}-{}.{}", self.sector, self.kind.extension())
    }

    /// Where the table is, or is to be. Format 1 left house rules out of the name.
    pub fn path_in(&self, folder: &Path) -> PathBuf {
        let own = folder.join(self.file_name());
        let former = folder.join(self.name_after(self.rules.variant.name()));
        let is_former = own != former && !own.exists() && self.is_at(&former);
        if is_former { former } else { own }
    }

    /// Whether a file's header says that it is this table.
    pub(super) fn is_at(&self, path: &Path) -> bool {
        let header = Source::File(path.into()).header();
        header.is_ok_and(|header| self.check_header(&header).is_ok())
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
        let rules = match version {
            1 => self.rules.format_1_bytes(),
            _ => Some(self.rules.bytes()),
        };
        if !found.starts_with(MAGIC) {
            Err(TableError::NotATable)
        } else if !(1..=VERSION).contains(&version) {
            Err(TableError::Version(version))
        } else if rules.is_none_or(|rules| found[12..16] != rules) {
            Err(TableError::WrongRules)
        } else if found[10..12] != expected[10..12] || found[16..] != expected[16..] {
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

    fn header(&self) -> Result<Cow<'static, [u8]>, TableError> {
        self.length()?;
        self.read(0, HEADER_BYTES)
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

    /// The length of all the slots.
    pub fn bytes(&self) -> usize {
        self.grid.slots() * self.id.kind.bits() / 8
    }

    /// Calls `visit` with the compressed bytes of each of `blocks`, if they match their checksum.
    fn for_each_block(
        &self,
        blocks: Range<usize>,
        mut visit: impl FnMut(&[u8]) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let first = self.offsets[blocks.start];
        let place = |block: usize| (self.offsets[block] - first) as usize;
        let bytes = self.source.read(first, place(blocks.end))?;
        for block in blocks {
            let bytes = &bytes[place(block)..place(block + 1)];
            if crc32fast::hash(bytes) != self.checksums[block] {
                return Err(TableError::Corrupt("a block fails its checksum"));
            }
            visit(bytes)?;
        }
        Ok(())
    }

    /// Checks every block's checksum.
    pub fn check(&self) -> Result<(), TableError> {
        const AT_ONCE: usize = 32;
        let part = |first: usize| first..self.blocks().min(first + AT_ONCE);
        let mut parts = (0..self.blocks()).step_by(AT_ONCE).map(part);
        parts.try_for_each(|blocks| self.for_each_block(blocks, |_| Ok(())))
    }

    /// Decompresses a block into `bytes`.
    pub fn read_block(&self, block: usize, bytes: &mut Vec<u8>) -> Result<(), TableError> {
        bytes.resize(BLOCK_BYTES.min(self.bytes() - block * BLOCK_BYTES), 0);
        self.read_blocks(block, bytes)
    }

    /// Fills `bytes` with whole blocks, from the `first` on.
    pub fn read_blocks(&self, first: usize, bytes: &mut [u8]) -> Result<(), TableError> {
        let mut parts = bytes.chunks_mut(BLOCK_BYTES);
        self.for_each_block(first..first + parts.len(), |packed| {
            let part = parts.next().unwrap_or_default();
            match decompress(packed, part) == Some(part.len()) {
                true => Ok(()),
                false => Err(TableError::Corrupt("a block does not decompress")),
            }
        })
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
