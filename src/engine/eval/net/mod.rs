//! `Eval=net`: small networks that have learnt their games from the solved tables.

pub mod file;
mod flat;
pub mod inputs;
pub mod layers;
pub mod symmetric;

use bytemuck::{Pod, Zeroable};

use super::{Explain, Term};
use crate::cpu::{Baseline, Cpu};
use crate::engine::search::{Evaluator, Value};
use crate::rules::PlainPosition;
use crate::rules::morris::{MillWhilePlacing, Morris, Regional};
use inputs::{Family, STAGES};
use layers::{Dense, ONE, WEIGHT_SHIFT};

pub const THIRD: usize = 32;
/// Three outputs, padded to a whole vector.
const OUTPUTS: usize = 8;

/// The last layer's weights are kept this much smaller than their effect, to fit a byte.
pub const OUTPUT_GAIN: f32 = 4.0;
/// What a sure but distant win is worth, and what one that is about to happen is worth on top.
const SURE_WIN: f32 = 250.0;
const NEAR_WIN: f32 = 250.0;

/// The larger, the more slowly the value follows the log-odds.
const SOFTNESS: f32 = 16.0;

/// What the network expects for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The log-odds of a win, and of a loss.
    pub win: f32,
    pub loss: f32,
    /// If the game is no draw, how soon it ends: from zero for very late to one for now.
    pub nearness: f32,
}

impl Forecast {
    /// The score for the side to move.
    #[inline(always)]
    pub fn value(self) -> Value {
        let [win, loss] = self.values();
        win - loss
    }

    /// The values of the chance to win and of the risk to lose.
    #[inline(always)]
    fn values(self) -> [Value; 2] {
        let stake = SURE_WIN + NEAR_WIN * self.nearness.clamp(0.0, 1.0);
        // A curve with longer tails than the logistic one, so that a safe draw still differs from
        // a narrow one. Roots and quotients, unlike exponentials, round alike on all processors.
        let worth =
            |odds: f32| (stake * (0.5 + 0.5 * odds / (odds * odds + SOFTNESS).sqrt())) as Value;
        [worth(self.win), worth(self.loss)]
    }
}

/// The layers after the first, for one bucket.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Head<const WIDTH: usize, const SECOND: usize> {
    pub second: Dense<WIDTH, SECOND>,
    pub third: Dense<SECOND, THIRD>,
    pub last: Dense<THIRD, OUTPUTS>,
}

// SAFETY: the layers are bytes, so there is no padding between them, and any bits are valid.
unsafe impl<const WIDTH: usize, const SECOND: usize> Zeroable for Head<WIDTH, SECOND> {}
// SAFETY: as above.
unsafe impl<const WIDTH: usize, const SECOND: usize> Pod for Head<WIDTH, SECOND> {}

/// What each layer of a head gives. Training needs them all.
pub struct Activations<const SECOND: usize> {
    pub second: [u8; SECOND],
    pub third: [u8; THIRD],
    pub forecast: Forecast,
}

impl<const WIDTH: usize, const SECOND: usize> Head<WIDTH, SECOND> {
    #[inline(always)]
    pub fn apply(&self, cpu: impl Cpu, inputs: &[u8; WIDTH]) -> Activations<SECOND> {
        const UNIT: f32 = OUTPUT_GAIN / ((ONE as i32) << WEIGHT_SHIFT) as f32;
        let second = self.second.apply(cpu, inputs);
        let third = self.third.apply(cpu, &second);
        let [win, loss, nearness, ..] = self.last.sums(cpu, &third);
        let forecast = Forecast {
            win: win as f32 * UNIT,
            loss: loss as f32 * UNIT,
            nearness: nearness as f32 * UNIT / OUTPUT_GAIN,
        };
        Activations {
            second,
            third,
            forecast,
        }
    }
}

/// How the first layer sees the board.
#[derive(Clone, Copy)]
enum Design {
    Flat,
    Symmetric,
}

impl Design {
    /// The length of a family's weights.
    fn bytes(self, family: Family) -> usize {
        match self {
            Self::Flat => STAGES * flat::stage_bytes(family),
            Self::Symmetric => symmetric::PARTS * symmetric::part_bytes(family),
        }
    }
}

/// The evaluation of one family of games.
#[derive(Clone, Copy)]
pub struct Net<'a> {
    pub family: Family,
    design: Design,
    /// For each part of the game, the first layer's rows, and then the heads.
    weights: &'a [u8],
}

impl Net<'_> {
    /// The family whose network plays a game better than the classic evaluation does:
    /// `docs/rules.md` has the matches.
    pub fn family_for(game: &Regional) -> Option<Family> {
        // No network sees spent mills or marks.
        let is_blind = game.one_time_mills || game.mill_while_placing == MillWhilePlacing::Mark;
        let is_alike = game.mill_while_placing == MillWhilePlacing::Take && !game.intervention;
        Family::of(&game.morris).filter(|&family| !is_blind && (is_alike || family == Family::Nine))
    }

    /// Out of line, because the code is long and the search has many places that evaluate.
    #[inline(never)]
    pub fn forecast<C: Cpu>(&self, cpu: C, position: PlainPosition) -> Forecast {
        let (family, weights) = (self.family, self.weights);
        match self.design {
            Design::Flat => cpu.run(
                #[inline(always)]
                || flat::forecast(cpu, family, weights, position),
            ),
            Design::Symmetric => cpu.run(
                #[inline(always)]
                || symmetric::forecast(cpu, family, weights, position),
            ),
        }
    }
}

impl Evaluator<Morris> for Net<'_> {
    const IS_DEEP: bool = true;

    #[inline(always)]
    fn evaluate<C: Cpu>(&self, cpu: C, _: &Morris, position: PlainPosition) -> Value {
        self.forecast(cpu, position).value()
    }
}

impl Explain<Morris> for Net<'_> {
    fn terms(&self, _: &Morris, position: PlainPosition) -> Vec<Term> {
        let forecast = self.forecast(Baseline, position);
        let percent = |odds: f32| (100.0 / (1.0 + (-odds).exp())).round() as i32;
        let [win, loss] = forecast.values();
        vec![
            Term {
                name: "% chance to win",
                counts: [percent(forecast.win), 0],
                value: win,
            },
            Term {
                name: "% risk to lose",
                counts: [0, percent(forecast.loss)],
                value: -loss,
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
    fn every_processor_gives_the_same_forecast_and_the_terms_add_up() {
        let mut rng = fastrand::Rng::with_seed(1);
        for variant in [Variant::Nine, Variant::Twelve, Variant::Lasker].repeat(20) {
            let game = Rules::new(variant).morris().unwrap();
            let net = file::embedded(Family::of(&game).unwrap());
            let mut referee = Referee::new(Rules::new(variant));
            while referee.outcome().is_none() {
                let position = referee.position().plain();
                for (_, level) in levels() {
                    assert_eq!(
                        with_cpu!(level, cpu => net.forecast(cpu, position)),
                        net.forecast(Baseline, position)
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
