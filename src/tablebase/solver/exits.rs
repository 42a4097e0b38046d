//! The moves that leave a sector for good: placements and captures. One pass settles them.

use rayon::prelude::*;

use super::bases::{AHEAD, Links, Mills, for_each_base};
use super::buffer::Buffer;
use super::lanes::Lanes;
use super::tiling::Tile;
use super::turn::Blocks;
use super::values::{self, Columns, Values};
use super::{Shape, SolveError, Solver, rows};
use crate::cpu::Cpu;
use crate::rules::Point;
use crate::tablebase::Sector;
use crate::tablebase::index::binomial;
use crate::tablebase::sector_graph::StepKind;
use crate::tablebase::value::code;

/// Runs `work` for each tile on all threads, with two arrays of these lengths to work in.
pub fn for_each_tile<T, const BITS: usize>(
    cpu: impl Cpu,
    tiles: impl IndexedParallelIterator<Item = T>,
    lengths: [usize; 2],
    work: impl Fn(T, [&mut [Values<BITS>]; 2]) + Sync,
) -> Result<(), SolveError> {
    let spare = std::sync::Mutex::new(Vec::new());
    tiles.with_max_len(1).try_for_each(|tile| {
        let used = spare.lock().ok().and_then(|mut spare| spare.pop());
        let mut scratch = used.map_or_else(|| Columns::new(lengths[0] + lengths[1]), Ok)?;
        cpu.run(
            #[inline(always)]
            || work(tile, scratch.split_at_mut(lengths[0]).into()),
        );
        drop(spare.lock().map(|mut spare| spare.push(scratch)));
        Ok(())
    })
}

/// Gives a sector's values as its file packs them, or values that stand in for those.
pub type Load<'a> = &'a dyn Fn(Sector) -> Result<Buffer, SolveError>;

/// The slides that one sweep looks at. None of them is an intervention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlideClass {
    Quiet,
    /// Those that close so many mills, or with `None` any number.
    Closing(Option<u8>),
    /// Those that close a mill without opening one.
    ClosingWithoutSwing,
}

