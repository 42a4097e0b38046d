//! Fits the weights of `Eval=classic`: a logistic regression of the result on the terms, which
//! chess programmers call Texel tuning.

use std::fmt::Write;

use super::loss::sigmoid;
use super::sample::Sample;
use crate::engine::eval::classic::{PHASES, TERM_NAMES, TERMS, counts, phase};
use crate::rules::morris::Morris;

/// So few weights need no more samples than this from each stage.
const SAMPLES: usize = 2_000_000;
const NEWTON_STEPS: usize = 8;
/// L2 regularization, which holds back the weights of terms that a phase hardly ever has.
const RIDGE: f64 = 300.0;
/// The phase that tells what a stone is worth. The others are held to that, so that the score does
/// not jump when a line crosses from one phase to the next.
const REFERENCE_PHASE: usize = 2;
/// The term that counts the stones.
const STONES: usize = 0;
/// No quiet position has this term. It gets half of the stone that the search is about to take.
const MILL_TO_CLOSE: usize = TERMS - 2;
/// The terms, and an intercept, which absorbs the samples' bias towards the mover and is then left out.
const COLUMNS: usize = TERMS + 1;

type Vector = [f64; COLUMNS];

/// Solves `matrix * x = vector` by Gauss-Jordan elimination. The matrix is positive definite, so
/// no rows need swapping.
fn solve(mut matrix: [Vector; COLUMNS], mut vector: Vector) -> Vector {
    for pivot in 0..COLUMNS {
        let pivot_row = matrix[pivot];
        for row in (0..COLUMNS).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row] =
                std::array::from_fn(|column| matrix[row][column] - factor * pivot_row[column]);
            vector[row] -= factor * vector[pivot];
        }
    }
    std::array::from_fn(|row| vector[row] / matrix[row][row])
}

/// Newton's method, on pairs of term differences and results from zero to one. If `stone` is
/// given, a stone's weight is held there.
fn regress(rows: &[([i8; COLUMNS], f32)], stone: Option<f64>) -> Vector {
    let mut weights = [0.0; COLUMNS];
    weights[STONES] = stone.unwrap_or(0.0);
    for _ in 0..NEWTON_STEPS {
        let mut gradient = weights.map(|weight| RIDGE * weight);
        let mut hessian: [Vector; COLUMNS] = std::array::from_fn(|row| {
            std::array::from_fn(|column| RIDGE * f64::from(row == column))
        });
        for (terms, result) in rows {
            let terms = terms.map(f64::from);
            let logit: f64 = terms
                .iter()
                .zip(weights)
                .map(|(term, weight)| term * weight)
                .sum();
            let expected = f64::from(sigmoid(logit as f32));
            for (row, term) in terms.iter().enumerate() {
                gradient[row] += (expected - f64::from(*result)) * term;
                for (cell, other) in hessian[row].iter_mut().zip(terms) {
                    *cell += expected * (1.0 - expected) * term * other;
                }
            }
        }
        if stone.is_some() {
            // An infinite curvature allows no step.
            hessian[STONES][STONES] = f64::MAX;
        }
        let step = solve(hessian, gradient);
        weights = std::array::from_fn(|term| weights[term] - step[term]);
    }
    weights
}

/// The weights, as the Rust array that the evaluation includes.
pub fn fit(game: &Morris, stages: &[Vec<Sample>]) -> String {
    let mut rows = [const { Vec::new() }; PHASES];
    for sample in stages
        .iter()
        .flat_map(|samples| samples.iter().take(SAMPLES))
    {
        let position = sample.position();
        let counts = counts(game, position, [0, 0]);
        let terms = std::array::from_fn(|term| {
            counts
                .get(term)
                .map_or(1, |[mine, theirs]| (mine - theirs) as i8)
        });
        // The search plays a capture out, so only quiet positions rest on the evaluation.
        if counts[MILL_TO_CLOSE][0] == 0 {
            rows[phase(game, position)].push((terms, f32::from(sample.wdl as u8) / 2.0));
        }
    }
    let stone = regress(&rows[REFERENCE_PHASE], None)[STONES];
    let mut weights = rows.map(|rows| regress(&rows, Some(stone)));
    let scale = 100.0 / stone;
    for phase in &mut weights {
        phase[MILL_TO_CLOSE] = stone / 2.0;
    }
    let mut text = String::from(
        "// Written by `moara train`. Early placing, late placing, sliding, flying.\n[\n",
    );
    for (term, name) in TERM_NAMES.iter().enumerate() {
        let row = weights.map(|phase| format!("{:4}", (phase[term] * scale).round() as i32));
        let _ = writeln!(text, "    [{}], // {name}", row.join(","));
    }
    text + "]\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regression_finds_the_weights_behind_the_results() {
        let mut rng = fastrand::Rng::with_seed(1);
        let row = |_| {
            let terms: [i8; COLUMNS] = std::array::from_fn(|_| rng.i8(-4..=4));
            (
                terms,
                sigmoid(0.5 * f32::from(terms[0]) - 0.25 * f32::from(terms[3])),
            )
        };
        let weights = regress(&(0..50_000).map(row).collect::<Vec<_>>(), None);
        assert_eq!(
            weights.map(|weight| (weight * 20.0).round())[..5],
            [10.0, 0.0, 0.0, -5.0, 0.0]
        );
    }
}
