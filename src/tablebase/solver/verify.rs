//! Checks tables against the ordinary move generator, which the solver does not use.
//!
//! Each value must be the best that the legal moves lead to. With distances that proves a table
//! right. Without them it cannot rule out a circle of false wins that vouch for each other.

use rayon::prelude::*;

use crate::cpu::{Cpu, with_cpu};
use crate::rules::{Game, PlainPosition, Player};
use crate::tablebase::index::subsets;
use crate::tablebase::{Exact, Table, TableError, Tables};

/// What is wrong with a table.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Unreadable(#[from] TableError),
    #[error("says '{stored}' where the moves give '{derived}'")]
    WrongValue {
        position: PlainPosition,
        stored: Exact,
        derived: Exact,
    },
}

/// How many positions of each table to derive again.
#[derive(Clone, Copy)]
pub enum Extent {
    Sample(usize),
    All,
}

/// The totals of a table over all positions, symmetric ones counted apart.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Losses, draws and wins for the side to move.
    pub counts: [u64; 3],
    /// The longest loss, nothing, and the longest win.
    pub longest: [Option<u16>; 3],
}

/// Calls `visit` with each of a row's columns and its value.
fn read_row(
    table: &Table,
    row: usize,
    mut visit: impl FnMut(usize, Exact) -> Result<(), Flaw>,
) -> Result<(), Flaw> {
    let (kind, mut bytes) = (table.id.kind, Vec::new());
    for column in 0..table.grid.width {
        let slot = row * table.grid.stride + column;
        let (block, slot) = (slot / kind.slots_per_block(), slot % kind.slots_per_block());
        if column == 0 || slot == 0 {
            table.read_block(block, &mut bytes)?;
        }
        visit(column, kind.value(&bytes, slot))?;
    }
    Ok(())
}

pub fn totals(table: &Table) -> Result<Totals, Flaw> {
    let mut totals = Totals::default();
    for (row, &theirs) in table.grid.rows.iter().enumerate() {
        let images = table.grid.board.images(theirs);
        let distinct = images.len() / images.iter().filter(|&&image| image == theirs).count();
        read_row(table, row, |_, Exact { wdl, plies }| {
            totals.counts[wdl as usize] += distinct as u64;
            totals.longest[wdl as usize] = totals.longest[wdl as usize].max(plies);
            Ok(())
        })?;
    }
    Ok(totals)
}

/// Checks a table's checksums and values. Returns the number of values derived again, which
/// leaves out those that depend on a table that `tables` cannot read.
pub fn verify(table: &Table, tables: &Tables, extent: Extent) -> Result<u64, Flaw> {
    table.check()?;
    let (grid, sector, game) = (table.grid, table.id.sector, table.id.rules.game);
    let sets: Vec<u32> = subsets(grid.free_points, sector.mine).collect();
    // A few positions from each of many rows, because reading a row is the costly part.
    let mut rows: Vec<usize> = (0..grid.rows.len()).collect();
    let mut step = 1;
    if let Extent::Sample(size) = extent {
        fastrand::Rng::with_seed(sector.number() as u64).shuffle(&mut rows);
        rows.truncate(size.div_ceil(grid.width.min(10)));
        step = (grid.width * rows.len() / size.max(1)).max(1);
    }
    let check_row = |&row: &usize| {
        let (theirs, mut checked) = (grid.rows[row], 0);
        read_row(table, row, |column, stored| {
            if (column + row) % step != 0 {
                return Ok(());
            }
            let (position, derived) = with_cpu!(cpu => {
                let stones = [cpu.pdep(sets[column], !theirs), theirs];
                let position = PlainPosition::new(stones, [sector.my_hand, sector.their_hand], Player::White);
                let finished = game.outcome(position).map(|end| Exact::of_outcome(end, Player::White));
                (position, finished.or_else(|| tables.search_one_ply(cpu, position, None)))
            });
            let Some(derived) = derived else {
                return Ok(());
            };
            checked += 1;
            let distances = stored.plies.zip(derived.plies);
            if stored.wdl != derived.wdl || distances.is_some_and(|(one, other)| one != other) {
                return Err(Flaw::WrongValue {
                    position,
                    stored,
                    derived,
                });
            }
            Ok(())
        })?;
        Ok(checked)
    };
    rows.par_iter().map(check_row).sum()
}
