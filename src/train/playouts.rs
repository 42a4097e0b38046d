//! Uncertainty sampling: positions that the engine's searches meet and its network is unsure of.
//!
//! A search errs where a good-looking line ends in a misjudged position. So from a game's position
//! a playout follows the moves that the network likes, and keeps the best few at each step, the more
//! often the less sure the network is of them.

use fastrand::Rng;
use rayon::prelude::*;

use super::loss::sigmoid;
use super::sample::Sample;
use super::sampling::Stages;
use crate::cpu::{Cpu, with_cpu};
use crate::engine::eval::net::Net;
use crate::engine::eval::net::head::Prediction;
use crate::engine::eval::net::inputs::STAGES;
use crate::engine::search::Value;
use crate::rules::morris::Morris;
use crate::rules::{Game, PlainPosition};

/// The length of a playout.
const PLIES: std::ops::Range<u32> = 4..16;
/// So many of a position's best moves may be kept.
const CHILDREN: usize = 4;
/// The embedded opening knows so many placements, so the network matters less there.
const OPENING_PLIES: u8 = 8;
/// The positions that one thread makes at a time.
const CHUNK: usize = 1 << 14;

/// The probability of keeping a position, from 0.1 to 1. It follows the variance of the result.
fn uncertainty(prediction: Prediction) -> f32 {
    let variance = |logit| sigmoid(logit) * (1.0 - sigmoid(logit));
    (0.1 + 6.0 * (variance(prediction.win_logit) + variance(prediction.loss_logit))).min(1.0)
}

/// A position that a move leads to.
struct Child {
    position: PlainPosition,
    prediction: Prediction,
    /// The score for the opponent, with noise: the lowest is the best move.
    noisy_score: Value,
}

pub struct Playouts<'a> {
    pub game: Morris,
    pub net: Net<'a>,
    /// Each stage's positions to start from.
    pub roots: [&'a [Sample]; STAGES],
}

impl Playouts<'_> {
    /// About so many positions of the wanted `stages`.
    pub fn positions(&self, stages: Stages, count: usize, rng: &mut Rng) -> Vec<PlainPosition> {
        let rngs = Vec::from_iter((0..count.div_ceil(CHUNK)).map(|_| rng.fork()));
        let chunk = |mut rng: Rng| {
            let mut kept = Vec::new();
            while kept.len() < CHUNK {
                // Most playouts from the placing reach the sliding too, so few need start there.
                let roots = self.roots[usize::from(stages.sliding && rng.u32(..4) == 0)];
                let root = roots[rng.usize(..roots.len())].position();
                with_cpu!(cpu => self.play(cpu, root, stages, &mut rng, &mut kept));
            }
            kept
        };
        rngs.into_par_iter().flat_map_iter(chunk).collect()
    }

    /// One playout from `position`, which adds to `kept`.
    fn play(
        &self,
        cpu: impl Cpu,
        mut position: PlainPosition,
        stages: Stages,
        rng: &mut Rng,
        kept: &mut Vec<PlainPosition>,
    ) {
        let placed = 2 * self.game.stones - position.my_hand() - position.their_hand();
        let interest = if placed <= OPENING_PLIES { 0.25 } else { 1.0 };
        if rng.f32() > interest * uncertainty(self.net.predict(cpu, position)) {
            return;
        }
        let noise: Value = 15 << rng.u32(..3);
        let mut children = Vec::new();
        for _ in 0..rng.u32(PLIES) {
            if !stages.sliding && position.their_hand() == 0 && position.my_hand() <= 1 {
                return;
            }
            children.clear();
            for mv in self.game.moves(position) {
                let child = position.after(mv);
                if self.game.outcome(child).is_some() {
                    return;
                }
                let prediction = self.net.predict(cpu, child);
                children.push(Child {
                    position: child,
                    prediction,
                    noisy_score: prediction.value() + rng.i32(0..noise) + rng.i32(0..noise),
                });
            }
            children.sort_by_key(|child| child.noisy_score);
            for (rank, child) in (1..).zip(children.iter().take(CHILDREN)) {
                let probability = uncertainty(child.prediction) / rank as f32;
                if stages.contain(child.position) && rng.f32() < probability {
                    kept.push(child.position);
                }
            }
            position = children[0].position;
        }
    }
}
