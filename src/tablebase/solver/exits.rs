//! The start of the retrograde analysis: what each position gets by leaving its sector.

use rayon::prelude::*;

use super::slides::Slides;
use super::{SolveError, Solver, captures, placing};
use crate::cpu::{Cpu, prefetch};
use crate::os::{self, Pages};
use crate::tablebase::{Sector, code};

/// A set of distances in plies.
#[derive(Clone, Copy, Default)]
pub struct Plies([u64; 4]);

impl Plies {
    #[inline(always)]
    pub fn insert(&mut self, plies: u8) {
        self.0[usize::from(plies / 64)] |= 1 << (plies % 64);
    }

    /// Removes `plies`, and tells whether it was there.
    #[inline(always)]
    pub fn take(&mut self, plies: u8) -> bool {
        let (word, bit) = (&mut self.0[usize::from(plies / 64)], 1 << (plies % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; 4]
    }
}

/// A sector in which stones slide, while it is being solved.
pub struct Unsolved {
    pub sector: Sector,
    pub slides: Slides,
    /// Each position's best value so far.
    pub values: Pages,
    /// How many of each position's quiet slides are not yet known to lose.
    pub open: Pages,
    /// For each row, the distances at which one of its values is settled unless something
    /// better turns up.
    pub due: Vec<Plies>,
}

/// Gives each position the value of its best placement or capture, and counts its other moves.
pub fn value_exits<C: Cpu>(solver: &Solver<C>, sector: Sector) -> Result<Unsolved, SolveError> {
    let (cpu, game, child) = (solver.cpu, solver.game, sector.after_slide());
    let mut values = placing::best_placements(solver, sector)?;
    let after_capture = captures::fold(solver, child)?;
    let after_capture = &after_capture[..];
    let (slides, child_grid) = (Slides::new(game, sector), solver.grid(child));
    let (grid, classes) = (slides.grid, solver.classes.of_size(sector.mine));
    if grid.free_points == u32::from(sector.mine) && game.full_board_draws {
        values.fill(code::DRAW);
    }

    let width = grid.width;
    let mut open = os::zeroed(grid.slots())?;
    let rows = values
        .par_chunks_mut(grid.stride)
        .zip(open.par_chunks_mut(grid.stride));
    let scratch = || (vec![0; width], vec![0; width], vec![0; width]);
    let due = rows.zip(grid.rows).map_init(
        scratch,
        |(milling, mill_closers, slots), ((values, open), &theirs)| {
            cpu.run(
                #[inline(always)]
                || {
                    let (row, images) = (slides.in_row(cpu, theirs), game.board.images(theirs));
                    let (values, open) = (&mut values[..width], &mut open[..width]);
                    let (milling, mill_closers) =
                        (&mut milling[..width], &mut mill_closers[..width]);
                    // Separate passes, because the middle one can use vector instructions.
                    for (column, stones) in milling.iter_mut().enumerate() {
                        *stones = row.stones(column);
                    }
                    for ((&stones, open), mill_closers) in
                        milling.iter().zip(&mut *open).zip(&mut *mill_closers)
                    {
                        (*open, *mill_closers) = (row.count(stones), row.mill_closers(stones));
                    }
                    // Which columns have a mill is too random to branch on.
                    let mut mills = 0;
                    for column in 0..width {
                        (milling[mills], mill_closers[mills]) =
                            (milling[column], mill_closers[column]);
                        mills += usize::from(mill_closers[column] != 0);
                    }
                    for (&stones, slot) in milling[..mills].iter().zip(&mut *slots) {
                        *slot = classes.of(stones).slot(cpu, &child_grid, &images);
                        prefetch(after_capture.as_ptr().wrapping_add(*slot));
                    }
                    for ((&stones, &mill_closers), &slot) in
                        milling[..mills].iter().zip(&*mill_closers).zip(&*slots)
                    {
                        let value = code::backed_up(after_capture[slot]);
                        row.for_each_origin(
                            stones,
                            mill_closers,
                            #[inline(always)]
                            |origin| {
                                values[origin] = values[origin].max(value);
                                open[origin] -= 1;
                            },
                        );
                    }
                    due_distances(values, open)
                },
            )
        },
    );
    let due = due.collect();
    Ok(Unsolved {
        sector,
        slides,
        values,
        open,
        due,
    })
}

/// What a position is worth if nothing more is learnt: an open slide saves it from losing.
#[inline(always)]
pub fn standing_value(best: u8, open: u8) -> u8 {
    best.max(if open == 0 { code::LOST } else { code::DRAW })
}

/// The distances of a row's wins, and of its losses that have no other move.
#[inline(always)]
fn due_distances(values: &[u8], open: &[u8]) -> Plies {
    let mut seen = [false; 256];
    for (values, open) in values.chunks(256).zip(open.chunks(256)) {
        let mut standing = [code::DRAW; 256];
        for ((standing, &value), &open) in standing.iter_mut().zip(values).zip(open) {
            *standing = standing_value(value, open);
        }
        for value in standing {
            seen[usize::from(value)] = true;
        }
    }
    let mut due = Plies::default();
    for value in (0..=u8::MAX).filter(|&value| seen[usize::from(value)] && value != code::DRAW) {
        due.insert(code::plies(value));
    }
    due
}
