//! The points and lines of the ring boards.

use crate::rules::Layout;

/// The four lines of each ring, then the spokes, then the diagonals, as MFEN numbers them.
#[rustfmt::skip]
const LINES: &[[u8; 3]] = &[
    [8, 9, 10], [10, 11, 12], [12, 13, 14], [14, 15, 8],
    [0, 1, 2], [2, 3, 4], [4, 5, 6], [6, 7, 0],
    [16, 17, 18], [18, 19, 20], [20, 21, 22], [22, 23, 16],
    [9, 1, 17], [11, 3, 19], [13, 5, 21], [15, 7, 23],
    [8, 0, 16], [10, 2, 18], [12, 4, 20], [14, 6, 22],
];

#[rustfmt::skip]
pub const TWELVE: Layout = Layout {
    names: &[
        "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",
        "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4",
        "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4",
    ],
    groups: &[8..16, 0..8, 16..24],
    lines: LINES,
    bridges: &[],
    symbols: ['W', 'B'],
};

pub const NINE: Layout = Layout {
    lines: LINES.split_at(16).0,
    ..TWELVE
};

#[rustfmt::skip]
pub const SIX: Layout = Layout {
    names: &[
        "b4", "c4", "d4", "d3", "d2", "c2", "b2", "b3",
        "a5", "c5", "e5", "e3", "e1", "c1", "a1", "a3",
    ],
    groups: &[8..16, 0..8],
    lines: LINES.split_at(8).0,
    bridges: &[[1, 9], [3, 11], [5, 13], [7, 15]],
    symbols: ['W', 'B'],
};
