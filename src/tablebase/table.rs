//! Reads a table file: a header, an index of blocks, and the compressed blocks.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::OnceLock;

use super::codec::{Classifier, MODEL_BYTES, Model, SEGMENT_BYTES, SEGMENT_SLOTS};
use super::header::{Coding, HEADER_BYTES, Header};
use super::index::Grid;
use super::value::code;
use super::{Exact, Kind, Source, TableError, TableId, Wdl};

/// The bytes in a block of results before it is compressed.
pub const BLOCK_BYTES: usize = 1 << 14;
const SEGMENTS: usize = BLOCK_BYTES / SEGMENT_BYTES;
/// A block of DTZ starts with the place of each segment's first loss.
pub const DTZ_STARTS_BYTES: usize = 2 * SEGMENTS;
const CHECKSUM_BYTES: usize = 4;

const UNDECODABLE: TableError = TableError::Corrupt("a block does not decompress");

/// A block of DTZ belongs to the block of results that has the same number.
pub const fn slots_per_block(kind: Kind) -> usize {
    match kind {
        Kind::Wdl | Kind::Dtz => 4 * BLOCK_BYTES,
        Kind::Distances => BLOCK_BYTES,
    }
}

/// Starting from the block's number, it also tells a block that lies in another's place.
pub fn block_checksum(number: usize, packed: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(number as u32);
    hasher.update(packed);
    hasher.finalize()
}

/// The losses among the first so many slots of packed results.
pub fn count_losses(bytes: &[u8], slots: usize) -> usize {
    let mut decided_otherwise = 0;
    for (number, part) in bytes[..slots.div_ceil(4)].chunks(8).enumerate() {
        let mut word = [0; 8];
        word[..part.len()].copy_from_slice(part);
        let word = u64::from_le_bytes(word);
        let wanted = u64::MAX >> (64 - 2 * (slots - 32 * number).min(32));
        decided_otherwise += ((word | word >> 1) & 0x5555_5555_5555_5555 & wanted).count_ones();
    }
    slots - decided_otherwise as usize
}

/// A block that has been read, and decompressed as far as it was needed.
pub struct Block {
    packed: Vec<u8>,
    bytes: Vec<u8>,
    /// For each segment, the slots at its start that `bytes` has.
    decoded: [u16; SEGMENTS],
}

impl Default for Block {
    fn default() -> Self {
        Self {
            packed: Vec::new(),
            bytes: Vec::new(),
            decoded: [0; _],
        }
    }
}

/// An open table whose header and index have been checked.
pub struct Table {
    pub header: Header,
    pub grid: Grid,
    source: Source,
    /// Where each block starts, and where the last one ends. A model is one more block.
    offsets: Vec<u64>,
    /// Formats 1 and 2 have them in the index. Now each follows its block.
    checksums: Vec<u32>,
    model: OnceLock<Model>,
}

pub fn read_header(source: &Source) -> Result<Header, TableError> {
    // This refuses what is no plain file, before a read could wait for it.
    source.length()?;
    Header::parse(&source.read(0, HEADER_BYTES)?)
}

impl Table {
    pub fn open(id: TableId, source: Source) -> Result<Self, TableError> {
        let header = read_header(&source)?;
        if header.id.rules != id.rules {
            return Err(TableError::WrongRules);
        } else if header.id != id {
            return Err(TableError::WrongSector);
        }
        let mut table = Self {
            header,
            grid: Grid::new(id.rules.board(), id.sector),
            source,
            offsets: Vec::new(),
            checksums: Vec::new(),
            model: OnceLock::new(),
        };
        table.read_index()?;
        match table.source.length()?.cmp(&table.offsets[table.parts()]) {
            std::cmp::Ordering::Less => Err(TableError::Truncated),
            std::cmp::Ordering::Greater => Err(TableError::Corrupt("bytes follow its end")),
            std::cmp::Ordering::Equal => Ok(table),
        }
    }

