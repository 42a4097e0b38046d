//! Retrograde analysis of the sectors in which stones slide, and play can go round in circles.
//!
//! Positions are settled in order of distance. One with a move to a loss in `n` plies wins in
//! `n + 1`, and one whose moves all lead to wins is lost. What is never settled is a draw.
//! Without distances every win and loss counts as the nearest, so far fewer sweeps do.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::lanes::{LANES, Lanes};
use super::news::{self, News, RingImages, Settled};
use super::slides::{SETTLED, Slides, TileState, WON};
use super::turn::Blocks;
use super::values::{self, Columns, DISTANCES, Values};
use super::{Shape, SolveError, Solver, buffer};
use crate::cpu::{Cpu, prefetch};
use crate::tablebase::code;

/// When a tile settles more than one position in so many, passing whole tables is cheaper.
const POSITIONS_PER_POST: usize = 14;
/// The value of [`TileState::due`] while only news can change a column.
const NEVER: u8 = u8::MAX;

/// A sector while it is being solved.
struct Side<'a, const BITS: usize> {
    shape: &'a Shape<'a>,
    slides: Slides,
    /// Each position's best exit, until it is settled.
    values: Columns<BITS>,
    known: Columns<2>,
    replies: Columns<2>,
    open: Columns<1>,
    due: Vec<u8>,
}

/// What some of a side's tiles found in one sweep.
struct Findings {
    /// For each tile of the other side.
    mail: Vec<Vec<News>>,
    settled: usize,
    is_busy: bool,
}

/// Settles the columns that are due, for the wins and losses in `plies` and in one fewer.
/// Returns the number of positions, and lists them unless they are too many.
#[inline(always)]
fn settle<const BITS: usize>(
    (state, values): (&mut TileState, &mut [Values<BITS>]),
    sets: &[u32],
    plies: u8,
    settled: &mut Vec<Settled>,
) -> usize {
    let win = values::constant(code::in_plies(plies.saturating_sub(1) | 1));
    let (loss, draw) = (
        values::constant(code::in_plies(plies & !1)),
        values::constant(code::DRAW),
    );
    let may_win = Lanes::all_if(plies > 0 || BITS != DISTANCES);
    let (used, mut count) = (Lanes::from_iter(0..state.tile.rows.len()), 0);
    let most = sets.len() * state.tile.rows.len() / POSITIONS_PER_POST;
    let mut columns = [0; 64];
    for start in (0..sets.len()).step_by(columns.len()) {
        let mut found = 0;
        for (column, &due) in state.due.iter().enumerate().skip(start).take(columns.len()) {
            columns[found % 64] = column;
            found += usize::from(due <= plies / 2);
        }
        for &column in &columns[..found] {
            prefetch(&state.known[column]);
            prefetch(&state.open[column]);
            values::prefetch(values, column);
        }
        for &column in &columns[..found] {
            let (known, value) = (&mut state.known[column], &mut values[column]);
            let (unsettled, closed) = (used & !known[SETTLED], !state.open[column]);
            let won = unsettled & (known[WON] | may_win & !values::better(&win, value));
            let lost = unsettled & closed & !values::better(value, &loss);
            let lanes = won | lost;
            values::assign(value, &win, won);
            values::assign(value, &loss, lost);
            *known = [known[WON] | won, known[SETTLED] | lanes];
            let waiting = values::better(value, &draw) | closed & values::better(&draw, value);
            let waiting = waiting & unsettled & !lanes;
            state.due[column] = match waiting.any() {
                true => values::soonest(value, waiting),
                false => NEVER,
            };
            count += lanes.count();
            if count <= most && lanes.any() {
                let set = sets[column];
                settled.push(Settled { set, lanes, won });
            }
        }
    }
    if count > most {
        settled.clear();
    }
    count
}

