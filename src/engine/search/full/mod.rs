//! The search that plays: alpha-beta with everything that makes it look deeper in the same time.
//!
//! | File | Techniques |
//! |---|---|
//! | [`threads`], [`helpers`] | Lazy SMP |
//! | [`root`] | Iterative deepening, aspiration windows, MultiPV |
//! | [`node`] | Principal variation search (PVS), transposition table cutoffs, mate distance pruning |
//! | [`pruning`] | Late move reductions (LMR) and pruning (LMP), futility, reverse futility (RFP), internal iterative reductions (IIR) |
//! | [`quiescence`] | Quiescence search |
//! | [`move_picker`], [`history`] | Staged move generation, killer moves, butterfly and continuation history |
//! | [`super::tuning`] | The parameters of all these |

mod eval_cache;
#[cfg_attr(target_family = "wasm", path = "no_helpers.rs")]
mod helpers;
mod history;
mod move_picker;
mod node;
mod node_counter;
mod pruning;
mod quiescence;
mod root;
mod thread_tables;
mod threads;
mod worker;
mod workspace;

pub use threads::run;
pub use workspace::Workspace;
