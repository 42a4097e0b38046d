//! Chooses the opponents of `moara rate`.

use std::collections::HashMap;

use crate::arena::config::Pairing;
use crate::arena::stats::{Standings, levels};

/// Gives each pair of games the level that is nearest to the engine's rating so far, since an even
/// game tells the most.
pub struct Ladder {
    /// The level's seat in each pair that has had only one game handed out.
    opponents: HashMap<u64, usize>,
}

impl Ladder {
    pub fn new(standings: &Standings) -> Self {
        let waiting = standings.waiting.iter();
        let opponents = waiting.map(|(&pair, game)| (pair, game.seats[0].max(game.seats[1])));
        Self {
            opponents: opponents.collect(),
        }
    }

    pub fn choose_opponent(&mut self, pairing: &mut Pairing, standings: &Standings) {
        let pair = pairing.number.div_ceil(2);
        let opponent = self.opponents.remove(&pair).unwrap_or_else(|| {
            let rating = levels::rating(standings);
            let seat = levels::seat(rating.map_or(levels::COUNT / 2, |it| it.nearest_level));
            self.opponents.insert(pair, seat);
            seat
        });
        for seat in pairing.seats.iter_mut().filter(|seat| **seat != 0) {
            *seat = opponent;
        }
    }
}
