//! The numbers that shape the full search. Values are in hundredths of a stone, depths in plies.

use crate::engine::search::Value;

/// The first depth that is searched in a window around the last value, and that window's reach.
pub const ASPIRATION_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: Value = 16;

/// The captures tried in a position of the quiescence search.
pub const QUIESCENCE_CAPTURES: usize = 2;

/// Reverse futility: up to this depth, a lead over beta of the margin ends the search of a node.
pub const REVERSE_FUTILITY_DEPTH: i32 = 7;
pub const REVERSE_FUTILITY_BASE: Value = 50;
pub const REVERSE_FUTILITY_PER_PLY: Value = 25;

/// Futility: up to this depth, late quiet moves are skipped when alpha is the margin out of reach.
pub const FUTILITY_DEPTH: i32 = 5;
pub const FUTILITY_BASE: Value = 50;
pub const FUTILITY_PER_PLY: Value = 45;

/// Late-move pruning: the moves searched at a depth `d` are this many, plus `d * d`.
pub const LATE_MOVES_BASE: i32 = 4;

/// From this depth, a node that the hash table has no move for is searched a ply less deeply.
pub const UNKNOWN_NODE_DEPTH: i32 = 5;

/// Reductions are reckoned in these parts of a ply.
pub const PLY: i32 = 1024;
/// A late move's reduction is `BASE + SCALE * log2(depth) * log2(moves tried)`, then adjusted.
pub const REDUCTION_BASE: i32 = 600;
pub const REDUCTION_SCALE: i32 = 240;
pub const REDUCTION_LESS_ON_PV: i32 = 1024;
pub const REDUCTION_MORE_AT_CUT_NODE: i32 = 700;
pub const REDUCTION_MORE_IF_WORSENING: i32 = 300;
/// So much of a quiet move's rank takes one ply off its reduction.
pub const RANK_PER_PLY: i32 = 12000;
/// A quiet move of this rank is never skipped as futile.
pub const URGENT_RANK: i32 = 4000;

/// From this depth, each point of evaluation that a move gains, up to the most, adds to its rank.
pub const EVAL_ORDER_DEPTH: i32 = 4;
pub const EVAL_ORDER_MOST: Value = 400;
pub const EVAL_ORDER_RANK: i32 = 30;

/// Each of the three history tables keeps its entries within this, either way.
pub const HISTORY_LIMIT: i32 = 6000;
/// A cutoff at depth `d` moves an entry by `d * PER_PLY`, up to the most.
pub const HISTORY_BONUS_PER_PLY: i32 = 130;
pub const HISTORY_BONUS_MOST: i32 = 1200;
/// What being the killer adds to a move's rank.
pub const KILLER_RANK: i32 = 3000;

/// Within so many plies of the move limit, the count is part of a position's hash key.
pub const NEAR_MOVE_LIMIT: u32 = 20;

/// The soft deadline is scaled by these after the best move has stood for 0, 1, 2, ... iterations.
pub const STRETCH_BY_STABILITY: [f64; 6] = [1.7, 1.4, 1.15, 1.0, 0.85, 0.75];
/// A fall in value of this much since the last iteration doubles the soft deadline.
pub const ALARMING_FALL: Value = 60;
