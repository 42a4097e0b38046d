//! The results so far, as counts.

use std::collections::{BTreeMap, HashMap};

use super::elo::Sample;
use super::sprt::Sprt;
use crate::rules::Player;

/// What every record of a match says about the match as a whole.
#[derive(Clone, Debug, Default)]
pub struct MatchInfo {
    /// Tells one match from another.
    pub identity: String,
    /// The games of all shards together.
    pub games: u64,
    /// For people: the limits, threads, hash size and openings.
    pub conditions: String,
    pub sprt: Option<Sprt>,
    pub pentanomial: bool,
}

/// What the standings need to know of a game.
#[derive(Clone, Debug)]
pub struct GameSummary {
    pub number: u64,
    /// White's, then Black's.
    pub seats: [usize; 2],
    pub names: [String; 2],
    pub winner: Option<Player>,
    pub termination: String,
}

/// One side's results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    /// Pairs of games, by the half-points that they gave.
    pub pairs: [u64; 5],
    pub both_drawn: u64,
}

impl Tally {
    fn add_pair(&mut self, halves: [usize; 2]) {
        halves.iter().for_each(|&result| self.games[result] += 1);
        self.pairs[halves[0] + halves[1]] += 1;
        self.both_drawn += u64::from(halves == [1, 1]);
    }

    pub fn played(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        let [_, draws, wins] = self.games;
        wins as f64 + draws as f64 / 2.0
    }

    pub fn percentage(&self) -> f64 {
        100.0 * self.points() / self.played() as f64
    }
}

#[derive(Default)]
pub struct Standings {
    pub info: MatchInfo,
    /// By seat.
    pub names: BTreeMap<usize, String>,
    /// By seat and kind.
    pub forfeits: BTreeMap<(usize, String), u64>,
    /// The games seen, paired or not.
    pub games: u64,
    /// By seat and opponent's seat.
    pub(super) tallies: BTreeMap<[usize; 2], Tally>,
    /// Against all opponents together, by seat.
    pub(super) totals: BTreeMap<usize, Tally>,
    /// White's half-points in each game whose twin is still to come, by the number of the pair.
    unpaired: HashMap<u64, usize>,
}

impl Standings {
    pub fn new(info: MatchInfo) -> Self {
        Self {
            info,
            ..Self::default()
        }
    }

    /// Counts a game, and tells whether it completes a pair.
    pub fn add(&mut self, game: GameSummary) -> bool {
        self.games += 1;
        self.names.extend(game.seats.into_iter().zip(game.names));
        if let Some(winner) = game.winner
            && !matches!(game.termination.as_str(), "normal" | "adjudication")
        {
            let forfeit = (game.seats[winner.opponent() as usize], game.termination);
            *self.forfeits.entry(forfeit).or_default() += 1;
        }
        let halves = game.winner.map_or(1, |winner| 2 - 2 * winner as usize);
        let pair = game.number.div_ceil(2);
        let Some(twin) = self.unpaired.remove(&pair) else {
            self.unpaired.insert(pair, halves);
            return false;
        };
        let [white, black] = game.seats;
        for (seats, halves) in [
            ([white, black], [halves, 2 - twin]),
            ([black, white], [2 - halves, twin]),
        ] {
            self.tallies.entry(seats).or_default().add_pair(halves);
            self.totals.entry(seats[0]).or_default().add_pair(halves);
        }
        true
    }

    /// The games that wait for their return game, and so do not count yet.
    pub fn unpaired(&self) -> u64 {
        self.unpaired.len() as u64
    }

    pub fn sample(&self, tally: &Tally) -> Sample {
        if self.info.pentanomial {
            Sample::Pairs(tally.pairs)
        } else {
            Sample::Games(tally.games)
        }
    }

    /// The hypothesis that the SPRT accepts, if there is one.
    pub fn verdict(&self) -> Option<&'static str> {
        self.info
            .sprt?
            .verdict(self.sample(self.tallies.get(&[0, 1])?))
    }
}
