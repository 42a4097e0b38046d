//! Counts a table's model, and codes its blocks with it.

use super::classes::SLACK;
use super::rans::Encoder;
use super::{
    CONTEXTS, Classifier, Histories, INTERLEAVED, Model, SEGMENT_BYTES, SEGMENT_SLOTS, interval,
};
use crate::cpu::{Cpu, with_cpu};

const GROUP_SLOTS: usize = INTERLEAVED * SEGMENT_SLOTS;
const GROUP_BYTES: usize = INTERLEAVED * SEGMENT_BYTES;
const LARGEST_WEIGHT: u64 = 40;

/// Calls `visit` with the number, context and value of each slot in a group of segments.
/// Slots past the end of `bytes` count as zero.
#[inline(always)]
fn for_each_slot(
    cpu: impl Cpu,
    classifier: &Classifier,
    first_slot: usize,
    bytes: &[u8],
    mut visit: impl FnMut(usize, usize, u8),
) {
    let mut classes = [0; GROUP_SLOTS + SLACK];
    classifier.classify(cpu, first_slot, &mut classes);
    let mut values = [[0; 4]; GROUP_BYTES];
    for (four, &byte) in values.iter_mut().zip(bytes) {
        let byte = u32::from(byte);
        *four = ((byte | byte << 6 | byte << 12 | byte << 18) & 0x0303_0303).to_le_bytes();
    }
    let mut histories = [Histories::EMPTY; INTERLEAVED];
    for step in 0..SEGMENT_SLOTS {
        for (segment, histories) in histories.iter_mut().enumerate() {
            let slot = segment * SEGMENT_SLOTS + step;
            let value = values.as_flattened()[slot];
            visit(slot, histories.context(classes[slot]), value);
            histories.push(classes[slot], value);
        }
    }
}

/// How often each value has come up in each context.
pub struct Counts(Vec<[u32; 3]>);

impl Counts {
    pub fn new() -> Self {
        Self(vec![[0; 3]; CONTEXTS])
    }

    pub fn add_block(&mut self, classifier: &Classifier, first_slot: usize, bytes: &[u8]) {
        for (number, part) in bytes.chunks(GROUP_BYTES).enumerate() {
            let first_slot = first_slot + number * GROUP_SLOTS;
            let count = |slot: usize, context: usize, value: u8| {
                self.0[context][usize::from(value)] += u32::from(slot < 4 * part.len());
            };
            with_cpu!(cpu => for_each_slot(cpu.narrow(), classifier, first_slot, part, count));
        }
    }

    /// What [`Model::new`] takes.
    pub fn into_weights(self) -> Vec<u8> {
        let weights = |counts: [u32; 3]| {
            // Half a count for each value stands for what the sample has missed.
            let shares = counts.map(|count| 2 * u64::from(count) + 1);
            let sum: u64 = shares.iter().sum();
            let weight = |share: u64| (share * LARGEST_WEIGHT.pow(2) / sum).isqrt() as u8;
            shares.map(weight)
        };
        self.0.into_iter().flat_map(weights).collect()
    }
}

impl Model {
    /// Appends the coded form of the block with these `bytes` to `packed`.
    pub fn encode_block(&self, first_slot: usize, bytes: &[u8], packed: &mut Vec<u8>) {
        for (number, part) in bytes.chunks(GROUP_BYTES).enumerate() {
            let first_slot = first_slot + number * GROUP_SLOTS;
            let encoders = with_cpu!(cpu => self.encode(cpu.narrow(), first_slot, part));
            for encoder in &encoders[..part.len().div_ceil(SEGMENT_BYTES)] {
                let length = encoder.len();
                packed.extend(std::iter::repeat_n(u8::MAX, length / 255));
                packed.push((length % 255) as u8);
                encoder.write(packed);
            }
        }
    }

    fn encode(&self, cpu: impl Cpu, first_slot: usize, bytes: &[u8]) -> [Encoder; INTERLEAVED] {
        cpu.run(
            #[inline(always)]
            || {
                let mut intervals = [Default::default(); GROUP_SLOTS];
                for_each_slot(
                    cpu,
                    &self.classifier,
                    first_slot,
                    bytes,
                    #[inline(always)]
                    |slot, context, value| intervals[slot] = interval(self.bounds[context], value),
                );
                // The decoder meets the values in the opposite order.
                let mut encoders = [const { Encoder::new() }; INTERLEAVED];
                for step in (0..SEGMENT_SLOTS).rev() {
                    for (segment, encoder) in encoders.iter_mut().enumerate() {
                        encoder.put(intervals[segment * SEGMENT_SLOTS + step]);
                    }
                }
                encoders
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::morris::Board;
    use crate::tablebase::Sector;
    use crate::tablebase::index::Grid;

    #[test]
    fn any_slots_come_back_whatever_the_model_expects() {
        let mut rng = fastrand::Rng::with_seed(1);
        let sector = Sector::new([3, 2, 1, 1]);
        let classifier = || Classifier::new(Grid::new(Board::TWELVE, sector), sector);
        let mut slots = |length: usize, surprises: f32| {
            let mut value = || {
                if rng.f32() < surprises {
                    rng.u8(..3)
                } else {
                    1
                }
            };
            let byte = |_| (0..4).fold(0, |byte, _| byte << 2 | value());
            Vec::from_iter((0..length).map(byte))
        };
        let mut counts = Counts::new();
        counts.add_block(&classifier(), 0, &slots(9000, 0.01));
        let model = Model::new(classifier(), &counts.into_weights());
        for (length, surprises) in [(1, 1.0), (256, 0.0), (1300, 0.02), (2048, 1.0)] {
            let bytes = slots(length, surprises);
            let mut packed = Vec::new();
            model.encode_block(4096, &bytes, &mut packed);
            let mut decoded = vec![0; length];
            model.decode_block(4096, &packed, &mut decoded).unwrap();
            assert_eq!(decoded, bytes);
            for (number, segment) in bytes.chunks(SEGMENT_BYTES).enumerate() {
                for length in [segment.len().div_ceil(3), segment.len()] {
                    let decoded = model.decode_segment(4096, &packed, number, 4 * length);
                    assert_eq!(decoded.unwrap()[..length], segment[..length]);
                }
            }
            packed.pop();
            assert_eq!(model.decode_block(4096, &packed, &mut decoded), None);
        }
    }
}
