//! The results so far, as counts.

use std::collections::{BTreeMap, HashMap};

use super::elo::Sample;
use super::schedule::Shard;
use super::settings::MatchSettings;
use super::sprt::Sprt;
use crate::rules::Player;

/// What every record of a match says about the match as a whole.
#[derive(Clone, Debug)]
pub struct Heading {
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

/// One side's pairs of games, counted by its half-points in each of the two games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally(pub [[u64; 3]; 3]);

impl Tally {
    /// Losses, draws and wins.
    pub fn games(&self) -> [u64; 3] {
        [0, 1, 2].map(|result| {
            (0..3)
                .map(|other| self.0[result][other] + self.0[other][result])
                .sum()
        })
    }

    pub fn pairs(&self) -> [u64; 5] {
        let mut pairs = [0; 5];
        for (first, row) in self.0.iter().enumerate() {
            for (second, count) in row.iter().enumerate() {
                pairs[first + second] += count;
            }
        }
        pairs
    }

    pub fn played(&self) -> u64 {
        self.games().iter().sum()
    }

    pub fn points(&self) -> f64 {
        let [_, draws, wins] = self.games();
        wins as f64 + draws as f64 / 2.0
    }

    pub fn percentage(&self) -> f64 {
        100.0 * self.points() / self.played() as f64
    }
}

pub struct Standings {
    pub heading: Heading,
    /// By seat.
    pub names: BTreeMap<usize, String>,
    /// By seat and kind.
    pub forfeits: BTreeMap<(usize, String), u64>,
    /// The games seen, paired or not.
    pub games: u64,
    /// By seat and opponent's seat.
    tallies: BTreeMap<[usize; 2], Tally>,
    /// White's half-points in each game whose twin is still to come, by the number of the pair.
    unpaired: HashMap<u64, usize>,
}

impl Standings {
    pub fn new(heading: Heading) -> Self {
        Self {
            heading,
            names: BTreeMap::new(),
            forfeits: BTreeMap::new(),
            games: 0,
            tallies: BTreeMap::new(),
            unpaired: HashMap::new(),
        }
    }

    /// Counts a game, and tells whether it completes a pair.
    pub fn add(&mut self, entry: GameSummary) -> bool {
        self.games += 1;
        self.names.extend(entry.seats.into_iter().zip(entry.names));
        if let Some(winner) = entry.winner
            && !matches!(entry.termination.as_str(), "normal" | "adjudication")
        {
            let culprit = entry.seats[winner.opponent() as usize];
            *self
                .forfeits
                .entry((culprit, entry.termination))
                .or_default() += 1;
        }
        let halves = entry
            .winner
            .map_or(1, |winner| if winner == Player::White { 2 } else { 0 });
        let pair = entry.number.div_ceil(2);
        let Some(twin) = self.unpaired.remove(&pair) else {
            self.unpaired.insert(pair, halves);
            return false;
        };
        let [white, black] = entry.seats;
        self.tallies.entry([white, black]).or_default().0[halves][2 - twin] += 1;
        self.tallies.entry([black, white]).or_default().0[twin][2 - halves] += 1;
        true
    }

    pub fn unpaired(&self) -> usize {
        self.unpaired.len()
    }

    pub fn between(&self, seat: usize, opponent: usize) -> Option<Tally> {
        self.tallies.get(&[seat, opponent]).copied()
    }

    /// One engine's results against all the others.
    pub fn total(&self, seat: usize) -> Tally {
        let mut total = Tally::default();
        for (_, tally) in self.tallies.range([seat, 0]..[seat + 1, 0]) {
            for (sum, count) in total
                .0
                .as_flattened_mut()
                .iter_mut()
                .zip(tally.0.as_flattened())
            {
                *sum += count;
            }
        }
        total
    }

    pub fn sample(&self, tally: Tally) -> Sample {
        if self.heading.pentanomial {
            Sample::Pairs(tally.pairs())
        } else {
            Sample::Games(tally.games())
        }
    }

    /// A shard plays on whatever its own games say: stopping there would bias the merged test.
    pub fn is_decided(&self, shard: Shard) -> bool {
        shard == Shard::WHOLE && self.verdict().is_some()
    }

    /// Whether this run has nothing left to play.
    pub fn is_complete(&self, settings: &MatchSettings) -> bool {
        let shard = settings.shard;
        self.is_decided(shard) || self.games >= settings.schedule().fixtures(shard).count() as u64
    }

    /// The hypothesis that the SPRT accepts, if there is one.
    pub fn verdict(&self) -> Option<&'static str> {
        self.heading.sprt?.verdict(self.sample(self.between(0, 1)?))
    }
}
