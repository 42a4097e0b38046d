//! The sequential probability ratio test, by Michel Van den Bergh's maximum-likelihood method.

use std::fmt;
use std::iter::zip;

use anyhow::{Result, bail, ensure};

use super::elo::{NELO_SCALE, Sample, moments};
use crate::arena::key_values::KeyValues;

/// Past this many Elo, a hypothesis has no distribution that fits it.
const WIDEST_BOUND: f64 = 200.0;

const MODELS: [&str; 3] = ["normalized", "logistic", "bayesian"];

/// A test of H0, that the first engine is `elo0` stronger, against H1, that it is `elo1` stronger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    alpha: f64,
    beta: f64,
    model: Model,
}

/// The scale of the hypotheses.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Model {
    Normalized,
    Logistic,
    /// BayesElo, which needs single games.
    Bayesian,
}

impl Sprt {
    /// Reads `elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized`.
    pub fn read(keys: &mut KeyValues) -> Result<Self> {
        let mut bound = |key| keys.number(key, -WIDEST_BOUND..=WIDEST_BOUND);
        let (Some(elo0), Some(elo1)) = (bound("elo0")?, bound("elo1")?) else {
            bail!("give both elo0= and elo1=");
        };
        let sprt = Self {
            elo0,
            elo1,
            alpha: keys.number("alpha", 1e-9..=1.0)?.unwrap_or(0.05),
            beta: keys.number("beta", 1e-9..=1.0)?.unwrap_or(0.05),
            model: match keys.choice("model", &MODELS)? {
                Some("logistic") => Model::Logistic,
                Some("bayesian") => Model::Bayesian,
                _ => Model::Normalized,
            },
        };
        ensure!(elo0 < elo1, "elo0 must be below elo1");
        ensure!(sprt.alpha + sprt.beta < 1.0, "alpha + beta must be below 1");
        Ok(sprt)
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Result<Self> {
        KeyValues::split(&text.split(' ').collect::<Vec<_>>())?.read(Self::read)
    }

    pub fn is_bayesian(&self) -> bool {
        self.model == Model::Bayesian
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        let Self { alpha, beta, .. } = *self;
        [beta / (1.0 - alpha), (1.0 - beta) / alpha].map(f64::ln)
    }

    /// The accepted hypothesis, once there is one.
    pub fn verdict(&self, sample: Sample) -> Option<&'static str> {
        let [lower, upper] = self.bounds();
        match self.llr(sample) {
            llr if llr <= lower => Some("H0"),
            llr if llr >= upper => Some("H1"),
            _ => None,
        }
    }

    /// The log-likelihood ratio, and that as a percentage of the bound that it is heading for.
    pub fn progress(&self, sample: Sample) -> (f64, f64) {
        let llr = self.llr(sample);
        let [lower, upper] = self.bounds();
        (llr, 100.0 * llr / if llr < 0.0 { -lower } else { upper })
    }

