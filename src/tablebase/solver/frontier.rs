//! The sparse frontier: when few positions are settled, each is queued for the other side alone.

use super::Shape;
use super::lanes::{LANES, Lanes};
use super::tiling::Tile;
use super::turn::RING_SYMMETRIES;
use crate::cpu::Cpu;
use crate::rules::morris::{Board, SYMMETRIES};
use crate::rules::points;
use crate::tablebase::index::Ranks;

/// A position in a tile that has just been settled, and whether its mover wins.
#[derive(Clone, Copy)]
pub struct Update(u32);

impl Update {
    #[inline(always)]
    fn new(column: usize, lane: usize, is_won: bool) -> Self {
        Self(((column * LANES + lane) * 2 + usize::from(is_won)) as u32)
    }

    #[inline(always)]
    pub fn column(self) -> usize {
        self.0 as usize / 2 / LANES
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize / 2 % LANES
    }

    #[inline(always)]
    pub fn is_won(self) -> bool {
        self.0 % 2 == 1
    }
}

/// For each symmetry and each way to fill the middle ring: its image, and that one's lane in its group.
pub struct RingImages([[[u8; 2]; 256]; RING_SYMMETRIES]);

impl RingImages {
    pub fn new() -> Self {
        Self(std::array::from_fn(|symmetry| {
            std::array::from_fn(|set| {
                let image = Board::NINE.image(set as u32, symmetry);
                let lane = Ranks::of_size(image.count_ones() as u8).rank(image);
                [image as u8, lane as u8]
            })
        }))
    }
}

/// The lanes of one column that have just been settled.
pub struct Settled {
    /// The mover's stones, packed into the free points.
    pub set: u32,
    pub lanes: Lanes,
    pub won: Lanes,
}

/// Queues each position for the tiles of `other`, the table in which it has just been moved to.
#[inline(always)]
pub fn enqueue(
    cpu: impl Cpu,
    tile: &Tile,
    settled: &[Settled],
    other: &Shape,
    ring_images: &RingImages,
    queues: &mut [Vec<Update>],
) {
    let &Shape {
        grid, ring, tiling, ..
    } = other;
    let mut images = [[0; SYMMETRIES]; LANES];
    for (images, &row) in images.iter_mut().zip(&tile.rows) {
        *images = grid.board.images(row);
    }
    for settled in settled {
        settled.lanes.for_each(
            #[inline(always)]
            |lane| {
                let images = &images[lane % LANES];
                let stones = cpu.pdep(settled.set, !images[0]);
                let class = tiling.classes[(stones >> ring) as usize];
                let group = &tiling.groups[usize::from(class.group)];
                let on_ring = usize::from((stones & ((1 << ring) - 1)) as u8);
                for symmetry in points(class.symmetries.into()).map(|bit| bit.index()) {
                    let [image, in_group] = ring_images.0[symmetry % RING_SYMMETRIES][on_ring];
                    let row = group.rest << ring | u32::from(image);
                    queues[group.tile].push(Update::new(
                        grid.column(cpu, images[symmetry % SYMMETRIES], row),
                        group.first_lane + usize::from(in_group),
                        settled.won.has(lane),
                    ));
                }
            },
        );
    }
}
