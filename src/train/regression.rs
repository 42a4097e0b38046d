//! Logistic regression, by Newton's method.

use super::loss::sigmoid;

const NEWTON_STEPS: usize = 12;

/// The weights with which the inputs of `rows` best predict their targets, from zero to one.
/// `ridge` is the L2 regularization. With `first`, the first weight is held there.
pub fn regress<const N: usize>(
    rows: impl Iterator<Item = ([f64; N], f32)> + Clone,
    ridge: f64,
    first: Option<f64>,
) -> [f64; N] {
    let mut weights = [0.0; N];
    weights[0] = first.unwrap_or(0.0);
    for _ in 0..NEWTON_STEPS {
        let mut gradient = weights.map(|weight| ridge * weight);
        let mut hessian: [[f64; N]; N] = std::array::from_fn(|row| {
            std::array::from_fn(|column| ridge * f64::from(row == column))
        });
        for (inputs, target) in rows.clone() {
            let terms = inputs.iter().zip(weights);
            let logit: f64 = terms.map(|(input, weight)| input * weight).sum();
            let expected = f64::from(sigmoid(logit as f32));
            for (row, input) in inputs.iter().enumerate() {
                gradient[row] += (expected - f64::from(target)) * input;
                for (cell, other) in hessian[row].iter_mut().zip(inputs) {
                    *cell += expected * (1.0 - expected) * input * other;
                }
            }
        }
        if first.is_some() {
            // An infinite curvature allows no step.
            hessian[0][0] = f64::MAX;
        }
        let step = solve(hessian, gradient);
        weights = std::array::from_fn(|input| weights[input] - step[input]);
    }
    weights
}

/// Solves `matrix * x = vector` by Gauss-Jordan elimination. The matrix is positive definite, so
/// no rows need swapping.
fn solve<const N: usize>(mut matrix: [[f64; N]; N], mut vector: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        let pivot_row = matrix[pivot];
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row] =
                std::array::from_fn(|column| matrix[row][column] - factor * pivot_row[column]);
            vector[row] -= factor * vector[pivot];
        }
    }
    std::array::from_fn(|row| vector[row] / matrix[row][row])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regression_finds_the_weights_behind_the_targets() {
        let mut rng = fastrand::Rng::with_seed(1);
        let row = |_| {
            let inputs: [f64; 5] = std::array::from_fn(|_| rng.i8(-4..=4).into());
            (inputs, sigmoid((0.5 * inputs[0] - 0.25 * inputs[3]) as f32))
        };
        let rows = Vec::from_iter((0..5000).map(row));
        let weights = regress(rows.into_iter(), 1.0, None);
        assert_eq!(
            weights.map(|weight| (weight * 20.0).round()),
            [10.0, 0.0, 0.0, -5.0, 0.0]
        );
    }
}
