//! Positions that the engine's searches meet and its network is unsure of.
//!
//! A search errs where a good-looking line ends in a misjudged position. So from a game's position
//! a playout follows the moves that the network likes, and keeps the best few at each step, the more
//! often the more the network doubts them.

use fastrand::Rng;
use rayon::prelude::*;

use super::Sample;
use super::descent::chance;
use crate::cpu::{Cpu, with_cpu};
use crate::engine::eval::net::inputs::{self, STAGES};
use crate::engine::eval::net::{Forecast, Net};
use crate::engine::search::Value;
use crate::rules::morris::Morris;
use crate::rules::{Game, PlainPosition};

const PLIES: std::ops::Range<u32> = 4..16;
/// The moves of a position that may be kept.
const CHILDREN: usize = 4;
/// The embedded opening knows so many placements, so the network matters less there.
const OPENING_PLIES: u8 = 8;
/// The positions that one thread makes at a time.
const PART: usize = 1 << 14;

/// How much a position is worth learning, from a tenth to one.
fn doubt(forecast: Forecast) -> f32 {
    let variance = |odds| chance(odds) * (1.0 - chance(odds));
    (0.1 + 6.0 * (variance(forecast.win) + variance(forecast.loss))).min(1.0)
}

pub struct Playouts<'a> {
    pub game: Morris,
    pub net: Net<'a>,
    /// Each stage's positions to start from.
    pub roots: [&'a [Sample]; STAGES],
}

impl Playouts<'_> {
    /// About so many positions of the wanted `stages`.
    pub fn positions(
        &self,
        stages: [bool; STAGES],
        count: usize,
        rng: &mut Rng,
    ) -> Vec<PlainPosition> {
        let parts = Vec::from_iter((0..count.div_ceil(PART)).map(|_| rng.fork()));
        let part = |mut rng: Rng| {
            let mut kept = Vec::new();
            while kept.len() < PART {
                // Most playouts from the placing reach the sliding too.
                let roots = self.roots[usize::from(stages[1] && rng.u32(..4) == 0)];
                let root = roots[rng.usize(..roots.len())].position();
                with_cpu!(cpu => self.play(cpu, root, stages, &mut rng, &mut kept));
            }
            kept
        };
        parts.into_par_iter().flat_map_iter(part).collect()
    }

    fn play(
        &self,
        cpu: impl Cpu,
        mut position: PlainPosition,
        stages: [bool; STAGES],
        rng: &mut Rng,
        kept: &mut Vec<PlainPosition>,
    ) {
        let placed = 2 * self.game.stones - position.my_hand() - position.their_hand();
        let interest = if placed <= OPENING_PLIES { 0.25 } else { 1.0 };
        if rng.f32() > interest * doubt(self.net.forecast(cpu, position)) {
            return;
        }
        let noise: Value = 15 << rng.u32(..3);
        let mut children = Vec::new();
        for _ in 0..rng.u32(PLIES) {
            if !stages[1] && position.their_hand() == 0 && position.my_hand() <= 1 {
                return;
            }
            children.clear();
            for mv in self.game.moves(position) {
                let child = position.after(mv);
                if self.game.outcome(child).is_some() {
                    return;
                }
                let forecast = self.net.forecast(cpu, child);
                let reply = forecast.value() + rng.i32(0..noise) + rng.i32(0..noise);
                children.push((reply, child, forecast));
            }
            children.sort_by_key(|&(reply, ..)| reply);
            for (rank, &(_, child, forecast)) in children.iter().take(CHILDREN).enumerate() {
                if stages[inputs::stage(child)] && rng.f32() * ((1 + rank) as f32) < doubt(forecast)
                {
                    kept.push(child);
                }
            }
            position = children[0].1;
        }
    }
}
