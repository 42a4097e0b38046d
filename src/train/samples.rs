//! The positions that a network learns from, with their exact values.

use std::ops::Range;

use fastrand::Rng;

use super::playouts::Playouts;
use crate::engine::eval::net::Net;
use crate::engine::eval::net::inputs::{self, STAGES};
use crate::rules::PlainPosition;
use crate::tablebase::{Exact, Tables, Wdl, code};
use crate::train::sampling::games::{self, POSITIONS_PER_GAME, Style};
use crate::train::sampling::{SampleError, label_all};

/// The most positions in a batch. Each batch reads much of the tables.
const MOST_AT_ONCE: usize = 1 << 25;
/// What a batch takes beside the samples.
pub const WORKING_BYTES: usize = MOST_AT_ONCE * 40;

/// A position and its value. Packed, because there are a hundred million.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Sample {
    position: PlainPosition,
    pub value: u8,
}

impl Sample {
    pub fn new(position: PlainPosition, value: u8) -> Self {
        Self { position, value }
    }

    #[inline(always)]
    pub fn position(self) -> PlainPosition {
        self.position
    }
}

/// The [`code`] of a value. Where the tables have no distance, the stones give a guess at it, so
/// that the network still knows which way the end lies.
fn target(position: PlainPosition, exact: Exact) -> u8 {
    code::of(exact).unwrap_or_else(|| {
        let (mine, theirs) = (position.my_total(), position.their_total());
        let is_won = exact.wdl == Wdl::Win;
        let (winner, loser) = if is_won {
            (mine, theirs)
        } else {
            (theirs, mine)
        };
        let turns = 6 * (loser - 2) + 2 * (12 - winner);
        code::in_plies(2 * turns as u8 + u8::from(is_won))
    })
}

/// Each stage's samples, in the order in which they were made.
pub struct Samples<'a> {
    pub stages: [Vec<Sample>; STAGES],
    tables: &'a Tables,
    rng: Rng,
    /// Hears how many each batch has added.
    on_batch: &'a dyn Fn(u64),
}

impl<'a> Samples<'a> {
    pub fn new(tables: &'a Tables, seed: u64, on_batch: &'a dyn Fn(u64)) -> Self {
        Self {
            stages: Default::default(),
            tables,
            rng: Rng::with_seed(seed),
            on_batch,
        }
    }

    /// Fills each stage up to `count` from plausible games.
    pub fn add_games(&mut self, count: usize) -> Result<(), SampleError> {
        self.fill(count, |samples, stages, size| {
            let style = Style {
                stages,
                for_training: true,
            };
            let games = (size / POSITIONS_PER_GAME).max(1000);
            games::positions(samples.tables, style, games, &mut samples.rng)
        })
    }

    /// Fills each stage up to `count` from what `net` plays after the samples in `roots`.
    pub fn add_playouts(
        &mut self,
        count: usize,
        net: Net,
        roots: Range<usize>,
    ) -> Result<(), SampleError> {
        self.fill(count, |samples, stages, size| {
            let playouts = Playouts {
                game: samples.tables.rules().game,
                net,
                roots: samples.stages.each_ref().map(|all| &all[roots.clone()]),
            };
            Ok(playouts.positions(stages, size, &mut samples.rng))
        })
    }

    /// `draw` gives about so many positions of the stages that have room.
    fn fill(
        &mut self,
        count: usize,
        draw: impl Fn(&mut Self, [bool; STAGES], usize) -> Result<Vec<PlainPosition>, SampleError>,
    ) -> Result<(), SampleError> {
        let tables = self.tables;
        loop {
            let mut room = self.stages.each_ref().map(|samples| count - samples.len());
            if room == [0; STAGES] {
                return Ok(());
            }
            let size = (room[0] + room[1]).min(MOST_AT_ONCE);
            let mut positions = draw(self, room.map(|room| room > 0), size)?;
            positions.retain(|&position| {
                let room = &mut room[inputs::stage(position)];
                std::mem::replace(room, room.saturating_sub(1)) > 0
            });
            if positions.is_empty() {
                let fewest = self.stages[0].len().min(self.stages[1].len());
                return Err(SampleError::Exhausted(fewest as u64));
            }
            let label = |position| Some(target(position, tables.probe(position)?));
            for (&position, value) in positions.iter().zip(label_all(tables, &positions, label)?) {
                self.stages[inputs::stage(position)].push(Sample::new(position, value));
            }
            (self.on_batch)(positions.len() as u64);
        }
    }
}
