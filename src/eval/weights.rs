//! The weights of `Eval=classic`, in hundredths of a stone.

/// Early placing, late placing, sliding and flying.
pub const PHASES: usize = 4;
pub const TERMS: usize = 14;

/// Each term's name, and its weight in each phase. [`super::classic::counts`] has the same order.
#[rustfmt::skip]
pub const WEIGHTS: [(&str, [i32; PHASES]); TERMS] = [
    ("stones",             [100, 100, 100, 100]),
    ("mobility",           [ 11,  13,  12,   2]),
    ("blocked stones",     [ -3,  -4,  -4,   0]),
    ("crossings",          [  8,   6,   4,   0]),
    ("stones in mills",    [ -2,   2,   6,   6]),
    ("open twos",          [  6,   8,   8,  20]),
    ("blocked twos",       [ -4,  -2,   0,   0]),
    ("open mills",         [  2,  12,  20,  20]),
    ("running mills",      [  5,  25,  70,  50]),
    ("forks",              [ 10,   8,   0,   0]),
    ("flying",             [  0,   0,   0, 130]),
    ("mill to close",      [ 50,  55,  55,  60]),
    ("unstoppable mill",   [ 55,  60,  60, 150]),
    ("tempo",              [ 16,  12,   0,  10]),
];
