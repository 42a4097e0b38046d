//! A feature transformer that sees all 16 symmetric images of the board, with shared weights.
//!
//! The features are n-tuples: each image is cut into patches, and every way to fill a patch has a
//! row of weights. An image's rows are added up in an accumulator, clipped, and multiplied
//! pairwise, which detects a pattern that spans patches. The products are then sum-pooled over the
//! images. So a pattern is learnt once wherever it lies, and all images get the same score.

use std::array::from_fn;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::head::{Head, Prediction};
use super::inputs::{self, BUCKETS, Family};
use super::{layers, weights};
use crate::cpu::Cpu;
use crate::rules::PlainPosition;
use crate::rules::morris::{Board, SYMMETRIES};

/// The transformer's outputs.
pub const WIDTH: usize = 32;
/// The width of the second layer.
pub const SECOND: usize = 32;
/// The accumulator value that stands for 1.0. So coarse a scale lets the sums stay in bytes, and
/// makes the file compress well.
pub const ONE: i8 = 31;
/// Scales the pool so that an output saturates when its product is 1.0 in a quarter of the images.
const POOL_SHIFT: u32 = 5;

/// One feature's weights, or one image's accumulator. Neighbours are the pairs that are multiplied.
pub type Row = [i8; 2 * WIDTH];

/// The points of each patch: the four sides of the outer and middle rings, each with its spoke;
/// the inner ring; and two pairs of diagonals.
const POINTS: [u32; 7] = [
    0x02_07_07, 0x08_1c_1c, 0x20_70_70, 0x80_c1_c1, 0xff_00_00, 0x11_11_11, 0x44_44_44,
];

/// How many features the first so many patches have.
const fn patch_features(patches: usize) -> u16 {
    match patches.checked_sub(1) {
        Some(last) => patch_features(last) + 3u16.pow(POINTS[last].count_ones()),
        None => 0,
    }
}

pub static WITHOUT_DIAGONALS: LazyLock<FeatureSet<5>> = LazyLock::new(FeatureSet::new);
pub static WITH_DIAGONALS: LazyLock<FeatureSet<7>> = LazyLock::new(FeatureSet::new);

/// A number for each patch of each image.
type PerPatch<const PATCHES: usize> = [[u16; SYMMETRIES]; PATCHES];

/// The features of the first `PATCHES` patches. A patch's points are the digits of its feature's
/// index, in base three. So an index is a sum over the stones, and a few vector additions find
/// those of all the images at once.
#[repr(C, align(64))]
pub struct FeatureSet<const PATCHES: usize> {
    /// What the mover's stones add to the indices, for each nibble of the board and each value of
    /// it. The opponent's stones add twice as much.
    digits: [[PerPatch<PATCHES>; 16]; 6],
    /// The indices of the empty board.
    empty_board: PerPatch<PATCHES>,
}

impl<const PATCHES: usize> FeatureSet<PATCHES> {
    /// How many features the patches have. Those of the stone counts follow them.
    const PATCH_FEATURES: u16 = patch_features(PATCHES);

    fn new() -> Self {
        let digits = |stones: u32| {
            let images = Board::NINE.images(stones);
            from_fn(|patch| images.map(|image| in_base_three(image, POINTS[patch])))
        };
        Self {
            digits: from_fn(|nibble| from_fn(|set| digits((set as u32) << (4 * nibble)))),
            empty_board: from_fn(|patch| [patch_features(patch); SYMMETRIES]),
        }
    }

    /// The features of an unfinished position.
    #[inline(always)]
    pub fn active(&self, family: Family, position: PlainPosition) -> ActiveFeatures<PATCHES> {
        let digits =
            |stones: u32, nibble: usize| &self.digits[nibble][stones as usize >> (4 * nibble) & 15];
        let mut patches = self.empty_board;
        for (patch, indices) in patches.iter_mut().enumerate() {
            let mut sides = [[0; SYMMETRIES]; 2];
            for (sums, stones) in sides.iter_mut().zip([position.mine(), position.theirs()]) {
                for nibble in 0..6 {
                    for (sum, digit) in sums.iter_mut().zip(digits(stones, nibble)[patch]) {
                        *sum = u16::wrapping_add(*sum, digit);
                    }
                }
            }
            for (image, index) in indices.iter_mut().enumerate() {
                // No legal position reaches the limit, which is what makes `transform` safe.
                *index = (*index + sides[0][image] + 2 * sides[1][image]).min(Self::PATCH_FEATURES);
            }
        }
        ActiveFeatures {
            patches,
            counts: family.active_counts(position),
        }
    }
}

/// The number whose digits say which of `points` have `stones`.
fn in_base_three(stones: u32, points: u32) -> u16 {
    let digits = (0..24).rev().filter(|point| points >> point & 1 == 1);
    digits.fold(0, |number, point| 3 * number + (stones >> point & 1) as u16)
}

/// The indices of one position's features.
pub struct ActiveFeatures<const PATCHES: usize> {
    /// None is above [`Self::FIRST_COUNT`].
    patches: PerPatch<PATCHES>,
    counts: ArrayVec<usize, 3>,
}

impl<const PATCHES: usize> ActiveFeatures<PATCHES> {
    const FIRST_COUNT: usize = FeatureSet::<PATCHES>::PATCH_FEATURES as usize;

