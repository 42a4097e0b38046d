//! Elo, normalized Elo and the likelihood of superiority, as fastchess and Fishtest define them.

use std::f64::consts::{LN_10, SQRT_2};

/// Normalized Elo for each standard deviation of advantage in one game.
pub const NELO_SCALE: f64 = 800.0 / LN_10;

/// The half-width of a 95% interval, in standard errors.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// One engine's results, from the worst to the best.
#[derive(Clone, Copy, Debug)]
pub enum Sample {
    /// Losses, draws and wins.
    Games([u64; 3]),
    /// Pairs of games that scored 0, 1/2, 1, 3/2 and 2 points.
    Pairs([u64; 5]),
}

impl Sample {
    pub fn counts(&self) -> &[u64] {
        match self {
            Self::Games(counts) => counts,
            Self::Pairs(counts) => counts,
        }
    }

    pub fn games_in_each(&self) -> f64 {
        match self {
            Self::Games(_) => 1.0,
            Self::Pairs(_) => 2.0,
        }
    }

    /// The score, from 0 to 1, that each count stands for.
    pub fn scores(&self) -> Vec<f64> {
        let best = self.counts().len() - 1;
        (0..=best).map(|i| i as f64 / best as f64).collect()
    }
}

/// The mean and variance of `scores`, which occur with the given `probabilities`.
pub fn moments(scores: &[f64], probabilities: &[f64]) -> (f64, f64) {
    let outcomes = || scores.iter().zip(probabilities);
    let mean: f64 = outcomes().map(|(score, p)| p * score).sum();
    let variance = outcomes().map(|(score, p)| p * (score - mean).powi(2));
    (mean, variance.sum())
}

/// A difference in strength, with 95% margins. What the sample cannot tell is NaN.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub elo: f64,
    pub elo_margin: f64,
    pub nelo: f64,
    pub nelo_margin: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Estimate {
    pub fn of(sample: Sample) -> Self {
        let total = sample.counts().iter().sum::<u64>() as f64;
        let probabilities: Vec<f64> = sample.counts().iter().map(|&n| n as f64 / total).collect();
        let (mean, variance) = moments(&sample.scores(), &probabilities);
        // Results that are all alike say nothing about their spread.
        let variance = if variance > 0.0 { variance } else { f64::NAN };
        let error = (variance / total).sqrt();
        let deviation = (sample.games_in_each() * variance).sqrt();
        Self {
            elo: elo(mean),
            elo_margin: (elo(mean + Z_95 * error) - elo(mean - Z_95 * error)) / 2.0,
            nelo: NELO_SCALE * (mean - 0.5) / deviation,
            nelo_margin: NELO_SCALE * Z_95 * error / deviation,
            los: libm::erfc((0.5 - mean) / error / SQRT_2) / 2.0,
        }
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_agree_with_fastchess() {
        #[rustfmt::skip]
        let vectors = [
            (Sample::Games([96, 111, 136]), "40.70 30.43 49.77 36.77 99.60"),
            (Sample::Games([89, 123, 76]), "-15.69 30.46 -20.76 40.13 15.53"),
            (Sample::Pairs([34, 54, 63, 64, 75]), "55.58 27.65 57.94 28.28 100.00"),
            (Sample::Pairs([332, 433, 498, 333, 334]), "-8.64 10.33 -9.17 10.96 5.05"),
        ];
        for (sample, expected) in vectors {
            let e = Estimate::of(sample);
            let figures = [e.elo, e.elo_margin, e.nelo, e.nelo_margin, 100.0 * e.los];
            assert_eq!(figures.map(|x| format!("{x:.2}")).join(" "), expected);
        }
    }

    #[test]
    fn uniform_results_claim_no_precision() {
        let draws = Estimate::of(Sample::Pairs([0, 0, 9, 0, 0]));
        assert_eq!(draws.elo, 0.0);
        assert!(draws.elo_margin.is_nan() && draws.los.is_nan());
        assert_eq!(Estimate::of(Sample::Games([0, 0, 3])).elo, f64::INFINITY);
    }
}
