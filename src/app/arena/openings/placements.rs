//! Seeded openings that differ beyond symmetry, made without remembering any of them.
//!
//! Each way to place the stones has a number. A stride that is coprime to their count visits
//! every number once, and of each family of symmetric placements only the least is kept.

use std::iter::zip;

use anyhow::{Result, ensure};

use crate::rules::{Move, Point, Referee, Rules, Symmetry, Variant};
use crate::tablebase::index::binomial;

#[derive(Clone, Debug)]
pub struct Placements {
    rules: Rules,
    /// How many stones White and Black place.
    stones: [usize; 2],
    count: u64,
    stride: u64,
    current: u64,
    steps: u64,
    /// The openings found in the first `count` steps, which are all that there are.
    distinct: u64,
}

impl Placements {
    pub fn new(rules: Rules, plies: Option<usize>, seed: u64) -> Result<Self> {
        let (usual, most) = match rules.variant {
            Variant::Three | Variant::TicTacToe => (2, 4),
            Variant::Six => (4, 8),
            _ => (6, 12),
        };
        let plies = plies.unwrap_or(usual);
        let game = rules.variant;
        ensure!(
            plies <= most,
            "openings made for {game} have at most {most} plies"
        );
        let points = rules.layout().points().count();
        let stones = [plies.div_ceil(2), plies / 2];
        let count = choose(points, stones[0]) * choose(points - stones[0], stones[1]);
        // Plain arithmetic, because a seed must mean the same in every release.
        let mixed = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let stride = (mixed % count..)
            .find(|&stride| gcd(stride, count) == 1)
            .unwrap_or(1);
        Ok(Self {
            rules,
            stones,
            count,
            stride,
            current: (mixed >> 24) % count,
            steps: 0,
            distinct: 0,
        })
    }

    pub fn plies(&self) -> usize {
        self.stones[0] + self.stones[1]
    }

    /// The next opening. After the last, they come again in the same order.
    pub fn next_opening(&mut self) -> Referee {
        loop {
            self.current = (self.current + self.stride) % self.count;
            self.steps += 1;
            if let Some(opening) = self.opening(self.current) {
                self.distinct += u64::from(self.steps <= self.count);
                return opening;
            }
        }
    }

    /// How many openings there are, once all have been seen.
    pub fn period(&self) -> Option<u64> {
        (self.steps >= self.count).then_some(self.distinct)
    }

    /// Placement `number`, unless it has a mill or a lesser twin.
    fn opening(&self, number: u64) -> Option<Referee> {
        let mut free: Vec<Point> = self.rules.layout().points().collect();
        let white_ways = choose(free.len(), self.stones[0]);
        let white = take(&mut free, self.stones[0], number % white_ways);
        let black = take(&mut free, self.stones[1], number / white_ways);
        let [whites, blacks] = [&white, &black].map(|stones| self.images(stones));
        if zip(&whites, &blacks).any(|twin| twin < (&whites[0], &blacks[0])) {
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
        let image = |symmetry: &Symmetry| {
            stones
                .iter()
                .map(|&point| symmetry.image(point).bit())
                .sum()
        };
        self.rules.symmetries().iter().map(image).collect()
    }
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
