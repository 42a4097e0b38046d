//! Passes the turn in bulk: a table's rows become its columns, and its columns its rows.
//!
//! The first half cuts each tile into blocks, each a string of bits that a few cache lines hold.
//! The second fetches the blocks of a tile of the other table, puts their bits in its order, and
//! lays them into it. No step moves single bits: each transposes 64 blocks, which gives every
//! position in them a word of its own, moves those words, and transposes back.

use std::io;
use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::Shape;
use super::buffer::Buffer;
use super::lanes::{LANES, Lanes};
use super::square::{Squares, rows};
use super::tiling::{Group, Tile};
use super::values::{self, Values};
use crate::cpu::{Baseline, Cpu, prefetch};
use crate::rules::morris::Board;
use crate::rules::points;
use crate::tablebase::index::{Ranks, binomial, subsets};

/// The symmetries that differ on the middle ring are the first so many.
pub const RING_SYMMETRIES: usize = 8;
/// The words of the largest block, of 560 positions.
const MOST_WORDS: usize = 9;

/// 64 positions: a word for each of their bits.
type Word<const BITS: usize> = [u64; BITS];

/// For each position of a block, in order, where it lies in the block that a symmetry and passing
/// the turn lead to.
fn order(ring: u32, mine: u8, theirs: u8, symmetry: usize) -> &'static [u16] {
    type BySymmetry = [OnceLock<Vec<u16>>; RING_SYMMETRIES];
    static ALL: [[BySymmetry; 9]; 9] = [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
    // A board without a middle ring has only the block of an empty one.
    ALL[usize::from(mine)][usize::from(theirs)][symmetry].get_or_init(|| {
        let mut order = Vec::new();
        for column in subsets(ring - u32::from(theirs), mine) {
            for lane in subsets(ring, theirs) {
                let stones = [Baseline.pdep(column, !lane), lane];
                let [lane, stones] = stones.map(|set| Board::NINE.image(set, symmetry));
                let column = Ranks::of_size(theirs).rank(Baseline.pext(stones, !lane));
                order
                    .push((column * binomial(ring, mine) + Ranks::of_size(mine).rank(lane)) as u16);
            }
        }
        order
    })
}

/// The blocks of one size in a tile.
struct Stack<'a> {
    /// Their groups, which lie side by side.
    groups: &'a [Group],
    /// The mover's stones on the middle ring.
    mine: u8,
    /// Those of each group: the rest of the mover's stones, and the first column.
    blocks: &'a [(u32, usize)],
    /// The size of a block.
    columns: usize,
    lanes: usize,
    words: usize,
}

fn stacks<'a>(shape: &'a Shape, tile: &'a Tile) -> Vec<Stack<'a>> {
    let mut stacks = Vec::new();
    for groups in (tile.groups).chunk_by(|one, other| one.on_ring == other.on_ring) {
        let theirs = groups[0].on_ring;
        for (mine, blocks) in (0..).zip(&shape.layouts[usize::from(theirs)].blocks) {
            let [columns, lanes] = shape.block_size(mine, theirs);
            stacks.extend((!blocks.is_empty()).then_some(Stack {
                groups,
                mine,
                blocks,
                columns,
                lanes,
                words: (columns * lanes).div_ceil(64),
            }));
        }
    }
    stacks
}

impl Stack<'_> {
    /// The lanes of all its groups.
    fn span(&self) -> Range<usize> {
        let first = self.groups[0].first_lane;
        first..first + self.groups.len() * self.lanes
    }

    /// For each group, where one column's positions lie: among the lanes of the tile, and in the
    /// groups' blocks, one after another.
    #[inline(always)]
    fn places(&self, column: usize) -> impl Iterator<Item = [Range<usize>; 2]> {
        self.groups.iter().enumerate().map(move |(number, group)| {
            let in_blocks = 64 * number * self.words + column * self.lanes;
            [group.first_lane, in_blocks].map(|first| first..first + self.lanes)
        })
    }
}

