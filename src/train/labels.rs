//! Gives the positions of self-play their targets: the exact value where the tables have it, and
//! otherwise what the rest of the game says (temporal-difference learning, with a λ-return).

use super::sample::{Odds, Sample, odds_of};
use super::sampling::label_all;
use super::self_play::Kept;
use crate::tablebase::{Tables, Wdl};

/// λ: how much of a target comes from later in the game. The rest is the one-ply lookahead.
const LAMBDA: f32 = 0.9;

#[derive(Default)]
pub struct Labels {
    pub exact: Vec<Sample>,
    /// These are only as good as the network that played.
    pub estimated: Vec<Sample>,
    /// Whether any exact win or loss came without its length.
    pub lacks_distances: bool,
}

pub fn label(tables: Option<&Tables>, kept: &Kept) -> Labels {
    let positions = Vec::from_iter(kept.iter().map(|&(position, _)| position));
    let values = match tables {
        Some(tables) => label_all(tables, &positions, |position| tables.probe(position)),
        None => vec![None; kept.len()],
    };
    let mut labels = Labels::default();
    let mut next_target: Option<Odds> = None;
    for (&(position, lookahead), value) in kept.iter().zip(values).rev() {
        next_target = match (value, lookahead) {
            (Some(value), _) => {
                labels.lacks_distances |= value.wdl != Wdl::Draw && value.plies.is_none();
                labels.exact.push(Sample::exact(position, value));
                Some(odds_of(value.wdl))
            }
            (None, Some(lookahead)) => {
                let later = lookahead.played.zip(next_target);
                let later = later.map_or(lookahead.odds, |(backup, odds)| backup.apply(odds));
                let target =
                    [0, 1].map(|at| (1.0 - LAMBDA) * lookahead.odds[at] + LAMBDA * later[at]);
                labels.estimated.push(Sample::estimated(position, target));
                Some(target)
            }
            (None, None) => None,
        };
    }
    labels
}