    /// The features of the stone counts, which all the images share.
    #[inline(always)]
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.counts.iter().map(|count| Self::FIRST_COUNT + count)
    }

    /// The features of one image's patches.
    #[inline(always)]
    pub fn patches(&self, image: usize) -> impl Iterator<Item = usize> {
        self.patches
            .iter()
            .map(move |indices| indices[image].into())
    }

    /// The transformer's outputs. `on_image` sees each image's accumulator before it is clipped.
    #[inline(always)]
    pub fn transform(
        &self,
        cpu: impl Cpu,
        rows: &[Row],
        mut on_image: impl FnMut(usize, &Row),
    ) -> [u8; WIDTH] {
        assert!(Self::FIRST_COUNT < rows.len());
        let mut shared = [0; _];
        for feature in self.counts() {
            add(&mut shared, &rows[feature]);
        }
        // Starting at a half makes the final shift round to the nearest.
        let mut pool = [1u16 << (POOL_SHIFT - 1); WIDTH];
        for image in 0..SYMMETRIES {
            let mut accumulator = shared;
            for feature in self.patches(image) {
                // SAFETY: no patch's feature is above `FIRST_COUNT`, which is checked above.
                add(&mut accumulator, unsafe { rows.get_unchecked(feature) });
            }
            on_image(image, &accumulator);
            layers::pool_products(cpu, &mut pool, accumulator, ONE);
        }
        let mut outputs = [0; WIDTH];
        for (output, total) in outputs.iter_mut().zip(pool) {
            *output = (total >> POOL_SHIFT).min(weights::ONE as u16) as u8;
        }
        outputs
    }
}

#[inline(always)]
fn add(accumulator: &mut Row, row: &Row) {
    for (sum, &weight) in accumulator.iter_mut().zip(row) {
        *sum = sum.saturating_add(weight);
    }
}

/// A network is so many subnets, which share no weights.
pub const SUBNETS: usize = 3;

/// Sliding has one subnet. Placing has two, because it matters much who will place the last stone.
#[inline(always)]
pub fn subnet(position: PlainPosition) -> usize {
    match position.my_hand() {
        0 => 0,
        hand => 1 + usize::from(hand + position.their_hand()) % 2,
    }
}

/// How many features a family has, which is the number of the transformer's rows.
#[inline(always)]
pub fn features(family: Family) -> usize {
    let in_patches = match family {
        Family::Twelve => FeatureSet::<7>::PATCH_FEATURES,
        _ => FeatureSet::<5>::PATCH_FEATURES,
    };
    usize::from(in_patches) + family.count_features()
}

/// The bytes of one subnet's rows and heads.
#[inline(always)]
pub fn subnet_bytes(family: Family) -> usize {
    features(family) * size_of::<Row>() + BUCKETS * size_of::<Head<WIDTH, SECOND>>()
}

/// One subnet's weights.
#[derive(Clone, Copy)]
pub struct Subnet<'a> {
    pub rows: &'a [Row],
    pub heads: &'a [Head<WIDTH, SECOND>],
}

impl<'a> Subnet<'a> {
    #[inline(always)]
    pub fn of(family: Family, weights: &'a [u8], number: usize) -> Self {
        let length = subnet_bytes(family);
        let weights = &weights[number * length..][..length];
        let (rows, heads) = weights.split_at(features(family) * size_of::<Row>());
        Self {
            rows: bytemuck::cast_slice(rows),
            heads: bytemuck::cast_slice(heads),
        }
    }
}

#[inline(always)]
pub fn predict(
    cpu: impl Cpu,
    family: Family,
    weights: &[u8],
    position: PlainPosition,
) -> Prediction {
    let Subnet { rows, heads } = Subnet::of(family, weights, subnet(position));
    let transformed = match family {
        Family::Twelve => WITH_DIAGONALS
            .active(family, position)
            .transform(cpu, rows, |_, _| {}),
        _ => WITHOUT_DIAGONALS
            .active(family, position)
            .transform(cpu, rows, |_, _| {}),
    };
    let head = &heads[inputs::bucket(position)];
    head.forward(cpu, &transformed).prediction
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Referee, Rules};

    #[test]
    fn the_features_are_as_many_as_the_manual_says() {
        let counts = [Family::Nine, Family::Twelve, Family::Lasker].map(features);
        assert_eq!(counts, [15_597, 17_151, 15_800]);
    }

    #[test]
    fn each_feature_spells_a_patch_of_an_image() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut game = Referee::new(Rules::default());
        for _ in 0..18 {
            game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
            let position = game.position().plain();
            let active = WITH_DIAGONALS.active(Family::Twelve, position);
            for image in 0..SYMMETRIES {
                let [mine, theirs] =
                    [position.mine(), position.theirs()].map(|set| Board::NINE.image(set, image));
                let mut first = 0;
                for (feature, patch) in active.patches(image).zip(POINTS) {
                    let points = (0..24).rev().filter(|point| patch >> point & 1 == 1);
                    let digits =
                        points.map(|point| (mine >> point & 1) + 2 * (theirs >> point & 1));
                    assert_eq!(
                        feature as u32,
                        first + digits.fold(0, |number, digit| 3 * number + digit)
                    );
                    first += 3u32.pow(patch.count_ones());
                }
            }
        }
    }
}
