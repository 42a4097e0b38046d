//! `Eval=net`: small networks that have learnt their games from the solved tables.

pub mod file;
pub mod inputs;
pub mod layers;

use bytemuck::{Pod, Zeroable};

use super::{Explain, Term};
use crate::cpu::{Baseline, Cpu};
use crate::engine::search::{Evaluator, Value};
use crate::rules::PlainPosition;
use crate::rules::morris::{MillWhilePlacing, Morris, Regional};
use inputs::{BUCKETS, Family, STAGES};
use layers::{Dense, ONE, Row, WEIGHT_SHIFT};

/// The products of the first layer: for Nine Men's Morris, and for the others.
pub const WIDE: usize = 128;
pub const NARROW: usize = 64;
pub const SECOND: usize = 16;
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
pub struct Head<const WIDTH: usize> {
    pub second: Dense<WIDTH, SECOND>,
    pub third: Dense<SECOND, THIRD>,
    pub last: Dense<THIRD, OUTPUTS>,
}

// SAFETY: the layers are bytes, so there is no padding between them, and any bits are valid.
unsafe impl<const WIDTH: usize> Zeroable for Head<WIDTH> {}
// SAFETY: as above.
unsafe impl<const WIDTH: usize> Pod for Head<WIDTH> {}

/// The evaluation of one family of games.
#[derive(Clone, Copy)]
pub struct Net<'a> {
    pub family: Family,
    /// For each stage, the first layer's rows, and then the heads.
    weights: &'a [u8],
}

/// The bytes of one stage's rows, and of its heads.
const fn stage_bytes<const WIDTH: usize>(family: Family) -> [usize; 2] {
    [
        family.rows() * size_of::<Row<WIDTH>>(),
        BUCKETS * size_of::<Head<WIDTH>>(),
    ]
}

impl<'a> Net<'a> {
    fn new(family: Family, weights: &'a [u8]) -> Self {
        Self { family, weights }
    }

    /// The length of a family's weights.
    fn bytes(family: Family) -> usize {
        let [rows, heads] = match family {
            Family::Nine => stage_bytes::<WIDE>(family),
            _ => stage_bytes::<NARROW>(family),
        };
        STAGES * (rows + heads)
    }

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
        cpu.run(
            #[inline(always)]
            || match self.family {
                Family::Nine => {
                    let rows = inputs::nine_rows(position);
                    self.layers::<C, WIDE, 9>(cpu, Family::Nine, position, rows)
                }
                family => {
                    let rows = inputs::other_rows(family, position);
                    self.layers::<C, NARROW, 11>(cpu, family, position, rows)
                }
            },
        )
    }

    #[inline(always)]
    fn layers<C: Cpu, const WIDTH: usize, const ACTIVE: usize>(
        &self,
        cpu: C,
        family: Family,
        position: PlainPosition,
        rows: [usize; ACTIVE],
    ) -> Forecast {
        const UNIT: f32 = OUTPUT_GAIN / ((ONE as i32) << WEIGHT_SHIFT) as f32;
        let [row_bytes, head_bytes] = stage_bytes::<WIDTH>(family);
        let stage = &self.weights[inputs::stage(position) * (row_bytes + head_bytes)..];
        let (first, heads) = stage[..row_bytes + head_bytes].split_at(row_bytes);
        let first: &[Row<WIDTH>] = bytemuck::cast_slice(first).as_chunks().0.as_chunks().0;
        let head: &Head<WIDTH> = &bytemuck::cast_slice(heads)[inputs::bucket(position)];
        let mut selected = [&first[0]; ACTIVE];
        for (selected, row) in selected.iter_mut().zip(rows) {
            *selected = &first[row];
        }
        let second = head.second.apply(cpu, &layers::products(cpu, &selected));
        let [win, loss, nearness, ..] = head.last.sums(cpu, &head.third.apply(cpu, &second));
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
