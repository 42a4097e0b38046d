//! The best placement of each position.

use rayon::prelude::*;

use super::bases::{AHEAD, Mills, for_each_base};
use super::exits::{Load, for_each_tile};
use super::lanes::Lanes;
use super::tiling::Tile;
use super::turn::Blocks;
use super::values::{self, Columns};
use super::{Shape, SolveError, Solver};
use crate::cpu::Cpu;
use crate::tablebase::Sector;
use crate::tablebase::sector_graph::StepKind;

/// The values of the placements that one sweep looks at.
#[derive(Clone, Copy)]
enum Worth<'a, const BITS: usize> {
    /// As [`Solver::moves_into`] gives them.
    Of(Option<&'a Blocks<'a, BITS>>),
    /// Another sweep deals with them, or there are none.
    Ignored,
}

impl<C: Cpu, const BITS: usize> Solver<'_, C, BITS> {
    /// `arrival` is where a placement leads that takes nothing.
    pub fn best_placements(
        &self,
        shape: &Shape,
        arrival: Sector,
    ) -> Result<Columns<BITS>, SolveError> {
        let load: Load = &|child| self.after_placement(child);
        let most_mills = self.rules.most_mills(arrival, StepKind::Placement);
        let paid = self
            .rules
            .paid_from_hand(arrival)
            .map(|paid| self.shape(paid));
        let arrival = self.shape(arrival);
        let milling = |tile: &Tile| match paid {
            _ if most_mills == 0 => Lanes::NONE,
            Some(_) => Lanes::ALL,
            None => tile.exposed,
        };
        let mut best = {
            let closing = match &paid {
                _ if most_mills != 1 => None,
                Some(paid) => Some(self.moves_into(paid, 0, load)?),
                None => Some(self.moves_into(&arrival, 1, load)?),
            };
            let closing = closing
                .as_ref()
                .map_or(Worth::Ignored, |it| Worth::Of(it.as_ref()));
            let quiet = self.moves_into(&arrival, 0, load)?;
            let any_mills = |tile: &Tile| Mills::any(milling(tile));
            self.sweep_placements(shape, &any_mills, [closing, Worth::Of(quiet.as_ref())])?
        };
        for count in (1..=most_mills).filter(|_| most_mills > 1) {
            let closing = self.moves_into(&arrival, count, load)?;
            let so_many = |tile: &Tile| Mills {
                lanes: milling(tile),
                count: Some(count),
            };
            let worths = [Worth::Of(closing.as_ref()), Worth::Ignored];
            let found = self.sweep_placements(shape, &so_many, worths)?;
            let pairs = best.par_iter_mut().zip(&*found).with_min_len(1 << 10);
            pairs.for_each(|(best, found)| values::raise(best, found, Lanes::ALL));
        }
        self.add_interventions(shape, &mut best, StepKind::Placement, load)?;
        Ok(best)
    }

    /// The best placement that is no intervention, given the worth of those that close the `mills`
    /// and that of the others.
    fn sweep_placements(
        &self,
        shape: &Shape,
        mills: &(dyn Fn(&Tile) -> Mills + Sync),
        worths: [Worth<BITS>; 2],
    ) -> Result<Columns<BITS>, SolveError> {
        let sector = shape.sector;
        let placed = self.shape(Sector {
            mine: sector.mine + 1,
            ..sector
        });
        let mut best = Columns::new(shape.columns())?;
        let tiles = best.par_chunks_mut(shape.grid.width).zip(shape.tiles());
        for_each_tile(
            self.cpu,
            tiles,
            [placed.grid.width; 2],
            #[inline(always)]
            |(best, tile), mut afters| {
                for (worth, after) in worths.into_iter().zip(&mut afters) {
                    match worth {
                        Worth::Of(moves) => self.fetch(moves, &placed, tile, after),
                        Worth::Ignored => after.as_flattened_mut().fill(Lanes::NONE),
                    }
                }
                let [after_closing, after_other] = afters;
                for_each_base(
                    self.cpu,
                    self.rules.board(),
                    tile,
                    sector.mine,
                    mills(tile),
                    #[inline(always)]
                    |base| {
                        let mut most = [Lanes::NONE; BITS];
                        for landing in base.landings {
                            values::prefetch(after_other, landing.column + AHEAD);
                            values::prefetch(after_closing, landing.column + AHEAD);
                            let mut value = after_other[landing.column];
                            let closes = base.closes[landing.point];
                            values::assign(&mut value, &after_closing[landing.column], closes);
                            values::raise(&mut most, &value, !tile.intervenes[landing.point]);
                        }
                        best[base.column] = most;
                    },
                );
            },
        )?;
        Ok(best)
    }
}
