//! A game's board, for library users: its points, lines, neighbours and symmetries.

use super::morris::SYMMETRIES;
use super::{Layout, Move, PlainPosition, Player, Point, PointSet, Position, Rules, points};

/// A way to turn or mirror a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry([Point; Point::COUNT]);

impl Symmetry {
    fn new(layout: &Layout, image: impl Fn(Point) -> Option<Point>) -> Self {
        let mut images = std::array::from_fn(|index| Point(index as u8));
        for point in layout.points() {
            images[point.index()] = image(point).expect("the board is symmetric");
        }
        Self(images)
    }

    /// Where `point` lands.
    pub fn image(&self, point: Point) -> Point {
        self.0[point.index()]
    }

    /// The image of a position, with all that it remembers.
    pub fn position(&self, mut position: Position) -> Position {
        let set = |bits: u32| points(bits).map(|point| self.image(point).bit()).sum();
        let slide = |mv: Move| Some(Move::slide(self.image(mv.from()?), self.image(mv.to())));
        let plain = position.plain;
        let stones = Player::BOTH.map(|player| set(plain.stones(player)));
        let hands = Player::BOTH.map(|player| plain.hand(player));
        position.plain = PlainPosition::new(stones, hands, plain.side_to_move());
        position.marks = position.marks.map(set);
        position.spent = position.spent.map(set);
        position.debt.flanked = set(position.debt.flanked);
        position.last_mill = Player::BOTH.map(|player| {
            position
                .last_mill(player)
                .and_then(slide)
                .map_or(0, Move::bits)
        });
        position
    }
}

impl Rules {
    /// The name of a point on this game's board, such as `d6`.
    pub fn point_name(&self, point: Point) -> &'static str {
        self.layout().name(point)
    }

    /// The point of this name, in either case.
    pub fn point(&self, name: &str) -> Option<Point> {
        self.layout().point(name)
    }

    /// Every point, in the order of a position string.
    pub fn points(&self) -> Vec<Point> {
        self.layout().points().collect()
    }

    /// Each three in a row, the middle point second.
    pub fn lines(&self) -> Vec<[Point; 3]> {
        let lines = self.layout().lines.iter();
        lines.map(|line| line.map(Point)).collect()
    }

    /// The points one slide away from `point`.
    pub fn neighbours(&self, point: Point) -> PointSet {
        points(self.layout().neighbour_sets()[point.index()])
    }

    /// The board's symmetries, the identity first: the square's eight, and for a board of rings
    /// the same again inside out.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let layout = self.layout();
        match self.ring_board() {
            Some(board) => Vec::from_iter((0..SYMMETRIES).map(|number| {
                Symmetry::new(layout, |point| {
                    points(board.image(point.bit(), number)).next()
                })
            })),
            None => Vec::from_iter((0..8).map(|number| {
                Symmetry::new(layout, |point| image_in_square(layout, point, number))
            })),
        }
    }
}

/// Where a point lands under one of the square's symmetries: four turns, then their mirror images.
fn image_in_square(layout: &Layout, point: Point, number: usize) -> Option<Point> {
    let last = layout.size() - 1;
    let (file, rank) = layout.coordinates(point);
    let mirrored = (if number < 4 { file } else { last - file }, rank);
    let turned = (0..number % 4).fold(mirrored, |(x, y), _| (y, last - x));
    layout
        .points()
        .find(|&other| layout.coordinates(other) == turned)
}
