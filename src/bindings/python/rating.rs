//! The openings and the statistics of `moara rate`, for games that Python plays itself.

use pyo3::prelude::*;

use super::convert::bad_value;
use super::game::NativeGame;
use crate::arena;
use crate::rules::Rules;

#[pyfunction]
pub fn balanced_openings(py: Python, seed: u64, count: usize) -> PyResult<Vec<NativeGame>> {
    let openings = py.detach(|| arena::balanced_openings(Rules::default(), seed, count));
    Ok(openings
        .map_err(bad_value)?
        .into_iter()
        .map(NativeGame)
        .collect())
}

/// The Elo, its margin and the nearest level, from each pair's opponent and two games' points.
#[pyfunction]
pub fn rate_against_levels(pairs: Vec<(usize, [f64; 2])>) -> PyResult<(f64, f64, usize)> {
    let rating = arena::rate_against_levels(&pairs);
    let rating = rating.ok_or_else(|| bad_value("no pair of games is complete"))?;
    Ok((rating.elo, rating.margin, rating.nearest_level))
}
