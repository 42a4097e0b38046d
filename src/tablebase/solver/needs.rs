//! The work, memory and disk that a plan will take.

use std::collections::HashMap;

use super::lanes::LANES;
use super::plan::{Plan, Step};
use super::{handover, swings};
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
        let points = self.rules.board().points.count_ones();
        binomial(points - u32::from(sector.theirs), sector.mine) as u64
    }

    fn tiles(&self, sector: Sector) -> u64 {
        self.tilings.of(sector.theirs).tiles.len() as u64
    }

    /// The positions of a sector's file.
    fn slots(&self, sector: Sector) -> u64 {
        Grid::new(self.rules.board(), sector).slots() as u64
    }

    /// The positions of its tiles, spare lanes included.
    fn lanes(&self, sector: Sector) -> u64 {
        self.tiles(sector) * self.width(sector) * LANES as u64
    }

    /// The work of a step. The unit is what one sweep over all moves takes for a position.
    pub(super) fn work_of(&self, step: &Step) -> u64 {
        // From the solves of the three large games. The last, for Lasker with distances, is a guess.
        let [placing, sliding, both] = match self.store.kind {
            Kind::Wdl | Kind::Dtz => [14, 66, 22],
            Kind::Distances => [27, 130, 52],
        };
        let cost = |&sector: &Sector| match sector.after_placement() {
            None if self.rules.slides_once(sector) => placing * self.lanes(sector),
            None if self.rules.has_swings(sector) => 2 * sliding * self.lanes(sector),
            None => sliding * self.lanes(sector),
            Some(child) => {
                let each = if self.rules.game.morris.early_slides {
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

    /// The bytes that a step holds at its peak.
    pub(super) fn memory_of(&self, step: &Step) -> u64 {
        let has_distances = self.store.kind == Kind::Distances;
        let bits = if has_distances { 8 } else { 2 };
        let threads = rayon::current_num_threads();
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
            let taken = child.less(1).map_or(0, |taken| self.slots(taken));
            own + blocks(child) + (taken + scratch(child)).max(scratch(sector))
        };
        let mut peak = step.sectors.iter().map(exits).max().unwrap_or(0) * bits;
        let first = step.sectors[0];
        if self.rules.slides_once(first) {
            peak = peak.max(slides(&first) * bits);
        }
        if self.rules.is_cyclic(first) {
            // Five bits of state, three for the frontiers, and about four for the DTZ of the losses.
            peak = peak.max(own * (bits + if has_distances { 8 } else { 12 }));
            peak = peak.max(step.sectors.iter().map(slides).max().unwrap_or(0) * bits);
        }
        let bytes = peak / 8 + self.regional_memory(step, own) * bits / 8;
        let swinging = step.sectors.iter().map(|&it| self.swing_memory(it, own));
        swinging.fold(bytes + self.handover_memory(first), u64::max)
    }

    /// The positions that a step holds beside those of a plain game, which `own` of them has.
    fn regional_memory(&self, step: &Step, own: u64) -> u64 {
        let game = &self.rules.game;
        let is_larger = game.take_per_mill || game.intervention || game.black_slides_first;
        // Retrograde analysis takes more than any exit does.
        own * 2 * u64::from(is_larger && !self.rules.is_cyclic(step.sectors[0]))
    }

    /// The bytes that a step of `own` positions holds while it searches the swings of `sector`.
    fn swing_memory(&self, sector: Sector, own: u64) -> u64 {
        // Beside the step's values there are the upper bounds, and two tables of lower bounds.
        let positions = own + 3 * self.lanes(sector);
        match self.rules.has_swings(sector) {
            true => positions / 4 + swings::search_bytes(&self.rules, sector) as u64,
            false => 0,
        }
    }

    /// The bytes by which the probes at the end of the placing raise a step's peak.
    fn handover_memory(&self, sector: Sector) -> u64 {
        let may_probe = sector.hands() == 1 && !self.rules.is_plain();
        handover::CACHE_BYTES as u64 * u64::from(may_probe)
    }

    /// How many steps read each sector, or have yet to make it.
    pub(super) fn readers(&self) -> HashMap<Sector, usize> {
        let mut readers = HashMap::new();
        for sector in self.steps.iter().flat_map(Step::touched) {
            *readers.entry(sector).or_default() += 1;
        }
        readers
    }

    pub fn needs(&self) -> Needs {
        let bytes = |sector, bits: f64| (self.slots(sector) as f64 * bits / 8.0) as u64;
        // The bits of a slot in the tables of `nine`: at first, once retired, and for the DTZ.
        let [quick, retired, dtz] = match self.store.kind {
            Kind::Wdl | Kind::Dtz => [0.72, 0.48, 0.6],
            Kind::Distances => [3.5, 3.5, 0.0],
        };
        let mut needs = Needs { memory: 0, disk: 0 };
        let mut disk = 0u64;
        let mut readers = self.readers();
        for step in &self.steps {
            needs.memory = needs.memory.max(self.memory_of(step) / 32 * 33 + OVERHEAD);
            for &sector in &step.sectors {
                let slides = self.rules.is_cyclic(sector);
                disk += bytes(sector, quick + if slides { dtz } else { 0.0 }) + 4096;
            }
            needs.disk = needs.disk.max(disk);
            for sector in spent(&mut readers, step) {
                let is_left_out = self.rules.leaves_out(sector);
                let saved = quick - if is_left_out { 0.0 } else { retired };
                disk = disk.saturating_sub(bytes(sector, saved));
            }
        }
        needs
    }
}

/// Counts a step as done, and returns the sectors that no step will read any more.
pub fn spent(readers: &mut HashMap<Sector, usize>, step: &Step) -> Vec<Sector> {
    let is_spent = |sector: &Sector| {
        readers.get_mut(sector).is_some_and(|count| {
            *count -= 1;
            *count == 0
        })
    };
    step.touched().filter(is_spent).collect()
}
