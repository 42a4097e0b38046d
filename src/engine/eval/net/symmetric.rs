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
use super::inputs::{self, BUCKETS, Family, Inputs, PLANES};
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

/// The patches of the large families: the four sides of the outer and middle rings, each with its
/// spoke; the inner ring; and two pairs of diagonals.
const LARGE_PATCHES: [u32; 7] = [
    0x02_07_07, 0x08_1c_1c, 0x20_70_70, 0x80_c1_c1, 0xff_00_00, 0x11_11_11, 0x44_44_44,
];
/// Those of the general family tile the board. They need each kind of line only once, since some
/// image brings any other line there. Without diagonals: two pairs of neighbouring sides, the two
/// sides that are left, and two spokes.
const SMALL_PATCHES: [u32; GENERAL] = [0x00_07_07, 0x70_00_70, 0x07_70_00, 0x88_88_88];
/// With them: a pair of sides, two pairs of a spoke and a diagonal, and a side with a spoke.
const SMALL_PATCHES_WITH_DIAGONALS: [u32; GENERAL] =
    [0x00_07_07, 0x18_18_18, 0x60_60_60, 0x87_80_80];
/// The number of the general family's patches.
pub const GENERAL: usize = 4;
/// The ways in which a plane can fill one of them.
const PLANE_PATCH_FEATURES: u16 = 1 << SMALL_PATCHES[0].count_ones();

/// The patches of a feature set that has so many. Both small sets have the same sizes.
const fn patches(count: usize) -> &'static [u32] {
    match count {
        GENERAL => &SMALL_PATCHES,
        _ => LARGE_PATCHES.split_at(count).0,
    }
}

/// How many features the stones have in the first so many of `patches`.
const fn stone_features(patches: &[u32], count: usize) -> u16 {
    match count.checked_sub(1) {
        Some(last) => stone_features(patches, last) + 3u16.pow(patches[last].count_ones()),
        None => 0,
    }
}

pub static WITHOUT_DIAGONALS: LazyLock<FeatureSet<5>> =
    LazyLock::new(|| FeatureSet::new(&LARGE_PATCHES));
pub static WITH_DIAGONALS: LazyLock<FeatureSet<7>> =
    LazyLock::new(|| FeatureSet::new(&LARGE_PATCHES));

pub fn general_features(diagonals: bool) -> &'static FeatureSet<GENERAL> {
    static SETS: [LazyLock<FeatureSet<GENERAL>>; 2] = [
        LazyLock::new(|| FeatureSet::new(&SMALL_PATCHES)),
        LazyLock::new(|| FeatureSet::new(&SMALL_PATCHES_WITH_DIAGONALS)),
    ];
    &SETS[usize::from(diagonals)]
}

/// A number for each patch of each image.
type PerPatch<const PATCHES: usize> = [[u16; SYMMETRIES]; PATCHES];
/// What a set of points adds to the indices, for each nibble of the board and each value of it.
type Digits<const PATCHES: usize> = [[PerPatch<PATCHES>; 16]; 6];

/// The features of some patches. A patch's points are the digits of its feature's index: in base
/// three for the stones, and in base two for a plane. So an index is a sum over the points, and a
/// few vector additions find those of all the images at once.
#[repr(C, align(64))]
pub struct FeatureSet<const PATCHES: usize> {
    /// For the mover's stones. The opponent's add twice as much.
    ternary: Digits<PATCHES>,
    binary: Digits<PATCHES>,
    /// The indices of the empty board.
    empty_board: PerPatch<PATCHES>,
}

impl<const PATCHES: usize> FeatureSet<PATCHES> {
    const HAS_PLANES: bool = PATCHES == GENERAL;
    const STONE_FEATURES: u16 = stone_features(patches(PATCHES), PATCHES);
    /// The features of the planes follow those of the stones, and those of the counts follow these.
    const PATCH_FEATURES: u16 = Self::STONE_FEATURES
        + Self::HAS_PLANES as u16 * (PLANES * PATCHES) as u16 * PLANE_PATCH_FEATURES;

    fn new(points: &[u32]) -> Self {
        let digits = |base: u16| {
            from_fn(|nibble| {
                from_fn(|set| {
                    let images = Board::NINE.images((set as u32) << (4 * nibble));
                    from_fn(|patch| images.map(|image| in_base(base, image, points[patch])))
                })
            })
        };
        Self {
            ternary: digits(3),
            binary: match Self::HAS_PLANES {
                true => digits(2),
                false => [[[[0; _]; _]; _]; _],
            },
            empty_board: from_fn(|patch| [stone_features(points, patch); SYMMETRIES]),
        }
    }

    #[inline(always)]
    pub fn active(&self, family: Family, inputs: Inputs) -> ActiveFeatures<PATCHES> {
        let position = inputs.plain;
        let mut patches = self.empty_board;
        for (patch, indices) in patches.iter_mut().enumerate() {
            let mine = sum_digits(&self.ternary, position.mine(), patch);
            let theirs = sum_digits(&self.ternary, position.theirs(), patch);
            for (image, index) in indices.iter_mut().enumerate() {
                // No legal position reaches the limit, which is what makes `transform` safe.
                *index = (*index + mine[image] + 2 * theirs[image]).min(Self::PATCH_FEATURES);
            }
        }
        let mut planes = ArrayVec::new();
        for (number, set) in (0..).zip(inputs.planes) {
            if Self::HAS_PLANES && set != 0 {
                planes.push(self.of_plane(number, set));
            }
        }
        ActiveFeatures {
            patches,
            planes,
            counts: family.active_counts(inputs),
        }
    }

