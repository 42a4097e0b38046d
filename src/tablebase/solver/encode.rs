//! Makes the bytes of table files.

use std::io;
use std::ops::Range;

use rayon::prelude::*;
use zstd::bulk::Compressor;

use super::buffer;
use crate::tablebase::codec::{Classifier, Counts, Model, SEGMENT_BYTES};
use crate::tablebase::header::{Coding, Header};
use crate::tablebase::table::{BLOCK_BYTES, block_checksum, count_losses, slots_per_block};
use crate::tablebase::{Kind, Table, TableError};

/// The zstd level of a solve. Higher levels cost more time than the solving does.
const QUICK_LEVEL: i32 = 1;
const BEST_LEVEL: i32 = 19;
/// So many blocks are read or compressed as one task.
pub const BLOCKS_PER_TASK: usize = 32;
/// A model is counted on about so many blocks. More would hardly change it.
const BLOCKS_COUNTED: usize = 256;

/// A table file in parts: the header with the index, then the blocks.
pub type Encoded = Vec<Vec<u8>>;

/// Some compressed blocks in a row, and their entries in the index.
#[derive(Default)]
struct Part {
    index: Vec<u8>,
    blocks: Vec<u8>,
}

impl Part {
    fn push(&mut self, number: usize, packed: &[u8]) -> io::Result<()> {
        let checksum = block_checksum(number, packed).to_le_bytes();
        let length = u16::try_from(packed.len() + checksum.len()).map_err(io::Error::other)?;
        self.index.extend(length.to_le_bytes());
        self.blocks.extend_from_slice(packed);
        self.blocks.extend(checksum);
        Ok(())
    }
}

/// Has `fill` make each task's part of so many blocks, on all threads.
fn in_parts<E: Send>(
    blocks: usize,
    fill: impl Fn(Range<usize>, &mut Part) -> Result<(), E> + Sync,
) -> Result<Vec<Part>, E> {
    let part = |first: usize| {
        let mut part = Part::default();
        fill(first..blocks.min(first + BLOCKS_PER_TASK), &mut part)?;
        part.blocks.shrink_to_fit();
        Ok(part)
    };
    let firsts = (0..blocks).into_par_iter().step_by(BLOCKS_PER_TASK);
    firsts.map(part).collect()
}

fn assemble(header: Header, parts: Vec<Part>) -> Encoded {
    let mut front = header.bytes();
    for part in &parts {
        front.extend(&part.index);
    }
    front.extend(crc32fast::hash(&front).to_le_bytes());
    let blocks = parts.into_iter().map(|part| part.blocks);
    std::iter::once(front).chain(blocks).collect()
}

fn quick_compressor() -> io::Result<Compressor<'static>> {
    let mut compressor = Compressor::new(QUICK_LEVEL)?;
    // A hasty search finds short matches by chance, and they cost more than they save.
    compressor.set_parameter(zstd::zstd_safe::CParameter::MinMatch(7))?;
    Ok(compressor)
}

/// A table of results, in zstd, which the solver can write and read back quickly.
pub fn results(header: Header, slots: &[u8]) -> io::Result<Encoded> {
    buffer::free(slots.len() / 2);
    let parts = in_parts(slots.len().div_ceil(BLOCK_BYTES), |numbers, part| {
        let mut compressor = quick_compressor()?;
        let blocks = slots[numbers.start * BLOCK_BYTES..].chunks(BLOCK_BYTES);
        for (number, block) in numbers.zip(blocks) {
            part.push(number, &compressor.compress(block)?)?;
        }
        io::Result::Ok(())
    })?;
    Ok(assemble(header, parts))
}

/// The table with the DTZ of the `losses` among these win/draw/loss `slots`.
pub fn dtz(header: Header, slots: &[u8], losses: &[u8]) -> io::Result<Encoded> {
    let count = |bytes: &[u8]| count_losses(bytes, 4 * bytes.len());
    let counts: Vec<usize> = slots.par_chunks(SEGMENT_BYTES).map(count).collect();
    let mut rest = losses;
    let mut blocks = Vec::new();
    for counts in counts.chunks(BLOCK_BYTES / SEGMENT_BYTES) {
        let own;
        (own, rest) = rest.split_at(counts.iter().sum());
        blocks.push((counts, own));
    }
    let parts = in_parts(blocks.len(), |numbers, part| {
        let mut compressor = quick_compressor()?;
        for number in numbers {
            let (counts, losses) = blocks[number];
            let mut block = vec![0; 2 * BLOCK_BYTES / SEGMENT_BYTES];
            let mut start = 0;
            for (entry, count) in block.as_chunks_mut().0.iter_mut().zip(counts) {
                *entry = (start as u16).to_le_bytes();
                start += count;
            }
            block.extend_from_slice(losses);
            part.push(number, &compressor.compress(&block)?)?;
        }
        io::Result::Ok(())
    })?;
    Ok(assemble(header, parts))
}

fn read(table: &Table, numbers: Range<usize>) -> Result<Vec<u8>, TableError> {
    let end = table.bytes().min(numbers.end * BLOCK_BYTES);
    let mut bytes = vec![0; end - numbers.start * BLOCK_BYTES];
    table.read_blocks(numbers.start, &mut bytes)?;
    Ok(bytes)
}

/// A win/draw/loss table again, in the modelled coding.
pub fn modelled(table: &Table) -> Result<Encoded, TableError> {
    let first_slot = |number: usize| number * slots_per_block(Kind::Wdl);
    let classifier = Classifier::new(table.grid, table.header.id.sector);
    let mut counts = Counts::new();
    for number in (0..table.blocks()).step_by(table.blocks().div_ceil(BLOCKS_COUNTED)) {
        let block = read(table, number..number + 1)?;
        counts.add_block(&classifier, first_slot(number), &block);
    }
    let weights = counts.into_weights();
    let model = Model::new(classifier, &weights);
    let mut parts = in_parts(table.blocks(), |numbers, part| {
        let bytes = read(table, numbers.clone())?;
        let mut packed = Vec::new();
        for (number, block) in numbers.zip(bytes.chunks(BLOCK_BYTES)) {
            packed.clear();
            model.encode_block(first_slot(number), block, &mut packed);
            part.push(number, &packed)?;
        }
        Ok::<(), TableError>(())
    })?;
    let mut last = Part::default();
    last.push(table.blocks(), &zstd::bulk::compress(&weights, BEST_LEVEL)?)?;
    parts.push(last);
    let mut header = table.header;
    header.coding = Coding::Modelled;
    Ok(assemble(header, parts))
}

/// Any table again, as small as it can be made. That is too slow for all but small tables.
pub fn smallest(table: &Table) -> Result<Vec<u8>, TableError> {
    let parts = in_parts(table.blocks(), |numbers, part| {
        let mut compressor = Compressor::new(BEST_LEVEL)?;
        for number in numbers {
            let block = match table.kind() {
                Kind::Dtz => table.read_dtz_block(number)?,
                Kind::Wdl | Kind::Distances => read(table, number..number + 1)?,
            };
            part.push(number, &compressor.compress(&block)?)?;
        }
        Ok::<(), TableError>(())
    })?;
    let mut header = table.header;
    header.coding = Coding::Zstd;
    let zstd = assemble(header, parts).concat();
    if table.kind() != Kind::Wdl {
        return Ok(zstd);
    }
    Ok(std::cmp::min_by_key(
        zstd,
        modelled(table)?.concat(),
        Vec::len,
    ))
}
