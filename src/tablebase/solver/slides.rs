//! What the known replies say about the quiet slides and flights of a tile: for all its positions
//! at once, or for the few that the frontier concerns.

use super::bases::{AHEAD, Links, Mills, for_each_base};
use super::frontier::Update;
use super::lanes::Lanes;
use super::tiling::Tile;
use crate::cpu::{Cpu, prefetch};
use crate::rules::morris::Board;
use crate::rules::morris::board::clockwise;
use crate::rules::{Point, points};
use crate::tablebase::index::{Grid, subsets};

/// What is known of a column's positions. A settled position that is not won is lost.
pub type Known = [Lanes; 2];
pub const WON: usize = 0;
pub const SETTLED: usize = 1;

/// The two ends of each link, in the order of the bits of [`usable_links`].
const LINKS: [u32; 64] = {
    let mut links = [0; 64];
    let mut point = 0;
    while point < 24 {
        links[point] = 1 << point | 1 << (point / 8 * 8 + (point + 7) % 8);
        if point >= 8 {
            links[point + 24] = 1 << point | 1 << (point % 8);
        }
        point += 1;
    }
    links
};

/// One bit for each link that has one of `stones` at one end and is `empty` at the other: those
/// along the rings, then those across.
#[inline(always)]
fn usable_links(board: Board, stones: u32, empty: u32) -> u64 {
    let along = clockwise(stones, 1) & empty | clockwise(empty, 1) & stones;
    let outwards = |set: u32| (set & board.spokes) * 0x01_01_00;
    let across = outwards(stones) & empty | outwards(empty) & stones;
    u64::from(along) | u64::from(across) << 24
}

/// Which of a tile's moves a sweep looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// All, and those that take a stone count as open too. So only a blocked position is closed.
    Blockades,
    All,
    /// Those that lead to the frontier.
    Updates,
}

/// What all the tiles of a sector share.
pub struct Slides {
    grid: Grid,
    stones: u8,
    flies: bool,
    /// The mover's stones in each column, packed into the free points.
    pub sets: Vec<u32>,
}

/// One tile's state, column by column.
pub struct TileState<'a> {
    pub tile: &'a Tile,
    pub known: &'a mut [Known],
    /// What is known of these positions with the other side to move.
    pub replies: &'a mut [Known],
    /// The positions that have a quiet move which is not known to lose.
    pub open: &'a mut [Lanes],
    /// Half the plies at which each column must be looked at again.
    pub due: &'a mut [u8],
}

impl TileState<'_> {
    /// Adds what the other side has settled to the replies.
    #[inline(always)]
    fn record(&mut self, updates: &[Update]) {
        for (number, update) in updates.iter().enumerate() {
            let coming = updates.get(number + 24).unwrap_or(update);
            prefetch(self.replies.as_ptr().wrapping_add(coming.column()));
            let reply = &mut self.replies[update.column()];
            reply[SETTLED].insert(update.lane());
            reply[if update.is_won() { WON } else { SETTLED }].insert(update.lane());
        }
    }
}

impl Slides {
    pub fn new(grid: Grid, stones: u8, flies: bool) -> Self {
        Self {
            grid,
            stones,
            flies,
            sets: subsets(grid.free_points, stones).collect(),
        }
    }

    /// Draws the conclusions from the `updates`, or from all the replies if that is less work.
    #[inline(never)]
    pub fn take_in(&self, cpu: impl Cpu, state: &mut TileState, updates: &[Update], scope: Scope) {
        state.record(updates);
        if scope != Scope::Updates || 4 * updates.len() > 3 * self.grid.width {
            let capturing = Lanes::all_if(scope != Scope::Blockades);
            cpu.run(
                #[inline(always)]
                || self.follow_all(cpu, state, capturing),
            );
        } else {
            cpu.run(
                #[inline(always)]
                || self.follow(cpu, state, updates),
            );
        }
    }