    #[inline(always)]
    fn of_plane(&self, number: u16, set: u32) -> PerPatch<PATCHES> {
        let mut patches = [[0; SYMMETRIES]; PATCHES];
        for (patch, indices) in patches.iter_mut().enumerate() {
            let place = number * PATCHES as u16 + patch as u16;
            let first = Self::STONE_FEATURES + place * PLANE_PATCH_FEATURES;
            for (index, pattern) in indices.iter_mut().zip(sum_digits(&self.binary, set, patch)) {
                *index = first + pattern % PLANE_PATCH_FEATURES;
            }
        }
        patches
    }
}

/// What `set` adds to one patch's index in each image.
#[inline(always)]
fn sum_digits<const PATCHES: usize>(
    digits: &Digits<PATCHES>,
    set: u32,
    patch: usize,
) -> [u16; SYMMETRIES] {
    let mut sums = [0; SYMMETRIES];
    for (nibble, by_value) in digits.iter().enumerate() {
        for (sum, digit) in sums
            .iter_mut()
            .zip(by_value[set as usize >> (4 * nibble) & 15][patch])
        {
            *sum = u16::wrapping_add(*sum, digit);
        }
    }
    sums
}

/// The number whose digits say which of `points` are in `set`.
fn in_base(base: u16, set: u32, points: u32) -> u16 {
    let digits = (0..24).rev().filter(|point| points >> point & 1 == 1);
    digits.fold(0, |number, point| base * number + (set >> point & 1) as u16)
}

/// The indices of one position's features.
pub struct ActiveFeatures<const PATCHES: usize> {
    /// None of these two is above [`Self::FIRST_COUNT`]. An empty plane has no features.
    patches: PerPatch<PATCHES>,
    planes: ArrayVec<PerPatch<PATCHES>, PLANES>,
    counts: ArrayVec<usize, 4>,
}

impl<const PATCHES: usize> ActiveFeatures<PATCHES> {
    const FIRST_COUNT: usize = FeatureSet::<PATCHES>::PATCH_FEATURES as usize;

    /// The features of the stone counts, which all the images share.
    #[inline(always)]
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.counts.iter().map(|count| Self::FIRST_COUNT + count)
    }

    /// Calls `visit` with each feature of one image's patches.
    #[inline(always)]
    pub fn for_each_patch(&self, image: usize, mut visit: impl FnMut(usize)) {
        for indices in &self.patches {
            visit(indices[image].into());
        }
        if FeatureSet::<PATCHES>::HAS_PLANES {
            for plane in &self.planes {
                for indices in plane {
                    visit(indices[image].into());
                }
            }
        }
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
            self.for_each_patch(
                image,
                #[inline(always)]
                |feature| {
                    // SAFETY: no patch's feature is above `FIRST_COUNT`, which is checked above.
                    add(&mut accumulator, unsafe { rows.get_unchecked(feature) });
                },
            );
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

/// How many patches a family has, and how many features the stones have in them.
#[cfg(feature = "cli")]
pub fn stone_patches(family: Family) -> (usize, usize) {
    let count = match family {
        Family::Nine | Family::Lasker => 5,
        Family::Twelve => 7,
        Family::General { .. } => GENERAL,
    };
    (count, stone_features(patches(count), count).into())
}

/// How many features a family has, which is the number of the transformer's rows.
#[inline(always)]
pub fn features(family: Family) -> usize {
    let in_patches = match family {
        Family::Twelve => FeatureSet::<7>::PATCH_FEATURES,
        Family::Nine | Family::Lasker => FeatureSet::<5>::PATCH_FEATURES,
        Family::General { .. } => FeatureSet::<GENERAL>::PATCH_FEATURES,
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
pub fn predict<const PATCHES: usize>(
    cpu: impl Cpu,
    features: &FeatureSet<PATCHES>,
    family: Family,
    weights: &[u8],
    inputs: Inputs,
) -> Prediction {
    let Subnet { rows, heads } = Subnet::of(family, weights, subnet(inputs.plain));
    let transformed = features
        .active(family, inputs)
        .transform(cpu, rows, |_, _| {});
    let head = &heads[inputs::bucket(inputs.plain)];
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
        assert_eq!(features(Family::general(Board::NINE)), 4_219);
    }

    #[test]
    fn the_small_patches_tile_the_board_and_see_every_line_in_some_image() {
        for (board, patches) in [
            (Board::NINE, SMALL_PATCHES),
            (Board::TWELVE, SMALL_PATCHES_WITH_DIAGONALS),
        ] {
            assert_eq!(patches.iter().sum::<u32>(), board.points);
            assert_eq!(patches.map(u32::count_ones), [6; GENERAL]);
            for line in crate::tablebase::index::all_lines(board) {
                let is_seen = |&image: &u32| patches.iter().any(|patch| patch & image == image);
                assert!(board.images(line).iter().any(is_seen), "{line:x}");
            }
        }
    }

    #[test]
    fn each_feature_spells_a_patch_of_an_image() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut game = Referee::new(Rules::default());
        for _ in 0..18 {
            game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
            let position = game.position().plain();
            let active = WITH_DIAGONALS.active(Family::Twelve, position.into());
            for image in 0..SYMMETRIES {
                let [mine, theirs] =
                    [position.mine(), position.theirs()].map(|set| Board::NINE.image(set, image));
                let mut first = 0;
                let mut features = Vec::new();
                active.for_each_patch(image, |feature| features.push(feature));
                for (feature, patch) in features.into_iter().zip(LARGE_PATCHES) {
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
