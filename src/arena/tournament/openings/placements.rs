//! Seeded openings that differ beyond symmetry, made without remembering any of them.
//!
//! Each way to place the stones has a number. A stride that is coprime to their count visits
//! every number once, and of each family of symmetric placements only the least is kept.

use std::iter::zip;

use anyhow::{Result, ensure};

use super::balance::{Balance, Judge};
use crate::rules::{Move, Point, Referee, Rules, Symmetry};
use crate::tablebase::index::binomial;

/// If none of so many placements is known to be drawn, the openings go unbalanced.
const BALANCE_TRIALS: u64 = 1000;

pub struct Placements {
    rules: Rules,
    symmetries: Vec<Symmetry>,
    /// With a judge, one lap of the numbers gives the sharp openings and the next the calm ones.
    judge: Option<Judge>,
    /// How many stones White and Black place.
    stones: [usize; 2],
    count: u64,
    stride: u64,
    current: u64,
    steps: u64,
    /// The openings found in the first laps, which are all that there are.
    distinct: u64,
}

impl Placements {
    pub fn new(rules: Rules, plies: Option<usize>, seed: u64) -> Result<Self> {
        let points = rules.points().len();
        let (usual, most) = match points {
            ..16 => (2, 4),
            16 => (4, 8),
            _ => (6, 12),
        };
        let most = most.min(2 * usize::from(rules.hands()[1]));
        let plies = plies.unwrap_or(usual.min(most));
        let game = rules.variant;
        ensure!(
            plies <= most,
            "openings made for {game} have at most {most} plies"
        );
        let stones = [plies.div_ceil(2), plies / 2];
        let count = choose(points, stones[0]) * choose(points - stones[0], stones[1]);
        // Plain arithmetic, because a seed must mean the same in every release.
        let mixed = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let stride = (mixed % count..)
            .find(|&stride| gcd(stride, count) == 1)
            .unwrap_or(1);
        Ok(Self {
            rules,
            symmetries: rules.symmetries(),
            judge: None,
            stones,
            count,
            stride,
            current: (mixed >> 24) % count,
            steps: 0,
            distinct: 0,
        })
    }

    /// Keeps to drawn openings, if any are known.
    pub fn keep_to_draws(&mut self) {
        let mut judge = Judge::new();
        let numbers =
            (0..BALANCE_TRIALS.min(self.count)).map(|step| step * self.stride % self.count);
        let mut openings = numbers.filter_map(|number| self.opening(number));
        if openings.any(|opening| judge.balance(&opening).is_some()) {
            self.judge = Some(judge);
        }
    }

    pub fn name(&self) -> String {
        let kind = self.judge.as_ref().map_or("random", |_| "balanced");
        format!("{} {kind} plies", self.plies())
    }

    fn plies(&self) -> usize {
        self.stones[0] + self.stones[1]
    }

    /// The steps after which the openings come again.
    fn cycle(&self) -> u64 {
        self.count * if self.judge.is_some() { 2 } else { 1 }
    }

    /// The next opening. After the last, they come again in the same order.
    pub fn next_opening(&mut self) -> Referee {
        loop {
            let wanted = [Balance::Sharp, Balance::Calm][(self.steps / self.count % 2) as usize];
            self.current = (self.current + self.stride) % self.count;
            self.steps += 1;
            if let Some(opening) = self.opening(self.current)
                && (self.judge.as_mut()).is_none_or(|judge| judge.balance(&opening) == Some(wanted))
            {
                self.distinct += u64::from(self.steps <= self.cycle());
                return opening;
            }
        }
    }

    /// How many openings there are, once all have been seen.
    pub fn period(&self) -> Option<u64> {
        (self.steps >= self.cycle()).then_some(self.distinct)
    }

    /// Placement `number`, unless it has a mill or a lesser twin.
    fn opening(&self, number: u64) -> Option<Referee> {
        let mut free = self.rules.points();
        let white_ways = choose(free.len(), self.stones[0]);
        let white = take(&mut free, self.stones[0], number % white_ways);
        let black = take(&mut free, self.stones[1], number / white_ways);
        let [whites, blacks] = [&white, &black].map(|stones| self.images(stones));
        if zip(&whites, &blacks).any(|twin| twin < (&whites[0], &blacks[0])) {
            return None;
        }
        let is_mill = |line: &[Point; 3]| {
            [&white, &black]
                .iter()
                .any(|own| line.iter().all(|point| own.contains(point)))
        };
        if self.rules.lines().iter().any(is_mill) {
            return None;
        }
        let mut game = Referee::new(self.rules);
        for ply in 0..self.plies() {
            game.play(Move::place([&white, &black][ply % 2][ply / 2]))
                .ok()?;
        }
        game.outcome().is_none().then_some(game)
    }

    /// A set under each symmetry of the board, itself first.
    fn images(&self, stones: &[Point]) -> Vec<u32> {
        // The numbering decides which twin is the least, so it stays as saved matches have it.
        let bit = |point: Point| {
            if self.rules.variant.has_rings() {
                return point.bit();
            }
            let (file, rank) = self.rules.layout().coordinates(point);
            1 << (3 * rank + file)
        };
        let image =
            |symmetry: &Symmetry| stones.iter().map(|&point| bit(symmetry.image(point))).sum();
        self.symmetries.iter().map(image).collect()
    }
}

/// The first of the openings that a match gets by default.
#[cfg(feature = "python")]
pub fn balanced_openings(rules: Rules, seed: u64, count: usize) -> Result<Vec<Referee>> {
    let mut placements = Placements::new(rules, None, seed)?;
    placements.keep_to_draws();
    Ok((0..count).map(|_| placements.next_opening()).collect())
}

/// Removes from `free` the subset of `size` points that has this rank in colexicographic order.
fn take(free: &mut Vec<Point>, size: usize, mut rank: u64) -> Vec<Point> {
    let pick = |left| {
        let index = (0..free.len())
            .rfind(|&index| choose(index, left) <= rank)
            .unwrap_or(0);
        rank -= choose(index, left);
        free.remove(index)
    };
    (1..=size).rev().map(pick).collect()
}

fn choose(n: usize, k: usize) -> u64 {
    binomial(n as u32, k as u8) as u64
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Variant;

    fn first(variant: Variant, plies: Option<usize>, seed: u64, count: usize) -> Vec<String> {
        let mut placements = Placements::new(Rules::new(variant), plies, seed).unwrap();
        (0..count)
            .map(|_| placements.next_opening().fen())
            .collect()
    }

    #[test]
    fn every_family_comes_once_before_any_comes_again() {
        for (variant, plies, families) in [
            (Variant::Nine, 0, 1),
            (Variant::Nine, 1, 4),
            (Variant::Nine, 2, 46),
            (Variant::TicTacToe, 2, 12),
            (Variant::TicTacToe, 4, 108),
        ] {
            let openings = first(variant, Some(plies), 7, 2 * families);
            assert_eq!(openings.iter().collect::<HashSet<_>>().len(), families);
            assert_eq!(openings[..families], openings[families..]);
        }
    }

    #[test]
    fn the_seed_decides_the_order() {
        for &variant in Variant::ALL {
            assert_eq!(first(variant, None, 1, 12), first(variant, None, 1, 12));
            assert_ne!(first(variant, None, 1, 12), first(variant, None, 2, 12));
        }
        let openings = first(Variant::Nine, None, 0, 2000);
        assert_eq!(openings.iter().collect::<HashSet<_>>().len(), 2000);
        // Saved matches resume with the openings that they began with.
        assert_eq!(openings[0], ".BWBW.../..B...../.W...... w 6,6");
    }
}
