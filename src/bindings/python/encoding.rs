//! Positions as planes of numbers, and moves as action numbers, for learning agents.
//!
//! Both count the points in reading order. The actions are OpenSpiel's: on a board of `n` points,
//! `p` places on a point or removes its stone, and `n + n * from + to` moves a stone.

use std::cmp::Reverse;

use crate::rules::{Move, Point, Position, Rules};

/// The mover's stones, the opponent's, their two hands, the marks, and the removals owed.
pub const PLANES: usize = 6;

pub struct Encoding {
    /// The points in reading order.
    pub points: Vec<Point>,
    /// Each point's place in that order.
    numbers: [usize; Point::COUNT],
}

impl Encoding {
    pub fn new(rules: Rules) -> Self {
        let mut points = rules.points();
        points.sort_by_cached_key(|&point| {
            let (file, rank) = rules.point_name(point).split_at(1);
            (Reverse(rank), file)
        });
        let mut numbers = [0; Point::COUNT];
        for (number, point) in points.iter().enumerate() {
            numbers[point.index()] = number;
        }
        Self { points, numbers }
    }

    /// The length of one position's planes.
    pub fn position_bytes(&self) -> usize {
        PLANES * self.points.len()
    }

    /// Writes a position's planes over zeros.
    pub fn write_planes(&self, position: Position, planes: &mut [u8]) {
        let mover = position.side_to_move();
        let width = self.points.len();
        let sets = [
            (0, position.stones(mover)),
            (1, position.stones(mover.opponent())),
            (4, position.marks()),
        ];
        for (plane, set) in sets {
            for point in set {
                planes[plane * width + self.numbers[point.index()]] = 1;
            }
        }
        let counts = [
            (2, position.hand(mover)),
            (3, position.hand(mover.opponent())),
            (5, position.owed(mover)),
        ];
        for (plane, count) in counts {
            planes[plane * width..][..width].fill(count);
        }
    }

    pub fn action_count(&self) -> usize {
        self.points.len() * (1 + self.points.len())
    }

    /// The action of a move's step, or of its first removal if it has no step.
    pub fn first_action(&self, mv: Move) -> usize {
        let row = mv.from().map_or(0, |from| 1 + self.numbers[from.index()]);
        row * self.points.len() + self.numbers[mv.to().index()]
    }

    /// The step or the single removal that an action stands for in `position`, legal or not.
    pub fn token(&self, position: Position, action: usize) -> Option<Move> {
        let to = self.points[action % self.points.len()];
        Some(match action / self.points.len() {
            0 if position.owed(position.side_to_move()) > 0 => Move::removal(to),
            0 => Move::place(to),
            row => Move::slide(*self.points.get(row - 1)?, to),
        })
    }
}