/// Room for a word for each lane of a tile, and for each position in one block of every group.
struct Scratch<const BITS: usize> {
    lanes: [Squares<BITS>; LANES / 64],
    positions: Vec<Squares<BITS>>,
}

impl<const BITS: usize> Scratch<BITS> {
    fn new(stacks: &[Stack]) -> Self {
        let words = stacks.iter().map(|stack| stack.groups.len() * stack.words);
        Self {
            lanes: [Squares::ZERO; _],
            positions: vec![Squares::ZERO; words.max().unwrap_or(0)],
        }
    }
}

/// Transposes out of line, because the code is long and has many callers.
#[inline(never)]
fn transpose_all<const BITS: usize>(cpu: impl Cpu, squares: &mut [Squares<BITS>]) {
    cpu.run(
        #[inline(always)]
        || {
            for squares in squares {
                squares.transpose(cpu);
            }
        },
    );
}

/// A table cut into blocks.
pub struct Blocks<'a, const BITS: usize> {
    shape: &'a Shape<'a>,
    /// Where each group's blocks start.
    first_words: Vec<usize>,
    memory: Buffer,
}

/// The part of [`Blocks`] that one tile fills.
pub struct BlockWriter<'a, const BITS: usize> {
    shape: &'a Shape<'a>,
    pub tile: &'a Tile,
    words: &'a mut [Word<BITS>],
}

impl<const BITS: usize> BlockWriter<'_, BITS> {
    #[inline(never)]
    pub fn write(self, cpu: impl Cpu, columns: &[Values<BITS>]) {
        cpu.run(
            #[inline(always)]
            || self.write_stacks(cpu, columns),
        );
    }

    #[inline(always)]
    fn write_stacks(self, cpu: impl Cpu, columns: &[Values<BITS>]) {
        let stacks = stacks(self.shape, self.tile);
        let mut scratch = Scratch::<BITS>::new(&stacks);
        let mut first_word = 0;
        for alike in stacks.chunk_by(|one, other| one.span() == other.span()) {
            let layout = &self.shape.layouts[usize::from(alike[0].groups[0].on_ring)];
            let quarters = alike[0].span().start / 64..alike[0].span().end.div_ceil(64);
            for stack in alike {
                for blocks in stack.blocks.chunks(64) {
                    for column in 0..stack.columns {
                        for (row, &(_, first)) in blocks.iter().enumerate() {
                            values::prefetch(columns, first + column + 1);
                            let column = &columns[first + column];
                            for quarter in quarters.start..quarters.end.min(LANES / 64) {
                                for (bit, lanes) in column.iter().enumerate() {
                                    scratch.lanes[quarter][row % 64][bit] = lanes.0[quarter];
                                }
                            }
                        }
                        transpose_all(cpu, &mut scratch.lanes[quarters.clone()]);
                        for [lanes, positions] in stack.places(column) {
                            let lanes = &rows(&mut scratch.lanes)[lanes];
                            rows(&mut scratch.positions)[positions].copy_from_slice(lanes);
                        }
                    }
                    let squares = &mut scratch.positions[..stack.groups.len() * stack.words];
                    transpose_all(cpu, squares);
                    let first = first_word + layout.first_words[blocks[0].0 as usize] as usize;
                    for (group, squares) in squares.chunks(stack.words).enumerate() {
                        let words = &mut self.words[first + group * layout.words..];
                        for (word, square) in squares.iter().enumerate() {
                            for (row, bits) in square[..blocks.len()].iter().enumerate() {
                                words[row * stack.words + word] = *bits;
                            }
                        }
                    }
                }
            }
            first_word += alike[0].groups.len() * layout.words;
        }
    }
}

/// One block on its way to a tile: where it starts in the table, and among the fetched blocks.
#[derive(Clone, Copy)]
struct Transfer {
    from: u32,
    to: u32,
    symmetry: u8,
}

