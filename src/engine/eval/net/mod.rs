//! `Eval=net`: small quantized networks that have learnt their games from tables or by self-play.
//!
//! As in an NNUE, a feature transformer turns sparse features into a vector, and a few dense
//! layers turn that into a score. Unlike one, nothing is updated incrementally: a move changes
//! many features, and the change of side changes them all.

mod built_in;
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
use crate::rules::morris::Morris;
use crate::rules::{PlainPosition, Position};
use head::Prediction;
use inputs::{Family, Inputs};
use symmetric::{WITH_DIAGONALS, WITHOUT_DIAGONALS};

pub use built_in::BuiltIn;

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

    /// The forward pass, for an unfinished position.
    // Out of line, because the code is long and the search evaluates in many places.
    #[inline(never)]
    pub fn predict<C: Cpu>(&self, cpu: C, position: PlainPosition) -> Prediction {
        let Self {
            family, weights, ..
        } = *self;
        match (self.architecture, family) {
            (Architecture::Flat, _) => cpu.run(
                #[inline(always)]
                || flat::predict(cpu, family, weights, position),
            ),
            (_, Family::General { .. }) => self.predict_inputs(cpu, position.into()),
            (_, Family::Twelve) => cpu.run(
                #[inline(always)]
                || symmetric::predict(cpu, &WITH_DIAGONALS, family, weights, position.into()),
            ),
            (_, Family::Nine | Family::Lasker) => cpu.run(
                #[inline(always)]
                || symmetric::predict(cpu, &WITHOUT_DIAGONALS, family, weights, position.into()),
            ),
        }
    }

    /// The same for a position of any ring game, in which the side to move really moves.
    #[inline(always)]
    pub fn predict_regional(&self, cpu: impl Cpu, position: Position) -> Prediction {
        self.predict_inputs(cpu, position.into())
    }

    #[inline(never)]
    pub fn predict_inputs<C: Cpu>(&self, cpu: C, inputs: Inputs) -> Prediction {
        let Family::General { diagonals } = self.family else {
            return self.predict(cpu, inputs.plain);
        };
        let features = symmetric::general_features(diagonals);
        cpu.run(
            #[inline(always)]
            || symmetric::predict(cpu, features, self.family, self.weights, inputs),
        )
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
        self.predict(Baseline, position).terms()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{levels, with_cpu};
    use crate::rules::{Referee, Rules, Variant};

    #[test]
    fn every_ring_game_has_a_network_that_every_processor_agrees_on() {
        let mut rng = fastrand::Rng::with_seed(1);
        for variant in Variant::ALL
            .repeat(5)
            .into_iter()
            .filter(|it| it.has_rings())
        {
            let rules = Rules::new(variant);
            let game = rules.regional().unwrap();
            let net = BuiltIn::serving(&rules).unwrap().net();
            let mut referee = Referee::new(rules);
            while referee.outcome().is_none() {
                let position = referee.position();
                for (_, level) in levels() {
                    assert_eq!(
                        with_cpu!(level, cpu => net.predict_regional(cpu, position)),
                        net.predict_regional(Baseline, position)
                    );
                }
                let terms = net.terms(&game, position);
                let sum: Value = terms.iter().map(|term| term.value).sum();
                assert_eq!(sum, net.evaluate(Baseline, &game, position));
                let mv = rng.choice(referee.legal_moves()).unwrap();
                referee.play(mv).unwrap();
            }
        }
    }
}
