//! Values of the best placement. A placement never leads back, so one pass settles it.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::tile::{self, LANES, Lanes};
use super::{SolveError, Solver, captures};
use crate::cpu::{Cpu, prefetch};
use crate::os::{self, Pages};
use crate::rules::morris::SYMMETRIES;
use crate::rules::points;
use crate::tablebase::index::{Ranks, subsets};
use crate::tablebase::{Sector, code};

/// Columns whose look-ups are started together, so that their cache misses overlap.
const BATCH: usize = 8;

/// The value of each position of `sector` if the mover had to place a stone. Without a stone in
/// hand, that is a lost game.
pub fn best_placements<C: Cpu>(solver: &Solver<C>, sector: Sector) -> Result<Pages, SolveError> {
    let (cpu, game, grid) = (solver.cpu, solver.game, solver.grid(sector));
    let Some(child) = sector.after_placement() else {
        return Ok(os::zeroed(grid.slots())?);
    };
    let (after_capture, after_quiet) = (captures::fold(solver, child)?, solver.store.load(child)?);
    let (after_capture, after_quiet) = (&after_capture[..], &after_quiet[..]);
    let (child_grid, classes) = (solver.grid(child), solver.classes.of_size(child.theirs));
    let (sets, ranks) = (
        subsets(grid.free_points, child.theirs).collect::<Vec<_>>(),
        Ranks::of_size(sector.mine),
    );

    let mut values = os::zeroed(grid.slots())?;
    let tiles = values
        .par_chunks_mut(LANES * grid.stride)
        .zip(grid.rows.par_chunks(LANES));
    let scratch = || vec![[0; LANES]; grid.width];
    tiles.for_each_init(scratch, |replies: &mut Vec<Lanes>, (values, rows)| {
        cpu.run(
            #[inline(always)]
            || {
                let theirs: [u32; LANES] = std::array::from_fn(|lane| rows[lane % rows.len()]);
                let images: [[u32; SYMMETRIES]; LANES] = theirs.map(|set| game.board.images(set));
                let may_take = theirs.map(|set| if game.victims(set) == 0 { 0 } else { u16::MAX });
                let (mut slots, mut closing) = ([[[0; 2]; LANES]; BATCH], [[0; LANES]; BATCH]);
                replies.fill([code::WINS_AT_ONCE; LANES]);
                // Each set is the mover's stones after a placement, and any of them may be the new one.
                for batch in sets.chunks(BATCH) {
                    for ((&set, slots), closing) in batch.iter().zip(&mut slots).zip(&mut closing) {
                        for lane in 0..LANES {
                            let class = classes.of(cpu.pdep(set, !theirs[lane]));
                            let slot = class.slot(cpu, &child_grid, &images[lane]);
                            prefetch(after_quiet.as_ptr().wrapping_add(slot));
                            // Without a mill the capture's value goes unused, so spare its miss.
                            let capture_slot = select_unpredictable(class.in_mills() == 0, 0, slot);
                            prefetch(after_capture.as_ptr().wrapping_add(capture_slot));
                            (slots[lane], closing[lane]) = ([slot, capture_slot], class.in_mills());
                        }
                    }
                    for ((&set, slots), closing) in batch.iter().zip(&slots).zip(&mut closing) {
                        let (mut quiet, mut capture) = ([0; LANES], [0; LANES]);
                        for lane in 0..LANES {
                            quiet[lane] = after_quiet[slots[lane][0]];
                            capture[lane] = after_capture[slots[lane][1]];
                        }
                        for lane in 0..LANES {
                            closing[lane] &= may_take[lane];
                        }
                        for (nth, placed) in points(set).enumerate() {
                            let reply = &mut replies[ranks.rank(set ^ placed.bit())];
                            tile::lower(reply, closing, nth as u32, &capture, &quiet);
                        }
                    }
                }
                for reply in replies.as_flattened_mut() {
                    *reply = code::backed_up(*reply);
                }
                tile::deinterleave(
                    replies,
                    &mut values.chunks_mut(grid.stride).collect::<Vec<_>>(),
                );
            },
        );
    });
    Ok(values)
}
