//! Which sectors a solve must still work on, in what order, and what that takes.

use std::collections::HashSet;

use super::store::Store;
use super::{SolveError, Solver};
use crate::cpu::with_cpu;
use crate::tablebase::index::binomial;
use crate::tablebase::{Kind, Sector, TableError};

/// How much longer a position takes when stones slide than when they are placed.
const SLIDING_COST: u64 = 5;

/// The work that is left to do.
pub struct Plan {
    store: Store,
    /// Each comes after the sectors that it needs, and stands also for the one a slide leads to.
    steps: Vec<Sector>,
    /// The left-out sectors that have a file from an earlier run.
    leftovers: Vec<Sector>,
    /// What is wrong with the files that will be made again.
    pub faults: Vec<String>,
}

/// What a solve needs, in bytes.
pub struct Needs {
    pub memory: u64,
    pub disk: u64,
}

impl Plan {
    /// Plans the sectors in which neither side has more than `max_stones`. Sound files are kept.
    pub fn new(store: Store, max_stones: u32) -> Result<Self, SolveError> {
        let game = store.rules.game;
        let mut sectors = Sector::all(&game);
        let (mut done, mut faults) = (HashSet::new(), Vec::new());
        sectors.retain(|sector| sector.most_stones() <= max_stones);
        for &sector in &sectors {
            let path = store.path(sector);
            match store.open(sector).and_then(|table| table.check()) {
                Ok(()) => drop(done.insert(sector)),
                Err(TableError::Missing) => {}
                // Somebody may still want this file.
                Err(error @ (TableError::Version(_) | TableError::Io(_))) => {
                    return Err(SolveError::Table { path, error });
                }
                Err(error) => faults.push(format!("table {} {error}", path.display())),
            }
        }
        let (left_out, mut kept): (Vec<_>, Vec<_>) = sectors
            .into_iter()
            .partition(|sector| sector.is_left_out(&game));
        // The tables that a left-out sector is recovered from are among the kept ones. In this
        // order, neighbours share their left-out children, which can then soon be deleted.
        kept.sort_by_key(|sector| (sector.hands(), *sector));
        let leftovers = left_out
            .into_iter()
            .filter(|sector| done.contains(sector))
            .collect();
        let mut plan = Self {
            store,
            steps: Vec::new(),
            leftovers,
            faults,
        };
        for sector in kept {
            plan.schedule(sector, &mut done);
        }
        Ok(plan)
    }

    fn schedule(&mut self, sector: Sector, done: &mut HashSet<Sector>) {
        if !done.contains(&sector) {
            done.extend(self.solved_with(sector));
            for child in self.inputs(sector) {
                self.schedule(child, done);
            }
            self.steps.push(sector);
        }
    }

    /// The one or two sectors of a step.
    fn solved_with(&self, sector: Sector) -> Vec<Sector> {
        let partner = sector.after_slide();
        let paired = self.store.rules.game.may_slide(sector.my_hand) && partner != sector;
        [sector]
            .into_iter()
            .chain(paired.then_some(partner))
            .collect()
    }

    /// The tables that a step reads.
    fn inputs(&self, step: Sector) -> Vec<Sector> {
        let own = self.solved_with(step);
        let children = own
            .iter()
            .flat_map(|sector| sector.children(&self.store.rules.game));
        children.filter(|child| !own.contains(child)).collect()
    }

    /// The left-out sectors that no step needs after step `number`.
    fn spent_after(&self, number: usize) -> Vec<Sector> {
        let mut inputs = self.inputs(self.steps[number]);
        inputs.retain(|&input| {
            input.is_left_out(&self.store.rules.game) && !self.is_needed(input, number + 1)
        });
        inputs
    }

    fn is_needed(&self, sector: Sector, first_step: usize) -> bool {
        self.steps[first_step..]
            .iter()
            .any(|&step| self.inputs(step).contains(&sector))
    }

    /// About the slots of a sector: one in 16 of its positions, and a few for symmetric rows.
    fn slots(&self, sector: Sector) -> u64 {
        let points = self.store.rules.game.board.points.count_ones();
        let rows = binomial(points, sector.theirs) as u64 / 15 + 1;
        rows * binomial(points - u32::from(sector.theirs), sector.mine) as u64
    }

    fn work_of(&self, step: Sector) -> u64 {
        let slots: u64 = self
            .solved_with(step)
            .iter()
            .map(|&sector| self.slots(sector))
            .sum();
        if self.store.rules.game.may_slide(step.my_hand) {
            SLIDING_COST * slots
        } else {
            slots
        }
    }

    /// The number of tables to make.
    pub fn tables(&self) -> usize {
        self.steps
            .iter()
            .map(|&step| self.solved_with(step).len())
            .sum()
    }

    /// All the work, in the units that [`Self::run`] reports.
    pub fn work(&self) -> u64 {
        self.steps.iter().map(|&step| self.work_of(step)).sum()
    }

    /// An estimate of the peak memory, and of the disk space beyond what is already used.
    pub fn needs(&self) -> Needs {
        let slots_per_byte = match self.store.kind {
            Kind::Wdl => 10.0,
            Kind::Distances => 1.8,
        };
        let bytes = |sector| (self.slots(sector) as f64 / slots_per_byte) as u64 + 4096;
        let (mut needs, mut disk) = (Needs { memory: 0, disk: 0 }, 0u64);
        for (number, &step) in self.steps.iter().enumerate() {
            let own = self.solved_with(step);
            let own_slots: u64 = own.iter().map(|&sector| self.slots(sector)).sum();
            let inputs = self
                .inputs(step)
                .into_iter()
                .map(|sector| self.slots(sector));
            let largest_input = inputs.max().unwrap_or(0);
            // A byte for each value, and for its open moves where stones slide. Beside them lie one
            // folded table, and for placing the table that a quiet move leads to.
            let sliding = self.store.rules.game.may_slide(step.my_hand);
            let arrays = own_slots * (1 + u64::from(sliding))
                + largest_input * (1 + u64::from(step.hands() > 0));
            needs.memory = needs.memory.max(arrays + (64 << 20));
            disk += own.into_iter().map(bytes).sum::<u64>();
            needs.disk = needs.disk.max(disk);
            disk = disk.saturating_sub(self.spent_after(number).into_iter().map(bytes).sum());
        }
        needs
    }

    /// Solves, and after each step tells `on_step` its share of the work.
    pub fn run(&self, mut on_step: impl FnMut(u64)) -> Result<(), SolveError> {
        let delete = |sector| {
            let path = self.store.path(sector);
            std::fs::remove_file(&path).map_err(|error| SolveError::Write { path, error })
        };
        self.leftovers
            .iter()
            .filter(|&&s| !self.is_needed(s, 0))
            .try_for_each(|&s| delete(s))?;
        with_cpu!(cpu => {
            let solver = Solver::new(cpu, &self.store);
            for (number, &step) in self.steps.iter().enumerate() {
                solver.solve(step)?;
                self.spent_after(number).into_iter().try_for_each(delete)?;
                on_step(self.work_of(step));
            }
        });
        Ok(())
    }
}
