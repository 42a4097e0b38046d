//! A game's board, for library users: its points, lines, neighbours and symmetries.

use super::morris::SYMMETRIES;
use super::{Point, PointSet, Rules};

/// A way to turn or mirror a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry([Point; Point::COUNT]);

impl Symmetry {
    /// Where `point` lands.
    pub fn image(&self, point: Point) -> Point {
        self.0[point.index()]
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
        let links = self.layout().links().filter(|link| link.contains(&point));
        links.flatten().filter(|&end| end != point).collect()
    }

    /// The board's symmetries, the identity first: the square's eight, and for a board of rings
    /// the same again inside out.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let (layout, rings) = (self.layout(), self.regional());
        let image = |point: Point, symmetry: usize| match rings {
            Some(game) => Point(
                game.morris
                    .board
                    .image(point.bit(), symmetry)
                    .trailing_zeros() as u8,
            ),
            None => {
                let last = layout.size() - 1;
                let (file, rank) = layout.coordinates(point);
                let mirrored = (if symmetry < 4 { file } else { last - file }, rank);
                let turned = (0..symmetry % 4).fold(mirrored, |(x, y), _| (y, last - x));
                let mut all = layout.points();
                all.find(|&other| layout.coordinates(other) == turned)
                    .unwrap_or(point)
            }
        };
        let count = if self.variant.has_rings() {
            SYMMETRIES
        } else {
            8
        };
        let symmetry = |number| {
            let mut images = std::array::from_fn(|index| Point(index as u8));
            for point in layout.points() {
                images[point.index()] = image(point, number);
            }
            Symmetry(images)
        };
        (0..count).map(symmetry).collect()
    }
}
