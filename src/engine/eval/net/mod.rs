//! `Eval=net`: small quantized networks that have learnt their games from the solved tables.
//!
//! As in an NNUE, a feature transformer turns sparse features into a vector, and a few dense
//! layers turn that into a score. Unlike one, nothing is updated incrementally: a move changes
//! many features, and the change of side changes them all.

pub mod file;
mod flat;
pub mod head;
pub mod inputs;
mod layers;
pub mod symmetric;
pub mod weights;

use super::{Explain, Term};
use crate::cpu::{Baseline, Cpu};
use crate::engine::search::{Evaluator, Value};
use crate::rules::PlainPosition;
use crate::rules::morris::{MillWhilePlacing, Morris, Regional};
use head::Prediction;
use inputs::Family;

/// Which feature transformer a network has.
#[derive(Clone, Copy)]
enum Architecture {
    Flat,
    Symmetric,
}

impl Architecture {
    /// The length of a network's weights.
    fn bytes(self, family: Family) -> usize {
        match self {
            Self::Flat => inputs::STAGES * flat::subnet_bytes(family),
            Self::Symmetric => symmetric::SUBNETS * symmetric::subnet_bytes(family),
        }
    }
}

/// The network of one family of games.
#[derive(Clone, Copy)]
pub struct Net<'a> {
    pub family: Family,
    architecture: Architecture,
    /// For each subnet, the feature transformer's rows, and then each bucket's head.
    weights: &'a [u8],
}

impl<'a> Net<'a> {
    /// A subnet's weights, unless the architecture is the old flat one.
    pub fn subnet(self, number: usize) -> Option<symmetric::Subnet<'a>> {
        matches!(self.architecture, Architecture::Symmetric)
            .then(|| symmetric::Subnet::of(self.family, self.weights, number))
    }

    /// The family whose network plays a game better than the classic evaluation does:
    /// `docs/rules.md` has the matches.
    pub fn family_for(game: &Regional) -> Option<Family> {
        let family = Family::of(&game.morris)?;
        let has_unseen_state =
            game.one_time_mills || game.mill_while_placing == MillWhilePlacing::Mark;
        let captures_as_usual =
            game.mill_while_placing == MillWhilePlacing::Take && !game.intervention;
        (!has_unseen_state && (captures_as_usual || family == Family::Nine)).then_some(family)
    }

    /// The forward pass, for an unfinished position.
    // Out of line, because the code is long and the search evaluates in many places.
    #[inline(never)]
    pub fn predict<C: Cpu>(&self, cpu: C, position: PlainPosition) -> Prediction {
        let Self {
            family, weights, ..
        } = *self;
        match self.architecture {
            Architecture::Flat => cpu.run(
                #[inline(always)]
                || flat::predict(cpu, family, weights, position),
            ),
            Architecture::Symmetric => cpu.run(
                #[inline(always)]
                || symmetric::predict(cpu, family, weights, position),
            ),
        }
    }
}

impl Evaluator<Morris> for Net<'_> {
    const IS_NETWORK: bool = true;

    #[inline(always)]
    fn evaluate<C: Cpu>(&self, cpu: C, _: &Morris, position: PlainPosition) -> Value {
        self.predict(cpu, position).value()
    }
}

impl Explain<Morris> for Net<'_> {
    fn terms(&self, _: &Morris, position: PlainPosition) -> Vec<Term> {
        let prediction = self.predict(Baseline, position);
        let percent = |logit: f32| (100.0 / (1.0 + (-logit).exp())).round() as i32;
        vec![
            Term {
                name: "% chance to win",
                counts: [percent(prediction.win_logit), 0],
                value: prediction.scaled(prediction.win_logit),
            },
            Term {
                name: "% risk to lose",
                counts: [percent(prediction.loss_logit), 0],
                value: -prediction.scaled(prediction.loss_logit),
            },
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{levels, with_cpu};
    use crate::rules::{Referee, Rules, Variant};

    #[test]
    fn every_processor_gives_the_same_prediction_and_the_terms_add_up() {
        let mut rng = fastrand::Rng::with_seed(1);
        for variant in [Variant::Nine, Variant::Twelve, Variant::Lasker].repeat(20) {
            let game = Rules::new(variant).morris().unwrap();
            let net = file::embedded(Family::of(&game).unwrap());
            let mut referee = Referee::new(Rules::new(variant));
            while referee.outcome().is_none() {
                let position = referee.position().plain();
                for (_, level) in levels() {
                    assert_eq!(
                        with_cpu!(level, cpu => net.predict(cpu, position)),
                        net.predict(Baseline, position)
                    );
                }
                let sum: Value = net
                    .terms(&game, position)
                    .iter()
                    .map(|term| term.value)
                    .sum();
                assert_eq!(sum, net.evaluate(Baseline, &game, position));
                referee
                    .play(rng.choice(referee.legal_moves()).unwrap())
                    .unwrap();
            }
        }
    }
}
