//! Makes the files that are built into the program, from solved tables and by self-play.
//! `docs/training.md` explains the method, and [`pipeline`] has the steps.

mod bare_search;
mod book;
mod bundles;
mod classic;
mod descent;
mod duel;
mod head;
mod labels;
mod loss;
mod network;
mod network_run;
pub mod pipeline;
mod regression;
mod sample;
pub mod sampling;
mod scale;
mod self_play;
mod suite;
mod transformer;
#[cfg(feature = "tune")]
mod tune;
