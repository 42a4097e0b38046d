//! Seeded positions with their exact values, for `moara sample`, Python and the suites.

mod games;
mod labelled;
mod lookup;
mod split;
mod stages;
mod uniform;

use std::collections::HashSet;

use fastrand::Rng;

pub use labelled::Labelled;
pub use lookup::{SampleError, label_all};
pub use split::Split;
pub use stages::{Stage, Stages};
pub use uniform::deal;

use crate::engine::Control;
use crate::rules::PlainPosition;
use crate::tablebase::Tables;
use split::CanonicalKey;

/// Each batch reads much of the tables, so they are large. The first few are not, so that a reader
/// need not wait for long.
const FIRST_BATCHES: [usize; 2] = [1 << 11, 1 << 15];
const FULL_BATCH: usize = 1 << 20;
/// About one position in so many is critical.
const POSITIONS_PER_CRITICAL: usize = 30;
/// A source counts as used up when less than one position in so many is new.
const MOST_DRAWS_PER_NEW: usize = 100;

/// Where positions come from.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Origin {
    /// Any unfinished position of the tables, each as likely as any other
    Uniform,
    /// Games of plausible and mostly sound moves, and the other moves that looked good in them
    Play,
}

/// Which positions to draw.
pub struct Request {
    pub origin: Origin,
    pub stages: Stages,
    pub only_critical: bool,
    /// No two are the same but for a symmetry or the colours.
    pub distinct: bool,
    pub split: Option<Split>,
    pub count: u64,
    pub seed: u64,
    /// Stopping this ends the work early, with an error.
    pub control: Control,
}

impl Request {
    /// Critical positions from play.
    pub fn critical(stages: Stages, count: u64, seed: u64) -> Self {
        Self {
            only_critical: true,
            ..Self::from_play(stages, count, seed)
        }
    }

    /// Distinct positions from play.
    pub fn from_play(stages: Stages, count: u64, seed: u64) -> Self {
        Self {
            origin: Origin::Play,
            stages,
            only_critical: false,
            distinct: true,
            split: None,
            count,
            seed,
            control: Control::new(),
        }
    }

    /// About `size` positions of the origin, less those of other splits, in random order.
    fn batch(
        &self,
        tables: &Tables,
        size: usize,
        rng: &mut Rng,
    ) -> Result<Vec<PlainPosition>, SampleError> {
        let mut batch = match self.origin {
            Origin::Uniform => uniform::positions(tables, self.stages, size, rng)?,
            Origin::Play => {
                games::positions(tables, self.stages, size / games::POSITIONS_PER_GAME, rng)?
            }
        };
        if let Some(split) = self.split {
            let board = tables.rules().board();
            batch.retain(|&position| CanonicalKey::of(board, position).split() == split);
        }
        rng.shuffle(&mut batch);
        Ok(batch)
    }

    fn label(
        &self,
        tables: &Tables,
        positions: &[PlainPosition],
    ) -> Result<Vec<Labelled>, SampleError> {
        let labelled = label_all(tables, positions, |position| {
            let position = (!self.control.is_stopped()).then_some(position)?;
            Labelled::new(tables, position)
        });
        let labelled: Option<Vec<_>> = labelled.into_iter().collect();
        let mut labelled = labelled.ok_or_else(|| SampleError::incomplete(tables))?;
        labelled.retain(|labelled| !self.only_critical || labelled.is_critical());
        Ok(labelled)
    }
}

/// All the positions at once.
pub fn collect(tables: &Tables, request: Request) -> Result<Vec<Labelled>, SampleError> {
    let mut all = Vec::new();
    draw(tables, request, |part| {
        all.extend(part);
        Ok::<_, SampleError>(())
    })?;
    Ok(all)
}

/// Hands the positions to `take` in parts. Asking for more gives the same ones first.
pub fn draw<E: From<SampleError>>(
    tables: &Tables,
    request: Request,
    mut take: impl FnMut(Vec<Labelled>) -> Result<(), E>,
) -> Result<(), E> {
    let board = tables.rules().board();
    let draws_for_each = match request.only_critical {
        true => POSITIONS_PER_CRITICAL,
        false => 1,
    };
    let mut rng = Rng::with_seed(request.seed);
    let mut seen = HashSet::new();
    let mut sizes = FIRST_BATCHES.into_iter();
    let mut given = 0;
    while given < request.count {
        let given_before = given;
        let size = sizes.next().unwrap_or(FULL_BATCH);
        let mut batch = request.batch(tables, size, &mut rng)?;
        let drawn = batch.len();
        if request.distinct {
            batch.retain(|&position| seen.insert(CanonicalKey::of(board, position)));
        }
        // Labelling is the dear part, so no more of the batch is labelled than seems needed.
        let mut rest = &batch[..];
        while !rest.is_empty() && given < request.count {
            let missing = (request.count - given).min(rest.len() as u64) as usize;
            let part;
            (part, rest) = rest.split_at(rest.len().min(missing * draws_for_each));
            let mut labelled = request.label(tables, part)?;
            labelled.truncate(missing);
            given += labelled.len() as u64;
            take(labelled)?;
        }
        let is_used_up = given == given_before || batch.len() * MOST_DRAWS_PER_NEW < drawn;
        if is_used_up && size == FULL_BATCH && given < request.count {
            return Err(SampleError::Exhausted(given).into());
        }
    }
    Ok(())
}
