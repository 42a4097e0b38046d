//! Solves the ring games, one sector at a time. `docs/solver.md` explains the method.

mod bases;
mod buffer;
mod dtz;
pub mod encode;
mod exits;
mod frontier;
mod handover;
mod in_memory;
mod interventions;
mod lanes;
mod needs;
mod placements;
mod plan;
mod retrograde;
mod rows;
mod schedule;
mod shape;
mod slides;
mod square;
mod store;
mod sweep;
mod swing_search;
mod swings;
mod tiling;
mod turn;
mod values;
pub mod verify;

use std::io;
use std::path::PathBuf;

use rayon::prelude::*;

pub use in_memory::solve_in_memory;
pub use needs::Needs;
pub use plan::Plan;
pub use store::Store;

use crate::cpu::Cpu;
use crate::tablebase::error::VERSION;
use crate::tablebase::header::{Coding, Header, Longest};
use crate::tablebase::index::Grid;
use crate::tablebase::move_limits::{NO_LIMIT, Validity};
use crate::tablebase::obstacles::LOOKAHEAD_PLIES;
use crate::tablebase::value::code::{self, MAX_PLIES};
use crate::tablebase::{Sector, TableError, TableId, TableRules};
use encode::Encoded;
use plan::Step;
use retrograde::Solved;
use shape::Shape;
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
    #[error("a table that was just solved cannot be used: {0}")]
    Probe(String),
    #[error("a win takes more than {MAX_PLIES} plies, which a table cannot hold")]
    TooLong,
}

/// What every stage of a solve works with. A value has so many `BITS`.
struct Solver<'a, C, const BITS: usize> {
    cpu: C,
    rules: TableRules,
    store: &'a Store,
    tilings: &'a Tilings,
}

impl<'a, C: Cpu, const BITS: usize> Solver<'a, C, BITS> {
    fn new(cpu: C, store: &'a Store, tilings: &'a Tilings) -> Self {
        Self {
            cpu,
            rules: store.rules,
            store,
            tilings,
        }
    }

    fn grid(&self, sector: Sector) -> Grid {
        Grid::new(self.rules.board(), sector)
    }

    fn shape(&self, sector: Sector) -> Shape<'a> {
        Shape::new(self.rules.board(), sector, self.tilings.of(sector.theirs))
    }

    fn flies(&self, sector: Sector) -> bool {
        let game = &self.rules.game.morris;
        game.flies_with(sector.my_total()) && sector.my_hand <= game.most_in_hand_to_fly
    }

    /// The files of a step whose inputs are stored.
    fn solve(&self, step: &Step) -> Result<Vec<(TableId, Encoded)>, SolveError> {
        let shapes = Vec::from_iter(step.sectors.iter().map(|&sector| self.shape(sector)));
        let solved = match self.rules.is_cyclic(step.sectors[0]) {
            true => self.retrograde(&shapes)?,
            false => vec![self.in_one_pass(&shapes[0])?],
        };
        let validity = self.validity(step, &solved)?;
        let mut files = Vec::new();
        for (shape, solved) in shapes.iter().zip(solved) {
            let mut header = Header {
                id: self.store.id(shape.sector),
                version: VERSION,
                coding: Coding::Zstd,
                longest: solved.longest,
                validity,
            };
            if BITS == DISTANCES {
                header.longest = Longest::UNKNOWN;
                check_distances(&solved.values)?;
            }
            let table = rows::gather(self.cpu, shape, &solved.values)?;
            let slots = &table[..table.len() - rows::SLACK];
            if let Some(id) = header.id.dtz() {
                let losses = dtz::in_file_order(shape, &solved.values, solved.losses);
                files.push((id, encode::dtz(Header { id, ..header }, slots, &losses)?));
            }
            drop(solved.values);
            files.push((header.id, encode::results(header, slots)?));
        }
        Ok(files)
    }

    /// Solves a sector to which play cannot come back.
    fn in_one_pass(&self, shape: &Shape) -> Result<Solved<BITS>, SolveError> {
        let mut values = self.best_exits(shape)?;
        let mut dtz = 1;
        if self.rules.slides_once(shape.sector) {
            self.add_quiet_slides(shape, &mut values, &|child| self.store.load(child))?;
            dtz += 1;
        }
        Ok(Solved {
            values,
            losses: Vec::new(),
            longest: Longest {
                loss: dtz,
                win: dtz,
            },
            cut_at: NO_LIMIT,
        })
    }

    /// The limits under which a step's values hold, given those of its inputs.
    fn validity(&self, step: &Step, solved: &[Solved<BITS>]) -> Result<Validity, SolveError> {
        if BITS == DISTANCES {
            return Ok(Validity::WITHOUT_LIMIT);
        }
        let longest = solved.iter().map(|it| it.longest.loss.max(it.longest.win));
        let mut longest = longest.max().unwrap_or(0);
        let mut cut_at = solved[0].cut_at;
        // The quiet plies under a ban come before the DTZ that the tables count.
        if step.sectors.iter().any(|&it| self.rules.has_swings(it)) {
            let limit = self.rules.limits.in_sector(step.sectors[0]);
            longest += LOOKAHEAD_PLIES as u16;
            if longest >= limit {
                (longest, cut_at) = (limit, limit);
            }
        }
        let mut validity = Validity::of_sector(step.sectors[0], longest, cut_at);
        for &input in &step.inputs {
            let id = self.store.id(input);
            validity = validity.and(self.store.with_table(id, |it| Ok(it.header.validity))?);
        }
        Ok(validity)
    }
}

/// Refuses the longest loss that a byte holds, since one ply more would read as a draw.
fn check_distances<const BITS: usize>(columns: &[Values<BITS>]) -> Result<(), SolveError> {
    let too_long = values::constant(code::in_plies(MAX_PLIES + 1));
    let is_too_long = |value: &Values<BITS>| values::equal(value, &too_long).any();
    match columns.par_iter().with_min_len(1 << 10).any(is_too_long) {
        true => Err(SolveError::TooLong),
        false => Ok(()),
    }
}
