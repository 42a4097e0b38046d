//! Deals a table's rows to the lanes of tiles.
//!
//! Every symmetry maps the middle ring to itself. So rows that differ only there stay together
//! under all of them, and such a *group* lies side by side in one tile. A group has a lane for every
//! way to fill the middle ring, also where a symmetry lets the file leave that row out.

use std::sync::OnceLock;

use super::lanes::{LANES, Lanes};
use crate::rules::morris::{Board, Regional};
use crate::rules::{Point, points};
use crate::tablebase::index::{MOST_STONES, binomial, rows, subsets};

/// The points beside the middle ring.
pub const REST_POINTS: u32 = 16;

/// The rows that have the same stones off the middle ring.
#[derive(Clone, Copy)]
pub struct Group {
    /// Those stones, shifted down.
    pub rest: u32,
    /// The number of stones on the middle ring.
    pub on_ring: u8,
    pub tile: usize,
    pub first_lane: usize,
}

/// Which group stands for some stones off the middle ring.
#[derive(Clone, Copy, Default)]
pub struct Class {
    pub group: u16,
    /// A bit for each symmetry that leads there.
    pub symmetries: u16,
}

/// Up to 256 rows that are solved side by side.
#[derive(Default)]
pub struct Tile {
    /// Those of one size come together.
    pub groups: Vec<Group>,
    /// The stones of each lane's row.
    pub rows: Vec<u32>,
    /// The lanes that the file has, each with its row's number there.
    pub stored: Vec<(usize, usize)>,
    pub stored_lanes: Lanes,
    /// The lanes whose row has a stone that a mill may take.
    pub exposed: Lanes,
    /// For each lane, the free points on which a stone takes by coming between two.
    pub interventions: Vec<u32>,
    /// The same by the free point's number: the lanes in which it is such a one.
    pub intervenes: [Lanes; Point::COUNT],
}

/// The tiles of the tables whose rows have one number of stones.
pub struct Tiling {
    pub tiles: Vec<Tile>,
    /// In the order of the tiles.
    pub groups: Vec<Group>,
    /// By the stones off the middle ring.
    pub classes: Vec<Class>,
}

/// The points of the middle ring. Six Men's has none, so each of its rows is a group.
pub fn ring_points(board: Board) -> u32 {
    board.points.count_ones() - REST_POINTS
}

impl Tiling {
    fn new(game: &Regional, stones: u8) -> Self {
        let board = game.morris.board;
        let ring = ring_points(board);
        let file_rows = rows(board, stones);
        let mut waiting = vec![Vec::new(); ring as usize + 1];
        for group in file_rows.chunk_by(|one, other| one >> ring == other >> ring) {
            let rest = group[0] >> ring;
            waiting[usize::from(stones) - rest.count_ones() as usize].push(rest);
        }
        // The largest groups go first, and smaller ones fill the gaps.
        let mut sizes: Vec<u8> = (0..=ring as u8).collect();
        sizes.sort_by_key(|&on_ring| std::cmp::Reverse(binomial(ring, on_ring)));
        let mut tiles = Vec::new();
        while waiting.iter().any(|rests| !rests.is_empty()) {
            let mut tile = Tile::default();
            for &on_ring in &sizes {
                while tile.rows.len() + binomial(ring, on_ring) <= LANES
                    && let Some(rest) = waiting[usize::from(on_ring)].pop()
                {
                    tile.groups.push(Group {
                        rest,
                        on_ring,
                        tile: tiles.len(),
                        first_lane: tile.rows.len(),
                    });
                    let filled = subsets(ring, on_ring).map(|set| rest << ring | set);
                    tile.rows.extend(filled);
                }
            }
            for (lane, row) in tile.rows.iter().enumerate() {
                if let Ok(number) = file_rows.binary_search(row) {
                    tile.stored.push((lane, number));
                    tile.stored_lanes.insert(lane);
                }
                if game.morris.victims(*row) != 0 {
                    tile.exposed.insert(lane);
                }
                let mut interventions = 0;
                for (number, point) in points(board.points ^ row).enumerate() {
                    if game.flanked(*row, point) != 0 {
                        interventions |= point.bit();
                        tile.intervenes[number].insert(lane);
                    }
                }
                tile.interventions.push(interventions);
            }
            tiles.push(tile);
        }
        let groups = tiles.iter().flat_map(|tile| &tile.groups);
        let groups: Vec<Group> = groups.copied().collect();
        let mut classes = vec![Class::default(); 1 << REST_POINTS];
        for (number, group) in groups.iter().enumerate() {
            let least = group.rest << ring;
            for set in board.images(least) {
                let images = board.images(set).into_iter().enumerate();
                let ways = images.filter(|&(_, image)| image == least);
                classes[(set >> ring) as usize] = Class {
                    group: number as u16,
                    symmetries: ways.map(|(symmetry, _)| 1 << symmetry).sum(),
                };
            }
        }
        Self {
            tiles,
            groups,
            classes,
        }
    }
}

/// Builds each [`Tiling`] of a game when it is first needed.
pub struct Tilings {
    game: Regional,
    by_stones: [OnceLock<Tiling>; MOST_STONES + 1],
}

impl Tilings {
    pub fn new(game: Regional) -> Self {
        let by_stones = Default::default();
        Self { game, by_stones }
    }

    pub fn of(&self, stones: u8) -> &Tiling {
        self.by_stones[usize::from(stones)].get_or_init(|| Tiling::new(&self.game, stones))
    }
}
