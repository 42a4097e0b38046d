//! The transposition table (TT, or hash table): what all search threads have found out about the
//! positions that they have searched.
//!
//! An entry is one atomic word, so threads need no locks and never see half an entry.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::value::{Value, farther};
use crate::cpu::prefetch;
use crate::os::{self, Pages};
use crate::rules::Move;

type Bucket = [AtomicU64; 4];

/// Up to this size, wiping the table is quicker than faulting in a new one.
const LARGEST_WIPED: usize = 32 << 20;
const AGES: u64 = 8;
/// The plies of depth that an entry's worth drops with each later search.
const DEPTH_PER_AGE: i32 = 4;
/// A bound does not replace an entry for its position that is more than so much deeper.
const DEPTH_KEPT: i32 = 2;

/// What an entry's value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

/// What a search found in one position.
#[derive(Clone, Copy, Debug)]
pub struct EntryData {
    pub best_move: Option<Move>,
    pub value: Value,
    pub depth: i32,
    pub bound: Bound,
}

/// An [`EntryData`] as the table holds it.
// From the lowest bit: 15 of move, 15 of value, 7 of depth, 2 of bound, 3 of age and 22 of key.
#[derive(Clone, Copy, Debug)]
pub struct TtEntry(u64);

impl TtEntry {
    const KEY_SHIFT: u32 = 42;

    /// The best move. Keys can collide, so it may be illegal.
    #[inline(always)]
    pub fn best_move(self) -> Option<Move> {
        (self.0 & 0x7fff != 0).then(|| Move::from_bits(self.0 as u32))
    }

    /// The value for a node `ply` plies from the root. The table counts the plies of a win from the
    /// node, and the search from the root (mate score adjustment).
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
        ((self.0 ^ key << Self::KEY_SHIFT) >> Self::KEY_SHIFT == 0) & (self.0 != 0)
    }
}

/// Owns the table's memory, which the system commits only as it is touched.
pub struct TranspositionTable {
    memory: Option<Pages>,
    /// Stands in where there is no memory.
    spare: Bucket,
    age: u64,
    is_clean: bool,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let bytes = megabytes.checked_mul(1 << 20);
        Ok(Self {
            memory: Some(os::zeroed(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?),
            // The first wipe makes the system supply the pages. That can take long, and is better
            // done for a new game than on the clock.
            is_clean: megabytes > LARGEST_WIPED >> 20,
            ..Self::none()
        })
    }

    /// A table of a single bucket, for when the system has no memory to give.
    pub fn none() -> Self {
        Self {
            memory: None,
            spare: Bucket::default(),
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
        self.spare = Bucket::default();
        self.age = 0;
        self.is_clean = true;
    }

    /// Lends the table to a new search, whose entries push out those of earlier ones.
    pub fn lend(&mut self) -> SharedTable<'_> {
        self.age = (self.age + 1) % AGES;
        self.is_clean = false;
        let buckets = match &mut self.memory {
            Some(memory) => os::shared_words(memory).as_chunks().0,
            None => std::slice::from_ref(&self.spare),
        };
        let age = self.age;
        SharedTable { buckets, age }
    }
}

/// The table during one search.
#[derive(Clone, Copy)]
pub struct SharedTable<'a> {
    buckets: &'a [Bucket],
    age: u64,
}

impl SharedTable<'_> {
    /// The key's high bits choose the bucket, and its low bits tell the entries apart.
    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        // On 32-bit targets a 128-bit product is a library call, so multiply by halves.
        if usize::BITS == 32 {
            let buckets = self.buckets.len() as u64;
            let carry = ((key & 0xffff_ffff) * buckets) >> 32;
            return (((key >> 32) * buckets + carry) >> 32) as usize;
        }
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.buckets.as_ptr().wrapping_add(self.index(key)));
        // WebAssembly has no such hint, but a load that nothing waits for does nearly as well.
        #[cfg(target_family = "wasm")]
        std::hint::black_box(self.buckets[self.index(key)][0].load(Relaxed));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        // Which slot matches is random, so a branch on each would often be mispredicted.
        let mut found = 0;
        for slot in &self.buckets[self.index(key)] {
            let bits = slot.load(Relaxed);
            found = std::hint::select_unpredictable(TtEntry(bits).is_for(key), bits, found);
        }
        (found != 0).then_some(TtEntry(found))
    }

    /// Replaces the position's own entry, or else the shallowest and oldest in its bucket.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, found: EntryData) {
        let bucket = &self.buckets[self.index(key)];
        let mut move_bits = found.best_move.map_or(0, |mv| u64::from(mv.bits()));
        let mut target = &bucket[0];
        let mut least_worth = i32::MAX;
        for slot in bucket {
            let entry = TtEntry(slot.load(Relaxed));
            let worth = entry.depth() - DEPTH_PER_AGE * entry.searches_since(self.age);
            if entry.is_for(key) {
                if found.bound != Bound::Exact && worth > found.depth + DEPTH_KEPT {
                    return;
                }
                if move_bits == 0 {
                    move_bits = entry.0 & 0x7fff;
                }
                target = slot;
                break;
            }
            let worth = if entry.0 == 0 { i32::MIN } else { worth };
            if worth < least_worth {
                target = slot;
                least_worth = worth;
            }
        }
        let value = farther(found.value, -(ply as Value)) as u64 & 0x7fff;
        let numbers = move_bits | value << 15 | (found.depth as u64 & 127) << 30;
        let tags = (found.bound as u64) << 37 | self.age << 39 | key << TtEntry::KEY_SHIFT;
        target.store(numbers | tags, Relaxed);
    }

    /// The thousandths of a sample of entries that this search wrote.
    pub fn hashfull(&self) -> u32 {
        let sample = self.buckets.iter().flatten().take(1000);
        let entries = sample.map(|slot| TtEntry(slot.load(Relaxed)));
        let fresh = entries.filter(|entry| entry.0 != 0 && entry.searches_since(self.age) == 0);
        fresh.count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::super::value::MATE;
    use super::*;
    use crate::rules::Point;

    #[test]
    fn entries_come_back_whole_and_wins_count_from_the_node() {
        let mv = Move::slide(Point(23), Point(22)).taking(Point(21));
        for megabytes in [1, 33] {
            let mut memory = TranspositionTable::new(megabytes).unwrap();
            let table = memory.lend();
            for (value, two_plies_on) in [(-77, -77), (MATE - 9, MATE - 11), (9 - MATE, 11 - MATE)]
            {
                let best_move = Some(mv);
                let depth = 100;
                let bound = Bound::Upper;
                let found = EntryData {
                    best_move,
                    value,
                    depth,
                    bound,
                };
                table.store(7, 5, found);
                let entry = table.probe(7).unwrap();
                assert_eq!((entry.best_move(), entry.depth()), (best_move, depth));
                assert_eq!(entry.value(7), two_plies_on);
                assert!(entry.proves(Bound::Upper) && !entry.proves(Bound::Lower));
            }
            assert!(table.probe(8).is_none());
            memory.clear();
            assert!(memory.lend().probe(7).is_none());
        }
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(TranspositionTable::new(usize::MAX >> 20).is_err());
        assert!(TranspositionTable::new(usize::MAX).is_err());
    }
}
