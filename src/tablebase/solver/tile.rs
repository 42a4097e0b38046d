//! Rows side by side. Adding or removing a stone pairs the same columns in every row, so one
//! vector instruction does it for a whole tile of rows.

/// The rows in a tile.
pub const LANES: usize = 32;

/// One column of a tile: a value for each row.
pub type Lanes = [u8; LANES];

/// Lowers each lane of `least` to that of `if_set` where `flags` has bit number `bit`, and to
/// that of `if_clear` elsewhere.
#[inline(always)]
pub fn lower(least: &mut Lanes, flags: &[u16; LANES], bit: u32, if_set: &Lanes, if_clear: &Lanes) {
    let (mask, mut lowered) = (1u16 << bit, *least);
    for lane in 0..LANES {
        let pick = u8::from(flags[lane] & mask != 0).wrapping_neg();
        lowered[lane] = lowered[lane].min(if_set[lane] & pick | if_clear[lane] & !pick);
    }
    *least = lowered;
}

/// Columns moved at a time, so that both sides of the copy stay in the first-level cache.
const STRIP: usize = 256;

/// Copies rows into the lanes of `tile`.
#[inline(always)]
pub fn interleave(rows: &[&[u8]], tile: &mut [Lanes]) {
    for (strip, columns) in tile.chunks_mut(STRIP).enumerate() {
        for (lane, row) in rows.iter().enumerate().take(LANES) {
            for (column, &value) in columns.iter_mut().zip(&row[strip * STRIP..]) {
                column[lane] = value;
            }
        }
    }
}

/// Copies the lanes of `tile` out into rows.
#[inline(always)]
pub fn deinterleave(tile: &[Lanes], rows: &mut [&mut [u8]]) {
    for (strip, columns) in tile.chunks(STRIP).enumerate() {
        for (lane, row) in rows.iter_mut().enumerate().take(LANES) {
            for (column, value) in columns.iter().zip(&mut row[strip * STRIP..]) {
                *value = column[lane];
            }
        }
    }
}
