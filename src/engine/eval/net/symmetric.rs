//! A first layer that looks at all 16 symmetric images of the board, with the same weights.
//!
//! Each image is cut into patches, and every way to fill a patch has a row of weights. An image's
//! rows are added up, clipped, and multiplied in pairs, which detects a pattern that spans patches.
//! The products of all the images are then pooled. So a pattern is learnt once, wherever it lies.

use std::array::from_fn;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use bytemuck::cast;

use super::inputs::{self, BUCKETS, Family};
use super::{Forecast, Head, layers};
use crate::cpu::Cpu;
use crate::rules::PlainPosition;
use crate::rules::morris::{Board, SYMMETRIES};

/// The products of one image.
pub const WIDTH: usize = 32;
pub const SECOND: usize = 32;
/// A sum of one. So few steps leave a byte room for the sums, and make the file pack small.
pub const ONE: i8 = 31;
/// A pooled product is full when a quarter of the images have it in full.
pub const POOL_SHIFT: u32 = 5;

/// One input's weights, in the pairs whose sums are multiplied.
pub type Row = [i8; 2 * WIDTH];

/// Each side of the outer and middle rings with its spoke; the inner ring; and the diagonals.
const POINTS: [u32; 7] = [
    0x02_07_07, 0x08_1c_1c, 0x20_70_70, 0x80_c1_c1, 0xff_00_00, 0x11_11_11, 0x44_44_44,
];

/// The rows of so many of the patches.
const fn patch_rows(patches: usize) -> u16 {
    match patches.checked_sub(1) {
        Some(last) => patch_rows(last) + 3u16.pow(POINTS[last].count_ones()),
        None => 0,
    }
}

pub static STRAIGHT: LazyLock<Cut<5>> = LazyLock::new(Cut::new);
pub static WITH_DIAGONALS: LazyLock<Cut<7>> = LazyLock::new(Cut::new);

/// A number for each patch of each image.
type PerPatch<const PATCHES: usize> = [[u16; SYMMETRIES]; PATCHES];

/// A way to cut the board. A patch's points are the digits of its row, in base three. So the rows
/// are sums over the stones, and a few vector additions find all of them at once.
#[repr(C, align(64))]
pub struct Cut<const PATCHES: usize> {
    /// What the mover's stones add, for each four points and each set of them.
    digits: [[PerPatch<PATCHES>; 16]; 6],
    /// The rows of the empty board.
    firsts: PerPatch<PATCHES>,
}

impl<const PATCHES: usize> Cut<PATCHES> {
    /// The rows of all the patches. Those of the stone counts follow.
    const ROWS: u16 = patch_rows(PATCHES);

    fn new() -> Self {
        let digits = |stones: u32| {
            let images = Board::NINE.images(stones);
            from_fn(|patch| images.map(|image| in_base_three(image, POINTS[patch])))
        };
        Self {
            digits: from_fn(|part| from_fn(|set| digits((set as u32) << (4 * part)))),
            firsts: from_fn(|patch| [patch_rows(patch); SYMMETRIES]),
        }
    }

    /// The rows of an unfinished position.
    #[inline(always)]
    pub fn inputs(&self, family: Family, position: PlainPosition) -> Inputs<PATCHES> {
        let digits =
            |stones: u32, part: usize| &self.digits[part][stones as usize >> (4 * part) & 15];
        let mut patches = self.firsts;
        for (patch, rows) in patches.iter_mut().enumerate() {
            let mut sums = [[0; SYMMETRIES]; 2];
            for (sums, stones) in sums.iter_mut().zip([position.mine(), position.theirs()]) {
                for part in 0..6 {
                    for (sum, digit) in sums.iter_mut().zip(digits(stones, part)[patch]) {
                        *sum = u16::wrapping_add(*sum, digit);
                    }
                }
            }
            for (image, row) in rows.iter_mut().enumerate() {
                *row = (*row + sums[0][image] + 2 * sums[1][image]).min(Self::ROWS);
            }
        }
        Inputs {
            patches,
            counts: family.counts(position),
        }
    }
}

/// The number whose digits say which of `points` have `stones`.
fn in_base_three(stones: u32, points: u32) -> u16 {
    let digits = (0..24).rev().filter(|point| points >> point & 1 == 1);
    digits.fold(0, |number, point| 3 * number + (stones >> point & 1) as u16)
}

/// The rows that one position selects.
pub struct Inputs<const PATCHES: usize> {
    /// None is above [`Self::FIRST_COUNT`].
    patches: PerPatch<PATCHES>,
    counts: ArrayVec<usize, 3>,
}

