//! The time, memory and disk that a plan will take.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::lanes::LANES;
use super::plan::{Plan, Step};
use super::slides::{Slides, TileState};
use super::values::Columns;
use crate::cpu::with_cpu;
use crate::tablebase::index::{Grid, binomial};
use crate::tablebase::{Kind, Sector};

/// What the program, the tilings and the allocator hold beside the steps.
pub const OVERHEAD: u64 = 64 << 20;

/// What a solve needs, in bytes.
pub struct Needs {
    /// For the largest step.
    pub memory: u64,
    /// Beyond what is already used.
    pub disk: u64,
}

impl Plan {
    fn width(&self, sector: Sector) -> u64 {
        let points = self.game.board.points.count_ones();
        binomial(points - u32::from(sector.theirs), sector.mine) as u64
    }

    fn tiles(&self, sector: Sector) -> u64 {
        self.tilings.of(sector.theirs).tiles.len() as u64
    }

    /// The positions of a sector's file.
    fn slots(&self, sector: Sector) -> u64 {
        Grid::new(self.game.board, sector).slots() as u64
    }

    /// The same with the spare lanes of its tiles.
    fn lanes(&self, sector: Sector) -> u64 {
        self.tiles(sector) * self.width(sector) * LANES as u64
    }

    /// The work of a step. The unit is what one sweep over all moves takes for a position.
    pub(super) fn work_of(&self, step: &Step) -> u64 {
        // From the solves of the three large games. The last, for Lasker with distances, is a guess.
        let [placing, sliding, both] = match self.store.kind {
            Kind::Wdl => [10, 44, 13],
            Kind::Distances => [27, 130, 52],
        };
        let cost = |&sector: &Sector| match sector.after_placement() {
            None => sliding * self.lanes(sector),
            Some(child) => {
                let each = if self.game.early_slides {
                    both
                } else {
                    placing
                };
                each * (self.lanes(sector) + self.lanes(child)) / 2
            }
        };
        step.sectors.iter().map(cost).sum()
    }

    /// All the work, in the units that [`Self::run`] reports.
    pub fn work(&self) -> u64 {
        self.steps.iter().map(|step| self.work_of(step)).sum()
    }

    /// How long the work will take here, from a sweep over a few tiles on all threads.
    pub fn time(&self) -> std::io::Result<Duration> {
        let stones = self.game.stones.min(7);
        let grid = Grid::new(self.game.board, Sector::new([stones, stones, 0, 0]));
        let (slides, tile) = (
            Slides::new(grid, stones, false),
            &self.tilings.of(stones).tiles[0],
        );
        // A short job deserves no more than a short trial.
        let size = (grid.width * LANES) as u64;
        let sweeps = (self.work() / size / 1000).clamp(2, 100);
        let trial = |_: rayon::BroadcastContext| {
            let (mut known, mut replies) = (Columns::new(grid.width)?, Columns::new(grid.width)?);
            let (mut open, mut due) = (Columns::<1>::new(grid.width)?, vec![0; grid.width]);
            let state = &mut TileState {
                tile,
                known: &mut known,
                replies: &mut replies,
                open: open.as_flattened_mut(),
                due: &mut due,
            };
            let sweep = |_| {
                let began = Instant::now();
                with_cpu!(cpu => slides.take_in(cpu, state, &[], true));
                began.elapsed()
            };
            std::io::Result::Ok(Vec::from_iter((0..sweeps).map(sweep)))
        };
        let times: Result<Vec<_>, _> = rayon::broadcast(trial).into_iter().collect();
        let mut times = times?.concat();
        // The median, because the first sweep pays for its memory and others are interrupted.
        times.sort();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let at_once = size * cores.min(rayon::current_num_threads()) as u64;
        Ok(times[times.len() / 2].mul_f64(self.work() as f64 / at_once as f64))
    }

    /// The bytes that a step holds at its peak.
    pub(super) fn memory_of(&self, step: &Step) -> u64 {
        let (bits, threads) = (self.store.kind.bits() as u64, rayon::current_num_threads());
        let own: u64 = step.sectors.iter().map(|&own| self.lanes(own)).sum();
        // Each thread works in two tiles, and blocks take a little more room than tiles do.
        let scratch =
            |sector| 2 * self.width(sector) * LANES as u64 * self.tiles(sector).min(threads as u64);
        let blocks = |sector| self.slots(sector) * 4 / 3;
        let exits = |&sector: &Sector| match sector.after_placement() {
            // The sector's own values take no memory until the child's file is gone again.
            Some(child) => {
                let filling = self.slots(child) + scratch(child);
                let reading = self.lanes(sector) + scratch(child.after_slide());
                own - self.lanes(sector) + 2 * blocks(child) + filling.max(reading)
            }
            None => 0,
        };
        let slides = |&sector: &Sector| {
            let child = sector.after_slide();
            let taken = child.less_a_capture().map_or(0, |taken| self.slots(taken));
            own + blocks(child) + (taken + scratch(child)).max(scratch(sector))
        };
        let mut peak = step.sectors.iter().map(exits).max().unwrap_or(0) * bits;
        if self.game.may_slide(step.sectors[0].my_hand) {
            // Five bits of state, and three for the news.
            peak = peak.max(own * (bits + 8));
            peak = peak.max(step.sectors.iter().map(slides).max().unwrap_or(0) * bits);
        }
        peak / 8
    }

    /// How many steps read each left-out sector.
    pub(super) fn readers(&self) -> HashMap<Sector, usize> {
        let mut readers = HashMap::new();
        let inputs = self.steps.iter().flat_map(|step| &step.inputs);
        for &input in inputs.filter(|input| input.is_left_out(&self.game)) {
            *readers.entry(input).or_default() += 1;
        }
        readers
    }

    pub fn needs(&self) -> Needs {
        let slots_per_byte = match self.store.kind {
            Kind::Wdl => 11.5,
            Kind::Distances => 2.3,
        };
        let bytes = |&sector: &Sector| (self.slots(sector) as f64 / slots_per_byte) as u64 + 4096;
        let (mut needs, mut disk) = (Needs { memory: 0, disk: 0 }, 0u64);
        let mut readers = self.readers();
        for step in &self.steps {
            needs.memory = needs.memory.max(self.memory_of(step) / 32 * 33 + OVERHEAD);
            disk += step.sectors.iter().map(bytes).sum::<u64>();
            needs.disk = needs.disk.max(disk);
            disk = disk.saturating_sub(spent(&mut readers, step).iter().map(bytes).sum());
        }
        needs
    }
}

/// Counts a step as done, and returns the left-out sectors that then have no reader.
pub fn spent(readers: &mut HashMap<Sector, usize>, step: &Step) -> Vec<Sector> {
    let is_spent = |input: &Sector| {
        readers.get_mut(input).is_some_and(|count| {
            *count -= 1;
            *count == 0
        })
    };
    step.inputs.iter().copied().filter(is_spent).collect()
}
