//! Decompressed blocks, shared by all search threads within a fixed amount of memory.

use std::sync::Mutex;

use super::format::BLOCK_BYTES;
use super::{Exact, Table, TableError};

#[derive(Default)]
struct CachedBlock {
    /// The table's and the block's number.
    key: Option<(usize, usize)>,
    bytes: Vec<u8>,
}

/// Each block may lie in either entry of one pair, and the one used last comes first.
pub struct BlockCache {
    pairs: Vec<Mutex<[CachedBlock; 2]>>,
}

impl BlockCache {
    /// A cache that grows to `bytes` as it is used.
    pub fn new(bytes: usize) -> Self {
        let pairs = (bytes / (2 * BLOCK_BYTES)).max(1);
        Self {
            pairs: std::iter::repeat_with(Mutex::default).take(pairs).collect(),
        }
    }

    /// The value in a slot of the table that the caller knows by `number`.
    #[inline]
    pub fn value(&self, number: usize, table: &Table, slot: usize) -> Result<Exact, TableError> {
        let per_block = table.id.kind.slots_per_block();
        let (block, slot) = (slot >> per_block.ilog2(), slot & (per_block - 1));
        let key = Some((number, block));
        let pair =
            &self.pairs[(number.wrapping_mul(0x9e37_79b1).wrapping_add(block)) % self.pairs.len()];
        let mut pair = pair.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if pair[0].key != key {
            pair.swap(0, 1);
            if pair[0].key != key {
                pair[0].key = None;
                table.read_block(block, &mut pair[0].bytes)?;
                pair[0].key = key;
            }
        }
        Ok(table.id.kind.value(&pair[0].bytes, slot))
    }
}
