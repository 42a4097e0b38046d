//! Solves the ring games, one sector at a time. `docs/solver.md` explains the method.
//!
//! It always works with distances, in the one-byte codes of [`crate::tablebase::code`]. A
//! win/draw/loss solve just stores two bits of each, and reads them back as the nearest wins and
//! losses.

mod captures;
mod classes;
mod exits;
mod placing;
mod plan;
mod retrograde;
mod slides;
pub mod store;
mod tile;
pub mod verify;

use std::io;
use std::path::PathBuf;
use std::time::Instant;

pub use plan::Plan;
pub use store::Store;

use crate::cpu::Cpu;
use crate::rules::morris::Morris;
use crate::tablebase::code::MAX_PLIES;
use crate::tablebase::index::Grid;
use crate::tablebase::{Sector, TableError, code};
use classes::ClassLibrary;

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

/// What every stage of a solve works with.
struct Solver<'a, C> {
    cpu: C,
    game: Morris,
    store: &'a Store,
    classes: ClassLibrary,
}

impl<'a, C: Cpu> Solver<'a, C> {
    fn new(cpu: C, store: &'a Store) -> Self {
        let game = store.rules.game;
        Self {
            cpu,
            game,
            store,
            classes: ClassLibrary::new(game.board),
        }
    }

    fn grid(&self, sector: Sector) -> Grid {
        Grid::new(self.game.board, sector)
    }

    /// Solves and saves a sector whose children are stored.
    fn solve(&self, sector: Sector) -> Result<(), SolveError> {
        let began = Instant::now();
        let solved = if self.game.may_slide(sector.my_hand) {
            retrograde::solve(self, sector)?
        } else {
            vec![(sector, placing::best_placements(self, sector)?)]
        };
        let solving = began.elapsed();
        for (sector, values) in solved {
            // One ply more would turn this loss into a draw.
            if values.contains(&code::in_plies(MAX_PLIES + 1)) {
                return Err(SolveError::TooLong);
            }
            self.store.save(sector, &values)?;
        }
        let saved = began.elapsed();
        log::info!("sector {sector}: solved in {solving:.2?}, saved by {saved:.2?}");
        Ok(())
    }
}
