//! The positions that a network learns from, with their exact values.

use std::ops::Range;

use fastrand::Rng;

use super::playouts::Playouts;
use super::sample::Sample;
use super::sampling::games::{self, POSITIONS_PER_GAME, Style};
use super::sampling::{SampleError, Stages, label_all};
use crate::engine::eval::net::Net;
use crate::engine::eval::net::inputs::{self, STAGES};
use crate::rules::PlainPosition;
use crate::tablebase::Tables;

/// The most positions that are labelled at once. Each such batch reads much of the tables.
const MOST_AT_ONCE: usize = 1 << 25;
/// The memory that labelling a batch takes.
pub const WORKING_BYTES: usize = MOST_AT_ONCE * 40;

pub struct Dataset<'a> {
    /// Each stage's samples, in the order in which they were made.
    pub stages: [Vec<Sample>; STAGES],
    tables: &'a Tables,
    rng: Rng,
    /// Called with the number of samples that each batch adds.
    on_batch: &'a dyn Fn(u64),
}

impl<'a> Dataset<'a> {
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
        self.fill(count, |dataset, stages, size| {
            let style = Style {
                stages,
                for_training: true,
            };
            let games = (size / POSITIONS_PER_GAME).max(1000);
            games::positions(dataset.tables, style, games, &mut dataset.rng)
        })
    }

    /// Fills each stage up to `count` from the playouts of `net` that start at the samples in `roots`.
    pub fn add_playouts(
        &mut self,
        count: usize,
        net: Net,
        roots: Range<usize>,
    ) -> Result<(), SampleError> {
        self.fill(count, |dataset, stages, size| {
            let playouts = Playouts {
                game: dataset.tables.rules().game,
                net,
                roots: dataset.stages.each_ref().map(|all| &all[roots.clone()]),
            };
            Ok(playouts.positions(stages, size, &mut dataset.rng))
        })
    }

    /// Labels what `draw` gives until each stage has `count` samples. `draw` is told which stages
    /// have room, and about how many positions are wanted.
    fn fill(
        &mut self,
        count: usize,
        draw: impl Fn(&mut Self, Stages, usize) -> Result<Vec<PlainPosition>, SampleError>,
    ) -> Result<(), SampleError> {
        let tables = self.tables;
        loop {
            let mut room = self.stages.each_ref().map(|samples| count - samples.len());
            if room == [0; STAGES] {
                return Ok(());
            }
            let size = (room[0] + room[1]).min(MOST_AT_ONCE);
            let stages = Stages {
                placing: room[0] > 0,
                sliding: room[1] > 0,
            };
            let mut positions = draw(self, stages, size)?;
            positions.retain(|&position| {
                let room = &mut room[inputs::stage(position)];
                let fits = *room > 0;
                *room -= usize::from(fits);
                fits
            });
            if positions.is_empty() {
                let fewest = self.stages[0].len().min(self.stages[1].len());
                return Err(SampleError::Exhausted(fewest as u64));
            }
            let label = |position| Some(Sample::new(position, tables.probe(position)?));
            for sample in label_all(tables, &positions, label)? {
                self.stages[inputs::stage(sample.position())].push(sample);
            }
            (self.on_batch)(positions.len() as u64);
        }
    }
}