impl<C: Cpu, const BITS: usize> Solver<'_, C, BITS> {
    fn side<'a>(&self, shape: &'a Shape, values: Columns<BITS>) -> io::Result<Side<'a, BITS>> {
        let (grid, stones, columns) = (shape.grid, shape.sector.mine, shape.columns());
        Ok(Side {
            shape,
            slides: Slides::new(grid, stones, self.flies(shape.sector)),
            values,
            known: Columns::new(columns)?,
            replies: Columns::new(columns)?,
            open: Columns::new(columns)?,
            due: vec![0; columns],
        })
    }

    /// Takes in what the other side has settled, as `mail` or as a whole table, and settles more.
    fn sweep(
        &self,
        side: &mut Side<BITS>,
        (mail, table): (&[Findings], Option<&Blocks<2>>),
        (plies, is_first): (u8, bool),
        is_flooded: &AtomicBool,
        other: (&Shape, &RingImages),
    ) -> Vec<Findings> {
        let (cpu, shape, slides) = (self.cpu, side.shape, &side.slides);
        let width = shape.grid.width;
        let tiles = (
            shape.tiles(),
            side.values.par_chunks_mut(width),
            side.known.par_chunks_mut(width),
            side.replies.par_chunks_mut(width),
            side.open.as_flattened_mut().par_chunks_mut(width),
            side.due.par_chunks_mut(width),
        );
        let no_findings = || Findings {
            mail: vec![Vec::new(); other.0.tiles().len()],
            settled: 0,
            is_busy: false,
        };
        let share = shape.tiles().len() / (16 * rayon::current_num_threads()) + 1;
        let tiles = tiles.into_par_iter().enumerate();
        let found = tiles.fold_chunks(share, no_findings, |mut findings, (number, parts)| {
            let (tile, values, known, replies, open, due) = parts;
            let state = &mut TileState {
                tile,
                known,
                replies,
                open,
                due,
            };
            let news: Vec<&[News]> = mail.iter().map(|found| &found.mail[number][..]).collect();
            let news = news.concat();
            if let Some(table) = table {
                table.pass(cpu, shape, tile, state.replies);
            }
            slides.take_in(cpu, state, &news, is_first || table.is_some());
            let mut settled = Vec::new();
            let count = cpu.run(
                #[inline(always)]
                || settle((state, values), &slides.sets, plies, &mut settled),
            );
            is_flooded.fetch_or(count > 0 && settled.is_empty(), Relaxed);
            findings.settled += count;
            findings.is_busy |= count > 0 || state.due.iter().any(|&due| due != NEVER);
            if !settled.is_empty() && !is_flooded.load(Relaxed) {
                cpu.run(
                    #[inline(always)]
                    || news::post(cpu, (tile, &settled), other, &mut findings.mail),
                );
            }
            findings
        });
        found.collect()
    }

    /// Solves a sector and the one that a slide leads to, or one that leads to itself.
    ///
    /// The sides take turns. A sweep settles two distances, since a side's losses need only the
    /// other's wins, and its wins only the other's losses.
    pub fn retrograde(&self, shapes: &[Shape]) -> Result<Vec<Columns<BITS>>, SolveError> {
        let exits = shapes.iter().map(|shape| self.best_exits(shape));
        let exits = exits.collect::<Result<Vec<_>, _>>()?;
        let sides = shapes.iter().zip(exits);
        let sides = sides.map(|(shape, values)| self.side(shape, values));
        let mut sides = sides.collect::<io::Result<Vec<_>>>()?;
        let (ring_images, count) = (RingImages::new(), sides.len());
        let (mut mail, mut table, mut idle) = (Vec::<Findings>::new(), None, 0);
        for sweep in 0.. {
            let plies = match BITS {
                DISTANCES if sweep > code::MAX_PLIES.into() => return Err(SolveError::TooLong),
                DISTANCES => sweep as u8,
                _ => 0,
            };
            let (side, other) = (&mut sides[sweep % count], &shapes[(sweep + 1) % count]);
            let told = (&mail[..], table.as_ref());
            // After a flood, another is likely.
            let settled: usize = mail.iter().map(|findings| findings.settled).sum();
            let is_flooded =
                AtomicBool::new(settled > side.shape.grid.slots() / POSITIONS_PER_POST);
            mail = self.sweep(
                side,
                told,
                (plies, sweep < count),
                &is_flooded,
                (other, &ring_images),
            );
            let is_busy = mail.iter().any(|findings| findings.is_busy);
            idle = if is_busy { 0 } else { idle + 1 };
            if idle == count {
                break;
            }
            table = None;
            if is_flooded.into_inner() {
                for findings in &mut mail {
                    findings.mail.fill(Vec::new());
                }
                let cutters = table.insert(Blocks::new(side.shape)?).cutters();
                let tiles = cutters.zip(side.known.par_chunks(side.shape.grid.width));
                tiles.for_each(|(cutter, known)| {
                    cutter.cut(self.cpu, known);
                });
            }
            // The mail needs the room.
            if BITS == DISTANCES {
                buffer::free(usize::MAX);
            }
        }
        let finish = |mut side: Side<BITS>| {
            let columns = side.values.par_iter_mut().zip(&*side.known);
            columns.with_min_len(LANES).for_each(|(value, known)| {
                values::assign(value, &values::constant(code::DRAW), !known[SETTLED]);
            });
            side.values
        };
        Ok(sides.into_iter().map(finish).collect())
    }
}
