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
    /// For each free point, the lanes in which a stone there closes the [`Mills`] asked for.
    pub closes: &'a [Lanes],
}

/// No point lies on two lines of one direction: horizontal, vertical, or across the rings.
const DIRECTIONS: usize = 3;

fn direction(line: u32) -> usize {
    let first_ring = line.trailing_zeros() & 24;
    match line >> first_ring {
        0x100.. => 2,
        on_ring => usize::from(on_ring & 0x22 == 0),
    }
}

/// Which closings of mills to tell.
#[derive(Clone, Copy)]
pub struct Mills {
    /// The lanes in which mills count.
    pub lanes: Lanes,
    /// How many must close at once, or `None` for any number.
    pub count: Option<u8>,
}

impl Mills {
    pub const fn any(lanes: Lanes) -> Self {
        Self { lanes, count: None }
    }

    /// Lines are kept apart by direction only where they must be counted.
    const fn directions(self) -> usize {
        if self.count.is_some() { DIRECTIONS } else { 1 }
    }
}

/// The lanes that are in just so many of three sets.
#[inline(always)]
fn in_exactly(count: u8, [a, b, c]: [Lanes; DIRECTIONS]) -> Lanes {
    let ones = a ^ b ^ c;
    let twos = a & b | c & (a | b);
    (ones ^ Lanes::all_if(count & 1 == 0)) & (twos ^ Lanes::all_if(count & 2 == 0))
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

/// For each two free points, the higher first, each direction and any third point: the lanes in
/// which they form a line.
#[inline(always)]
fn lines(cpu: impl Cpu, board: Board, tile: &Tile, mills: Mills, size: usize) -> Vec<Lanes> {
    let all = all_lines(board);
    let directions = mills.directions();
    let mut lines = vec![Lanes::NONE; directions * size.pow(3)];
    for (lane, &row) in tile.rows.iter().enumerate() {
        for &line in all
            .iter()
            .filter(|&line| line & row == 0 && mills.lanes.has(lane))
        {
            let packed = cpu.pext(line, board.points ^ row);
            let (low, high) = (packed.trailing_zeros(), packed.ilog2());
            let middle = (packed ^ 1 << low).trailing_zeros();
            for [a, b, third] in [
                [high, middle, low],
                [high, low, middle],
                [middle, low, high],
            ] {
                let pair = a as usize * size + b as usize;
                let first = (pair * directions + direction(line) % directions) * size;
                lines[first + third as usize].insert(lane);
            }
        }
    }
    lines
}

/// Visits every base of so many `stones` in order.
#[inline(always)]
pub fn for_each_base(
    cpu: impl Cpu,
    board: Board,
    tile: &Tile,
    stones: u8,
    mills: Mills,
    mut visit: impl FnMut(Base),
) {
    let free_points = (board.points ^ tile.rows[0]).count_ones();
    let size = free_points as usize;
    let count = usize::from(stones);
    let lines = lines(cpu, board, tile, mills, size);
    let depth = mills.directions() * size;
    let ranks = Ranks::of_size(stones + 1);
    // For the nth lowest stone, and each point that it might stand on: the points that complete
    // a line of it and the stones above it. Most steps move only the lowest stones.
    let mut completions = vec![Lanes::NONE; count.max(1) * size * depth];
    let mut counted = [Lanes::NONE; Point::COUNT];
    let mut places: Vec<usize> = (0..count).chain([usize::MAX]).collect();
    let mut landings = [Landing::default(); Point::COUNT];
    let mut set = (1u32 << stones) - 1;
    let mut moved = count.saturating_sub(1);
    for column in 0..binomial(free_points, stones) {
        for nth in (1..=moved).rev() {
            let (lower, higher) = completions.split_at_mut(nth * size * depth);
            let place = places[nth];
            let lower = &mut lower[(nth - 1) * size * depth..];
            let with_this = &higher[place * depth..][..depth];
            let joint = &lines[place * size * depth..];
            for start in (0..place).map(|other| other * depth) {
                let both = &mut lower[start..][..depth];
                let with_other = &higher[start..][..depth];
                let joint = &joint[start..][..depth];
                for point in 0..depth {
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
        let mut closes = &completions[lowest * depth..][..depth];
        if let Some(count) = mills.count {
            for (point, lanes) in counted[..size].iter_mut().enumerate() {
                let along = |direction: usize| closes[direction * size + point];
                *lanes = in_exactly(count, [along(0), along(1), along(2)]);
            }
            closes = &counted[..size];
        }
        visit(Base {
            column,
            landings,
            closes,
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