    /// The log-likelihood ratio of H1 to H0.
    fn llr(&self, sample: Sample) -> f64 {
        // BayesElo's allowance for draws cannot be told before there is a win and a loss.
        if self.is_bayesian() && matches!(sample.counts(), [0, ..] | [.., 0]) {
            return 0.0;
        }
        // A trace of each result keeps every distribution possible.
        let counts = || sample.counts().iter().map(|&n| (n as f64).max(0.001));
        let total: f64 = counts().sum();
        let seen: Vec<f64> = counts().map(|count| count / total).collect();
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| self.likeliest(sample, &seen, elo));
        let evidence = |(i, count): (usize, f64)| count * (h1[i] / h0[i]).ln();
        counts().enumerate().map(evidence).sum()
    }

    /// The distribution that best explains `seen`, among those worth `elo`.
    fn likeliest(&self, sample: Sample, seen: &[f64], elo: f64) -> Vec<f64> {
        let scores = sample.scores();
        if self.model != Model::Normalized {
            let chance = |elo: f64| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            let loss = seen[0];
            let win = seen[seen.len() - 1];
            let draw_elo = match self.model {
                Model::Bayesian => 200.0 * ((1.0 - loss) / loss * (1.0 - win) / win).log10(),
                _ => 0.0,
            };
            let expected = (1.0 + chance(elo - draw_elo) - chance(-elo - draw_elo)) / 2.0;
            return tilt(seen, scores.iter().map(|score| score - expected).collect());
        }
        let advantage = sample.games_in_each().sqrt() * elo / NELO_SCALE;
        let mut fit = vec![1.0 / seen.len() as f64; seen.len()];
        for _ in 0..10 {
            let (mean, variance) = moments(&scores, &fit);
            let gap = |score: &f64| {
                let spread = 1.0 + (score - mean).powi(2) / variance;
                score - 0.5 - advantage * variance.sqrt() / 2.0 * spread
            };
            let next = tilt(seen, scores.iter().map(gap).collect());
            let settled = fit.iter().zip(&next).all(|(a, b)| (a - b).abs() < 1e-4);
            fit = next;
            if settled {
                break;
            }
        }
        fit
    }
}

/// The distribution nearest to `seen` under which `gaps` average zero.
fn tilt(seen: &[f64], gaps: Vec<f64>) -> Vec<f64> {
    let tilted = |t: f64| zip(seen, &gaps).map(move |(p, gap)| p / (1.0 + t * gap));
    let mut low = -1.0 / gaps.iter().copied().fold(f64::MIN, f64::max);
    let mut high = -1.0 / gaps.iter().copied().fold(f64::MAX, f64::min);
    // The average falls steadily between these poles, so bisection finds its root.
    for _ in 0..64 {
        let middle = f64::midpoint(low, high);
        let average: f64 = zip(tilted(middle), &gaps).map(|(q, gap)| q * gap).sum();
        if average > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    tilted(f64::midpoint(low, high)).collect()
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model = MODELS[self.model as usize];
        write!(f, "elo0={} elo1={} ", self.elo0, self.elo1)?;
        write!(f, "alpha={} beta={} model={model}", self.alpha, self.beta)
    }
}

#[cfg(test)]
mod tests {
    use proptest::array::uniform5;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn sprt(text: &str) -> Sprt {
        Sprt::parse(text).unwrap()
    }

    #[test]
    fn ratios_agree_with_fastchess() {
        use Sample::{Games, Pairs};
        #[rustfmt::skip]
        let vectors = [
            (Pairs([365, 16618, 36229, 16974, 390]), "elo0=0 elo1=2", "2.25", None),
            (Pairs([127, 4883, 10712, 5150, 104]), "elo0=-1.75 elo1=0.25", "3.01", Some("H1")),
            (Pairs([0, 0, 0, 0, 5550]), "elo0=0 elo1=5", "111.80", Some("H1")),
            (Pairs([223, 9863, 21279, 10037, 246]), "elo0=0.5 elo1=2.5 model=logistic", "-3.07", Some("H0")),
            (Games([36027, 68692, 36433]), "elo0=0 elo1=2", "0.92", None),
            (Games([21184, 40708, 21404]), "elo0=0.5 elo1=2.5 model=logistic", "-1.57", None),
        ];
        for (sample, text, llr, verdict) in vectors {
            let test = sprt(text);
            assert_eq!(format!("{:.2}", test.llr(sample)), llr, "{sample:?}");
            assert_eq!(test.verdict(sample), verdict);
            assert_eq!(sprt(&test.to_string()), test);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]
        #[test]
        fn lopsided_samples_have_a_finite_ratio(counts in uniform5(prop_oneof![Just(0), 0..5000_u64])) {
            for text in ["elo0=0 elo1=5", "elo0=-200 elo1=200", "elo0=0 elo1=200 model=logistic"] {
                prop_assert!(sprt(text).llr(Sample::Pairs(counts)).is_finite());
            }
        }
    }
}