impl<'a, const BITS: usize> Blocks<'a, BITS> {
    pub fn new(shape: &'a Shape<'a>) -> io::Result<Self> {
        let mut first_words = vec![0];
        for (number, group) in shape.tiling.groups.iter().enumerate() {
            first_words.push(first_words[number] + shape.layouts[usize::from(group.on_ring)].words);
        }
        let words = first_words[shape.tiling.groups.len()];
        Ok(Self {
            shape,
            first_words,
            memory: Buffer::new(words * size_of::<Word<BITS>>())?,
        })
    }

    pub fn writers(&mut self) -> impl IndexedParallelIterator<Item = BlockWriter<'_, BITS>> {
        let mut rest = bytemuck::cast_slice_mut(&mut self.memory).as_chunks_mut().0;
        let shape = self.shape;
        let mut first_words = &self.first_words[..];
        let mut writers = Vec::new();
        for tile in shape.tiles() {
            let words;
            (words, rest) = rest.split_at_mut(first_words[tile.groups.len()] - first_words[0]);
            first_words = &first_words[tile.groups.len()..];
            writers.push(BlockWriter { shape, tile, words });
        }
        writers.into_par_iter()
    }

    /// Fills a tile of `shape`, which has the same positions with the sides swapped.
    #[inline(never)]
    pub fn pass(&self, cpu: impl Cpu, shape: &Shape, tile: &Tile, columns: &mut [Values<BITS>]) {
        let stacks = stacks(shape, tile);
        let mut scratch = Scratch::new(&stacks);
        let mut fetched = Vec::new();
        for stack in &stacks {
            let words = stack.groups.len() * stack.blocks.len() * stack.words;
            fetched.clear();
            fetched.resize(words.div_ceil(64), Squares::ZERO);
            cpu.run(
                #[inline(always)]
                || {
                    self.fetch(cpu, stack, &self.transfers(cpu, stack), rows(&mut fetched));
                    lay(cpu, stack, rows(&mut fetched), &mut scratch, columns);
                },
            );
        }
    }

    /// Where a stack's blocks come from, in the order of their symmetries.
    ///
    /// Where several symmetries lead to a group, the file has each row under only one of them.
    /// So all are fetched, and the lanes that are zero do no harm.
    #[inline(always)]
    fn transfers(&self, cpu: impl Cpu, stack: &Stack) -> Vec<Transfer> {
        let &Shape { tiling, ring, .. } = self.shape;
        let in_groups = &self.shape.layouts[usize::from(stack.mine)].first_words;
        let mut transfers = Vec::with_capacity(2 * stack.groups.len() * stack.blocks.len());
        let mut to = 0;
        // A counting sort by symmetry.
        let mut starts = [0; RING_SYMMETRIES + 1];
        for group in stack.groups {
            let images = self.shape.grid.board.images(group.rest << ring);
            for &(rest, _) in stack.blocks {
                let class = tiling.classes[cpu.pdep(rest, !group.rest) as usize];
                let source = usize::from(class.group);
                for symmetry in points(class.symmetries.into()).map(|bit| bit.index()) {
                    let rest = cpu.pext(images[symmetry] >> ring, !tiling.groups[source].rest);
                    transfers.push(Transfer {
                        from: self.first_words[source] as u32 + in_groups[rest as usize],
                        to,
                        symmetry: (symmetry % RING_SYMMETRIES) as u8,
                    });
                    starts[symmetry % RING_SYMMETRIES + 1] += 1;
                }
                to += stack.words as u32;
            }
        }
        for symmetry in 0..RING_SYMMETRIES {
            starts[symmetry + 1] += starts[symmetry];
        }
        let mut sorted = transfers.clone();
        for transfer in transfers {
            let place = &mut starts[usize::from(transfer.symmetry) % RING_SYMMETRIES];
            sorted[*place] = transfer;
            *place += 1;
        }
        sorted
    }

    /// Adds the blocks to `fetched`, with their positions in the order of the stack's table.
    #[inline(always)]
    fn fetch(&self, cpu: impl Cpu, stack: &Stack, all: &[Transfer], fetched: &mut [Word<BITS>]) {
        let table: &[Word<BITS>] = bytemuck::cast_slice(&self.memory).as_chunks().0;
        let [mut theirs, mut mine] = [[Squares::ZERO; MOST_WORDS]; 2];
        let (theirs, mine) = (&mut theirs[..stack.words], &mut mine[..stack.words]);
        for (batch, transfers) in all.chunks(64).enumerate() {
            for (row, transfer) in transfers.iter().enumerate() {
                for (square, word) in theirs.iter_mut().zip(&table[transfer.from as usize..]) {
                    square[row % 64] = *word;
                }
                if let Some(next) = all.get(64 * (batch + 1) + row) {
                    let block = table.as_ptr().wrapping_add(next.from as usize);
                    for line in 0..(stack.words * BITS).div_ceil(8) + 1 {
                        prefetch(block.wrapping_byte_add(64 * line));
                    }
                }
            }
            transpose_all(cpu, theirs);
            let mut first = 0;
            for alike in transfers.chunk_by(|one, other| one.symmetry == other.symmetry) {
                let symmetry = alike[0].symmetry.into();
                let order = order(
                    self.shape.ring,
                    stack.mine,
                    stack.groups[0].on_ring,
                    symmetry,
                );
                let blocks = u64::MAX << first;
                let theirs = rows(theirs);
                for (word, &source) in rows(mine).iter_mut().zip(order) {
                    let source = theirs[usize::from(source)];
                    for bit in 0..BITS {
                        word[bit] = word[bit] & !blocks | source[bit] & blocks;
                    }
                }
                first += alike.len();
            }
            transpose_all(cpu, mine);
            for (row, transfer) in transfers.iter().enumerate() {
                for (word, square) in fetched[transfer.to as usize..].iter_mut().zip(&*mine) {
                    for bit in 0..BITS {
                        word[bit] |= square[row % 64][bit];
                    }
                }
            }
        }
    }
}