    /// Works out from all the replies which positions are won by a quiet move, and which are open.
    /// A move that takes a stone is not quiet in the `capturing` lanes.
    #[inline(always)]
    fn follow_all(&self, cpu: impl Cpu, state: &mut TileState, capturing: Lanes) {
        let board = self.grid.board;
        let tile = state.tile;
        state.open.fill(Lanes::NONE);
        state.due.fill(0);
        let Some(stones) = self.stones.checked_sub(1) else {
            return;
        };
        let links = Links::new(cpu, board, tile, self.flies);
        let intervenes = tile.intervenes.map(|lanes| lanes & capturing);
        let mut outcomes = [[Lanes::NONE; 2]; Point::COUNT];
        for_each_base(
            cpu,
            board,
            tile,
            stones,
            Mills::any(tile.exposed & capturing),
            #[inline(always)]
            |base| {
                for (to, outcome) in base.landings.iter().zip(&mut outcomes) {
                    // The next bases land a little further on, in too many places for the
                    // processor to notice.
                    prefetch(state.replies.as_ptr().wrapping_add(to.column + AHEAD));
                    prefetch(state.known.as_ptr().wrapping_add(to.column + AHEAD));
                    prefetch(state.open.as_ptr().wrapping_add(to.column + AHEAD));
                    let reply = state.replies[to.column];
                    let holds = !(reply[WON] | base.closes[to.point] | intervenes[to.point]);
                    *outcome = [holds & reply[SETTLED], holds];
                }
                // Two origins at a time share the loads of the outcomes.
                for pair in base.landings.chunks(2) {
                    let pair = [pair[0], pair[pair.len() - 1]];
                    let links = [&links.0[pair[0].point], &links.0[pair[1].point]];
                    let (mut wins, mut holds) = ([Lanes::NONE; 2], [Lanes::NONE; 2]);
                    for (to, outcome) in base.landings.iter().zip(&outcomes) {
                        for from in 0..2 {
                            wins[from] |= links[from][to.point] & outcome[0];
                            holds[from] |= links[from][to.point] & outcome[1];
                        }
                    }
                    for from in 0..2 {
                        state.known[pair[from].column][WON] |= wins[from];
                        state.open[pair[from].column] |= holds[from];
                    }
                }
            },
        );
    }

    /// Generates the unmoves of each update, and revisits only the positions that they lead to.
    #[inline(always)]
    fn follow(&self, cpu: impl Cpu, state: &mut TileState, updates: &[Update]) {
        let board = self.grid.board;
        let tile = state.tile;
        let mut origins = [(0u32, 0u8, false); 256];
        let mut count = 0;
        for (number, &update) in updates.iter().enumerate() {
            let lane = update.lane();
            let free = board.points ^ tile.rows[lane];
            let stones = cpu.pdep(self.sets[update.column()], free);
            let millers = board.mills(stones) * u32::from(tile.exposed.has(lane));
            let takers = millers | stones & tile.interventions[lane];
            self.for_each_step(
                stones ^ takers,
                free ^ stones,
                #[inline(always)]
                |ends| {
                    let origin = self.grid.ranks.rank(cpu.pext(stones ^ ends, free));
                    prefetch(state.known.as_ptr().wrapping_add(origin));
                    origins[count] = (origin as u32, lane as u8, update.is_won());
                    count += 1;
                },
            );
            if count > origins.len() / 2 || number + 1 == updates.len() {
                self.revisit(cpu, state, &mut origins[..std::mem::take(&mut count)]);
            }
        }
    }

    /// Takes each origin's column and lane, and whether the move from there loses or wins.
    #[inline(always)]
    fn revisit(&self, cpu: impl Cpu, state: &mut TileState, origins: &mut [(u32, u8, bool)]) {
        // Which are still unsettled is too random to branch on.
        let mut count = 0;
        for index in 0..origins.len() {
            let (column, lane, _) = origins[index];
            origins[count] = origins[index];
            count += usize::from(!state.known[column as usize][SETTLED].has(lane.into()));
        }
        let board = self.grid.board;
        let mut replies = Vec::with_capacity(64 * count);
        let mut ends_of_lists = Vec::with_capacity(count);
        // All the addresses come first, so that their cache misses overlap.
        for &(column, lane, loses) in &origins[..count] {
            let (column, lane) = (column as usize, usize::from(lane));
            if !loses {
                state.known[column][WON].insert(lane);
                state.due[column] = 0;
                continue;
            }
            let free = board.points ^ state.tile.rows[lane];
            let stones = cpu.pdep(self.sets[column], free);
            self.for_each_step(
                stones,
                free ^ stones,
                #[inline(always)]
                |ends| {
                    let reply = self.grid.ranks.rank(cpu.pext(stones ^ ends, free));
                    prefetch(state.replies.as_ptr().wrapping_add(reply));
                    replies.push((reply as u32, ends));
                },
            );
            ends_of_lists.push((column, lane, stones, replies.len()));
        }
        let mut start = 0;
        for (column, lane, stones, end) in ends_of_lists {
            let may_take = u32::MAX * u32::from(state.tile.exposed.has(lane));
            let interventions = state.tile.interventions[lane] & !stones;
            let holds = |&(reply, ends): &(u32, u32)| {
                !state.replies[reply as usize][WON].has(lane)
                    && (board.mills(stones ^ ends) & may_take | interventions) & ends == 0
            };
            if !replies[start..end].iter().any(holds) {
                state.open[column].remove(lane);
                state.due[column] = 0;
            }
            start = end;
        }
    }

    /// Calls `visit` with the two ends of each step by one of `movers` to an `empty` point.
    #[inline(always)]
    fn for_each_step(&self, movers: u32, empty: u32, mut visit: impl FnMut(u32)) {
        if self.flies {
            for from in points(movers) {
                for to in points(empty) {
                    visit(from.bit() | to.bit());
                }
            }
            return;
        }
        let mut links = usable_links(self.grid.board, movers, empty);
        while links != 0 {
            visit(LINKS[links.trailing_zeros() as usize]);
            links &= links - 1;
        }
    }
}
