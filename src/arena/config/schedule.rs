//! Who plays whom in each game, and which machine plays it.

use std::fmt;

use anyhow::{Context, Result};

use crate::arena::key_values::number;

pub const MOST_GAMES: u64 = 100_000_000;
pub const MOST_ENGINES: usize = 100;

/// One of several disjoint parts of a match. Both games of a pair fall in the same part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1 to `count`.
    pub part: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, count: 1 };

    pub fn parse(text: &str) -> Result<Self> {
        let (part, count) = text.split_once('/').context("a shard looks like 1/4")?;
        let count = number("N in I/N", count, 1..=1_000_000)?;
        let part = number("I in I/N", part, 1..=count)?;
        Ok(Self { part, count })
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.count)
    }
}

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// From 1. As a rule games 1 and 2 are a pair, with one opening and swapped colours, and so on.
    pub number: u64,
    /// From 1. Each round has its own opening.
    pub round: u64,
    /// The places of White's and Black's engines on the command line, from 0.
    pub seats: [usize; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TournamentKind {
    RoundRobin,
    /// Only the first engines meet all the others.
    Gauntlet,
    /// The first engine meets one other in each round, which is chosen as the results come in.
    Ladder,
}

/// The shape of a tournament.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub rounds: u64,
    /// The games that two engines play in a round.
    pub games: u64,
    pub kind: TournamentKind,
    /// How many engines run a gauntlet.
    pub seeds: usize,
    /// The engine that comes first on the command line always has the same colour.
    pub no_swap: bool,
    /// That engine starts with Black.
    pub reverse: bool,
}

impl Default for Format {
    fn default() -> Self {
        Self {
            rounds: 2,
            games: 2,
            kind: TournamentKind::RoundRobin,
            seeds: 1,
            no_swap: false,
            reverse: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Schedule {
    encounters: Vec<[usize; 2]>,
    format: Format,
}

impl Schedule {
    pub fn new(engines: usize, format: Format) -> Self {
        let (hosts, engines) = match format.kind {
            TournamentKind::RoundRobin => (0..engines, engines),
            TournamentKind::Gauntlet => (0..format.seeds, engines),
            TournamentKind::Ladder => (0..1, 2),
        };
        let encounters = hosts.flat_map(|host| (host + 1..engines).map(move |guest| [host, guest]));
        Self {
            encounters: encounters.collect(),
            format,
        }
    }

    pub fn games(&self) -> u64 {
        (self.format.games * self.format.rounds).saturating_mul(self.encounters.len() as u64)
    }

    /// A shard's games, in order.
    pub fn games_of(&self, shard: Shard) -> impl Iterator<Item = Pairing> + Send + '_ {
        let format = self.format;
        let width = self.encounters.len() as u64;
        (0..self.games()).filter_map(move |index| {
            let round = index / format.games / width;
            let encounter = index / format.games % width;
            let earlier_games = round * format.games + index % format.games;
            let mut seats = self.encounters[encounter as usize];
            if (earlier_games % 2 == 1 && !format.no_swap) != format.reverse {
                seats.reverse();
            }
            // Adding the round lets every shard see every encounter, so a slow machine skews none.
            let ours = (round + encounter) % shard.count == shard.part - 1;
            ours.then_some(Pairing {
                number: index + 1,
                round: round + 1,
                seats,
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_divide_the_match_and_keep_pairs_together() {
        let schedule = Schedule::new(
            4,
            Format {
                rounds: 7,
                ..Format::default()
            },
        );
        for count in 1..12 {
            let mut games = Vec::new();
            for part in 1..=count {
                let shard: Vec<_> = schedule.games_of(Shard { part, count }).collect();
                let is_pair = |pair: &[Pairing]| pair[0].number + 1 == pair[1].number;
                assert!(shard.chunks(2).all(is_pair));
                games.extend(shard);
            }
            games.sort_by_key(|game| game.number);
            assert!(games.into_iter().eq(schedule.games_of(Shard::WHOLE)));
        }
    }
}