    fn read_index(&mut self) -> Result<(), TableError> {
        let has_checksums = self.header.version < 3;
        let entry_bytes = if has_checksums { 8 } else { 2 };
        let length = self.header.length() + entry_bytes * self.parts();
        let front = self.source.read(0, length + CHECKSUM_BYTES)?;
        let (checked, checksum) = front.split_at(length);
        if crc32fast::hash(checked).to_le_bytes() != checksum {
            return Err(TableError::Corrupt("its index fails the checksum"));
        }
        let mut end = front.len() as u64;
        self.offsets.push(end);
        for entry in checked[self.header.length()..].chunks(entry_bytes) {
            end += u64::from(u16::from_le_bytes([entry[0], entry[1]]));
            self.offsets.push(end);
            let checksum = entry.last_chunk().copied();
            self.checksums.extend(checksum.map(u32::from_le_bytes));
        }
        Ok(())
    }

    pub fn kind(&self) -> Kind {
        self.header.id.kind
    }

    pub fn blocks(&self) -> usize {
        self.grid.slots().div_ceil(slots_per_block(self.kind()))
    }

    /// The blocks, and the model if there is one.
    fn parts(&self) -> usize {
        self.blocks() + usize::from(self.header.coding == Coding::Modelled)
    }

    /// The length of all the slots in a table of results.
    pub fn bytes(&self) -> usize {
        self.grid.slots() / (slots_per_block(self.kind()) / BLOCK_BYTES)
    }

    /// Calls `visit` with the number and the compressed bytes of each of `blocks`, if they match
    /// their checksum.
    fn for_each_packed(
        &self,
        blocks: Range<usize>,
        mut visit: impl FnMut(usize, &[u8]) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let first = self.offsets[blocks.start];
        let place = |block: usize| (self.offsets[block] - first) as usize;
        let bytes = self.source.read(first, place(blocks.end))?;
        for block in blocks {
            let stored = &bytes[place(block)..place(block + 1)];
            let packed = match self.checksums.get(block) {
                Some(&checksum) => (crc32fast::hash(stored) == checksum).then_some(stored),
                None => stored.split_last_chunk().and_then(|(packed, &checksum)| {
                    (block_checksum(block, packed).to_le_bytes() == checksum).then_some(packed)
                }),
            };
            let packed = packed.ok_or(TableError::Corrupt("a block fails its checksum"))?;
            visit(block, packed)?;
        }
        Ok(())
    }

    /// Checks every block's checksum.
    pub fn check(&self) -> Result<(), TableError> {
        const AT_ONCE: usize = 32;
        for first in (0..self.parts()).step_by(AT_ONCE) {
            self.for_each_packed(first..self.parts().min(first + AT_ONCE), |_, _| Ok(()))?;
        }
        Ok(())
    }

    fn model(&self) -> Result<&Model, TableError> {
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let mut weights = vec![0; MODEL_BYTES];
        self.for_each_packed(self.blocks()..self.parts(), |_, packed| {
            decompress_all(packed, &mut weights)
        })?;
        let classifier = Classifier::new(self.grid, self.header.id.sector);
        Ok(self.model.get_or_init(|| Model::new(classifier, &weights)))
    }

    /// Fills `bytes` with whole blocks of results, from the `first` on.
    #[cfg(feature = "cli")]
    pub fn read_blocks(&self, first: usize, bytes: &mut [u8]) -> Result<(), TableError> {
        let mut parts = bytes.chunks_mut(BLOCK_BYTES);
        self.for_each_packed(first..first + parts.len(), |number, packed| {
            let part = parts.next().unwrap_or_default();
            match self.header.coding {
                Coding::Zstd => decompress_all(packed, part),
                Coding::Modelled => (self.model()?)
                    .decode_block(number * slots_per_block(Kind::Wdl), packed, part)
                    .ok_or(UNDECODABLE),
            }
        })
    }

    /// The decompressed bytes of a block of DTZ.
    #[cfg(feature = "cli")]
    pub fn read_dtz_block(&self, number: usize) -> Result<Vec<u8>, TableError> {
        let mut block = Block::default();
        self.load(number, &mut block)?;
        Ok(block.bytes)
    }

    /// Reads a block into the memory of `block`.
    pub fn load(&self, number: usize, block: &mut Block) -> Result<(), TableError> {
        self.for_each_packed(number..number + 1, |_, packed| {
            block.decoded.fill(SEGMENT_SLOTS as u16);
            if self.kind() == Kind::Dtz {
                block.bytes = decompress_dtz(packed)?;
            } else if self.header.coding == Coding::Zstd {
                let length = BLOCK_BYTES.min(self.bytes() - number * BLOCK_BYTES);
                block.bytes.resize(length, 0);
                decompress_all(packed, &mut block.bytes)?;
            } else {
                block.bytes.resize(BLOCK_BYTES, 0);
                block.packed.clear();
                block.packed.extend_from_slice(packed);
                block.decoded.fill(0);
            }
            block.bytes.shrink_to(BLOCK_BYTES);
            Ok(())
        })
    }

