//! Makes the files that are built into the program, from the solved game.
//! `docs/training.md` explains the method.

mod bare_search;
pub mod bundles;
pub mod classic;
mod descent;
mod first_layer;
mod head;
pub mod lifelines;
mod playouts;
pub mod samples;
pub mod sampling;
pub mod suite;
#[cfg(feature = "tune")]
pub mod tune;

use rayon::prelude::*;

pub use descent::BATCH;
pub use samples::Sample;

use crate::cpu::{Cpu, with_cpu};
use crate::engine::eval::net::file::NetworkFile;
use crate::engine::eval::net::inputs::{Family, STAGES};
use crate::engine::eval::net::{Net, symmetric};
use crate::tablebase::{TableRules, Wdl, code};

/// Trains each part of a network on its own thread, for so many `passes` over its samples.
/// `on_step` hears of each batch of any.
pub fn network(
    (rules, family): (TableRules, Family),
    [placing, sliding]: [&mut [Sample]; STAGES],
    (passes, seed): (u64, u64),
    on_step: impl Fn() + Sync,
) -> NetworkFile {
    let part = |sample: &Sample| symmetric::part(sample.position());
    placing.sort_unstable_by_key(part);
    let (even, odd) = placing.split_at_mut(placing.partition_point(|sample| part(sample) == 1));
    let train = |samples: &mut [Sample]| {
        let steps = samples.len() as u64 * passes / BATCH as u64;
        with_cpu!(cpu => descent::train(cpu, (family, samples), (steps, seed), &on_step))
    };
    let parts: Vec<_> = [sliding, even, odd].into_par_iter().map(train).collect();
    NetworkFile::new(rules, family, &parts.concat())
}

/// How well a network does on some samples.
pub struct Metrics {
    /// The share of positions whose result it takes for another.
    pub wrong: f64,
    /// The mean squared error of its chances of a win and of a loss together.
    pub squared_error: f64,
}

pub fn examine(cpu: impl Cpu, net: Net, samples: &[Sample]) -> Metrics {
    let (mut wrong, mut squared_error) = (0.0, 0.0);
    for sample in samples {
        let forecast = net.forecast(cpu, sample.position());
        let misses =
            [(forecast.win, Wdl::Win), (forecast.loss, Wdl::Loss)].map(|(odds, result)| {
                f64::from(descent::chance(odds)) - f64::from(code::wdl(sample.value) == result)
            });
        wrong += f64::from(misses.iter().any(|miss| miss.abs() > 0.5));
        squared_error += misses.iter().map(|miss| miss * miss).sum::<f64>();
    }
    let count = samples.len() as f64;
    Metrics {
        wrong: wrong / count,
        squared_error: squared_error / count,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Baseline;
    use crate::rules::morris::Board;
    use crate::rules::{PlainPosition, Player, Referee, Rules};

    /// Positions of random games, labelled by who holds more of the middle ring.
    fn made_up_samples() -> Vec<Sample> {
        let (mut rng, mut samples) = (fastrand::Rng::with_seed(1), Vec::new());
        while samples.len() < 20_000 {
            let mut game = Referee::new(Rules::default());
            for _ in 0..12 {
                game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
                let position = game.position().plain();
                let [mine, theirs] =
                    [position.mine(), position.theirs()].map(|set| (set as u8).count_ones());
                let value = [code::in_plies(0), code::DRAW, code::WINS_AT_ONCE]
                    [(mine.cmp(&theirs) as i8 + 1) as usize];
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
            let network = network((rules, family), [seen, few], (40, 1), || {});
            let marks = examine(Baseline, network.net(), unseen);
            assert!(marks.wrong < 0.1, "{}", marks.wrong);
            for sample in &unseen[..100] {
                let (position, net) = (sample.position(), network.net());
                let stones =
                    [position.mine(), position.theirs()].map(|set| Board::NINE.image(set, 13));
                let image = PlainPosition::new(
                    stones,
                    [position.my_hand(), position.their_hand()],
                    Player::White,
                );
                assert_eq!(
                    net.forecast(Baseline, image),
                    net.forecast(Baseline, position)
                );
            }
        }
    }

    #[test]
    fn a_seed_gives_the_same_weights_on_every_processor() {
        let samples = made_up_samples();
        let train = |level, seed| {
            let lessons = (Family::Nine, &mut samples.clone()[..]);
            with_cpu!(level, cpu => descent::train(cpu, lessons, (2, seed), &|| {}))
        };
        let levels = crate::cpu::levels();
        let portable = train(levels[0].1, 1);
        assert!(levels.iter().all(|&(_, level)| train(level, 1) == portable));
        assert!(train(levels[0].1, 2) != portable);
    }
}
