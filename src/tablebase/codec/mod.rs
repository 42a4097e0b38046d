//! Compresses win/draw/loss with a context model and an entropy coder.
//!
//! A general compressor sees only the values. This one also knows each slot's position, so it
//! predicts the value from the position's [class](classes) and from the last values that had the
//! same tactics. The predictions are counted once for each table, and [`rans`] codes with them.

mod classes;
#[cfg(feature = "cli")]
mod encode;
mod rans;

pub use classes::Classifier;
use classes::{CLASSES, MOBILITY_LEVELS, SLACK};
#[cfg(feature = "cli")]
pub use encode::Counts;
use rans::{Decoder, Interval, TOTAL};

use crate::cpu::{Cpu, with_cpu};

/// A probe decodes one segment. Longer ones would compress a little better, and probe slower.
pub const SEGMENT_SLOTS: usize = 1024;
pub const SEGMENT_BYTES: usize = SEGMENT_SLOTS / 4;
/// So many segments are coded side by side, because each step waits for the one before it.
const INTERLEAVED: usize = 4;

/// A context is a class and a byte of history.
const CONTEXTS: usize = CLASSES * 256;
/// The length of a model as it is stored: a weight for each value in each context.
pub const MODEL_BYTES: usize = 3 * CONTEXTS;

/// For each kind of tactics, the last four values, of two bits each. A segment starts with none.
#[derive(Clone, Copy)]
struct Histories([u8; 256 / MOBILITY_LEVELS]);

impl Histories {
    const EMPTY: Self = Self([u8::MAX; _]);

    #[inline(always)]
    fn context(&self, class: u8) -> usize {
        usize::from(class) << 8 | usize::from(self.0[usize::from(class) / MOBILITY_LEVELS])
    }

    #[inline(always)]
    fn push(&mut self, class: u8, value: u8) {
        let history = &mut self.0[usize::from(class) / MOBILITY_LEVELS];
        *history = *history << 2 | value;
    }
}

/// One table's predictions.
pub struct Model {
    classifier: Classifier,
    /// For each context, where the draws start within [`TOTAL`], and where the wins do.
    bounds: Vec<[u16; 2]>,
}

impl Model {
    /// A stored weight is the square root of a share, which spends its bits where they matter.
    pub fn new(classifier: Classifier, weights: &[u8]) -> Self {
        let bounds = |weights: &[u8; 3]| {
            let shares = weights.map(|weight| (2 * u32::from(weight) + 1).pow(2));
            let sum: u32 = shares.iter().sum();
            let spare = TOTAL - 3 * rans::LEAST_WIDTH;
            let [losses, draws, _] = shares.map(|share| rans::LEAST_WIDTH + share * spare / sum);
            [losses as u16, (losses + draws) as u16]
        };
        Self {
            classifier,
            bounds: weights.as_chunks().0.iter().map(bounds).collect(),
        }
    }

    /// Fills `bytes` with a block's slots. `None` if `packed` is not such a block.
    #[cfg(feature = "cli")]
    pub fn decode_block(&self, first_slot: usize, packed: &[u8], bytes: &mut [u8]) -> Option<()> {
        let mut streams = streams(packed);
        for (number, part) in bytes.chunks_mut(INTERLEAVED * SEGMENT_BYTES).enumerate() {
            let mut inputs = [&[][..]; INTERLEAVED];
            for input in &mut inputs[..part.len().div_ceil(SEGMENT_BYTES)] {
                *input = streams.next()?;
            }
            let first_slot = first_slot + number * INTERLEAVED * SEGMENT_SLOTS;
            let decoded =
                with_cpu!(cpu => self.decode(cpu.narrow(), first_slot, inputs, SEGMENT_SLOTS));
            part.copy_from_slice(&decoded.as_flattened()[..part.len()]);
        }
        Some(())
    }

    /// One segment of the block that starts at `first_slot`, as far as so many of its `slots`.
    pub fn decode_segment(
        &self,
        first_slot: usize,
        packed: &[u8],
        segment: usize,
        slots: usize,
    ) -> Option<[u8; SEGMENT_BYTES]> {
        let input = streams(packed).nth(segment)?;
        let first_slot = first_slot + segment * SEGMENT_SLOTS;
        let [decoded] = with_cpu!(cpu => self.decode(cpu.narrow(), first_slot, [input], slots));
        Some(decoded)
    }

    fn decode<const N: usize>(
        &self,
        cpu: impl Cpu,
        first_slot: usize,
        inputs: [&[u8]; N],
        slots: usize,
    ) -> [[u8; SEGMENT_BYTES]; N] {
        let mut classes = [0; INTERLEAVED * SEGMENT_SLOTS + SLACK];
        let wanted = &mut classes[..(N - 1) * SEGMENT_SLOTS + slots + SLACK];
        self.classifier.classify(cpu, first_slot, wanted);
        cpu.run(
            #[inline(always)]
            || {
                let mut decoders = inputs.map(Decoder::new);
                let mut histories = [Histories::EMPTY; N];
                let mut values = [[0; SEGMENT_SLOTS]; N];
                for slot in 0..slots.min(SEGMENT_SLOTS) {
                    for segment in 0..N {
                        let class = classes[segment * SEGMENT_SLOTS + slot];
                        let bounds = self.bounds[histories[segment].context(class)];
                        let point = decoders[segment].peek();
                        let value = u8::from(point >= bounds[0]) + u8::from(point >= bounds[1]);
                        decoders[segment].advance(interval(bounds, value));
                        histories[segment].push(class, value);
                        values[segment][slot] = value;
                    }
                }
                let mut bytes = [[0; SEGMENT_BYTES]; N];
                let fours = values.as_flattened().as_chunks().0;
                for (byte, four) in bytes.as_flattened_mut().iter_mut().zip(fours) {
                    let spread = u32::from_le_bytes(*four);
                    *byte = (spread | spread >> 6 | spread >> 12 | spread >> 18) as u8;
                }
                bytes
            },
        )
    }
}

/// A value's part of [`TOTAL`]. Shifting a word picks it without a branch.
#[inline(always)]
fn interval([draws, wins]: [u16; 2], value: u8) -> Interval {
    let all = u64::from(draws) << 16 | u64::from(wins) << 32 | u64::from(TOTAL) << 48;
    let ends = all >> (16 * value);
    Interval {
        start: ends as u16,
        width: (ends >> 16) as u16 - ends as u16,
    }
}

/// The coded segments of a block. Each follows its length: bytes that add up, the last below 255.
fn streams(mut packed: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let last = packed.iter().position(|&byte| byte < u8::MAX)?;
        let length = 255 * last + usize::from(packed[last]);
        let stream;
        (stream, packed) = packed[last + 1..].split_at_checked(length)?;
        Some(stream)
    })
}