/// Lays a stack's blocks into their columns. It is the reverse of cutting.
#[inline(always)]
fn lay<const BITS: usize>(
    cpu: impl Cpu,
    stack: &Stack,
    fetched: &[Word<BITS>],
    scratch: &mut Scratch<BITS>,
    columns: &mut [Values<BITS>],
) {
    let lanes = Lanes::from_iter(stack.span());
    let quarters = stack.span().start / 64..stack.span().end.div_ceil(64);
    for (batch, blocks) in stack.blocks.chunks(64).enumerate() {
        let squares = &mut scratch.positions[..stack.groups.len() * stack.words];
        for (group, squares) in squares.chunks_mut(stack.words).enumerate() {
            let words = &fetched[(group * stack.blocks.len() + 64 * batch) * stack.words..];
            for (word, square) in squares.iter_mut().enumerate() {
                for (row, bits) in square[..blocks.len()].iter_mut().enumerate() {
                    *bits = words[row * stack.words + word];
                }
            }
        }
        transpose_all(cpu, squares);
        for column in 0..stack.columns {
            for [lanes, positions] in stack.places(column) {
                let positions = &rows(&mut scratch.positions)[positions];
                rows(&mut scratch.lanes)[lanes].copy_from_slice(positions);
            }
            transpose_all(cpu, &mut scratch.lanes[quarters.clone()]);
            for (row, &(_, first)) in blocks.iter().enumerate() {
                values::prefetch(columns, first + column + 1);
                let column = &mut columns[first + column];
                let [a, b, c, d] = &scratch.lanes;
                let [a, b, c, d] = [a[row % 64], b[row % 64], c[row % 64], d[row % 64]];
                for bit in 0..BITS {
                    column[bit] =
                        lanes.select(Lanes([a[bit], b[bit], c[bit], d[bit]]), column[bit]);
                }
            }
        }
    }
}
