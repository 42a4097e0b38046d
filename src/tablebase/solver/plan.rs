//! Which sectors a solve must still work on, in what order, and what that takes.

use std::collections::HashSet;

use super::{SolveError, Solver, Store};
use crate::cpu::with_cpu;
use crate::rules::morris::Morris;
use crate::tablebase::index::binomial;
use crate::tablebase::{Kind, Sector, TableError};

/// How much longer a position takes when stones slide than when they are placed.
const SLIDING_COST: u64 = 5;

/// The work that is left to do.
pub struct Plan {
    store: Store,
    game: Morris,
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
        match self.game.may_slide(sector.my_hand) && partner != sector {
            true => vec![sector, partner],
            false => vec![sector],
        }
    }

    /// The tables that a step reads.
    fn inputs(&self, step: Sector) -> Vec<Sector> {
        let own = self.solved_with(step);
        let children = own.iter().flat_map(|sector| sector.children(&self.game));
        children.filter(|child| !own.contains(child)).collect()
    }

    /// The left-out sectors that no step needs after step `number`.
    fn spent_after(&self, number: usize) -> Vec<Sector> {
        let mut inputs = self.inputs(self.steps[number]);
        inputs.retain(|&input| input.is_left_out(&self.game) && !self.is_needed(input, number + 1));
        inputs
    }

    fn is_needed(&self, sector: Sector, first_step: usize) -> bool {
        self.steps[first_step..]
            .iter()
            .any(|&step| self.inputs(step).contains(&sector))
    }

    /// About the slots of a sector: one in 16 of its positions, and a few for symmetric rows.
    fn slots(&self, sector: Sector) -> u64 {
        let points = self.game.board.points.count_ones();
        let rows = binomial(points, sector.theirs) as u64 / 15 + 1;
        rows * binomial(points - u32::from(sector.theirs), sector.mine) as u64
    }

    fn own_slots(&self, step: Sector) -> u64 {
        let own = self.solved_with(step).into_iter();
        own.map(|sector| self.slots(sector)).sum()
    }

    fn work_of(&self, step: Sector) -> u64 {
        let slides = self.game.may_slide(step.my_hand);
        self.own_slots(step) * if slides { SLIDING_COST } else { 1 }
    }

    /// The number of tables to make, without those that are deleted again.
    pub fn tables(&self) -> usize {
        let made = self.steps.iter().flat_map(|&step| self.solved_with(step));
        made.filter(|made| !made.is_left_out(&self.game)).count()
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
            let inputs = self.inputs(step).into_iter();
            let largest_input = inputs.map(|input| self.slots(input)).max().unwrap_or(0);
            // A byte for each value, and for its open moves where stones slide. Beside them lie one
            // folded table, and for placing the table that a quiet move leads to.
            let sliding = self.game.may_slide(step.my_hand);
            let arrays = self.own_slots(step) * (1 + u64::from(sliding))
                + largest_input * (1 + u64::from(step.hands() > 0));
            needs.memory = needs.memory.max(arrays + (64 << 20));
            disk += self.solved_with(step).into_iter().map(bytes).sum::<u64>();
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
        let spent = self.leftovers.iter().copied();
        (spent.filter(|&sector| !self.is_needed(sector, 0))).try_for_each(delete)?;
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
