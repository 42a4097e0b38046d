//! Trains a whole network, in rounds. In each it plays, and then learns from the recent games.

use std::collections::VecDeque;

use fastrand::Rng;
use rayon::prelude::*;

use super::descent::{Descent, Step, batch_size};
use super::labels::{Labels, label};
use super::loss;
use super::sample::Sample;
use super::self_play::SelfPlay;
use crate::cpu::with_cpu;
use crate::engine::eval::net::Net;
use crate::engine::eval::net::file::NetworkFile;
use crate::engine::eval::net::inputs::{self, Family};
use crate::engine::eval::net::symmetric::{self, SUBNETS};
use crate::rules::Rules;
use crate::rules::morris::Regional;
use crate::tablebase::Tables;

pub const ROUNDS: u32 = 64;
/// The replay buffer keeps a sample for so many rounds: fewer if its label was only an estimate.
pub const EXACT_ROUNDS: usize = 16;
const ESTIMATED_ROUNDS: usize = 6;
const PEAK_LEARNING_RATE: f32 = 0.005;
/// The peak for a network that is already trained. More makes it forget what it knows.
const RESUMED_LEARNING_RATE: f32 = 0.002;
/// In these a new network has fine weights, since coarse ones would hide what it learns at first,
/// and the share of the classic evaluation falls from the first to the last.
const EARLY_ROUNDS: u32 = ROUNDS / 2;
const FIRST_PRIOR_SHARE: f32 = 0.4;
const LAST_PRIOR_SHARE: f32 = 0.05;

/// The settings of a network's training.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub rules: Rules,
    pub game: Regional,
    pub family: Family,
    /// The positions to play, in all the rounds together.
    pub positions: usize,
    /// How often it learns from each position, on average.
    pub passes: u32,
    pub seed: u64,
    /// The patches' weights end as multiples of this.
    pub weight_step: u8,
    /// Whether the first weights are those of a finished network.
    pub is_trained: bool,
}

/// Samples by round, the latest last.
type Rounds = VecDeque<Vec<Sample>>;

/// One subnet, and the recent samples that belong to it.
struct Learner {
    descent: Descent,
    exact: Rounds,
    estimated: Rounds,
    /// The samples that it has yet to learn from, too few for a batch.
    unspent: usize,
}

impl Learner {
    /// Takes in a round's samples, and learns from as many as `passes` times their number.
    fn learn(&mut self, [exact, estimated]: [Vec<Sample>; 2], settings: &Settings, step: Step) {
        self.unspent += (exact.len() + estimated.len()) * settings.passes as usize;
        for (rounds, samples, most) in [
            (&mut self.exact, exact, EXACT_ROUNDS),
            (&mut self.estimated, estimated, ESTIMATED_ROUNDS),
        ] {
            rounds.push_back(samples);
            rounds.drain(..rounds.len().saturating_sub(most));
        }
        // Each kind gets its share of a round, however long it is kept.
        let mut parts = Vec::new();
        let mut total = 0;
        for rounds in [&self.exact, &self.estimated] {
            for samples in rounds {
                total += samples.len().div_ceil(rounds.len());
                parts.push((total, samples));
            }
        }
        let draw = |rng: &mut Rng| {
            let place = rng.usize(..total);
            let (_, samples) = parts[parts.partition_point(|&(end, _)| end <= place)];
            samples[rng.usize(..samples.len())]
        };
        while total > 0
            && let Some(left) = self.unspent.checked_sub(batch_size(settings.family))
        {
            with_cpu!(cpu => self.descent.step(cpu, step, &draw));
            self.unspent = left;
        }
    }
}

/// How the network did in a round's positions, before it learnt from them.
pub struct Metrics {
    /// The share of them that had an exact label.
    pub exact_share: f64,
    /// The share of the placing and of the sliding whose exact result it took for another.
    pub error_rates: [Option<f64>; 2],
    /// The mean squared error of its probabilities of a win and of a loss, added: the Brier score.
    pub squared_error: f64,
}

