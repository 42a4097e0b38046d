//! Between a table as its file has it, row after row, and the same in tiles.

use std::io;

use rayon::prelude::*;

use super::buffer::Buffer;
use super::lanes::{LANES, Lanes, WORDS};
use super::square::Squares;
use super::values::{self, Values};
use super::{Shape, tiling::Tile};
use crate::cpu::{Cpu, prefetch};

/// Spare bytes after a table in memory, so that its last row can be read in whole words.
pub const SLACK: usize = 8;

/// Reads a tile, and backs its values up. The lanes that the file leaves out are zero.
#[inline(always)]
pub fn read_backed_up<const BITS: usize>(
    cpu: impl Cpu,
    table: &[u8],
    tile: &Tile,
    columns: &mut [Values<BITS>],
) {
    let row_bytes = columns.len().next_multiple_of(4) * BITS / 8;
    let mut squares = Squares::<WORDS>::ZERO;
    for (word, columns) in columns.chunks_mut(64 / BITS).enumerate() {
        // There are too many rows for the processor to follow by itself.
        for &(_, row) in tile.stored.iter().skip(word % 8).step_by(8) {
            prefetch(table.as_ptr().wrapping_add(row * row_bytes + 8 * word + 96));
        }
        for &(lane, row) in &tile.stored {
            let bytes = &table[row * row_bytes + 8 * word..][..8];
            squares[lane % 64][lane % LANES / 64] =
                u64::from_le_bytes(bytemuck::pod_read_unaligned(bytes));
        }
        squares.transpose(cpu);
        for (column, read) in columns.iter_mut().zip(squares.as_chunks::<BITS>().0) {
            for bit in 0..BITS {
                column[bit] = Lanes(read[bit]);
            }
            values::back_up(column, tile.stored_lanes);
        }
    }
}

/// The bytes of a table, from all its tiles, and the [`SLACK`].
pub fn gather<const BITS: usize>(
    cpu: impl Cpu,
    shape: &Shape,
    values: &[Values<BITS>],
) -> io::Result<Buffer> {
    let row_bytes = shape.grid.stride * BITS / 8;
    let mut table = Buffer::new(shape.grid.rows.len() * row_bytes + SLACK)?;
    let mut rows: Vec<&mut [u8]> = table.chunks_mut(row_bytes).collect();
    let deal = |tile: &Tile| {
        let dealt = |&(lane, row): &(usize, usize)| (lane, std::mem::take(&mut rows[row]));
        tile.stored.iter().map(dealt).collect()
    };
    let dealt: Vec<Vec<(usize, &mut [u8])>> = shape.tiles().iter().map(deal).collect();
    let tiles = dealt
        .into_par_iter()
        .zip(values.par_chunks(shape.grid.width));
    tiles.for_each(|(mut rows, columns)| {
        cpu.run(
            #[inline(always)]
            || {
                for (word, bits) in columns.as_flattened().chunks(64).enumerate() {
                    let mut squares = Squares::<WORDS>::ZERO;
                    squares[..bits.len()].copy_from_slice(bytemuck::cast_slice(bits));
                    squares.transpose(cpu);
                    for (_, row) in rows.iter().skip(word % 8).step_by(8) {
                        prefetch(row.as_ptr().wrapping_add(8 * word + 96));
                    }
                    for (lane, row) in &mut rows {
                        let bytes = squares[*lane % 64][*lane % LANES / 64].to_le_bytes();
                        let rest = &mut row[8 * word..];
                        match rest.first_chunk_mut() {
                            Some(whole) => *whole = bytes,
                            None => rest.copy_from_slice(&bytes[..rest.len()]),
                        }
                    }
                }
            },
        );
    });
    Ok(table)
}
