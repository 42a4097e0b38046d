//! Records the round in which each loss is settled, which is its DTZ, and puts them in file order.

use rayon::prelude::*;

use super::Shape;
use super::lanes::{LANES, Lanes};
use super::tiling::Tile;
use super::values::Values;

/// The losses of one tile that have one DTZ. A byte for each position would double a solve's
/// memory, so each loss is kept as its gap from the one before, counted in lanes.
pub struct Losses {
    dtz: u8,
    /// The largest number is no loss, and only carries the gap on.
    gaps: Vec<u16>,
    last: usize,
}

impl Losses {
    pub fn new(dtz: u8) -> Self {
        Self {
            dtz,
            gaps: Vec::new(),
            last: 0,
        }
    }

    /// The columns must come in ascending order.
    #[inline(always)]
    pub fn add(&mut self, column: usize, lanes: Lanes) {
        lanes.for_each(
            #[inline(always)]
            |lane| {
                let place = column * LANES + lane;
                let mut gap = place - std::mem::replace(&mut self.last, place);
                while gap >= u16::MAX.into() {
                    self.gaps.push(u16::MAX);
                    gap -= usize::from(u16::MAX);
                }
                self.gaps.push(gap as u16);
            },
        );
    }

    /// Adds it to a tile's `log`, unless it is empty.
    pub fn keep_in(mut self, log: &mut Vec<Self>) {
        if !self.gaps.is_empty() {
            self.gaps.shrink_to_fit();
            log.push(self);
        }
    }
}

/// The DTZ of a sector's losses, in the order of their slots. `logs` has an entry for each tile.
pub fn in_file_order<const BITS: usize>(
    shape: &Shape,
    values: &[Values<BITS>],
    logs: Vec<Vec<Losses>>,
) -> Vec<u8> {
    let tiles = (shape.tiles(), values.par_chunks(shape.grid.width), logs).into_par_iter();
    // A row's padding reads as losses.
    let padding = shape.grid.stride - shape.grid.width;
    let rows = tiles.flat_map_iter(|(tile, columns, log)| rows_of(tile, columns, log));
    let mut rows: Vec<(usize, Vec<u8>)> = rows.collect();
    rows.sort_unstable_by_key(|&(number, _)| number);
    let mut all = Vec::with_capacity(rows.iter().map(|(_, row)| row.len() + padding).sum());
    for (_, row) in rows {
        all.extend(row);
        all.extend(std::iter::repeat_n(0, padding));
    }
    all
}

/// Each of a tile's stored rows, with its number in the file.
fn rows_of<const BITS: usize>(
    tile: &Tile,
    columns: &[Values<BITS>],
    log: Vec<Losses>,
) -> Vec<(usize, Vec<u8>)> {
    let mut dtz = vec![0; columns.len() * LANES];
    for losses in log {
        let mut place = 0;
        for gap in losses.gaps {
            place += usize::from(gap);
            if gap < u16::MAX {
                dtz[place] = losses.dtz;
            }
        }
    }
    let mut by_lane = vec![Vec::new(); LANES];
    for (value, dtz) in columns.iter().zip(dtz.chunks(LANES)) {
        let lost = tile.stored_lanes & !(value[0] | value[1]);
        lost.for_each(|lane| by_lane[lane].push(dtz[lane]));
    }
    let row = |&(lane, number): &(usize, usize)| {
        by_lane[lane].shrink_to_fit();
        (number, std::mem::take(&mut by_lane[lane]))
    };
    tile.stored.iter().map(row).collect()
}
