//! Which sectors a solve must still work on, and in what order.

use std::collections::{BTreeSet, HashSet};
use std::io;

use rayon::prelude::*;

use super::tiling::Tilings;
use super::{SolveError, Store};
use crate::rules::morris::Morris;
use crate::tablebase::{Sector, TableError};

/// What is solved at one go.
pub struct Step {
    /// A sector, and the one that a slide leads to if that is another.
    pub sectors: Vec<Sector>,
    /// The tables that it reads.
    pub inputs: Vec<Sector>,
}

impl Step {
    fn new(game: &Morris, sector: Sector) -> Self {
        let mut sectors = vec![sector];
        if game.may_slide(sector.my_hand) && sector.after_slide() != sector {
            sectors.push(sector.after_slide());
        }
        let children = sectors.iter().flat_map(|sector| sector.children(game));
        let inputs = children.filter(|child| !sectors.contains(child)).collect();
        Self { sectors, inputs }
    }

    /// The sectors that it reads or writes.
    pub fn touched(&self) -> impl Iterator<Item = Sector> {
        self.inputs.iter().chain(&self.sectors).copied()
    }
}

/// The work that is left to do.
pub struct Plan {
    pub(super) store: Store,
    pub(super) game: Morris,
    pub(super) tilings: Tilings,
    /// Each comes after those that it needs.
    pub(super) steps: Vec<Step>,
    /// The sectors that have sound files from an earlier run.
    pub(super) done_before: Vec<Sector>,
    /// What is wrong with the files that will be made again.
    pub faults: Vec<String>,
}

impl Plan {
    /// Plans the sectors in which neither side has more than `max_stones`. Sound files are kept.
    pub fn new(store: Store, max_stones: u32) -> Result<Self, SolveError> {
        let game = store.rules.game;
        let mut sectors = store.rules.sectors();
        sectors.retain(|sector| sector.most_stones() <= max_stones);
        let check = |&sector: &Sector| {
            let renamed = store.rename_format_1(sector);
            renamed.map_err(|error| (store.id(sector), TableError::Io(error)))?;
            let check = |id| (store.open(id)?).check();
            let faults = store
                .ids(sector)
                .filter_map(|id| Some((id, check(id).err()?)));
            let worst = faults.max_by_key(|(_, error)| !matches!(error, TableError::Missing));
            worst.map_or(Ok(()), Err)
        };
        let checks: Vec<_> = sectors.par_iter().map(check).collect();
        let mut done_before = Vec::new();
        let mut faults = Vec::new();
        for (&sector, check) in sectors.iter().zip(checks) {
            match check {
                Ok(()) => done_before.push(sector),
                Err((_, TableError::Missing)) => {}
                // Somebody may still want this file.
                Err((id, error @ (TableError::Version(_) | TableError::Io(_)))) => {
                    let path = store.path(id);
                    return Err(SolveError::Table { path, error });
                }
                Err((id, error)) => {
                    faults.push(format!("table {} {error}", store.path(id).display()));
                }
            }
        }
        let mut done: HashSet<Sector> = done_before.iter().copied().collect();
        // A left-out sector is solved only for the kept ones that need it. In this order a table's
        // readers come soon after it, so that it can soon be deleted or shrunk.
        let mut kept = sectors;
        kept.retain(|sector| !sector.is_left_out(&game));
        kept.sort_by_key(|&it| (it.my_total() + it.their_total(), it.hands(), it));
        let mut plan = Self {
            store,
            game,
            tilings: Tilings::new(game),
            steps: Vec::new(),
            done_before,
            faults,
        };
        for sector in kept {
            plan.add(sector, &mut done);
        }
        Ok(plan)
    }

    fn add(&mut self, sector: Sector, done: &mut HashSet<Sector>) {
        if !done.contains(&sector) {
            let step = Step::new(&self.game, sector);
            done.extend(&step.sectors);
            for &child in &step.inputs {
                self.add(child, done);
            }
            self.steps.push(step);
        }
    }

    /// The tables to make, without those that are deleted again.
    pub fn tables(&self) -> impl Iterator<Item = Sector> {
        let made = self.steps.iter().flat_map(|step| &step.sectors).copied();
        made.filter(|made| !made.is_left_out(&self.game))
    }

    /// The tables that are there once it has run.
    pub fn kept(&self) -> impl Iterator<Item = Sector> {
        let earlier = self.done_before.iter().copied();
        let earlier = earlier.filter(|sector| !sector.is_left_out(&self.game));
        earlier
            .chain(self.tables())
            .collect::<BTreeSet<_>>()
            .into_iter()
    }

    /// The length of all their files.
    pub fn bytes(&self) -> io::Result<u64> {
        let ids = self.kept().flat_map(|sector| self.store.ids(sector));
        ids.map(|id| Ok(self.store.path(id).metadata()?.len()))
            .sum()
    }
}
