//! Folds the choice of a victim into one value, so that closing a mill costs a single look-up.

use rayon::prelude::*;

use super::tile::{self, LANES, Lanes};
use super::{SolveError, Solver};
use crate::cpu::Cpu;
use crate::os::{self, Pages};
use crate::rules::points;
use crate::tablebase::index::{Grid, subsets};
use crate::tablebase::{Sector, code};

const NO_VICTIM: Lanes = [code::WINS_AT_ONCE; LANES];

/// A table in the shape of `sector`: for each position, its value once the side to move has lost
/// the stone that it can least spare. Only the rows in which the other side has a mill are filled.
pub fn fold<C: Cpu>(solver: &Solver<C>, sector: Sector) -> Result<Pages, SolveError> {
    let (cpu, game, grid) = (solver.cpu, solver.game, solver.grid(sector));
    let mut folded = os::zeroed(grid.slots())?;
    let Some(smaller) = sector.less_a_capture().filter(|smaller| !smaller.is_lost()) else {
        // Zero is the code of a lost game.
        return Ok(folded);
    };
    let (smaller_grid, smaller_values) = (solver.grid(smaller), solver.store.load(smaller)?);
    let classes = solver.classes.of_size(sector.mine);
    let sets: Vec<u32> = subsets(grid.free_points, sector.mine).collect();
    // In this pattern of stones in mills, the protection lapses.
    let exposed = u16::from(game.take_from_mills) * ((1 << sector.mine) - 1);

    let rows = folded
        .chunks_mut(grid.stride)
        .zip(smaller_values.chunks(smaller_grid.stride));
    let mut rows: Vec<_> = rows
        .zip(grid.rows)
        .filter(|&(_, &theirs)| game.board.mills(theirs) != 0)
        .collect();
    let empty_tile = |grid: Grid| vec![NO_VICTIM; grid.width];
    let scratch = || (empty_tile(smaller_grid), empty_tile(grid));
    rows.par_chunks_mut(LANES)
        .for_each_init(scratch, |(after, before), rows| {
            cpu.run(
                #[inline(always)]
                || {
                    let free: [u32; LANES] = std::array::from_fn(|lane| !rows[lane % rows.len()].1);
                    tile::interleave(&rows.iter().map(|row| row.0.1).collect::<Vec<_>>(), after);
                    for (&set, least) in sets.iter().zip(&mut *before) {
                        let mut protected = [0; LANES];
                        for lane in 0..LANES {
                            protected[lane] = classes.of(cpu.pdep(set, free[lane])).in_mills();
                        }
                        let protected =
                            protected.map(|mills| if mills == exposed { 0 } else { mills });
                        *least = NO_VICTIM;
                        for (nth, victim) in points(set).enumerate() {
                            let taken = &after[smaller_grid.ranks.rank(set ^ victim.bit())];
                            tile::lower(least, &protected, nth as u32, &NO_VICTIM, taken);
                        }
                    }
                    let mut outputs: Vec<_> = rows.iter_mut().map(|row| &mut *row.0.0).collect();
                    tile::deinterleave(before, &mut outputs);
                },
            );
        });
    Ok(folded)
}
