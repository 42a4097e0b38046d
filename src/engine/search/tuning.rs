//! The parameters of the full search. Values are in hundredths of a stone, depths in plies.

use super::value::Value;

/// Reductions are reckoned in these parts of a ply.
pub const PLY: i32 = 1024;

/// Each line has a parameter's value for a handcrafted evaluation and for a network, and the tuner's step.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $handcrafted:literal, $network:literal, $step:literal;)*) => {
        /// The parameters that depend on how far the evaluation can be trusted.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            pub const HANDCRAFTED: Self = Self { $($name: $handcrafted,)* };
            pub const NETWORK: Self = Self { $($name: $network,)* };

            /// Each parameter, with its step.
            #[cfg(feature = "tune")]
            pub fn numbers(&mut self) -> Vec<(&mut i32, f64)> {
                vec![$((&mut self.$name, $step as f64),)*]
            }
        }
    };
}

tuning! {
    /// The aspiration window's first half-width.
    aspiration_window: 16, 19, 6;

    /// Reverse futility pruning: a lead over beta of this margin ends the search of a node.
    rfp_base: 50, 58, 20;
    rfp_per_ply: 25, 26, 8;
    /// Futility pruning: late quiet moves are skipped when alpha is this margin out of reach.
    futility_base: 50, 33, 25;
    futility_per_ply: 45, 8, 15;
    /// Late move pruning: the moves searched at a depth `d` are `base + growth * d * d / 16`.
    lmp_base: 4, 5, 1;
    lmp_growth: 16, 18, 5;

    /// Late move reductions: `base + scale * log2(depth) * log2(moves tried)`, then adjusted.
    lmr_base: 600, 404, 300;
    lmr_scale: 240, 256, 70;
    lmr_less_on_pv: 1024, 1424, 400;
    lmr_more_at_cut_node: 700, 1273, 350;
    lmr_more_unless_improving: 300, 159, 300;
    /// So much of a quiet move's order score takes one ply off its reduction.
    lmr_score_per_ply: 12000, 8836, 2500;
    /// A quiet move of this order score is never skipped as futile.
    futility_exempt_score: 4000, 7809, 1500;

    /// From this depth, each point of evaluation that a move gains adds so much to its order
    /// score.
    eval_order_depth: 0, 6, 0.6;
    eval_order_weight: 0, 55, 12;
    /// So many sixteenths of a leaf's value come from its parent's evaluation. The best of many
    /// estimates tends to be one that is too high, and a second opinion tempers that.
    parent_share: 0, 7, 2;
}

/// The first depth that is searched in an aspiration window.
pub const ASPIRATION_DEPTH: i32 = 4;
/// The captures tried in a position of the quiescence search.
pub const QUIESCENCE_CAPTURES: usize = 2;
/// The greatest depths of reverse futility pruning and of futility pruning.
pub const RFP_DEPTH: i32 = 7;
pub const FUTILITY_DEPTH: i32 = 5;
/// The least depth of an internal iterative reduction.
pub const IIR_DEPTH: i32 = 5;
/// The most that a move's gain in evaluation counts in its order score.
pub const EVAL_ORDER_MAX: Value = 400;

/// Each of the three history tables keeps its entries within this, either way.
pub const HISTORY_LIMIT: i32 = 6000;
/// A cutoff at depth `d` moves an entry by `d * PER_PLY`, up to the maximum.
pub const HISTORY_BONUS_PER_PLY: i32 = 130;
pub const HISTORY_BONUS_MAX: i32 = 1200;
/// What being the killer adds to a move's order score.
pub const KILLER_BONUS: i32 = 3000;

/// Within so many plies of the move limit, the count is part of a position's hash key.
pub const NEAR_MOVE_LIMIT: u32 = 20;

/// The adviser is asked once this share of the budget is spent, and gets the second share of it.
pub const SHARE_BEFORE_ADVICE: f64 = 0.08;
pub const SHARE_FOR_ADVICE: f64 = 0.5;
/// The most nodes that it gets. So a long search loses next to nothing.
pub const MOST_NODES_FOR_ADVICE: u64 = 200_000;
/// A move that is so far below the adviser's floor may yet rise to it in a deeper search.
pub const SAFETY_SLACK: Value = 10;

/// The soft deadline is scaled by these after the best move has stood for 0, 1, 2, ... iterations.
pub const TIME_BY_STABILITY: [f64; 6] = [1.7, 1.4, 1.15, 1.0, 0.85, 0.75];
/// A fall in value of this much since the last iteration doubles the soft deadline.
pub const FALLING_EVAL: Value = 60;