impl<C: Cpu, const BITS: usize> Solver<'_, C, BITS> {
    /// The value of each position's best placement or capture. Without one, it is a lost game.
    pub fn best_exits(&self, shape: &Shape) -> Result<Columns<BITS>, SolveError> {
        let sector = shape.sector;
        let game = &self.rules.game.morris;
        let mut best = match sector.after_placement() {
            Some(arrival) => self.best_placements(shape, arrival)?,
            None => Columns::new(shape.columns())?,
        };
        if self.rules.has_swings(sector) {
            self.add_captures_under_ban(shape, &mut best)?;
        } else if game.may_slide(sector.my_hand) {
            let load: Load = &|child| self.store.load(child);
            self.add_closing_slides(shape, &mut best, load)?;
            self.add_interventions(shape, &mut best, StepKind::Slide, load)?;
        }
        if shape.grid.free_points == u32::from(sector.mine) && game.full_board_draws {
            best.fill(values::constant(code::DRAW));
        }
        Ok(best)
    }

    /// Raises `best` to the values of the slides that close a mill.
    pub fn add_closing_slides(
        &self,
        shape: &Shape,
        best: &mut [Values<BITS>],
        load: Load,
    ) -> Result<(), SolveError> {
        let arrival = self.shape(shape.sector.after_slide());
        let most = self.rules.most_mills(arrival.sector, StepKind::Slide);
        for mills in 1..=most {
            let moves = self.moves_into(&arrival, mills, load)?;
            let class = SlideClass::Closing((most > 1).then_some(mills));
            self.add_slides(shape, best, class, moves.as_ref())?;
        }
        Ok(())
    }

    /// Raises `best` to the values of the slides that take nothing.
    pub fn add_quiet_slides(
        &self,
        shape: &Shape,
        best: &mut [Values<BITS>],
        load: Load,
    ) -> Result<(), SolveError> {
        let arrival = self.shape(shape.sector.after_slide());
        let moves = self.moves_into(&arrival, 0, load)?;
        self.add_slides(shape, best, SlideClass::Quiet, moves.as_ref())
    }

    /// Raises `best` to the values that `moves` gives the slides of one class.
    pub fn add_slides(
        &self,
        shape: &Shape,
        best: &mut [Values<BITS>],
        class: SlideClass,
        moves: Option<&Blocks<BITS>>,
    ) -> Result<(), SolveError> {
        let board = self.rules.board();
        let is_quiet = Lanes::all_if(class == SlideClass::Quiet);
        let bars_swings = Lanes::all_if(class == SlideClass::ClosingWithoutSwing);
        let count = match class {
            SlideClass::Closing(count) => count,
            SlideClass::Quiet | SlideClass::ClosingWithoutSwing => None,
        };
        let tiles = best.par_chunks_mut(shape.grid.width).zip(shape.tiles());
        for_each_tile(
            self.cpu,
            tiles,
            [shape.grid.width, 0],
            #[inline(always)]
            |(best, tile), [after, _]| {
                self.fetch(moves, shape, tile, after);
                let links = Links::new(self.cpu, board, tile, self.flies(shape.sector));
                let lanes = tile.exposed;
                let mut targets = [(Lanes::NONE, 0, [Lanes::NONE; BITS]); Point::COUNT + 1];
                for_each_base(
                    self.cpu,
                    board,
                    tile,
                    shape.sector.mine - 1,
                    Mills { lanes, count },
                    #[inline(always)]
                    |base| {
                        let mut found = 0;
                        for to in base.landings {
                            values::prefetch(after, to.column + AHEAD);
                            values::prefetch(best, to.column + AHEAD);
                            let lanes =
                                (base.closes[to.point] ^ is_quiet) & !tile.intervenes[to.point];
                            targets[found] = (lanes, to.point, after[to.column]);
                            found += usize::from(lanes.any());
                        }
                        for from in base.landings {
                            let links = &links.0[from.point];
                            let may_leave = !(base.closes[from.point] & bars_swings);
                            let mut most = best[from.column];
                            for (lanes, to, value) in &targets[..found] {
                                let lanes = *lanes & links[*to] & may_leave;
                                if BITS == values::WDL || lanes.any() {
                                    values::raise(&mut most, value, lanes);
                                }
                            }
                            best[from.column] = most;
                        }
                    },
                );
            },
        )
    }

    /// A tile's values of the moves that lead to each of its columns. No table means that they win.
    #[inline(always)]
    pub fn fetch(
        &self,
        moves: Option<&Blocks<BITS>>,
        shape: &Shape,
        tile: &Tile,
        columns: &mut [Values<BITS>],
    ) {
        let Some(moves) = moves else {
            return columns.fill(values::constant(code::WINS_AT_ONCE));
        };
        moves.pass(self.cpu, shape, tile, columns);
    }

    /// The value of a move to each position of `arrival` that then takes the best `victims`, so that
    /// closing a mill costs one look-up. `None` if that ends the game, or there is no victim.
    pub fn moves_into<'a>(
        &self,
        arrival: &'a Shape,
        victims: u8,
        load: Load,
    ) -> Result<Option<Blocks<'a, BITS>>, SolveError> {
        // A capture for which no stone is left lapses. With none at all, the step is a quiet one.
        let victims = victims.min(arrival.sector.mine.max(1));
        let Some(child) = (arrival.sector.less(victims)).filter(|&it| self.rules.covers(it)) else {
            return Ok(None);
        };
        let table = &load(child)?[..];
        let width = |stones: u8| binomial(arrival.grid.free_points, stones);
        // The two arrays take turns, as the victims are put back one by one.
        let mut lengths = [0; 2];
        for returned in 0..=victims {
            let length = &mut lengths[usize::from(returned % 2)];
            *length = width(child.mine + returned).max(*length);
        }
        let mut blocks = Blocks::new(arrival)?;
        for_each_tile(
            self.cpu,
            blocks.writers(),
            lengths,
            #[inline(always)]
            |writer, [mut values, mut spare]| {
                rows::read_backed_up(
                    self.cpu,
                    table,
                    writer.tile,
                    &mut values[..width(child.mine)],
                );
                for stones in child.mine..arrival.sector.mine {
                    self.choose_victim(
                        writer.tile,
                        stones,
                        values,
                        &mut spare[..width(stones + 1)],
                    );
                    std::mem::swap(&mut values, &mut spare);
                }
                writer.write(self.cpu, &values[..arrival.grid.width]);
            },
        )?;
        Ok(Some(blocks))
    }

    /// From the values once a victim is `taken` and so many `stones` are left, those just before.
    #[inline(always)]
    fn choose_victim(
        &self,
        tile: &Tile,
        stones: u8,
        taken: &[Values<BITS>],
        best: &mut [Values<BITS>],
    ) {
        let protects = Lanes::all_if(!self.rules.game.morris.take_from_mills_always);
        best.as_flattened_mut().fill(Lanes::NONE);
        let mut has_loose = vec![Lanes::NONE; best.len()];
        for_each_base(
            self.cpu,
            self.rules.board(),
            tile,
            stones,
            Mills::any(protects),
            #[inline(always)]
            |base| {
                let value = taken[base.column];
                // A stone in a mill counts only until a loose one turns up.
                for victim in base.landings {
                    let loose = !base.closes[victim.point];
                    let had = has_loose[victim.column];
                    values::prefetch(best, victim.column + AHEAD);
                    let mut most = best[victim.column];
                    values::assign(&mut most, &[Lanes::NONE; BITS], loose & !had);
                    values::raise(&mut most, &value, loose | !had);
                    best[victim.column] = most;
                    has_loose[victim.column] = loose | had;
                }
            },
        );
    }

    /// The table of the sector with the sides swapped, if the only move there were to pass.
    pub fn passing_into(&self, child: Sector, load: Load) -> Result<Buffer, SolveError> {
        let shape = self.shape(child.after_slide());
        let child = self.shape(child);
        let moves = self.moves_into(&child, 0, load)?;
        let mut values = Columns::new(shape.columns())?;
        let tiles = values.par_chunks_mut(shape.grid.width).zip(shape.tiles());
        tiles.for_each(|(values, tile)| self.fetch(moves.as_ref(), &shape, tile, values));
        drop(moves);
        Ok(rows::gather(self.cpu, &shape, &values)?)
    }
}
