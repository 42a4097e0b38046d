//! The triangular table of principal variations (PV): the best line found from each ply.

use arrayvec::ArrayVec;

use super::limits::MAX_PLY;
use crate::rules::Move;

/// The best line from each ply of the path being searched.
pub struct PvTable(Vec<ArrayVec<Move, MAX_PLY>>);

impl PvTable {
    pub fn new() -> Self {
        Self(vec![ArrayVec::new(); MAX_PLY + 1])
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// Makes the line at `ply` be `mv`, followed by the line just found one ply deeper.
    pub fn update(&mut self, ply: usize, mv: Move) {
        let (upper, lower) = self.0.split_at_mut(ply + 1);
        upper[ply].clear();
        upper[ply].push(mv);
        upper[ply].extend(lower[0].iter().copied());
    }

    /// The root move `mv`, followed by the line just found after it.
    pub fn starting_with(&self, mv: Move) -> Vec<Move> {
        [&[mv], &self.0[1][..]].concat()
    }
}
