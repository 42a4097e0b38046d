//! The moves that leave a sector for good: placements and captures. One pass settles them.

use rayon::prelude::*;

use super::bases::{AHEAD, Links, for_each_base};
use super::lanes::Lanes;
use super::tiling::Tile;
use super::turn::Blocks;
use super::values::{self, Columns, Values};
use super::{Shape, SolveError, Solver, rows};
use crate::cpu::Cpu;
use crate::rules::Point;
use crate::tablebase::Sector;
use crate::tablebase::value::code;

/// Runs `work` for each tile on all threads, with two arrays of these lengths to work in.
fn for_each_tile<T, const BITS: usize>(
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

impl<C: Cpu, const BITS: usize> Solver<'_, C, BITS> {
    /// The value of each position's best placement or capture. Without one, it is a lost game.
    pub fn best_exits(&self, shape: &Shape) -> Result<Columns<BITS>, SolveError> {
        let sector = shape.sector;
        let mut best = match sector.after_placement() {
            Some(child) => self.best_placements(shape, child)?,
            None => Columns::new(shape.columns())?,
        };
        if self.game.may_slide(sector.my_hand) && sector.mine >= 3 {
            self.add_capturing_slides(shape, &mut best)?;
        }
        if shape.grid.free_points == u32::from(sector.mine) && self.game.full_board_draws {
            best.fill(values::constant(code::DRAW));
        }
        Ok(best)
    }

    fn best_placements(&self, shape: &Shape, child: Sector) -> Result<Columns<BITS>, SolveError> {
        let placed = self.shape(child.after_slide());
        let child = self.shape(child);
        let captures = self.captures_into(&child)?;
        let quiet = self.moves_into(&child)?;
        let mut best = Columns::new(shape.columns())?;
        let tiles = best.par_chunks_mut(shape.grid.width).zip(shape.tiles());
        for_each_tile(
            self.cpu,
            tiles,
            [placed.grid.width; 2],
            #[inline(always)]
            |(best, tile), [after_capture, after_quiet]| {
                self.fetch(captures.as_ref(), &placed, tile, after_capture);
                self.fetch(Some(&quiet), &placed, tile, after_quiet);
                for_each_base(
                    self.cpu,
                    self.game.board,
                    tile,
                    shape.sector.mine,
                    tile.exposed,
                    #[inline(always)]
                    |base| {
                        let mut most = [Lanes::NONE; BITS];
                        for landing in base.landings {
                            values::prefetch(after_quiet, landing.column + AHEAD);
                            values::prefetch(after_capture, landing.column + AHEAD);
                            let mut value = after_quiet[landing.column];
                            let closes = base.closes[landing.point];
                            values::assign(&mut value, &after_capture[landing.column], closes);
                            values::raise(&mut most, &value, Lanes::ALL);
                        }
                        best[base.column] = most;
                    },
                );
            },
        )?;
        Ok(best)
    }

    fn add_capturing_slides(
        &self,
        shape: &Shape,
        best: &mut [Values<BITS>],
    ) -> Result<(), SolveError> {
        let board = self.game.board;
        let child = self.shape(shape.sector.after_slide());
        let captures = self.captures_into(&child)?;
        let tiles = best.par_chunks_mut(shape.grid.width).zip(shape.tiles());
        for_each_tile(
            self.cpu,
            tiles,
            [shape.grid.width, 0],
            #[inline(always)]
            |(best, tile), [after_capture, _]| {
                self.fetch(captures.as_ref(), shape, tile, after_capture);
                let links = Links::new(self.cpu, board, tile, self.flies(shape.sector));
                let mut mills = [(Lanes::NONE, 0, [Lanes::NONE; BITS]); Point::COUNT + 1];
                for_each_base(
                    self.cpu,
                    board,
                    tile,
                    shape.sector.mine - 1,
                    tile.exposed,
                    #[inline(always)]
                    |base| {
                        let mut count = 0;
                        for to in base.landings {
                            values::prefetch(after_capture, to.column + AHEAD);
                            values::prefetch(best, to.column + AHEAD);
                            let closes = base.closes[to.point];
                            mills[count] = (closes, to.point, after_capture[to.column]);
                            count += usize::from(closes.any());
                        }
                        for from in base.landings {
                            let links = &links.0[from.point];
                            let mut most = best[from.column];
                            for (closes, to, value) in &mills[..count] {
                                let lanes = *closes & links[*to];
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
    fn fetch(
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

    /// The value of a quiet move to each position of a stored sector.
    fn moves_into<'a>(&self, child: &'a Shape) -> Result<Blocks<'a, BITS>, SolveError> {
        let table = &self.store.load(child.sector)?[..];
        let mut blocks = Blocks::new(child)?;
        for_each_tile(
            self.cpu,
            blocks.writers(),
            [child.grid.width, 0],
            #[inline(always)]
            |writer, [columns, _]| {
                rows::read_backed_up(self.cpu, table, writer.tile, columns);
                writer.write(self.cpu, columns);
            },
        )?;
        Ok(blocks)
    }

    /// The value of a move to each position of `child` that then takes the best victim, so that
    /// closing a mill costs one look-up. `None` if a capture ends the game, or there is none.
    fn captures_into<'a>(&self, child: &'a Shape) -> Result<Option<Blocks<'a, BITS>>, SolveError> {
        let smaller = child.sector.less_a_capture();
        let Some(smaller) = smaller.filter(|smaller| !smaller.is_lost()) else {
            return Ok(None);
        };
        let table = &self.store.load(smaller)?[..];
        let mut blocks = Blocks::new(child)?;
        let protects = Lanes::all_if(!self.game.take_from_mills_always);
        for_each_tile(
            self.cpu,
            blocks.writers(),
            [self.grid(smaller).width, child.grid.width],
            #[inline(always)]
            |writer, [taken, best]| {
                rows::read_backed_up(self.cpu, table, writer.tile, taken);
                best.as_flattened_mut().fill(Lanes::NONE);
                let mut has_loose = vec![Lanes::NONE; best.len()];
                for_each_base(
                    self.cpu,
                    self.game.board,
                    writer.tile,
                    smaller.mine,
                    protects,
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
                writer.write(self.cpu, best);
            },
        )?;
        Ok(Some(blocks))
    }
}
