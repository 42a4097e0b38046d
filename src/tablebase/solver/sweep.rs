//! One side's part in one round of the retrograde analysis.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::Shape;
use super::dtz::Losses;
use super::frontier::{self, RingImages, Settled, Update};
use super::lanes::{LANES, Lanes};
use super::slides::{SETTLED, Scope, Slides, TileState, WON};
use super::turn::Blocks;
use super::values::{self, Columns, Values, WDL};
use crate::cpu::{Cpu, prefetch};
use crate::tablebase::header::Longest;
use crate::tablebase::value::code;

/// When more than one position in so many is settled, a dense sweep is cheaper than queues.
const POSITIONS_PER_UPDATE: usize = 14;
/// The value of [`TileState::due`] while only an update can change a column.
const NEVER: u8 = u8::MAX;

/// What one side has just settled, in the form in which the other takes it in.
#[derive(Default)]
pub struct Frontier<'a> {
    /// Few positions: from each task, a queue for each of the other side's tiles.
    queues: Vec<Vec<Vec<Update>>>,
    /// Many positions: all that the side has settled so far.
    dense: Option<Blocks<'a, 2>>,
    pub settled: usize,
    /// Whether the side has exits that a later round will settle.
    pub has_waiting: bool,
}

/// A sector while it is being solved.
pub struct Side<'a, const BITS: usize> {
    pub shape: &'a Shape<'a>,
    slides: Slides,
    /// Each position's best exit, until it is settled.
    values: Columns<BITS>,
    known: Columns<2>,
    replies: Columns<2>,
    open: Columns<1>,
    due: Vec<u8>,
    /// For each tile. Distances need none.
    losses: Vec<Vec<Losses>>,
    pub longest: Longest,
}

/// What some tiles settled in one sweep.
#[derive(Default)]
struct Tally {
    positions: usize,
    has_win: bool,
    has_loss: bool,
    has_waiting: bool,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.positions += other.positions;
        self.has_win |= other.has_win;
        self.has_loss |= other.has_loss;
        self.has_waiting |= other.has_waiting;
    }
}

impl<'a, const BITS: usize> Side<'a, BITS> {
    pub fn new(shape: &'a Shape, exits: Columns<BITS>, flies: bool) -> io::Result<Self> {
        let columns = shape.columns();
        Ok(Self {
            shape,
            slides: Slides::new(shape.grid, shape.sector.mine, flies),
            values: exits,
            known: Columns::new(columns)?,
            replies: Columns::new(columns)?,
            open: Columns::new(columns)?,
            due: vec![0; columns],
            losses: shape.tiles().iter().map(|_| Vec::new()).collect(),
            longest: Longest::default(),
        })
    }

