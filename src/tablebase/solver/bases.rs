//! The moves within a tile.
//!
//! A *base* is a column less one stone. Placing, sliding and taking all connect a base with the
//! columns that have one stone more, and those are the same columns in every row. Only which of
//! the free points are neighbours, or in line, differs from lane to lane.

use super::lanes::Lanes;
use super::tiling::Tile;
use crate::cpu::Cpu;
use crate::rules::morris::Board;
use crate::rules::{Point, points};
use crate::tablebase::index::{Ranks, all_lines, binomial};

/// So many columns ahead is worth fetching early.
pub const AHEAD: usize = 4;

/// One way to add a stone to a base.
#[derive(Clone, Copy, Default)]
pub struct Landing {
    /// Which of the row's free points it stands on.
    pub point: usize,
    pub column: usize,
}

pub struct Base<'a> {
    /// Its own column, among those with a stone fewer.
    pub column: usize,
    pub landings: &'a [Landing],
    /// For each free point, the lanes in which a stone there is in a mill.
    pub closes: &'a [Lanes],
}

/// For each two free points, the lanes in which a stone can step from one to the other.
pub struct Links(pub [[Lanes; Point::COUNT]; Point::COUNT]);

impl Links {
    #[inline(always)]
    pub fn new(cpu: impl Cpu, board: Board, tile: &Tile, flies: bool) -> Box<Self> {
        let mut links = Box::new(Self([[Lanes::all_if(flies); _]; _]));
        for point in 0..Point::COUNT {
            links.0[point][point] = Lanes::NONE;
        }
        for (lane, row) in tile.rows.iter().enumerate().filter(|_| !flies) {
            let free = board.points ^ row;
            for (from, point) in points(free).enumerate() {
                for to in points(cpu.pext(board.neighbours(point.bit()), free)) {
                    links.0[from][to.index()].insert(lane);
                }
            }
        }
        links
    }
}

/// For each two free points, the higher first, and any third: the lanes in which they form a line.
#[inline(always)]
fn lines(cpu: impl Cpu, board: Board, tile: &Tile, lanes: Lanes, size: usize) -> Vec<Lanes> {
    let all = all_lines(board);
    let mut lines = vec![Lanes::NONE; size.pow(3)];
    for (lane, &row) in tile.rows.iter().enumerate() {
        for &line in all
            .iter()
            .filter(|&line| line & row == 0 && lanes.has(lane))
        {
            let packed = cpu.pext(line, board.points ^ row);
            let (low, high) = (packed.trailing_zeros(), packed.ilog2());
            let middle = (packed ^ 1 << low).trailing_zeros();
            for [a, b, third] in [
                [high, middle, low],
                [high, low, middle],
                [middle, low, high],
            ] {
                lines[(a as usize * size + b as usize) * size + third as usize].insert(lane);
            }
        }
    }
    lines
}

/// Visits every base of so many `stones` in order. Mills count only in the `milling` lanes.
#[inline(always)]
pub fn for_each_base(
    cpu: impl Cpu,
    board: Board,
    tile: &Tile,
    stones: u8,
    milling: Lanes,
    mut visit: impl FnMut(Base),
) {
    let free_points = (board.points ^ tile.rows[0]).count_ones();
    let size = free_points as usize;
    let count = usize::from(stones);
    let lines = lines(cpu, board, tile, milling, size);
    let ranks = Ranks::of_size(stones + 1);
    // For the nth lowest stone, and each point that it might stand on: the points that complete
    // a line of it and the stones above it. Most steps move only the lowest stones.
    let mut completions = vec![Lanes::NONE; count.max(1) * size * size];
    let mut places: Vec<usize> = (0..count).chain([usize::MAX]).collect();
    let mut landings = [Landing::default(); Point::COUNT];
    let mut set = (1u32 << stones) - 1;
    let mut moved = count.saturating_sub(1);
    for column in 0..binomial(free_points, stones) {
        for nth in (1..=moved).rev() {
            let (lower, higher) = completions.split_at_mut(nth * size * size);
            let place = places[nth];
            let lower = &mut lower[(nth - 1) * size * size..];
            let with_this = &higher[place * size..][..size];
            let joint = &lines[place * size * size..];
            for start in (0..place).map(|other| other * size) {
                let both = &mut lower[start..][..size];
                let with_other = &higher[start..][..size];
                let joint = &joint[start..][..size];
                for point in 0..size {
                    both[point] = with_this[point] | with_other[point] | joint[point];
                }
            }
        }
        let landings = &mut landings[..size - count];
        let mut empty = !set;
        for landing in &mut *landings {
            let point = empty.trailing_zeros() as usize;
            let column = ranks.rank(set | 1 << point);
            *landing = Landing { point, column };
            empty &= empty - 1;
        }
        let lowest = if count == 0 { 0 } else { places[0] };
        visit(Base {
            column,
            landings,
            closes: &completions[lowest * size..][..size],
        });
        // The highest stone of the lowest run moves up, and those below it go back to the start.
        moved = (set >> lowest).trailing_ones().saturating_sub(1) as usize;
        set = (set + (1 << lowest)) | ((1 << moved) - 1);
        places[moved] = places[moved].wrapping_add(1);
        for (nth, place) in places[..moved].iter_mut().enumerate() {
            *place = nth;
        }
    }
}
