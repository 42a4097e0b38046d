//! Where a sector's positions lie while it is being solved.
//!
//! A *block* is the positions that differ only on the middle ring. In a tile it is a few columns
//! of one group's lanes. Passing the turn maps it to one block of the other table.

use super::tiling::{REST_POINTS, Tile, Tiling, ring_points};
use crate::rules::morris::Board;
use crate::tablebase::Sector;
use crate::tablebase::index::{Grid, binomial, subsets};

/// The blocks of a group, which depend only on how many stones its rows have on the middle ring.
#[derive(Default)]
pub struct GroupLayout {
    /// By the mover's stones on the middle ring: the rest of them, packed into the free points,
    /// and the block's first column.
    pub blocks: Vec<Vec<(u32, usize)>>,
    /// By that rest: where the block starts, when the blocks lie one after another in whole words.
    pub first_words: Vec<u32>,
    pub words: usize,
}

pub struct Shape<'a> {
    pub sector: Sector,
    pub grid: Grid,
    pub tiling: &'a Tiling,
    /// The points of the middle ring.
    pub ring: u32,
    /// By the row's stones on the middle ring.
    pub layouts: Vec<GroupLayout>,
}

impl<'a> Shape<'a> {
    pub fn new(board: Board, sector: Sector, tiling: &'a Tiling) -> Self {
        let mut shape = Self {
            sector,
            grid: Grid::new(board, sector),
            tiling,
            ring: ring_points(board),
            layouts: Vec::new(),
        };
        let sizes = 0..=sector.theirs.min(shape.ring as u8);
        shape.layouts = sizes.map(|theirs| shape.layout(theirs)).collect();
        shape
    }

    fn layout(&self, theirs: u8) -> GroupLayout {
        let free_on_ring = self.ring - u32::from(theirs);
        let free = REST_POINTS - u32::from(self.sector.theirs - theirs);
        let mut layout = GroupLayout::default();
        layout.first_words.resize(1 << free, 0);
        for mine in 0..=self.sector.mine.min(free_on_ring as u8) {
            let [columns, lanes] = self.block_size(mine, theirs);
            let block = |rest: u32| {
                layout.first_words[rest as usize] = layout.words as u32;
                layout.words += (columns * lanes).div_ceil(64);
                let first = rest << free_on_ring | ((1 << mine) - 1);
                (rest, self.grid.ranks.rank(first))
            };
            let blocks = subsets(free, self.sector.mine - mine).map(block).collect();
            layout.blocks.push(blocks);
        }
        layout
    }

    /// The columns and lanes of a block with so many stones of each side on the middle ring.
    pub fn block_size(&self, mine: u8, theirs: u8) -> [usize; 2] {
        [
            binomial(self.ring - u32::from(theirs), mine),
            binomial(self.ring, theirs),
        ]
    }

    pub fn tiles(&self) -> &'a [Tile] {
        &self.tiling.tiles
    }

    /// The columns of all the tiles together.
    pub fn columns(&self) -> usize {
        self.tiles().len() * self.grid.width
    }
}
