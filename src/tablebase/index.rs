//! Where a position lies in its sector's table.
//!
//! A table is a grid. The row is the stone set of the side that is *not* to move, brought to its
//! least form under the 16 symmetries. The column is the colex rank of the mover's set among the
//! points that the row leaves free. So a move changes only the column, until the turn passes.

use std::sync::OnceLock;

use super::Sector;
use crate::cpu::Cpu;
use crate::rules::morris::{Board, SYMMETRIES};
use crate::rules::{Point, points};

pub const MOST_STONES: usize = 12;

const BINOMIALS: [[u32; Point::COUNT + 1]; Point::COUNT + 1] = {
    let mut table = [[0; Point::COUNT + 1]; Point::COUNT + 1];
    let mut n = 0;
    while n <= Point::COUNT {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The number of ways to choose `k` of `n` points.
pub const fn binomial(n: u32, k: u8) -> usize {
    BINOMIALS[n as usize][k as usize] as usize
}

/// The sets of `size` among the lowest `n` bits, in ascending order, which is colex order.
pub fn subsets(n: u32, size: u8) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next).take(binomial(n, size))
}

/// The points of each line on which a mill can stand.
pub fn all_lines(board: Board) -> Vec<u32> {
    let lines = points(board.points).flat_map(|point| board.lines_through(point));
    let mut lines: Vec<u32> = lines.filter(|line| line & !board.points == 0).collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}

/// Colex ranks of the sets of one size, by two look-ups of twelve bits each.
pub struct Ranks {
    low: [u16; 4096],
    high: [u32; 4096],
}

impl Ranks {
    pub fn of_size(size: u8) -> &'static Self {
        static ALL: [OnceLock<Box<Ranks>>; MOST_STONES + 1] = [const { OnceLock::new() }; _];
        // The i-th lowest point p of a set adds "p choose i".
        let sum = |set: u32, below: u32| -> u32 {
            points(set)
                .zip(below as usize + 1..)
                .map(|(p, i)| BINOMIALS[p.index()][i])
                .sum()
        };
        ALL[usize::from(size)].get_or_init(|| {
            let below = |high: usize| u32::from(size).saturating_sub(high.count_ones());
            Box::new(Self {
                low: std::array::from_fn(|low| sum(low as u32, 0) as u16),
                high: std::array::from_fn(|high| sum((high as u32) << 12, below(high))),
            })
        })
    }

    #[inline(always)]
    pub fn rank(&self, set: u32) -> usize {
        usize::from(self.low[set as usize & 4095]) + self.high[set as usize >> 12 & 4095] as usize
    }
}

type BySize = [OnceLock<Vec<u32>>; MOST_STONES + 1];

/// The sets of `size` stones that are least among their images, in ascending order.
pub fn rows(board: Board, size: u8) -> &'static [u32] {
    static ALL: [BySize; 2] = [const { [const { OnceLock::new() }; _] }; _];
    // Only the number of rings decides the symmetries.
    let has_middle_ring = match board.points.count_ones() {
        16 => false,
        24 => true,
        points => unreachable!("no ring board has {points} points"),
    };
    ALL[usize::from(has_middle_ring)][usize::from(size)].get_or_init(|| {
        let mut rows = Vec::new();
        for rest in (0..=board.points).step_by(256) {
            let Some(on_ring @ ..=8) = size.checked_sub(rest.count_ones() as u8) else {
                continue;
            };
            // On three rings every symmetry keeps the lowest byte to itself. So the rest must be
            // least on its own, and only the symmetries that keep it need trying on the whole.
            let images = match has_middle_ring {
                true => board.images(rest),
                false => [rest; SYMMETRIES],
            };
            if images.iter().all(|&image| image >= rest) {
                let ties: Vec<usize> = (1..SYMMETRIES).filter(|&tie| images[tie] == rest).collect();
                let sets = subsets(8, on_ring).map(|ring| rest | ring);
                rows.extend(
                    sets.filter(|&set| ties.iter().all(|&tie| board.image(set, tie) >= set)),
                );
            }
        }
        rows
    })
}

/// For each set without its lowest byte, the first of the [`rows`] that is not below it. That
/// spares a probe most of the cache misses of a binary search.
fn first_rows(board: Board, size: u8) -> &'static [u32] {
    static ALL: [BySize; 2] = [const { [const { OnceLock::new() }; _] }; _];
    ALL[usize::from(board != Board::SIX)][usize::from(size)].get_or_init(|| {
        let rows = rows(board, size);
        let mut firsts = Vec::new();
        for (number, &row) in (0..).zip(rows) {
            firsts.resize((row as usize >> 8) + 1, number);
        }
        firsts.push(rows.len() as u32);
        firsts
    })
}

/// The shape of one sector's table.
#[derive(Clone, Copy)]
pub struct Grid {
    pub board: Board,
    /// The other side's stones in each row.
    pub rows: &'static [u32],
    first_rows: &'static [u32],
    /// The points that a row leaves free.
    pub free_points: u32,
    /// The positions in a row.
    pub width: usize,
    /// The slots in a row: its width rounded up, so that packed rows start on a byte.
    pub stride: usize,
    pub ranks: &'static Ranks,
}

impl Grid {
    pub fn new(board: Board, sector: Sector) -> Self {
        let free_points = board.points.count_ones() - u32::from(sector.theirs);
        let width = binomial(free_points, sector.mine);
        Self {
            board,
            rows: rows(board, sector.theirs),
            first_rows: first_rows(board, sector.theirs),
            free_points,
            width,
            stride: width.next_multiple_of(4),
            ranks: Ranks::of_size(sector.mine),
        }
    }

    pub fn slots(&self) -> usize {
        self.rows.len() * self.stride
    }

    /// The column of the mover's stones in the row of `theirs`.
    #[inline(always)]
    pub fn column(&self, cpu: impl Cpu, mine: u32, theirs: u32) -> usize {
        self.ranks.rank(cpu.pext(mine, !theirs))
    }

    /// The row of any set of the other side's stones, and the symmetry that leads there.
    #[inline(always)]
    pub fn row(&self, theirs: u32) -> (usize, usize) {
        let (theirs, symmetry) = self.board.least_image(theirs);
        let first = self.first_rows[theirs as usize >> 8] as usize;
        let end = self.first_rows[(theirs as usize >> 8) + 1] as usize;
        let row = first + self.rows[first..end].partition_point(|&row| row < theirs);
        (row, symmetry)
    }

    /// The slot of any position of the sector.
    #[inline(always)]
    pub fn slot(&self, cpu: impl Cpu, mine: u32, theirs: u32) -> usize {
        let (row, symmetry) = self.row(theirs);
        row * self.stride + self.column(cpu, self.board.image(mine, symmetry), self.rows[row])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_subsets_in_order() {
        for size in [0, 1, 4] {
            let ranks = subsets(24, size).map(|set| Ranks::of_size(size).rank(set));
            assert!(ranks.eq(0..binomial(24, size)));
        }
    }

    #[test]
    fn rows_are_exactly_the_least_images() {
        for board in [Board::NINE, Board::SIX] {
            for size in 0..=5 {
                let all = subsets(board.points.count_ones(), size);
                let least = all.filter(|&set| board.images(set).into_iter().min() == Some(set));
                assert_eq!(rows(board, size), least.collect::<Vec<_>>());
            }
        }
    }
}
