//! Retrograde analysis of the sectors in which stones slide, and play can go round in circles.
//!
//! Positions are settled in order of distance. One that is lost in `n` plies makes every position
//! that can move to it a win in `n + 1`. One that is won closes one move of each such position,
//! and a position with no move left open is lost. What is never settled is a draw.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::classes::Classes;
use super::exits::{Plies, Unsolved, standing_value, value_exits};
use super::slides::RowSlides;
use super::{SolveError, Solver};
use crate::cpu::{Cpu, prefetch};
use crate::os::{self, Pages};
use crate::tablebase::index::Grid;
use crate::tablebase::{Sector, code};

/// Newly settled positions, filed under the rows of the side that moved into them.
struct Frontier<'a> {
    grid: Grid,
    /// A bit for each slot. Each row starts on a new word.
    bits: &'a [AtomicU64],
    row_words: usize,
    touched_rows: Vec<AtomicBool>,
}

impl<'a> Frontier<'a> {
    fn bytes(grid: &Grid) -> usize {
        grid.rows.len() * grid.width.div_ceil(64) * 8
    }

    fn new(grid: Grid, memory: &'a mut Pages) -> Self {
        let touched_rows = grid.rows.iter().map(|_| AtomicBool::new(false)).collect();
        let (bits, row_words) = (os::shared_words(memory), grid.width.div_ceil(64));
        Self {
            grid,
            bits,
            row_words,
            touched_rows,
        }
    }

    /// Files the positions of a row of the other sector, whose other side has just moved.
    #[inline(always)]
    fn post<C: Cpu>(
        &self,
        row: &RowSlides<C>,
        classes: Classes,
        settled: &[u32],
        places: &mut Vec<usize>,
    ) {
        let (cpu, grid, board) = (row.cpu, self.grid, self.grid.board);
        let images = board.images(board.points ^ row.free);
        // All the addresses come first, so that their cache misses overlap.
        for batch in settled.chunks(256) {
            places.clear();
            for &column in batch {
                let stones = row.stones(column as usize);
                let class = classes.of(stones);
                let row_start = class.row() * self.row_words * 64;
                let place = row_start + grid.column(cpu, images[class.symmetry()], class.least());
                prefetch(self.bits.as_ptr().wrapping_add(place / 64));
                places.push(place);
                if class.is_symmetric() {
                    for (own, other) in board.images(stones).into_iter().zip(images) {
                        if own == class.least() {
                            places.push(row_start + grid.column(cpu, other, own));
                        }
                    }
                }
                // Reading first keeps the flag's cache line shared between the cores.
                if !self.touched_rows[class.row()].load(Relaxed) {
                    self.touched_rows[class.row()].store(true, Relaxed);
                }
            }
            for &place in &*places {
                self.bits[place / 64].fetch_or(1 << (place % 64), Relaxed);
            }
        }
    }

