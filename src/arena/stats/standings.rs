//! The results so far, as counts.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::iter::zip;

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
    /// A game counts only together with its return game.
    pub paired: bool,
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
    /// The tally of one game or one pair, in which the side won these half-points.
    pub(super) fn of(halves: &[usize]) -> Self {
        let mut tally = Self::default();
        halves.iter().for_each(|&result| tally.games[result] += 1);
        if let [first, second] = *halves {
            tally.pairs[first + second] = 1;
            tally.both_drawn = u64::from(halves == [1, 1]);
        }
        tally
    }

    pub fn add(&mut self, other: &Self) {
        let counts = zip(&mut self.games, other.games).chain(zip(&mut self.pairs, other.pairs));
        counts.for_each(|(sum, count)| *sum += count);
        self.both_drawn += other.both_drawn;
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

    pub fn draw_percentage(&self) -> f64 {
        100.0 * self.games[1] as f64 / self.played() as f64
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = self.games;
        write!(f, "+{wins} ={draws} -{losses}")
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
    pub tallies: BTreeMap<[usize; 2], Tally>,
    /// Against all opponents together, by seat.
    pub(super) totals: BTreeMap<usize, Tally>,
    /// The games whose return game is still to come, by the number of the pair.
    pub waiting: HashMap<u64, GameSummary>,
}

impl Standings {
    pub fn new(info: MatchInfo) -> Self {
        Self {
            info,
            ..Self::default()
        }
    }

    /// Takes in a game, and tells whether it counts yet.
    pub fn add(&mut self, game: GameSummary) -> bool {
        self.games += 1;
        self.names.extend(zip(game.seats, game.names.clone()));
        if let Some(winner) = game.winner
            && !matches!(game.termination.as_str(), "normal" | "adjudication")
        {
            let forfeit = (
                game.seats[winner.opponent() as usize],
                game.termination.clone(),
            );
            *self.forfeits.entry(forfeit).or_default() += 1;
        }
        let pair = game.number.div_ceil(2);
        let [white, black] = game.seats;
        let games = match self.waiting.remove(&pair) {
            Some(first) => vec![first, game],
            None if self.info.paired => {
                self.waiting.insert(pair, game);
                return false;
            }
            None => vec![game],
        };
        for seats in [[white, black], [black, white]] {
            let halves = |game: &GameSummary| {
                game.winner.map_or(1, |winner| {
                    2 * usize::from(game.seats[winner as usize] == seats[0])
                })
            };
            let tally = Tally::of(&Vec::from_iter(games.iter().map(halves)));
            self.count(seats, tally);
        }
        true
    }

    /// Adds the results of the first seat against the second.
    pub(super) fn count(&mut self, seats: [usize; 2], tally: Tally) {
        self.tallies.entry(seats).or_default().add(&tally);
        self.totals.entry(seats[0]).or_default().add(&tally);
    }

    pub fn counted(&self) -> u64 {
        self.games - self.waiting.len() as u64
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
