//! Remembers costly evaluations. Move ordering, the child itself, its re-searches and its
//! transpositions all ask for the same one.

use std::cell::Cell;

use crate::engine::search::value::Value;

/// Small enough to stay in the second-level cache beside a network's weights.
const ENTRIES: usize = 1 << 14;

/// Each entry is the low 48 bits of a key, and then a value. The key's top bits choose the entry.
pub struct EvalCache(Box<[Cell<u64>; ENTRIES]>);

impl EvalCache {
    pub fn new() -> Self {
        let empty = vec![Cell::new(0); ENTRIES].into_boxed_slice();
        Self(empty.try_into().expect("the length is ENTRIES"))
    }

    pub fn clear(&mut self) {
        self.0.fill(Cell::new(0));
    }

    #[inline(always)]
    pub fn get_or(&self, key: u64, evaluate: impl FnOnce() -> Value) -> Value {
        let entry = &self.0[(key >> (64 - ENTRIES.ilog2())) as usize];
        if (entry.get() ^ key << 16) >> 16 == 0 {
            return Value::from(entry.get() as i16);
        }
        let value = evaluate();
        entry.set(key << 16 | u64::from(value as u16));
        value
    }
}
