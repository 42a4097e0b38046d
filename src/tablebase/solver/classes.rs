//! What the solver needs to know about any set of stones, worked out once for each size.

use std::sync::OnceLock;

use crate::cpu::{Baseline, Cpu};
use crate::rules::morris::{Board, SYMMETRIES};
use crate::tablebase::index::{Grid, Ranks, binomial, rows};

/// How a set of stones relates to the table row that stands for it.
#[derive(Clone, Copy, Default)]
pub struct Class {
    /// From the lowest bit: the row's set (24 bits), a symmetry that leads to it (4 bits), and
    /// whether several do.
    image: u32,
    /// The row's number (20 bits), then one bit for each stone, set if it is in a mill.
    row: u32,
}

impl Class {
    #[inline(always)]
    pub fn least(self) -> u32 {
        self.image & 0xff_ff_ff
    }

    #[inline(always)]
    pub fn symmetry(self) -> usize {
        self.image as usize >> 24 & 15
    }

    /// Whether the set is its own image under some symmetry. Its row then holds some positions
    /// more than once.
    #[inline(always)]
    pub fn is_symmetric(self) -> bool {
        self.image >> 28 != 0
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        self.row as usize & 0xf_ff_ff
    }

    /// Bit `i` is set if the set's `i`-th lowest stone is in a mill.
    #[inline(always)]
    pub fn in_mills(self) -> u16 {
        (self.row >> 20) as u16
    }

    /// The slot in `grid` of the position in which this set's owner has just moved, and the
    /// side to move has the stones whose `images` are given.
    #[inline(always)]
    pub fn slot(self, cpu: impl Cpu, grid: &Grid, images: &[u32; SYMMETRIES]) -> usize {
        self.row() * grid.stride + grid.column(cpu, images[self.symmetry()], self.least())
    }
}

/// The [`Class`] of every set of one size.
#[derive(Clone, Copy)]
pub struct Classes<'a> {
    by_rank: &'a [Class],
    ranks: &'static Ranks,
}

impl Classes<'_> {
    #[inline(always)]
    pub fn of(&self, set: u32) -> Class {
        self.by_rank[self.ranks.rank(set)]
    }
}

/// Builds each size's [`Classes`] when they are first needed.
pub struct ClassLibrary {
    board: Board,
    by_size: [OnceLock<Vec<Class>>; 13],
}

impl ClassLibrary {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            by_size: Default::default(),
        }
    }

    pub fn of_size(&self, size: u8) -> Classes<'_> {
        let (board, ranks) = (self.board, Ranks::of_size(size));
        let build = || {
            let mut by_rank = vec![Class::default(); binomial(board.points.count_ones(), size)];
            for (row, &least) in rows(board, size).iter().enumerate() {
                let images = board.images(least);
                let symmetric = u32::from(images[1..].contains(&least));
                for set in images {
                    let back = board
                        .images(set)
                        .iter()
                        .take_while(|&&image| image != least)
                        .count();
                    by_rank[ranks.rank(set)] = Class {
                        image: least | (back as u32) << 24 | symmetric << 28,
                        row: row as u32 | Baseline.pext(board.mills(set), set) << 20,
                    };
                }
            }
            by_rank
        };
        Classes {
            by_rank: self.by_size[usize::from(size)].get_or_init(build),
            ranks,
        }
    }
}
