//! Captures by intervention: a stone that arrives between two enemies takes them.
//!
//! Which stones go depends on the row and the point, so each such step leads into one row of the
//! next table, whatever the column. The rows differ from lane to lane, so this is not bit-sliced.

use rayon::prelude::*;

use super::exits::{Load, for_each_tile};
use super::lanes::Lanes;
use super::values::{self, Values};
use super::{Shape, SolveError, Solver};
use crate::cpu::Cpu;
use crate::rules::{Point, points};
use crate::tablebase::index::{Grid, subsets};
use crate::tablebase::sector_graph::StepKind;
use crate::tablebase::value::code;

/// One intervention in one row.
#[derive(Clone, Copy)]
struct Capture {
    row: u32,
    /// Empty for a placement.
    from: u32,
    to: Point,
    victims: u32,
}

/// Tells where the mover's other stones lie before the step and after it, as a set that is packed
/// into the row's free points in the low half, and one for the next table's row in the high half.
struct Images([[u64; 256]; 3]);

impl Images {
    /// `of_stone` has that for each stone of a packed set alone.
    #[inline(always)]
    fn fill(&mut self, of_stone: &[u64]) {
        for (table, stones) in self.0.iter_mut().zip(of_stone.chunks(8)) {
            for set in 1..1usize << stones.len() {
                table[set] = table[set & (set - 1)] | stones[set.trailing_zeros() as usize];
            }
        }
    }

    #[inline(always)]
    fn of(&self, set: u32) -> u64 {
        let [low, middle, high, _] = set.to_le_bytes().map(usize::from);
        self.0[0][low] | self.0[1][middle] | self.0[2][high]
    }
}

impl<C: Cpu, const BITS: usize> Solver<'_, C, BITS> {
    /// Raises `best` to the values of the interventions by one kind of step.
    pub fn add_interventions(
        &self,
        shape: &Shape,
        best: &mut [Values<BITS>],
        step: StepKind,
        load: Load,
    ) -> Result<(), SolveError> {
        let game = &self.rules.game;
        let sector = shape.sector;
        let arrival = match step {
            StepKind::Placement => sector.after_placement(),
            StepKind::Slide => (sector.mine > 0).then(|| sector.after_slide()),
        };
        let Some(arrival) = arrival.filter(|it| game.intervention && it.mine >= 2) else {
            return Ok(());
        };
        // A stone in a mill may be safe.
        let fewest = if game.morris.take_from_mills_always {
            2
        } else {
            1
        };
        for victims in fewest..=2 {
            let child = arrival.less(victims).filter(|&it| self.rules.covers(it));
            let table = child
                .map(|child| self.passing_into(child, load))
                .transpose()?;
            let grid = child.map(|child| self.grid(child.after_slide()));
            let after = grid.as_ref().zip(table.as_deref());
            let tiles = best.par_chunks_mut(shape.grid.width).zip(shape.tiles());
            let by_number = Vec::from_iter((0..=u8::MAX).map(values::numbered::<BITS>));
            for_each_tile::<_, BITS>(
                self.cpu,
                tiles,
                [1, 0],
                #[inline(always)]
                |(best, tile), _| {
                    let mut images = Images([[0; _]; _]);
                    for (lane, &row) in tile.rows.iter().enumerate() {
                        // Only retrograde analysis needs the lanes that the file leaves out.
                        if !tile.stored_lanes.has(lane) && !self.rules.is_cyclic(sector) {
                            continue;
                        }
                        let lane = Lanes::from_iter([lane]);
                        for capture in self.captures(shape, row, step, victims) {
                            self.for_each_column(
                                shape,
                                capture,
                                after,
                                &mut images,
                                #[inline(always)]
                                |column, number| {
                                    let value = match number {
                                        Some(number) => by_number[usize::from(number)],
                                        None => values::constant(code::WINS_AT_ONCE),
                                    };
                                    values::raise(&mut best[column], &value, lane);
                                },
                            );
                        }
                    }
                },
            )?;
        }
        Ok(())
    }

    /// The steps that take so many `victims` from a row, in the columns that allow them.
    fn captures(&self, shape: &Shape, row: u32, step: StepKind, victims: u8) -> Vec<Capture> {
        let game = &self.rules.game;
        let board = self.rules.board();
        let free = board.points ^ row;
        let mut captures = Vec::new();
        for to in points(game.interventions(row) & free) {
            let flanked = game.flanked(row, to);
            if flanked.count_ones() != u32::from(victims) {
                continue;
            }
            let capture = |from: u32| Capture {
                row,
                from,
                to,
                victims: flanked,
            };
            let sources = match self.flies(shape.sector) {
                true => free ^ to.bit(),
                false => free & board.neighbours_of(to),
            };
            match step {
                StepKind::Placement => captures.push(capture(0)),
                StepKind::Slide => captures.extend(points(sources).map(|from| capture(from.bit()))),
            }
        }
        captures
    }

    /// Calls `visit` with each column that allows `capture`, and the number that the table `after`
    /// it has for the mover. There is none if the capture ends the game.
    #[inline(always)]
    fn for_each_column(
        &self,
        shape: &Shape,
        capture: Capture,
        after: Option<(&Grid, &[u8])>,
        images: &mut Images,
        mut visit: impl FnMut(usize, Option<u8>),
    ) {
        let board = self.rules.board();
        let free = board.points ^ capture.row;
        let others = free ^ capture.from ^ capture.to.bit();
        let stones = shape.sector.mine - capture.from.count_ones() as u8;
        let mut first_slot = 0;
        let mut symmetry = 0;
        let mut free_after = 0;
        if let Some((grid, _)) = after {
            let row;
            (row, symmetry) = grid.row(capture.row ^ capture.victims);
            first_slot = row * grid.stride;
            free_after = board.points ^ grid.rows[row];
        }
        let packed_before = |set: u32| u64::from(self.cpu.pext(set, free));
        let packed_after =
            |set: u32| u64::from(self.cpu.pext(board.image(set, symmetry), free_after)) << 32;
        let of_stone = |point: Point| packed_before(point.bit()) | packed_after(point.bit());
        images.fill(&Vec::from_iter(points(others).map(of_stone)));
        let stepping = packed_before(capture.from) | packed_after(capture.to.bit());
        for set in subsets(others.count_ones(), stones) {
            let both = images.of(set) | stepping;
            let number = after.map(|(grid, table)| {
                let bit = (first_slot + grid.ranks.rank((both >> 32) as u32)) * BITS;
                table[bit / 8] >> (bit % 8) & u8::MAX >> (8 - BITS)
            });
            visit(shape.grid.ranks.rank(both as u32), number);
        }
    }
}
