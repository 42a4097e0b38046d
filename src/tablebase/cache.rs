//! Blocks that have been read, shared by all search threads within a fixed amount of memory.

use std::sync::{Mutex, PoisonError};

use super::table::{BLOCK_BYTES, Block, slots_per_block};
use super::{Table, TableError};

/// A block is kept both compressed and decompressed.
const ENTRY_BYTES: usize = BLOCK_BYTES * 5 / 4;

#[derive(Default)]
struct Entry {
    /// The table's and the block's number.
    key: Option<(usize, usize)>,
    block: Block,
}

/// A two-way set-associative cache. In each set, the entry used last comes first.
pub struct BlockCache {
    sets: Vec<Mutex<[Entry; 2]>>,
}

impl BlockCache {
    /// A cache that grows to about `bytes` as it is used.
    pub fn new(bytes: usize) -> Self {
        let sets = (bytes / (2 * ENTRY_BYTES)).max(1);
        Self {
            sets: std::iter::repeat_with(Mutex::default).take(sets).collect(),
        }
    }

    /// Lends `read` the block that has `slot`, of the table that the caller knows by `number`.
    #[inline]
    pub fn with_block<T>(
        &self,
        number: usize,
        table: &Table,
        slot: usize,
        read: impl FnOnce(&mut Block) -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        let block = slot >> slots_per_block(table.kind()).ilog2();
        let key = Some((number, block));
        let hash = number.wrapping_mul(0x9e37_79b1).wrapping_add(block);
        let set = self.sets[hash % self.sets.len()].lock();
        let mut set = set.unwrap_or_else(PoisonError::into_inner);
        if set[0].key != key {
            set.swap(0, 1);
            if set[0].key != key {
                set[0].key = None;
                table.load(block, &mut set[0].block)?;
                set[0].key = key;
            }
        }
        read(&mut set[0].block)
    }
}
