//! Checks tables against the ordinary move generator, which the solver does not use.
//!
//! Each value must be the best that the legal moves lead to, and each distance one more than that
//! move's. Distances fall along every winning line, so no circle of false wins can vouch for itself.

use rayon::prelude::*;

use crate::cpu::{Baseline, Cpu};
use crate::rules::{Game, Move, PlainPosition, Player, Position};
use crate::tablebase::index::subsets;
use crate::tablebase::table::{Block, slots_per_block};
use crate::tablebase::{Exact, Kind, Table, TableError, Tables, Wdl};

/// What is wrong with a table.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Unreadable(#[from] TableError),
    #[error("says '{stored}' where the moves give '{derived}'")]
    WrongValue {
        position: PlainPosition,
        stored: String,
        derived: String,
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

/// Calls `visit` with each of these columns of a row, and its value.
fn read_row(
    table: &Table,
    row: usize,
    columns: impl Iterator<Item = usize>,
    mut visit: impl FnMut(usize, Exact) -> Result<(), Flaw>,
) -> Result<(), Flaw> {
    let mut block = Block::default();
    let mut loaded = None;
    for column in columns {
        let slot = row * table.grid.stride + column;
        let number = slot / slots_per_block(table.kind());
        if loaded.replace(number) != Some(number) {
            table.load(number, &mut block)?;
        }
        visit(column, table.value(&mut block, slot)?)?;
    }
    Ok(())
}

pub fn totals(table: &Table) -> Result<Totals, Flaw> {
    let mut totals = Totals::default();
    for (row, &theirs) in table.grid.rows.iter().enumerate() {
        let images = table.grid.board.images(theirs);
        let distinct = images.len() / images.iter().filter(|&&image| image == theirs).count();
        read_row(
            table,
            row,
            0..table.grid.width,
            |_, Exact { wdl, plies }| {
                totals.counts[wdl as usize] += distinct as u64;
                totals.longest[wdl as usize] = totals.longest[wdl as usize].max(plies);
                Ok(())
            },
        )?;
    }
    Ok(totals)
}

/// Checks a table's checksums and values. `tables` must be under the table's own rules. Returns the
/// number of values derived again, which leaves out those that need a table that cannot be read.
pub fn verify(table: &Table, tables: &Tables, extent: Extent) -> Result<u64, Flaw> {
    table.check()?;
    // Its values are checked with the results that it belongs to.
    if table.kind() == Kind::Dtz {
        return Ok(0);
    }
    let grid = table.grid;
    let sector = table.header.id.sector;
    let rules = tables.rules();
    let mover = rules.mover_in(sector).unwrap_or(Player::White);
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
        let theirs = grid.rows[row];
        let mut checked = 0;
        let columns = (row % step..grid.width).step_by(step);
        read_row(table, row, columns, |column, stored| {
            let position = sector.position([Baseline.pdep(sets[column], !theirs), theirs], mover);
            if rules.holds(position) {
                checked += u64::from(check_position(table, tables, position, stored)?);
            }
            Ok(())
        })?;
        Ok(checked)
    };
    rows.par_iter().map(check_row).sum()
}

/// Returns whether the value could be derived.
fn check_position(
    table: &Table,
    tables: &Tables,
    position: PlainPosition,
    stored: Exact,
) -> Result<bool, Flaw> {
    let wrong = |stored: String, derived: String| Flaw::WrongValue {
        position,
        stored,
        derived,
    };
    let Some(derived) = best_of_moves(tables, position.into()) else {
        return Ok(false);
    };
    let distances = stored.plies.zip(derived.plies);
    if stored.wdl != derived.wdl || distances.is_some_and(|(one, other)| one != other) {
        return Err(wrong(stored.to_string(), derived.to_string()));
    }
    let has_dtz = table.header.id.dtz().is_some() && stored.wdl != Wdl::Draw;
    let Some(dtz) = has_dtz.then(|| tables.dtz(position)).flatten() else {
        return Ok(true);
    };
    // Probes rely on the header's figure, to tell that no DTZ needs reading.
    let longest = table.header.longest.of(stored.wdl);
    if dtz > longest {
        return Err(wrong(
            format!("DTZ {longest} at most"),
            format!("DTZ {dtz}"),
        ));
    }
    let derived = (stored.wdl == Wdl::Loss).then(|| longest_resistance(tables, position.into()));
    match derived.flatten() {
        Some(derived) if derived != dtz => {
            Err(wrong(format!("DTZ {dtz}"), format!("DTZ {derived}")))
        }
        _ => Ok(true),
    }
}

/// The value of a position just after a zeroing move, from those that its moves lead to.
fn best_of_moves(tables: &Tables, position: Position) -> Option<Exact> {
    let rules = tables.rules();
    if let Some(outcome) = rules.game.outcome(position) {
        return Some(Exact::of_outcome(outcome, position.side_to_move()));
    }
    let mut best: Option<Exact> = None;
    for mv in rules.moves(position) {
        let value = tables.move_value(position, mv, None)?;
        if value.wdl == Wdl::Win && value.plies.is_none_or(|plies| plies == 1) {
            return Some(value);
        }
        best = Some(best.map_or(value, |best| best.better(value)));
    }
    best
}

/// The DTZ of a lost position, from those of the wins that its moves lead to.
fn longest_resistance(tables: &Tables, position: Position) -> Option<u16> {
    let rules = tables.rules();
    let dtz = |mv: Move| match mv.is_zeroing() {
        true => Some(1),
        false => Some(1 + tables.dtz(rules.play(position, mv))?),
    };
    let moves = rules.moves(position).into_iter();
    let all: Option<Vec<u16>> = moves.map(dtz).collect();
    all?.into_iter().max()
}
