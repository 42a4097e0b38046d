//! Which sectors a solve must still work on, and in what order.

use std::collections::{BTreeSet, HashSet};
use std::io;

use rayon::prelude::*;

use super::tiling::Tilings;
use super::{SolveError, Store};
use crate::tablebase::{Kind, Sector, TableError, TableRules};

/// What is solved at one go.
pub struct Step {
    /// A sector, and the one that a slide leads to if that is another.
    pub sectors: Vec<Sector>,
    /// The tables that it reads.
    pub inputs: Vec<Sector>,
}

impl Step {
    fn new(rules: &TableRules, sector: Sector) -> Self {
        let mut sectors = vec![sector];
        if rules.is_cyclic(sector) && sector.after_slide() != sector {
            sectors.push(sector.after_slide());
        }
        let children = sectors.iter().flat_map(|&sector| rules.children(sector));
        let mut seen = HashSet::<Sector>::from_iter(sectors.iter().copied());
        let inputs = children.filter(|&child| seen.insert(child)).collect();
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
    pub(super) rules: TableRules,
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
        let rules = store.rules;
        let mut sectors = rules.sectors();
        sectors.retain(|sector| sector.most_stones() <= max_stones);
        sectors.retain(|&sector| store.kind != Kind::Distances || rules.has_distances(sector));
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
        kept.retain(|&sector| !rules.leaves_out(sector));
        kept.sort_by_key(|&it| (it.my_total() + it.their_total(), it.hands(), it));
        let mut plan = Self {
            store,
            rules,
            tilings: Tilings::new(rules.game),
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
            let step = Step::new(&self.rules, sector);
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
        made.filter(|&made| !self.rules.leaves_out(made))
    }

    /// The tables that are there once it has run.
    pub fn kept(&self) -> impl Iterator<Item = Sector> {
        let earlier = self.done_before.iter().copied();
        let earlier = earlier.filter(|&sector| !self.rules.leaves_out(sector));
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