    /// The packed results from the start of a segment to `slot` at least. `block` must have it.
    #[inline]
    fn segment<'a>(&self, block: &'a mut Block, slot: usize) -> Result<&'a [u8], TableError> {
        let segment = slot / SEGMENT_SLOTS % SEGMENTS;
        let bytes = &mut block.bytes[segment * SEGMENT_BYTES..];
        let decoded = &mut block.decoded[segment];
        if usize::from(*decoded) <= slot % SEGMENT_SLOTS {
            // Most segments are probed only once, and stopping there halves the work.
            let slots = match *decoded {
                0 => slot % SEGMENT_SLOTS + 1,
                _ => SEGMENT_SLOTS,
            };
            let first_slot = slot - slot % slots_per_block(Kind::Wdl);
            let found = (self.model()?).decode_segment(first_slot, &block.packed, segment, slots);
            bytes[..SEGMENT_BYTES].copy_from_slice(&found.ok_or(UNDECODABLE)?);
            *decoded = slots as u16;
        }
        Ok(bytes)
    }

    /// The value in a slot of a table of results. `block` must be the one that has it.
    #[inline]
    pub fn value(&self, block: &mut Block, slot: usize) -> Result<Exact, TableError> {
        if self.kind() == Kind::Distances {
            return Ok(code::exact(block.bytes[slot % BLOCK_BYTES]));
        }
        let wdl = Wdl::packed_in(self.segment(block, slot)?, slot % SEGMENT_SLOTS);
        Ok(Exact::new(wdl, None))
    }

    /// In a win/draw/loss table: if `slot` is lost, how many losses precede it in its segment.
    pub fn loss_rank(&self, block: &mut Block, slot: usize) -> Result<Option<usize>, TableError> {
        let is_lost = self.value(block, slot)?.wdl == Wdl::Loss;
        let segment = self.segment(block, slot)?;
        Ok(is_lost.then(|| count_losses(segment, slot % SEGMENT_SLOTS)))
    }

    /// In a table of DTZ: that of the lost `slot` which has this [`Self::loss_rank`].
    pub fn dtz(&self, block: &Block, slot: usize, rank: usize) -> Result<u16, TableError> {
        let find = || {
            let (starts, losses) = block.bytes.split_at_checked(DTZ_STARTS_BYTES)?;
            let start = starts.as_chunks().0[slot / SEGMENT_SLOTS % SEGMENTS];
            losses.get(usize::from(u16::from_le_bytes(start)) + rank)
        };
        let dtz = find().ok_or(TableError::Corrupt("it lacks a loss that its results have"))?;
        Ok(u16::from(*dtz))
    }
}

fn decompress_dtz(packed: &[u8]) -> Result<Vec<u8>, TableError> {
    let mut bytes = vec![0; DTZ_STARTS_BYTES + slots_per_block(Kind::Dtz)];
    let length = decompress(packed, &mut bytes).ok_or(UNDECODABLE)?;
    bytes.truncate(length);
    Ok(bytes)
}

fn decompress_all(packed: &[u8], bytes: &mut [u8]) -> Result<(), TableError> {
    match decompress(packed, bytes) == Some(bytes.len()) {
        true => Ok(()),
        false => Err(UNDECODABLE),
    }
}

/// Unpacks a zstd frame, and returns the number of bytes written.
#[cfg(not(target_family = "wasm"))]
pub fn decompress(packed: &[u8], bytes: &mut [u8]) -> Option<usize> {
    thread_local!(static DECODER: RefCell<zstd::bulk::Decompressor<'static>> = RefCell::default());
    DECODER.with_borrow_mut(|decoder| decoder.decompress_to_buffer(packed, bytes).ok())
}

#[cfg(target_family = "wasm")]
pub fn decompress(packed: &[u8], bytes: &mut [u8]) -> Option<usize> {
    thread_local!(static DECODER: RefCell<ruzstd::decoding::FrameDecoder> = RefCell::default());
    DECODER.with_borrow_mut(|decoder| decoder.decode_all(packed, bytes).ok())
}
