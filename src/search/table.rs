//! The hash table that all search threads share.
//!
//! An entry is one atomic word, so threads need no locks and never see half an entry.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapMut;

use super::score::{MAX_ESTIMATE, Value};
use crate::cpu::prefetch;

type Bucket = [AtomicU64; 4];

/// Up to this size, wiping the table is quicker than faulting in a new one.
const LARGEST_WIPED: usize = 32 << 20;
const AGES: u64 = 8;

/// What an entry's value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

/// What a search found in one position.
// From the lowest bit: 15 of move, 15 of value, 7 of depth, 2 of bound, 3 of age and 22 of key.
#[derive(Clone, Copy, Debug)]
pub struct Entry(u64);

impl Entry {
    const KEY_SHIFT: u32 = 42;

    /// The best move's bits, or zero. Keys can collide, so the move may be illegal.
    #[inline(always)]
    pub fn move_bits(self) -> u16 {
        self.0 as u16 & 0x7fff
    }

    /// The value for a node `ply` plies from the root.
    #[inline(always)]
    pub fn value(self, ply: usize) -> Value {
        farther((self.0 as i32) << 2 >> 17, ply as Value)
    }

    #[inline(always)]
    pub fn depth(self) -> i32 {
        (self.0 >> 30) as i32 & 127
    }

    /// Whether the entry proves `bound`.
    #[inline(always)]
    pub fn proves(self, bound: Bound) -> bool {
        self.0 >> 37 & bound as u64 == bound as u64
    }

    #[inline(always)]
    fn searches_since(self, age: u64) -> i32 {
        (age.wrapping_sub(self.0 >> 39) % AGES) as i32
    }

    #[inline(always)]
    fn is_for(self, key: u64) -> bool {
        (self.0 ^ key << Self::KEY_SHIFT) >> Self::KEY_SHIFT == 0 && self.0 != 0
    }
}

/// Moves a forced result further off. The table counts plies from the node, not from the root.
#[inline(always)]
fn farther(value: Value, plies: Value) -> Value {
    value - plies * (Value::from(value > MAX_ESTIMATE) - Value::from(value < -MAX_ESTIMATE))
}

/// Owns the table's memory, which the system commits only as it is touched.
pub struct HashTable {
    memory: Option<MmapMut>,
    age: u64,
    is_clean: bool,
}

impl HashTable {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let bytes = megabytes.checked_mul(1 << 20);
        let memory = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        // Only a hint: a system without huge pages is just slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self {
            memory: Some(memory),
            ..Self::none()
        })
    }

    /// A table of a single bucket, for when the system has no memory to give.
    pub fn none() -> Self {
        Self {
            memory: None,
            age: 0,
            is_clean: true,
        }
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        if let Some(memory) = self.memory.as_mut().filter(|_| !self.is_clean) {
            let fresh = (memory.len() > LARGEST_WIPED).then(|| Self::new(memory.len() >> 20));
            match fresh {
                Some(Ok(fresh)) => *self = fresh,
                _ => memory.fill(0),
            }
        }
        (self.age, self.is_clean) = (0, true);
    }
}