    /// Takes in the `other` side's frontier, and settles the wins and losses in `plies`.
    pub fn sweep(
        &mut self,
        cpu: impl Cpu,
        incoming: Frontier,
        plies: u8,
        scope: Scope,
        other: &Shape,
        ring_images: &RingImages,
    ) -> io::Result<Frontier<'a>> {
        let shape = self.shape;
        let width = shape.grid.width;
        let slides = &self.slides;
        let scope = match incoming.dense {
            Some(_) => Scope::All,
            None => scope,
        };
        // After one dense sweep, another is likely.
        let is_dense =
            AtomicBool::new(incoming.settled > shape.grid.slots() / POSITIONS_PER_UPDATE);
        let tiles = (
            shape.tiles(),
            self.values.par_chunks_mut(width),
            self.known.par_chunks_mut(width),
            self.replies.par_chunks_mut(width),
            self.open.as_flattened_mut().par_chunks_mut(width),
            self.due.par_chunks_mut(width),
            &mut self.losses,
        );
        let tiles = tiles.into_par_iter().enumerate();
        let tiles_per_task = shape.tiles().len() / (16 * rayon::current_num_threads()) + 1;
        let start = || (vec![Vec::new(); other.tiles().len()], Tally::default());
        let tasks = tiles.fold_chunks(tiles_per_task, start, |mut task, (number, parts)| {
            let (queues, tally) = &mut task;
            let (tile, values, known, replies, open, due, log) = parts;
            let state = &mut TileState {
                tile,
                known,
                replies,
                open,
                due,
            };
            if let Some(dense) = &incoming.dense {
                dense.pass(cpu, shape, tile, state.replies);
            }
            let updates = incoming.queues.iter().map(|queues| &queues[number][..]);
            slides.take_in(cpu, state, &Vec::from_iter(updates).concat(), scope);
            let mut settled = Vec::new();
            let mut losses = Losses::new(plies);
            let found = cpu.run(
                #[inline(always)]
                || {
                    settle(
                        state,
                        values,
                        &slides.sets,
                        plies,
                        &mut settled,
                        &mut losses,
                    )
                },
            );
            losses.keep_in(log);
            is_dense.fetch_or(found.positions > 0 && settled.is_empty(), Relaxed);
            tally.add(found);
            if !settled.is_empty() && !is_dense.load(Relaxed) {
                cpu.run(
                    #[inline(always)]
                    || frontier::enqueue(cpu, tile, &settled, other, ring_images, queues),
                );
            }
            task
        });
        let (queues, tallies): (Vec<_>, Vec<_>) = tasks.collect();
        drop(incoming);
        let mut tally = Tally::default();
        tallies.into_iter().for_each(|part| tally.add(part));
        if tally.has_win {
            self.longest.win = plies.into();
        }
        if tally.has_loss {
            self.longest.loss = plies.into();
        }
        let mut outgoing = Frontier {
            queues,
            dense: None,
            settled: tally.positions,
            has_waiting: tally.has_waiting,
        };
        if is_dense.into_inner() && tally.positions > 0 {
            outgoing.queues.clear();
            let writers = outgoing.dense.insert(Blocks::new(shape)?).writers();
            let tiles = writers.zip(self.known.par_chunks(width));
            tiles.for_each(|(writer, known)| writer.write(cpu, known));
        }
        Ok(outgoing)
    }

    /// The values, with a draw for all that was never settled, and each tile's losses.
    pub fn finish(mut self) -> (Columns<BITS>, Vec<Vec<Losses>>) {
        let columns = self.values.par_iter_mut().zip(&*self.known);
        columns.with_min_len(LANES).for_each(|(value, known)| {
            values::assign(value, &values::constant(code::DRAW), !known[SETTLED]);
        });
        (self.values, self.losses)
    }
}

/// Settles a tile's columns that are due: the wins and losses in `plies`, or with distances in one
/// fewer too. Lists them in `settled` unless they are too many.
#[inline(always)]
fn settle<const BITS: usize>(
    state: &mut TileState,
    values: &mut [Values<BITS>],
    sets: &[u32],
    plies: u8,
    settled: &mut Vec<Settled>,
    losses: &mut Losses,
) -> Tally {
    let win = values::constant(code::in_plies(plies.saturating_sub(1) | 1));
    let loss = values::constant(code::in_plies(plies & !1));
    let draw = values::constant(code::DRAW);
    let may_win = Lanes::all_if(plies > 0);
    let used = Lanes::from_iter(0..state.tile.rows.len());
    let most_listed = sets.len() * state.tile.rows.len() / POSITIONS_PER_UPDATE;
    let mut positions = 0;
    let mut any_won = Lanes::NONE;
    let mut any_lost = Lanes::NONE;
    let mut columns = [0; 64];
    for start in (0..sets.len()).step_by(columns.len()) {
        // Which columns are due is too random to branch on.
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
            let known = &mut state.known[column];
            let value = &mut values[column];
            let unsettled = used & !known[SETTLED];
            let closed = !state.open[column];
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
            if BITS == WDL && lost.any() {
                losses.add(column, lost & state.tile.stored_lanes);
            }
            positions += lanes.count();
            any_won |= won;
            any_lost |= lost;
            if positions <= most_listed && lanes.any() {
                let set = sets[column];
                settled.push(Settled { set, lanes, won });
            }
        }
    }
    if positions > most_listed {
        settled.clear();
    }
    Tally {
        positions,
        has_win: any_won.any(),
        has_loss: any_lost.any(),
        has_waiting: BITS != WDL && state.due.iter().any(|&due| due != NEVER),
    }
}
