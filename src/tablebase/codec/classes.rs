//! Sorts positions into classes that say much about their value, and cost little to compute.
//!
//! A class is three numbers: the mills that the mover can close (0, 1 or more), those that the
//! opponent threatens to close, and the mover's lead in mobility. The first two are its *tactics*.
//! The classes are part of the file format: any change here needs a new version.

use std::sync::OnceLock;

use crate::cpu::Cpu;
use crate::rules::morris::FEWEST_STONES;
use crate::rules::{Point, points};
use crate::tablebase::Sector;
use crate::tablebase::index::{Grid, MOST_STONES, all_lines, subsets};

pub const MOBILITY_LEVELS: usize = 8;
pub const CLASSES: usize = 3 * 3 * MOBILITY_LEVELS;
const SLIDES_PER_LEVEL: u8 = 3;

/// So many columns of a row are classified at once, in loops that the compiler vectorises.
const BATCH: usize = 256;
/// [`Classifier::classify`] may overwrite so many bytes past those that it is asked for.
pub const SLACK: usize = BATCH;

/// A byte for each column of a batch. As a mask it is all ones or zero.
type Bytes = [u8; BATCH];

/// The three bytes of each column's set of stones, with a batch of empty sets after the last.
type ColumnBytes = [Vec<u8>; 3];

fn column_bytes(free_points: u32, stones: u8) -> &'static ColumnBytes {
    type ByStones = [OnceLock<ColumnBytes>; MOST_STONES + 1];
    static ALL: [ByStones; Point::COUNT + 1] = [const { [const { OnceLock::new() }; _] }; _];
    ALL[free_points as usize][usize::from(stones)].get_or_init(|| {
        let sets = || subsets(free_points, stones).chain([0; BATCH + 4]);
        [0, 8, 16].map(|shift| sets().map(|set| (set >> shift) as u8).collect())
    })
}

/// Classifies the positions of one sector.
pub struct Classifier {
    grid: Grid,
    columns: &'static ColumnBytes,
    lines: Vec<u32>,
    /// Whether the mover, and the opponent, can put a stone on any empty point.
    reaches_anywhere: [bool; 2],
    /// Added to the lead in mobility, so that a usual lead falls in the middle level.
    mobility_offset: u8,
}

impl Classifier {
    pub fn new(grid: Grid, sector: Sector) -> Self {
        let reaches = |side: Sector| side.my_hand > 0 || side.my_total() == FEWEST_STONES;
        Self {
            grid,
            columns: column_bytes(grid.free_points, sector.mine),
            lines: all_lines(grid.board),
            reaches_anywhere: [sector, sector.after_slide()].map(reaches),
            mobility_offset: 12 + sector.theirs - sector.mine,
        }
    }

    /// Fills all but the last [`SLACK`] of `classes`, for the slots from `first_slot` on.
    /// Slots past the end of the table have class zero.
    #[inline(never)]
    pub fn classify(&self, cpu: impl Cpu, first_slot: usize, classes: &mut [u8]) {
        let stride = self.grid.stride;
        let mut stones = [[0; BATCH]; Point::COUNT];
        let mut row = first_slot / stride;
        let mut column = first_slot % stride;
        let mut done = 0;
        while done + SLACK < classes.len() {
            let Some(&theirs) = self.grid.rows.get(row) else {
                return classes[done..].fill(0);
            };
            let batch = cpu.run(
                #[inline(always)]
                || self.classify_batch(theirs, column, &mut stones),
            );
            classes[done..][..BATCH].copy_from_slice(&batch);
            let length = BATCH.min(stride - column);
            done += length;
            column += length;
            if column == stride {
                row += 1;
                column = 0;
            }
        }
    }

    #[inline(always)]
    fn classify_batch(&self, theirs: u32, column: usize, stones: &mut [Bytes; 24]) -> Bytes {
        let free = self.grid.board.points ^ theirs;
        for (bit, point) in points(free).enumerate() {
            let sets = &self.columns[bit / 8][column..][..BATCH];
            for (stone, set) in stones[point.index()].iter_mut().zip(sets) {
                *stone = u8::from(set & 1 << (bit % 8) != 0).wrapping_neg();
            }
        }
        let (closings, threats) = self.tactics(theirs, stones);
        let lead = self.mobility_lead(theirs, stones);
        let top = MOBILITY_LEVELS as u8 * SLIDES_PER_LEVEL - 1;
        let mut classes = [0; BATCH];
        for at in 0..BATCH {
            let tactics = 3 * closings[at].min(2) + threats[at].min(2);
            let level = (lead[at] as i8).clamp(0, top as i8) as u8 / SLIDES_PER_LEVEL;
            classes[at] = tactics * MOBILITY_LEVELS as u8 + level;
        }
        classes
    }

    /// The mills that the mover can close with one move, and those that the opponent could.
    #[inline(always)]
    fn tactics(&self, theirs: u32, stones: &[Bytes; 24]) -> (Bytes, Bytes) {
        let board = self.grid.board;
        let mut closings = [0u8; BATCH];
        let mut threats = [0u8; BATCH];
        for &line in &self.lines {
            let open = line & !theirs;
            let sources = |gap: Point| board.neighbours_of(gap) & !line;
            if open == line {
                for gap in points(line) {
                    let mut arrives = [u8::from(self.reaches_anywhere[0]).wrapping_neg(); BATCH];
                    for source in points(sources(gap) & !theirs) {
                        for at in 0..BATCH {
                            arrives[at] |= stones[source.index()][at];
                        }
                    }
                    let pair = line ^ gap.bit();
                    let one = &stones[pair.trailing_zeros() as usize];
                    let other = &stones[pair.ilog2() as usize];
                    for at in 0..BATCH {
                        closings[at] +=
                            one[at] & other[at] & !stones[gap.index()][at] & arrives[at] & 1;
                    }
                }
            } else if open.is_power_of_two() {
                for gap in points(open) {
                    if self.reaches_anywhere[1] || sources(gap) & theirs != 0 {
                        for at in 0..BATCH {
                            threats[at] += !stones[gap.index()][at] & 1;
                        }
                    }
                }
            }
        }
        (closings, threats)
    }

    /// The mover's slides less the opponent's, plus the offset. The bytes are signed.
    #[inline(always)]
    fn mobility_lead(&self, theirs: u32, stones: &[Bytes; 24]) -> Bytes {
        let board = self.grid.board;
        let free = board.points ^ theirs;
        let mut lead = [self.mobility_offset; BATCH];
        for point in points(free) {
            let here = &stones[point.index()];
            let neighbours = board.neighbours_of(point);
            let their_slides = (neighbours & theirs).count_ones() as u8;
            for at in 0..BATCH {
                lead[at] = lead[at].wrapping_sub(their_slides & !here[at]);
            }
            // A link with the mover's stone at just one end is a slide. A full mask is minus one.
            for other in points(neighbours & free & (point.bit() - 1)) {
                for at in 0..BATCH {
                    lead[at] = lead[at].wrapping_sub(here[at] ^ stones[other.index()][at]);
                }
            }
        }
        lead
    }
}