    /// Moves a row's news into `columns`.
    #[inline(always)]
    fn collect(&self, row: usize, columns: &mut Vec<u32>) {
        columns.clear();
        if !self.touched_rows[row].load(Relaxed) {
            return;
        }
        self.touched_rows[row].store(false, Relaxed);
        for (index, word) in self.bits[row * self.row_words..][..self.row_words]
            .iter()
            .enumerate()
        {
            let mut bits = word.load(Relaxed);
            if bits != 0 {
                word.store(0, Relaxed);
            }
            while bits != 0 {
                columns.push(64 * index as u32 + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }
}

/// One row's part of an [`Unsolved`] sector.
struct RowState<'a> {
    values: &'a mut [u8],
    open: &'a mut [u8],
    due: &'a mut Plies,
}

impl RowState<'_> {
    /// Settles the positions that end in `plies`, given the `frontier` of those that end in one ply
    /// fewer. Lists them at the start of `settled`, and returns their number.
    #[inline(always)]
    fn settle<C: Cpu>(
        &mut self,
        row: &RowSlides<C>,
        plies: u8,
        frontier: &[u32],
        settled: &mut [u32],
    ) -> usize {
        let (values, open) = (&mut *self.values, &mut *self.open);
        let (value, winning) = (code::in_plies(plies), plies % 2 == 1);
        // Lists grow without a branch: each column is written, and kept by counting it.
        let mut count = 0;
        if self.due.take(plies) {
            for (start, part) in (0..).step_by(32).zip(values.chunks(32)) {
                if part
                    .iter()
                    .fold(false, |any, &other| any | (other == value))
                {
                    for (column, &other) in (start..).zip(part) {
                        settled[count] = column as u32;
                        count += usize::from((other == value) & (winning | (open[column] == 0)));
                    }
                }
            }
        }
        // Much news touches most of the row, which arrives sooner in order than at random.
        if frontier.len() > values.len() / 512 {
            let touched = if winning { &*values } else { &*open };
            touched.chunks(64).for_each(|line| prefetch(line.as_ptr()));
        }
        let first_by_slide = count;
        for &column in frontier {
            let stones = row.stones(column as usize);
            let quiet_movers = stones ^ row.mill_closers(stones);
            if winning {
                row.for_each_origin(
                    stones,
                    quiet_movers,
                    #[inline(always)]
                    |origin| {
                        settled[count] = origin as u32;
                        count += usize::from(values[origin] < value);
                        values[origin] = values[origin].max(value);
                    },
                );
            } else {
                row.for_each_origin(
                    stones,
                    quiet_movers,
                    #[inline(always)]
                    |origin| {
                        settled[count] = origin as u32;
                        open[origin] -= 1;
                        count += usize::from(open[origin] == 0);
                    },
                );
            }
        }
        if winning {
            return count;
        }
        // Every slide loses, but a capture or a placement may hold out longer, or for good.
        let mut kept = first_by_slide;
        for index in first_by_slide..count {
            let (column, best) = (settled[index], &mut values[settled[index] as usize]);
            settled[kept] = column;
            kept += usize::from(*best <= value);
            *best = value.max(*best);
            if *best > value && *best < code::DRAW {
                self.due.insert(code::plies(*best));
            }
        }
        kept
    }
}

/// Settles one distance in one sector, and tells whether anything is left to do.
fn sweep<C: Cpu>(
    solver: &Solver<C>,
    side: &mut Unsolved,
    plies: u8,
    (inbox, outbox): (&Frontier, &Frontier),
) -> bool {
    let (cpu, grid, slides) = (solver.cpu, side.slides.grid, &side.slides);
    let classes = solver.classes.of_size(side.sector.mine);
    let rows = side
        .values
        .par_chunks_mut(grid.stride)
        .zip(side.open.par_chunks_mut(grid.stride));
    let rows = rows.zip(&mut side.due).enumerate().with_min_len(32);
    let scratch = || (Vec::new(), vec![0; grid.width + 1], Vec::new());
    let busy = rows.map_init(
        scratch,
        |(frontier, settled, places), (number, ((values, open), due))| {
            cpu.run(
                #[inline(always)]
                || {
                    let row = slides.in_row(cpu, grid.rows[number]);
                    inbox.collect(number, frontier);
                    let mut state = RowState {
                        values: &mut values[..grid.width],
                        open,
                        due,
                    };
                    let count = state.settle(&row, plies, frontier, settled);
                    if count > 0 {
                        outbox.post(&row, classes, &settled[..count], places);
                    }
                    count > 0 || !state.due.is_empty()
                },
            )
        },
    );
    busy.reduce(|| false, |a, b| a | b)
}

/// Solves `sector` and the one that a slide leads to, which may be the same.
pub fn solve<C: Cpu>(
    solver: &Solver<C>,
    sector: Sector,
) -> Result<Vec<(Sector, Pages)>, SolveError> {
    let mut sides = vec![value_exits(solver, sector)?];
    if sector.after_slide() != sector {
        sides.push(value_exits(solver, sector.after_slide())?);
    }
    // Each side has one inbox for even distances and one for odd.
    let grids: Vec<Grid> = sides
        .iter()
        .flat_map(|side| [side.slides.grid; 2])
        .collect();
    let memory = grids.iter().map(|grid| os::zeroed(Frontier::bytes(grid)));
    let mut memory = memory.collect::<Result<Vec<_>, _>>()?;
    let frontier: Vec<Frontier> = grids
        .iter()
        .zip(&mut memory)
        .map(|(&grid, memory)| Frontier::new(grid, memory))
        .collect();

    let last = sides.len() - 1;
    for plies in 0.. {
        if plies == code::MAX_PLIES {
            return Err(SolveError::TooLong);
        }
        let (parity, mut busy) = (usize::from(plies % 2), false);
        for (number, side) in sides.iter_mut().enumerate() {
            let boxes = (
                &frontier[2 * number + parity],
                &frontier[2 * (last - number) + 1 - parity],
            );
            busy |= sweep(solver, side, plies, boxes);
        }
        if !busy {
            break;
        }
    }
    let finish = |mut side: Unsolved| {
        let parts = side
            .values
            .par_chunks_mut(1 << 16)
            .zip(side.open.par_chunks(1 << 16));
        parts.for_each(|(values, open)| {
            for (value, &open) in values.iter_mut().zip(open) {
                *value = standing_value(*value, open);
            }
        });
        (side.sector, side.values)
    };
    Ok(sides.into_iter().map(finish).collect())
}
