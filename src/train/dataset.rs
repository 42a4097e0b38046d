//! The positions that a network learns from, with their exact values.

use std::ops::Range;

use fastrand::Rng;

use super::playouts::Playouts;
use super::sample::Sample;
use super::sampling::games::{self, POSITIONS_PER_GAME, Style};
use super::sampling::{SampleError, Stages, label_all};
use crate::engine::eval::net::Net;
use crate::engine::eval::net::inputs::{self, STAGES};
use crate::rules::{Game, PlainPosition};
use crate::tablebase::{Tables, Wdl};

/// The most positions that are labelled at once. Each such batch reads much of the tables.
const MOST_AT_ONCE: usize = 1 << 25;
/// The memory that labelling a batch takes.
pub const WORKING_BYTES: usize = MOST_AT_ONCE * 40;
/// The lengths of the random openings.
const OPENING_PLIES: Range<u32> = 0..8;

pub struct Dataset<'a> {
    /// Each stage's samples, in the order in which they were made.
    pub stages: [Vec<Sample>; STAGES],
    /// Whether the tables gave the length of every win and loss.
    pub has_distances: bool,
    tables: &'a Tables,
    rng: Rng,
    /// Called with the number of samples that each batch adds.
    on_batch: &'a dyn Fn(u64),
}

impl<'a> Dataset<'a> {
    pub fn new(tables: &'a Tables, seed: u64, on_batch: &'a dyn Fn(u64)) -> Self {
        Self {
            stages: Default::default(),
            has_distances: true,
            tables,
            rng: Rng::with_seed(seed),
            on_batch,
        }
    }

    /// Fills each stage up to `count` from plausible games.
    pub fn add_games(&mut self, count: usize) -> Result<(), SampleError> {
        self.fill([count; STAGES], |dataset, stages, size| {
            let style = Style {
                stages,
                for_training: true,
            };
            let games = (size / POSITIONS_PER_GAME).max(1000);
            games::positions(dataset.tables, style, games, &mut dataset.rng)
        })
    }

    /// Adds up to `count` positions after a few random placements. They are calm, and so few that
    /// games would hardly teach them.
    pub fn add_openings(&mut self, count: usize) -> Result<(), SampleError> {
        let rules = self.tables.rules();
        let start = rules.as_rules().start().plain();
        let rng = &mut self.rng;
        let mut opening = |_| {
            (0..rng.u32(OPENING_PLIES)).try_fold(start, |position, _| {
                Some(position.after(rng.choice(rules.game.moves(position))?))
            })
        };
        let mut positions = Vec::from_iter((0..count).filter_map(&mut opening));
        positions.retain(|&it| inputs::stage(it) == 0 && rules.game.outcome(it).is_none());
        self.label(&positions)
    }

    /// Fills each stage up to its count from the playouts of `net` that start at the samples in `roots`.
    pub fn add_playouts(
        &mut self,
        counts: [usize; STAGES],
        net: Net,
        roots: Range<usize>,
    ) -> Result<(), SampleError> {
        self.fill(counts, |dataset, stages, size| {
            let playouts = Playouts {
                game: dataset.tables.rules().game,
                net,
                roots: dataset.stages.each_ref().map(|all| &all[roots.clone()]),
            };
            Ok(playouts.positions(stages, size, &mut dataset.rng))
        })
    }

    /// Labels what `draw` gives until each stage has its count of samples. `draw` is told which stages
    /// have room, and about how many positions are wanted.
    fn fill(
        &mut self,
        counts: [usize; STAGES],
        draw: impl Fn(&mut Self, Stages, usize) -> Result<Vec<PlainPosition>, SampleError>,
    ) -> Result<(), SampleError> {
        loop {
            let mut room =
                [0, 1].map(|stage| counts[stage].saturating_sub(self.stages[stage].len()));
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
            self.label(&positions)?;
        }
    }

    fn label(&mut self, positions: &[PlainPosition]) -> Result<(), SampleError> {
        let tables = self.tables;
        let values = label_all(tables, positions, |position| tables.probe(position))?;
        for (&position, value) in positions.iter().zip(values) {
            self.has_distances &= value.wdl == Wdl::Draw || value.plies.is_some();
            self.stages[inputs::stage(position)].push(Sample::new(position, value));
        }
        (self.on_batch)(positions.len() as u64);
        Ok(())
    }
}
