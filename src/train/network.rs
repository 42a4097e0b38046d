//! Trains a whole network, and measures it.

use rayon::prelude::*;

use super::descent::{BATCH_SIZE, Descent};
use super::loss;
use super::sample::Sample;
use crate::cpu::with_cpu;
use crate::engine::eval::net::file::NetworkFile;
use crate::engine::eval::net::inputs::Family;
use crate::engine::eval::net::{Net, symmetric};
use crate::tablebase::TableRules;

/// The settings of a network's training.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    /// The rules under which the samples were labelled.
    pub rules: TableRules,
    pub family: Family,
    /// The passes over the samples.
    pub epochs: u64,
    pub seed: u64,
    /// The network to go on from, which is of the same family.
    pub start: Option<Net<'a>>,
    /// The patches' weights are multiples of this.
    pub weight_step: u8,
    /// Whether the samples' plies come from tables with distances.
    pub has_distances: bool,
}

impl Training<'_> {
    /// The batches that it takes to learn from so many samples.
    pub fn steps(self, samples: usize) -> u64 {
        samples as u64 * self.epochs / BATCH_SIZE as u64
    }

    /// Trains each subnet on a thread of its own. `on_step` is called after each batch of any.
    pub fn run(
        self,
        placing: &mut [Sample],
        sliding: &mut [Sample],
        on_step: impl Fn() + Sync,
    ) -> NetworkFile {
        let subnet = |sample: &Sample| symmetric::subnet(sample.position());
        placing.sort_unstable_by_key(subnet);
        let first_odd = placing.partition_point(|sample| subnet(sample) == 1);
        let (even_hands, odd_hands) = placing.split_at_mut(first_odd);
        let train = |(number, samples): (usize, &mut [Sample])| {
            let descent = Descent {
                family: self.family,
                steps: self.steps(samples.len()),
                seed: self.seed,
                start: self.start.and_then(|net| net.subnet(number)),
                weight_step: self.weight_step,
                // Guesses would spoil what a trained network knows of the distances.
                trains_moves_left: self.has_distances || self.start.is_none(),
            };
            with_cpu!(cpu => descent.train(cpu, samples, &on_step))
        };
        let subnets: Vec<_> = [sliding, even_hands, odd_hands]
            .into_par_iter()
            .enumerate()
            .map(train)
            .collect();
        NetworkFile::new(self.rules, self.family, &subnets.concat())
    }
}

/// How well a network's WDL head does on some samples.
pub struct Metrics {
    /// The share of positions whose result it takes for another.
    pub error_rate: f64,
    /// The mean squared error of its probabilities of a win and of a loss, added: the Brier score.
    pub squared_error: f64,
}

pub fn validate(net: Net, samples: &[Sample]) -> Metrics {
    let mut wrong = 0.0;
    let mut squared_error = 0.0;
    for &sample in samples {
        let prediction = with_cpu!(cpu => net.predict(cpu, sample.position()));
        let errors = loss::wdl_errors(prediction, sample).map(f64::from);
        wrong += f64::from(errors.iter().any(|error| error.abs() > 0.5));
        squared_error += errors.iter().map(|error| error * error).sum::<f64>();
    }
    let count = samples.len() as f64;
    Metrics {
        error_rate: wrong / count,
        squared_error: squared_error / count,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Baseline;
    use crate::rules::morris::Board;
    use crate::rules::{PlainPosition, Player, Referee, Rules};
    use crate::tablebase::{Exact, Wdl};

    /// Positions of random games, labelled by who holds more of the middle ring.
    fn made_up_samples() -> Vec<Sample> {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut samples = Vec::new();
        while samples.len() < 20_000 {
            let mut game = Referee::new(Rules::default());
            for _ in 0..12 {
                game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
                let position = game.position().plain();
                let [mine, theirs] =
                    [position.mine(), position.theirs()].map(|set| (set as u8).count_ones());
                let wdl = [Wdl::Loss, Wdl::Draw, Wdl::Win][(mine.cmp(&theirs) as i8 + 1) as usize];
                let value = Exact::new(wdl, Some(1));
                samples.push(Sample::new(position, value));
            }
        }
        samples
    }

    #[test]
    fn a_network_learns_a_simple_rule_that_no_symmetry_changes() {
        let mut samples = made_up_samples();
        let (unseen, seen) = samples.split_at_mut(2000);
        let (seen, few) = seen.split_at_mut(17_900);
        let rules = TableRules::new(&Rules::default()).unwrap();
        for family in [Family::Nine, Family::Twelve, Family::Lasker] {
            let training = Training {
                rules,
                family,
                epochs: 40,
                seed: 1,
                start: None,
                weight_step: 2,
                has_distances: true,
            };
            let network = training.run(seen, few, || {});
            let net = network.net();
            let error_rate = validate(net, unseen).error_rate;
            assert!(error_rate < 0.1, "{error_rate}");
            let resumed = Training {
                epochs: 0,
                start: Some(net),
                ..training
            };
            let copy = resumed.run(seen, few, || {});
            assert!((validate(copy.net(), unseen).error_rate - error_rate).abs() < 0.002);
            for sample in &unseen[..100] {
                let position = sample.position();
                let stones =
                    [position.mine(), position.theirs()].map(|set| Board::NINE.image(set, 13));
                let image = PlainPosition::new(
                    stones,
                    [position.my_hand(), position.their_hand()],
                    Player::White,
                );
                assert_eq!(
                    net.predict(Baseline, image),
                    net.predict(Baseline, position)
                );
            }
        }
    }

    #[test]
    fn a_seed_gives_the_same_weights_on_every_processor() {
        let samples = made_up_samples();
        let train = |level, seed| {
            let descent = Descent {
                family: Family::Nine,
                steps: 2,
                seed,
                start: None,
                weight_step: 1,
                trains_moves_left: true,
            };
            with_cpu!(level, cpu => descent.train(cpu, &mut samples.clone(), &|| {}))
        };
        let levels = crate::cpu::levels();
        let portable = train(levels[0].1, 1);
        assert!(levels.iter().all(|&(_, level)| train(level, 1) == portable));
        assert!(train(levels[0].1, 2) != portable);
    }
}