impl Metrics {
    fn of(net: Net, labels: &Labels) -> Self {
        let errors = |&sample: &Sample| {
            let prediction = with_cpu!(cpu => net.predict_inputs(cpu, sample.inputs));
            loss::wdl_errors(prediction, sample).map(f64::from)
        };
        let error_rate = |stage: usize| {
            let is_in_stage = |it: &&Sample| inputs::stage(it.inputs.plain) == stage;
            let samples = labels.exact.iter().filter(is_in_stage);
            let is_wrong = |it: &&Sample| errors(it).iter().any(|error| error.abs() > 0.5);
            let count = samples.clone().count();
            (count > 0).then(|| samples.filter(is_wrong).count() as f64 / count as f64)
        };
        let all = labels.exact.iter().chain(&labels.estimated);
        let count = all.clone().count().max(1) as f64;
        Self {
            exact_share: labels.exact.len() as f64 / count,
            error_rates: [0, 1].map(error_rate),
            squared_error: all.flat_map(errors).map(|error| error * error).sum::<f64>() / count,
        }
    }
}

/// A training that is under way.
pub struct Training<'a> {
    settings: Settings,
    tables: Option<&'a Tables>,
    learners: Vec<Learner>,
    /// The weights so far.
    pub network: NetworkFile,
}

impl<'a> Training<'a> {
    /// It goes on from `start`, which is of the same family and the present architecture.
    pub fn new(settings: Settings, tables: Option<&'a Tables>, start: Option<Net>) -> Self {
        let mut rng = Rng::with_seed(settings.seed);
        let learner = |number| Learner {
            descent: Descent::new(
                settings.family,
                start.and_then(|it| it.subnet(number)),
                rng.fork(),
            ),
            exact: Rounds::new(),
            estimated: Rounds::new(),
            unspent: 0,
        };
        let learners = Vec::from_iter((0..SUBNETS).map(learner));
        Self {
            network: assemble(&settings, &learners),
            settings,
            tables,
            learners,
        }
    }

    /// Plays the games of one of the [`ROUNDS`], and labels their positions.
    pub fn play(&self, round: u32) -> Labels {
        let settings = &self.settings;
        let youth = match settings.is_trained {
            true => 0.0,
            false => EARLY_ROUNDS.saturating_sub(round) as f32 / EARLY_ROUNDS as f32,
        };
        let self_play = SelfPlay {
            rules: settings.rules,
            game: settings.game,
            net: self.network.net(),
            tables: self.tables,
            prior_share: LAST_PRIOR_SHARE + FIRST_PRIOR_SHARE * youth,
        };
        let mut rng = Rng::with_seed(settings.seed ^ u64::from(round + 1) << 48);
        let kept = self_play.positions(settings.positions / ROUNDS as usize, &mut rng);
        label(self.tables, &kept)
    }

    pub fn measure(&self, labels: &Labels) -> Metrics {
        Metrics::of(self.network.net(), labels)
    }

    /// Trains each subnet on a thread of its own. The learning rate falls linearly to zero.
    pub fn learn(&mut self, round: u32, labels: &Labels) {
        let settings = &self.settings;
        let peak = if settings.is_trained {
            RESUMED_LEARNING_RATE
        } else {
            PEAK_LEARNING_RATE
        };
        let is_early = !settings.is_trained && round < EARLY_ROUNDS;
        let step = Step {
            learning_rate: peak * (1.0 - (round as f32 + 0.5) / ROUNDS as f32),
            weight_step: if is_early { 1 } else { settings.weight_step },
            // Guesses would spoil what a trained network knows of the distances.
            trains_moves_left: !(settings.is_trained && labels.lacks_distances),
        };
        self.learners
            .par_iter_mut()
            .enumerate()
            .for_each(|(number, learner)| {
                let is_own = |sample: &&Sample| symmetric::subnet(sample.inputs.plain) == number;
                let own = |all: &Vec<Sample>| all.iter().filter(is_own).copied().collect();
                learner.learn([&labels.exact, &labels.estimated].map(own), settings, step);
            });
        self.network = assemble(settings, &self.learners);
    }
}

