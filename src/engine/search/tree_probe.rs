//! Tablebase probing in the search tree: a line ends where it enters the tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::Score;
use super::value::Value;
use crate::rules::morris::Regional;
use crate::rules::{PlainPosition, Position};
use crate::tablebase::{Access, Sector, Tables};

/// A line enters the tables by a zeroing move, so only there is a probe worth its cost. Under the
/// swing ban a capture can leave a state that no table holds, for two plies more.
pub const MAX_QUIET_PLIES: u32 = 2;
/// The least depth at which a probe is cheaper than a search, by the plies that the probe must
/// itself search to reach a table.
const MEMORY_PROBE_DEPTHS: [i32; 3] = [1, 3, 6];
const DISK_PROBE_DEPTHS: [i32; 3] = [2, 6, 12];

/// A quick test that rules out most of the positions that the tables lack: for each number of
/// stones in both hands, a bit for each number of stones on the board.
#[derive(Clone, Copy, Default)]
pub struct Coverage([u32; 32]);

impl Coverage {
    #[inline(always)]
    pub fn may_hold(&self, position: PlainPosition) -> bool {
        let in_hand = usize::from(position.my_hand() + position.their_hand());
        self.0[in_hand] >> position.occupied().count_ones() & 1 != 0
    }
}

/// The tables, as all the threads of one search use them.
pub struct TreeProbe<'a> {
    tables: &'a Tables,
    game: Regional,
    pub coverage: Coverage,
    hits: AtomicU64,
}

impl<'a> TreeProbe<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let mut coverage = Coverage::default();
        for sector in tables.known_sectors() {
            coverage.0[usize::from(sector.hands())] |= 1 << (sector.mine + sector.theirs);
        }
        Self {
            tables,
            game: tables.rules().game,
            coverage,
            hits: AtomicU64::new(0),
        }
    }

    pub fn hits(&self) -> u64 {
        self.hits.load(Relaxed)
    }

    /// The value of an unfinished position, with plies counted from there, if the tables have one
    /// that is worth fetching to spare a search of `depth`.
    pub fn value(&self, position: Position, quiet_plies: u32, depth: i32) -> Option<Value> {
        let position = self.game.without_idle_bans(position).as_plain()?;
        let reach = self.tables.reach(Sector::of(position))?;
        let least_depths = match reach.access {
            Access::Memory => MEMORY_PROBE_DEPTHS,
            Access::Disk => DISK_PROBE_DEPTHS,
            Access::Remote => return None,
        };
        if depth < *least_depths.get(usize::from(reach.plies))? {
            return None;
        }
        let value = self.tables.value(position, quiet_plies)?;
        self.hits.fetch_add(1, Relaxed);
        Some(Score::from_table(value).to_value())
    }
}
