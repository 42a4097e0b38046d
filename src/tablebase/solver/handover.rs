//! The end of the placing, where a side may move twice, or stones must be removed first.
//!
//! Each is made to look like an ordinary placement, by a table that stands in for the next sector's.

use rayon::prelude::*;

use super::buffer::Buffer;
use super::rows::SLACK;
use super::{SolveError, Solver};
use crate::cpu::{Baseline, Cpu};
use crate::rules::{PlainPosition, Player};
use crate::tablebase::index::subsets;
use crate::tablebase::sector_graph::Handover;
use crate::tablebase::{Sector, Tables};

/// For the blocks that the removals lead to.
pub const CACHE_BYTES: usize = 256 << 20;

impl SolveError {
    /// The error for a probe that has failed.
    pub(super) fn of_probe(tables: &Tables) -> Self {
        Self::Probe(tables.take_faults().join("; "))
    }
}

impl<C: Cpu, const BITS: usize> Solver<'_, C, BITS> {
    /// The values of the positions that a placement leaves, for the side that did not make it.
    pub fn after_placement(&self, arrival: Sector) -> Result<Buffer, SolveError> {
        match self.rules.handover(arrival) {
            Handover::Passes => self.store.load(arrival),
            Handover::MovesAgain => {
                self.passing_into(arrival.after_slide(), &|it| self.store.load(it))
            }
            Handover::Removals => self.before_removals(arrival),
        }
    }

    /// Searches each position through its removals. That is slow, but a full board has few.
    fn before_removals(&self, arrival: Sector) -> Result<Buffer, SolveError> {
        let tables = self.store.tables(arrival.with_fewer_stones(), CACHE_BYTES);
        let grid = self.grid(arrival);
        let row_bytes = grid.stride / 4;
        let mut table = Buffer::new(grid.rows.len() * row_bytes + SLACK)?;
        let rows = table.par_chunks_mut(row_bytes).zip(grid.rows);
        let filled = rows.try_for_each(|(bytes, &black)| {
            for (column, set) in subsets(grid.free_points, arrival.mine).enumerate() {
                let stones = [Baseline.pdep(set, !black), black];
                let stones = PlainPosition::new(stones, [0, 0], Player::White);
                let position = self.rules.game.after_placing(stones);
                let mut value = tables.probe(position)?;
                if position.side_to_move() != Player::White {
                    value = value.backed_up();
                }
                bytes[column / 4] |= (value.wdl as u8) << (2 * (column % 4));
            }
            Some(())
        });
        filled.ok_or_else(|| SolveError::of_probe(&tables))?;
        Ok(table)
    }
}
