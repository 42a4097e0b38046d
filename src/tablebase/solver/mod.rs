//! Solves the ring games, one sector at a time. `docs/solver.md` explains the method.

mod bases;
mod buffer;
mod exits;
mod lanes;
mod needs;
mod news;
mod plan;
mod retrograde;
mod rows;
mod schedule;
mod shape;
mod slides;
mod square;
pub mod store;
mod tiling;
mod turn;
mod values;
pub mod verify;

use std::io;
use std::path::PathBuf;

use rayon::prelude::*;

pub use plan::Plan;
pub use store::Store;

use crate::cpu::Cpu;
use crate::rules::morris::Morris;
use crate::tablebase::code::MAX_PLIES;
use crate::tablebase::index::Grid;
use crate::tablebase::{Sector, TableError, code};
use shape::Shape;
use store::Encoded;
use tiling::Tilings;
use values::{DISTANCES, Values};

/// Why a solve stopped.
#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error("out of memory: {0}")]
    Memory(#[from] io::Error),
    #[error("table {} {error}", path.display())]
    Table { path: PathBuf, error: TableError },
    #[error("cannot write {}: {error}", path.display())]
    Write { path: PathBuf, error: io::Error },
    #[error("a win takes more than {MAX_PLIES} plies, which a table cannot hold")]
    TooLong,
}

/// What every stage of a solve works with. A value has so many `BITS`.
struct Solver<'a, C, const BITS: usize> {
    cpu: C,
    game: Morris,
    store: &'a Store,
    tilings: &'a Tilings,
}

impl<'a, C: Cpu, const BITS: usize> Solver<'a, C, BITS> {
    fn new(cpu: C, store: &'a Store, tilings: &'a Tilings) -> Self {
        Self {
            cpu,
            game: store.rules.game,
            store,
            tilings,
        }
    }

    fn grid(&self, sector: Sector) -> Grid {
        Grid::new(self.game.board, sector)
    }

    fn shape(&self, sector: Sector) -> Shape<'a> {
        Shape::new(self.game.board, sector, self.tilings.of(sector.theirs))
    }

    fn flies(&self, sector: Sector) -> bool {
        self.game.flies_with(sector.my_total()) && sector.my_hand <= self.game.most_in_hand_to_fly
    }

    /// The files of one or two sectors whose children are stored.
    fn solve(&self, sectors: &[Sector]) -> Result<Vec<Encoded>, SolveError> {
        let shapes: Vec<Shape> = sectors.iter().map(|&sector| self.shape(sector)).collect();
        let solved = match self.game.may_slide(sectors[0].my_hand) {
            true => self.retrograde(&shapes)?,
            false => vec![self.best_exits(&shapes[0])?],
        };
        // One ply more would turn this loss into a draw.
        let too_long = values::constant(code::in_plies(MAX_PLIES + 1));
        let has_too_long = |columns: &[Values<BITS>]| {
            let lanes = columns.iter().map(|value| values::equal(value, &too_long));
            lanes
                .fold(lanes::Lanes::NONE, |all, lanes| all | lanes)
                .any()
        };
        let mut files = Vec::new();
        for (shape, values) in shapes.iter().zip(solved) {
            if BITS == DISTANCES && values.par_chunks(1 << 10).any(has_too_long) {
                return Err(SolveError::TooLong);
            }
            let table = rows::gather(self.cpu, shape, &values)?;
            drop(values);
            files.push(store::encode(
                self.store.id(shape.sector),
                &table,
                store::LEVEL,
            )?);
        }
        Ok(files)
    }
}
