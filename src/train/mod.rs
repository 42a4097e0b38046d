//! Makes the files that are built into the program, from the solved game.
//! `docs/training.md` explains the method, and [`pipeline`] has the steps.

mod bare_search;
mod book;
mod bundles;
mod classic;
mod dataset;
mod descent;
mod head;
mod loss;
mod network;
pub mod pipeline;
mod playouts;
mod regression;
mod sample;
pub mod sampling;
mod scale;
mod suite;
mod transformer;
#[cfg(feature = "tune")]
mod tune;
