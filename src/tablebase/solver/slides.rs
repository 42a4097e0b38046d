//! Slides and flights within one table row, forwards to count them and backwards to undo them.

use crate::cpu::Cpu;
use crate::rules::morris::board::clockwise;
use crate::rules::morris::{Board, Morris};
use crate::rules::points;
use crate::tablebase::Sector;
use crate::tablebase::index::{Grid, subsets};

/// The two ends of each link, in the order of the 24 bits of each half of [`usable_links`].
const LINKS: [u32; 64] = {
    let mut links = [0; 64];
    let mut point = 0;
    while point < 24 {
        links[point] = 1 << point | clockwise(1 << point, 7);
        if point >= 8 {
            links[point + 24] = 1 << point | 1 << (point % 8);
        }
        point += 1;
    }
    links
};

/// One bit for each link that has one of `stones` at one end and is `empty` at the other: those
/// along the rings, and those across.
#[inline(always)]
fn usable_links(board: Board, stones: u32, empty: u32) -> [u32; 2] {
    let along = clockwise(stones, 1) & empty | clockwise(empty, 1) & stones;
    let outwards = |set: u32| (set & board.spokes) * 0x01_01_00;
    let across = outwards(stones) & empty | outwards(empty) & stones;
    [along, across]
}

/// What all the rows of a sector share.
pub struct Slides {
    pub grid: Grid,
    game: Morris,
    flies: bool,
    /// The mover's stones in each column, packed into the free points.
    pub sets: Vec<u32>,
}

/// The moves within one row.
#[derive(Clone, Copy)]
pub struct RowSlides<'a, C> {
    pub cpu: C,
    grid: Grid,
    flies: bool,
    sets: &'a [u32],
    pub free: u32,
    /// All ones if a mill takes a stone in this row, else zero.
    may_take: u32,
}

impl Slides {
    pub fn new(game: Morris, sector: Sector) -> Self {
        let grid = Grid::new(game.board, sector);
        let sets = subsets(grid.free_points, sector.mine).collect();
        Self {
            grid,
            game,
            flies: game.flies_with(sector.my_total()),
            sets,
        }
    }

    #[inline(always)]
    pub fn in_row<C: Cpu>(&self, cpu: C, theirs: u32) -> RowSlides<'_, C> {
        let may_take = u32::MAX * u32::from(self.game.victims(theirs) != 0);
        let free = self.game.board.points ^ theirs;
        RowSlides {
            cpu,
            grid: self.grid,
            flies: self.flies,
            sets: &self.sets,
            free,
            may_take,
        }
    }
}

impl<C: Cpu> RowSlides<'_, C> {
    /// The mover's stones in a column.
    #[inline(always)]
    pub fn stones(&self, column: usize) -> u32 {
        self.cpu.pdep(self.sets[column], self.free)
    }

    /// The number of steps that `stones` can make, whether or not they close a mill.
    #[inline(always)]
    pub fn count(&self, stones: u32) -> u8 {
        let empty = self.free ^ stones;
        let count = match self.flies {
            true => stones.count_ones() * empty.count_ones(),
            false => {
                let [along, across] = usable_links(self.grid.board, stones, empty);
                along.count_ones() + across.count_ones()
            }
        };
        count as u8
    }

    /// Those of `stones` that took a stone if they were the last to move.
    #[inline(always)]
    pub fn mill_closers(&self, stones: u32) -> u32 {
        self.grid.board.mills(stones) & self.may_take
    }

    /// Calls `visit` with each column from which a step by one of `movers` leads to `stones`.
    #[inline(always)]
    pub fn for_each_origin(&self, stones: u32, movers: u32, mut visit: impl FnMut(usize)) {
        let empty = self.free ^ stones;
        let ranks = self.grid.ranks;
        let column = |ends: u32| ranks.rank(self.cpu.pext(stones ^ ends, self.free));
        if self.flies {
            for to in points(movers) {
                for from in points(empty) {
                    visit(column(to.bit() | from.bit()));
                }
            }
        } else {
            let [along, across] = usable_links(self.grid.board, movers, empty);
            let mut links = u64::from(along) | u64::from(across) << 24;
            while links != 0 {
                visit(column(LINKS[links.trailing_zeros() as usize]));
                links &= links - 1;
            }
        }
    }
}
