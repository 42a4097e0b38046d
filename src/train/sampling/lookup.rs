//! Looks many positions up in the tables at once.
//!
//! A probe that must decompress its block costs a hundred times one that finds it in the cache. So
//! a batch is sorted into the tables' own order first.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::rules::{PlainPosition, State};
use crate::tablebase::{Sector, Tables};

/// Why there are no more positions.
#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    #[error("{0}the tables lack positions that are needed: run `moara solve`")]
    Incomplete(String),
    #[error("the tables gave only {0} such positions")]
    Exhausted(u64),
}

impl SampleError {
    /// The error for a failed probe, with any faults of the tables that explain it.
    pub fn incomplete(tables: &Tables) -> Self {
        let faults = tables.take_faults().into_iter().map(|fault| fault + "; ");
        Self::Incomplete(faults.collect())
    }
}

/// The two sectors that slides connect. A game only ever goes on to a smaller phase.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phase {
    stones_in_hand: u8,
    stones_on_board: u8,
    lesser_sector: Sector,
}

impl Phase {
    pub fn of(position: PlainPosition) -> Self {
        let sector = Sector::of(position);
        Self {
            stones_in_hand: sector.hands(),
            stones_on_board: sector.mine + sector.theirs,
            lesser_sector: sector.min(sector.after_slide()),
        }
    }
}

/// The `label` of each position, in the order given.
pub fn label_all<P: State, T: Send>(
    tables: &Tables,
    positions: &[P],
    label: impl Fn(P) -> Option<T> + Sync,
) -> Vec<Option<T>> {
    let mut by_phase = BTreeMap::<_, Vec<u32>>::new();
    for (index, &position) in (0..).zip(positions) {
        by_phase
            .entry(Phase::of(position.plain()))
            .or_default()
            .push(index);
    }
    let position = |&index: &u32| positions[index as usize];
    let mut labels: Vec<Option<T>> = positions.iter().map(|_| None).collect();
    for mut indices in by_phase.into_values() {
        indices.par_sort_by_cached_key(|index| tables.locality(position(index).plain()));
        let found: Vec<Option<T>> = indices.par_iter().map(position).map(&label).collect();
        for (index, label) in indices.into_iter().zip(found) {
            labels[index as usize] = label;
        }
    }
    labels
}
