//! The captures of a game with the swing ban.
//!
//! A *swing* is a slide that opens one mill and closes another, and only after one does the ban
//! forbid anything. The swinger's next move ends it, so it changes just the value of that exit.
//! Bit slicing bounds that value from both sides: it is at most what it would be with no ban, and at
//! least what it would be if every swing were banned. The few that are left open get a search.

use rayon::prelude::*;

use super::exits::{Load, SlideClass};
use super::lanes::Lanes;
use super::swing_search::{Memo, SwingSearch, WithoutSwings};
use super::values::{self, Columns, Values};
use super::{Shape, SolveError, Solver, rows};
use crate::cpu::Cpu;
use crate::os;
use crate::rules::Player;
use crate::tablebase::index::{Grid, subsets};
use crate::tablebase::obstacles::LOOKAHEAD_PLIES;
use crate::tablebase::{Sector, TableRules};

/// The bytes that the searches of a sector hold.
pub fn search_bytes(rules: &TableRules, sector: Sector) -> usize {
    cache_bytes(rules, sector) + memo_bytes(Grid::new(rules.board(), sector))
}

fn memo_bytes(grid: Grid) -> usize {
    grid.slots().clamp(1 << 10, 400 << 20)
}

/// The cache of the searches: the tables that are at most four captures away, and half as much again.
fn cache_bytes(rules: &TableRules, sector: Sector) -> usize {
    let is_near = |it: &Sector| it.mine + it.theirs + 4 >= sector.mine + sector.theirs;
    let near = sector.with_fewer_stones().filter(is_near);
    let bytes: usize = near
        .map(|it| Grid::new(rules.board(), it).slots() / 4)
        .sum();
    (bytes * 3 / 2).clamp(16 << 20, 1800 << 20)
}

impl<C: Cpu, const BITS: usize> Solver<'_, C, BITS> {
    /// Fills `best` with the value of each position's best capture.
    pub fn add_captures_under_ban(
        &self,
        shape: &Shape,
        best: &mut [Values<BITS>],
    ) -> Result<(), SolveError> {
        let sector = shape.sector;
        let stored: Load = &|child| self.store.load(child);
        // The swinger moves again once the opponent has replied, with or without a capture.
        let Some(child) = (sector.after_slide().less(1)).filter(|&it| self.rules.covers(it)) else {
            return self.add_closing_slides(shape, best, stored);
        };
        let replied = [0, 1].map(|taken| child.after_slide().less(taken));
        let replied = replied
            .into_iter()
            .flatten()
            .map(|it| self.without_swings(it));
        let replied = replied.collect::<Result<Vec<_>, _>>()?;
        self.add_closing_slides(shape, best, &|child| {
            let shape = self.shape(child);
            let load: Load = &|it: Sector| {
                Ok(replied[usize::from(sector.mine - it.mine)]
                    .table
                    .try_clone()?)
            };
            let mut replies = Columns::new(shape.columns())?;
            self.add_quiet_slides(&shape, &mut replies, load)?;
            self.add_closing_slides(&shape, &mut replies, load)?;
            Ok(rows::gather(self.cpu, &shape, &replies)?)
        })?;

        let arrival = self.shape(sector.after_slide());
        let unbanned = self.moves_into(&arrival, 1, stored)?;
        let mut most = Columns::new(shape.columns())?;
        self.add_slides(
            shape,
            &mut most,
            SlideClass::Closing(None),
            unbanned.as_ref(),
        )?;
        self.add_slides(
            shape,
            best,
            SlideClass::ClosingWithoutSwing,
            unbanned.as_ref(),
        )?;
        drop(unbanned);
        self.search_between(shape, best, &most, &replied)
    }

    /// The least that the mover of `sector` gets with no swing, up to one quiet ply after a capture.
    fn without_swings(&self, sector: Sector) -> Result<WithoutSwings, SolveError> {
        let shape = self.shape(sector);
        let arrival = self.shape(sector.after_slide());
        let mut best = Columns::new(shape.columns())?;
        self.add_quiet_slides(&shape, &mut best, &|it| {
            self.store.load_after(it, LOOKAHEAD_PLIES)
        })?;
        let captures = self.moves_into(&arrival, 1, &|child| self.store.load(child))?;
        self.add_slides(
            &shape,
            &mut best,
            SlideClass::ClosingWithoutSwing,
            captures.as_ref(),
        )?;
        drop(captures);
        let id = self.store.id(arrival.sector);
        let longest = self.store.with_table(id, |it| Ok(it.header.longest))?;
        let left = self.rules.limits.plies_left(sector, LOOKAHEAD_PLIES);
        Ok(WithoutSwings {
            sector,
            grid: shape.grid,
            table: rows::gather(self.cpu, &shape, &best)?,
            is_exact: longest.win.max(longest.loss) <= left,
        })
    }

    /// Raises `least` to the true value wherever `most` is better.
    fn search_between(
        &self,
        shape: &Shape,
        least: &mut [Values<BITS>],
        most: &[Values<BITS>],
        replied: &[WithoutSwings],
    ) -> Result<(), SolveError> {
        let sector = shape.sector;
        let tables = self
            .store
            .tables(sector.with_fewer_stones(), cache_bytes(&self.rules, sector));
        let mut memo = os::zeroed(memo_bytes(shape.grid))?;
        let search = SwingSearch {
            tables: &tables,
            game: self.rules.game.morris,
            without_swings: replied,
            memo: Memo::new(&mut memo),
        };
        let width = shape.grid.width;
        let tiles = (
            least.par_chunks_mut(width),
            most.par_chunks(width),
            shape.tiles(),
        );
        let searched = tiles
            .into_par_iter()
            .with_max_len(1)
            .try_for_each(|(least, most, tile)| {
                let used = Lanes::from_iter(0..tile.rows.len());
                let mut open = Vec::new();
                for (column, set) in subsets(shape.grid.free_points, sector.mine).enumerate() {
                    let lanes = values::better(&most[column], &least[column]) & used;
                    lanes.for_each(|lane| open.push((lane, column, set)));
                }
                // The replies to the positions of one row lead into the same few rows.
                open.sort_unstable();
                for (lane, column, set) in open {
                    let theirs = tile.rows[lane];
                    let position =
                        sector.position([self.cpu.pdep(set, !theirs), theirs], Player::White);
                    let bounds = [&least[column], &most[column]].map(|it| values::wdl_in(it, lane));
                    let found = search.best_swing(self.cpu, position, bounds)?;
                    values::raise(
                        &mut least[column],
                        &values::numbered(found as u8),
                        Lanes::from_iter([lane]),
                    );
                }
                Some(())
            });
        searched.ok_or_else(|| SolveError::of_probe(&tables))
    }
}