impl<const PATCHES: usize> Inputs<PATCHES> {
    const FIRST_COUNT: usize = Cut::<PATCHES>::ROWS as usize;

    /// The rows that all the images share.
    #[inline(always)]
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.counts.iter().map(|count| Self::FIRST_COUNT + count)
    }

    #[inline(always)]
    pub fn patches(&self, image: usize) -> impl Iterator<Item = usize> {
        self.patches.iter().map(move |rows| rows[image].into())
    }

    /// The pooled products. `on_image` sees each image's sums before they are clipped.
    #[inline(always)]
    pub fn pool(&self, rows: &[Row], mut on_image: impl FnMut(usize, &Row)) -> [u8; WIDTH] {
        assert!(Self::FIRST_COUNT < rows.len());
        let (mut shared, mut pool) = ([0; _], [1u16 << (POOL_SHIFT - 1); WIDTH]);
        for row in self.counts() {
            add(&mut shared, &rows[row]);
        }
        for image in 0..SYMMETRIES {
            let mut sums = shared;
            for row in self.patches(image) {
                // SAFETY: no patch's row is above `FIRST_COUNT`, which is checked above.
                add(&mut sums, unsafe { rows.get_unchecked(row) });
            }
            on_image(image, &sums);
            for sum in &mut sums {
                *sum = (*sum).clamp(0, ONE);
            }
            for (total, pair) in pool.iter_mut().zip(cast::<Row, [u16; WIDTH]>(sums)) {
                *total += (pair & 0xff) * (pair >> 8);
            }
        }
        let mut pooled = [0; WIDTH];
        for (pooled, total) in pooled.iter_mut().zip(pool) {
            *pooled = (total >> POOL_SHIFT).min(layers::ONE as u16) as u8;
        }
        pooled
    }
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row) {
    for (sum, &weight) in sums.iter_mut().zip(row) {
        *sum = sum.saturating_add(weight);
    }
}

/// A network has so many parts that share nothing.
pub const PARTS: usize = 3;

/// Sliding has one part. Placing has two, because it matters much who will place the last stone.
#[inline(always)]
pub fn part(position: PlainPosition) -> usize {
    match position.my_hand() {
        0 => 0,
        hand => 1 + usize::from(hand + position.their_hand()) % 2,
    }
}

/// The rows of a family's first layer.
#[inline(always)]
pub fn rows(family: Family) -> usize {
    family.count_rows()
        + usize::from(match family {
            Family::Twelve => Cut::<7>::ROWS,
            _ => Cut::<5>::ROWS,
        })
}

/// The bytes of one part's rows and heads.
#[inline(always)]
pub fn part_bytes(family: Family) -> usize {
    rows(family) * size_of::<Row>() + BUCKETS * size_of::<Head<WIDTH, SECOND>>()
}

#[inline(always)]
pub fn forecast(
    cpu: impl Cpu,
    family: Family,
    weights: &[u8],
    position: PlainPosition,
) -> Forecast {
    let own = &weights[part(position) * part_bytes(family)..][..part_bytes(family)];
    let (first, heads) = own.split_at(rows(family) * size_of::<Row>());
    let first = bytemuck::cast_slice(first);
    let pooled = match family {
        Family::Twelve => (WITH_DIAGONALS.inputs(family, position)).pool(first, |_, _| {}),
        _ => STRAIGHT.inputs(family, position).pool(first, |_, _| {}),
    };
    let head: &Head<WIDTH, SECOND> = &bytemuck::cast_slice(heads)[inputs::bucket(position)];
    head.apply(cpu, &pooled).forecast
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Referee, Rules};

    #[test]
    fn each_row_spells_a_patch_of_an_image() {
        let (mut rng, mut game) = (fastrand::Rng::with_seed(1), Referee::new(Rules::default()));
        for _ in 0..18 {
            game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
            let position = game.position().plain();
            let inputs = WITH_DIAGONALS.inputs(Family::Twelve, position);
            for image in 0..SYMMETRIES {
                let [mine, theirs] =
                    [position.mine(), position.theirs()].map(|set| Board::NINE.image(set, image));
                let mut first = 0;
                for (row, patch) in inputs.patches(image).zip(POINTS) {
                    let points = (0..24).rev().filter(|point| patch >> point & 1 == 1);
                    let digits =
                        points.map(|point| (mine >> point & 1) + 2 * (theirs >> point & 1));
                    assert_eq!(
                        row as u32,
                        first + digits.fold(0, |number, digit| 3 * number + digit)
                    );
                    first += 3u32.pow(patch.count_ones());
                }
            }
        }
    }
}
