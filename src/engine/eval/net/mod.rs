//! `Eval=net`: a small network that has learnt Nine Men's Morris from the solved game.

pub mod file;
pub mod inputs;
pub mod layers;

use super::{Explain, Term};
use crate::cpu::{Baseline, Cpu};
use crate::engine::search::{Evaluator, Value};
use crate::rules::PlainPosition;
use crate::rules::morris::{Board, MillWhilePlacing, Morris, Regional};
use file::Weights;
use layers::{ONE, WEIGHT_SHIFT};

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

/// The evaluation of Nine Men's Morris.
#[derive(Clone, Copy)]
pub struct Net<'a>(pub &'a Weights);

impl Net<'_> {
    /// Whether it plays a game better than the classic evaluation: `docs/rules.md` has the matches.
    pub fn suits(game: &Regional) -> bool {
        let morris = game.morris;
        // It sees neither spent mills nor marks.
        let is_blind = game.one_time_mills || game.mill_while_placing == MillWhilePlacing::Mark;
        morris.board == Board::NINE && morris.stones <= 9 && !morris.early_slides && !is_blind
    }

    #[inline(always)]
    pub fn forecast<C: Cpu>(&self, cpu: C, position: PlainPosition) -> Forecast {
        const UNIT: f32 = OUTPUT_GAIN / ((ONE as i32) << WEIGHT_SHIFT) as f32;
        let stage = &self.0[inputs::stage(position)];
        let head = &stage.heads[inputs::bucket(position)];
        let products = stage.first.apply(cpu, inputs::rows(position));
        let third = head.third.apply(cpu, &head.second.apply(cpu, &products));
        let [win, loss, nearness, ..] = head.last.sums(cpu, &third);
        Forecast {
            win: win as f32 * UNIT,
            loss: loss as f32 * UNIT,
            nearness: nearness as f32 * UNIT / OUTPUT_GAIN,
        }
    }
}

impl Evaluator<Morris> for Net<'_> {
    const IS_DEEP: bool = true;

    #[inline(always)]
    fn evaluate<C: Cpu>(&self, cpu: C, _: &Morris, position: PlainPosition) -> Value {
        let [win, loss] = self.forecast(cpu, position).values();
        win - loss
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
    use crate::cpu::with_cpu;
    use crate::rules::{Referee, Rules};

    #[test]
    fn every_processor_gives_the_same_forecast_and_the_terms_add_up() {
        let (net, game) = (Net(file::embedded()), Rules::default().morris().unwrap());
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let mut referee = Referee::new(Rules::default());
            while referee.outcome().is_none() {
                let position = referee.position().plain();
                assert_eq!(
                    with_cpu!(cpu => net.forecast(cpu, position)),
                    net.forecast(Baseline, position)
                );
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
