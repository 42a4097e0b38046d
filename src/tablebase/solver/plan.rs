//! Which sectors a solve must still work on, and in what order.

use std::collections::HashSet;

use rayon::prelude::*;

use super::tiling::Tilings;
use super::{SolveError, Store};
use crate::rules::morris::Morris;
use crate::tablebase::{Sector, TableError, folder};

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
}

/// The work that is left to do.
pub struct Plan {
    pub(super) store: Store,
    pub(super) game: Morris,
    pub(super) tilings: Tilings,
    /// Each comes after those that it needs.
    pub(super) steps: Vec<Step>,
    /// The left-out sectors that have a file from an earlier run.
    pub(super) leftovers: Vec<Sector>,
    /// What is wrong with the files that will be made again.
    pub faults: Vec<String>,
}

impl Plan {
    /// Plans the sectors in which neither side has more than `max_stones`. Sound files are kept.
    pub fn new(store: Store, max_stones: u32) -> Result<Self, SolveError> {
        let game = store.rules.game;
        let mut sectors = Sector::all(&game);
        let (mut done, mut faults) = (HashSet::new(), Vec::new());
        sectors.retain(|sector| sector.most_stones() <= max_stones);
        let check = |&sector: &Sector| {
            folder::make_way(store.id(sector), &store.folder)?;
            store.open(sector)?.check()
        };
        let checks: Vec<_> = sectors.par_iter().map(check).collect();
        for (&sector, check) in sectors.iter().zip(checks) {
            let path = store.path(sector);
            match check {
                Ok(()) => drop(done.insert(sector)),
                Err(TableError::Missing) => {}
                // Somebody may still want this file.
                Err(error @ (TableError::Version(_) | TableError::Io(_))) => {
                    return Err(SolveError::Table { path, error });
                }
                Err(error) => faults.push(format!("table {} {error}", path.display())),
            }
        }
        let is_left_out = |sector: &Sector| sector.is_left_out(&game);
        let (mut leftovers, mut kept): (Vec<_>, Vec<_>) =
            sectors.into_iter().partition(is_left_out);
        leftovers.retain(|sector| done.contains(sector));
        // The tables that a left-out sector is recovered from are among the kept ones. In this
        // order, neighbours share their left-out children, which can then soon be deleted.
        kept.sort_by_key(|sector| (sector.hands(), *sector));
        let mut plan = Self {
            store,
            game,
            tilings: Tilings::new(game),
            steps: Vec::new(),
            leftovers,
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
}