fn assemble(settings: &Settings, learners: &[Learner]) -> NetworkFile {
    let subnets = Vec::from_iter(learners.iter().map(|learner| learner.descent.bytes()));
    NetworkFile::new(settings.game, settings.family, &subnets.concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Baseline;
    use crate::rules::morris::Board;
    use crate::rules::{Player, Position, Referee, Variant};
    use crate::tablebase::{Exact, Sector, Wdl};

    /// Positions of random games, with the result that `judge` gives them.
    fn made_up(variant: Variant, plies: usize, judge: impl Fn(Position) -> Wdl) -> Labels {
        let mut rng = Rng::with_seed(1);
        let mut labels = Labels::default();
        while labels.exact.len() < 20_000 {
            let mut game = Referee::new(Rules::new(variant));
            for _ in 0..plies {
                let moves = game.legal_moves();
                let capture = moves.iter().copied().find(|mv| mv.capture().is_some());
                game.play(capture.or(rng.choice(moves)).unwrap()).unwrap();
                let position = game.position();
                let value = Exact::new(judge(position), Some(1));
                labels.exact.push(Sample::exact(position, value));
            }
        }
        labels
    }

    fn by_middle_ring(position: Position) -> Wdl {
        let plain = position.plain();
        let [mine, theirs] = [plain.mine(), plain.theirs()].map(|set| (set as u8).count_ones());
        [Wdl::Loss, Wdl::Draw, Wdl::Win][(mine.cmp(&theirs) as i8 + 1) as usize]
    }

    /// The training after one round on nine tenths of `labels`, and its errors in the rest.
    fn learnt(family: Family, passes: u32, mut labels: Labels) -> (Training<'static>, Labels, f64) {
        let rules = Rules::default();
        let settings = Settings {
            rules,
            game: rules.regional().unwrap(),
            family,
            positions: 0,
            passes,
            seed: 1,
            weight_step: 2,
            is_trained: false,
        };
        let unseen = Labels {
            exact: labels.exact.split_off(18_000),
            ..Labels::default()
        };
        let mut training = Training::new(settings, None, None);
        training.learn(0, &labels);
        let error_rate = training.measure(&unseen).error_rates[0].unwrap();
        (training, unseen, error_rate)
    }

    #[test]
    fn a_network_learns_a_simple_rule_that_no_symmetry_changes() {
        for (family, passes) in [(Family::Twelve, 60), (Family::general(Board::NINE), 25)] {
            let (training, unseen, error_rate) =
                learnt(family, passes, made_up(Variant::Nine, 12, by_middle_ring));
            assert!(error_rate < 0.1, "{error_rate}");
            let net = training.network.net();
            let copy = Training::new(training.settings, None, Some(net));
            assert!((copy.measure(&unseen).error_rates[0].unwrap() - error_rate).abs() < 0.002);
            for sample in &unseen.exact[..100] {
                let position = sample.inputs.plain;
                let stones =
                    [position.mine(), position.theirs()].map(|set| Board::NINE.image(set, 13));
                let image = Sector::of(position).position(stones, Player::White);
                assert_eq!(
                    net.predict(Baseline, image),
                    net.predict(Baseline, position)
                );
            }
        }
    }

    #[test]
    fn a_general_network_sees_where_the_marks_and_the_spent_mills_are() {
        for variant in [Variant::ChengSanQi, Variant::Russian] {
            let judge = |position: Position| {
                let marks = position.marks().bits() & 0x55_55_55;
                let spent = position.spent(position.side_to_move()) & 0xff;
                if marks | spent != 0 {
                    Wdl::Win
                } else {
                    Wdl::Loss
                }
            };
            let labels = made_up(variant, 14, judge);
            let wins = labels.exact.iter().filter(|it| it.odds()[0] > 0.5).count();
            let (.., error_rate) = learnt(Family::general(Board::NINE), 25, labels);
            assert!(
                error_rate < wins as f64 / 20_000.0 / 5.0,
                "{error_rate} {wins}"
            );
        }
    }

    #[test]
    fn a_seed_gives_the_same_weights_on_every_processor() {
        let samples = made_up(Variant::ChengSanQi, 14, by_middle_ring).exact;
        let step = Step {
            learning_rate: 0.5,
            weight_step: 1,
            trains_moves_left: true,
        };
        for family in [Family::Nine, Family::general(Board::NINE)] {
            let train = |level, seed| {
                let mut descent = Descent::new(family, None, Rng::with_seed(seed));
                for _ in 0..2 {
                    with_cpu!(level, cpu => descent.step(cpu, step, &|rng| samples[rng.usize(..samples.len())]));
                }
                descent.bytes()
            };
            let levels = crate::cpu::levels();
            let portable = train(levels[0].1, 1);
            assert!(levels.iter().all(|&(_, level)| train(level, 1) == portable));
            assert!(train(levels[0].1, 2) != portable);
        }
    }
}
