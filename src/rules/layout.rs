//! A board as people see it: named points, the lines between them, and a diagram.

use std::ops::Range;

use super::Point;

/// The points and lines of a board. The move generators' tables are made from it at compile time.
#[derive(Debug)]
pub struct Layout {
    /// Each point's name, a file letter and a rank digit, in the order of the bits.
    pub names: &'static [&'static str],
    /// The runs of points that a position string lists between its slashes.
    pub groups: &'static [Range<u8>],
    /// Each three in a row, the middle point second.
    pub lines: &'static [[u8; 3]],
    /// Neighbours that share no line.
    pub bridges: &'static [[u8; 2]],
    /// The letters for White's and Black's stones.
    pub symbols: [char; 2],
}

impl Layout {
    /// Every point, in the order of a position string.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        self.groups.iter().cloned().flatten().map(Point)
    }

    pub fn name(&self, point: Point) -> &'static str {
        self.names.get(point.index()).copied().unwrap_or("??")
    }

    /// The point of this name, in either case.
    pub fn point(&self, name: &str) -> Option<Point> {
        self.points()
            .find(|&point| self.name(point).eq_ignore_ascii_case(name))
    }

    /// The file and rank of a point, from zero at the bottom left.
    pub fn coordinates(&self, point: Point) -> (usize, usize) {
        let name = self.name(point).as_bytes();
        (usize::from(name[0] - b'a'), usize::from(name[1] - b'1'))
    }

    /// The number of files, and of ranks.
    pub fn size(&self) -> usize {
        self.points()
            .map(|point| self.coordinates(point).0 + 1)
            .max()
            .unwrap_or(0)
    }

    /// The set of each point's neighbours.
    pub const fn neighbour_sets(&self) -> [u32; Point::TABLE] {
        const fn link(sets: &mut [u32; Point::TABLE], [a, b]: [u8; 2]) {
            sets[a as usize] |= 1 << b;
            sets[b as usize] |= 1 << a;
        }
        let mut sets = [0; Point::TABLE];
        let mut index = 0;
        while index < self.lines.len() {
            let [first, middle, last] = self.lines[index];
            link(&mut sets, [first, middle]);
            link(&mut sets, [middle, last]);
            index += 1;
        }
        index = 0;
        while index < self.bridges.len() {
            link(&mut sets, self.bridges[index]);
            index += 1;
        }
        sets
    }

    /// Each pair of neighbours, once.
    pub fn links(&self) -> impl Iterator<Item = [Point; 2]> + use<> {
        let halves = self.lines.iter().flat_map(|&[a, b, c]| [[a, b], [b, c]]);
        let links = halves.chain(self.bridges.iter().copied());
        links.map(|link| link.map(Point))
    }

    /// Draws the board with coordinates. `label` gives the one visible character on each point,
    /// which it may wrap in colour codes.
    pub fn diagram(&self, label: impl Fn(Point) -> String) -> Vec<String> {
        let size = self.size();
        let cell = |point| {
            let (file, rank) = self.coordinates(point);
            (4 * file as isize, 2 * (size - 1 - rank) as isize)
        };
        let mut canvas = vec![vec![String::from(" "); 4 * size - 3]; 2 * size - 1];
        for [from, to] in self.links() {
            let ((x0, y0), (x1, y1)) = (cell(from), cell(to));
            let (stroke, steps) = match ((x1 - x0).signum(), (y1 - y0).signum()) {
                (_, 0) => ("-", (x1 - x0).abs()),
                (0, _) => ("|", (y1 - y0).abs()),
                (dx, dy) => (if dx == dy { "\\" } else { "/" }, (y1 - y0).abs()),
            };
            for step in 1..steps {
                let (x, y) = (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps);
                canvas[y as usize][x as usize] = stroke.into();
            }
        }
        for point in self.points() {
            let (x, y) = cell(point);
            canvas[y as usize][x as usize] = label(point);
        }
        let rows = canvas.iter().enumerate().map(|(y, row)| match y % 2 {
            0 => format!("{}  {}", size - y / 2, row.concat().trim_end()),
            _ => format!("   {}", row.concat().trim_end()),
        });
        let files = ('a'..)
            .take(size)
            .flat_map(|file| [' ', ' ', ' ', file])
            .collect();
        rows.chain([files]).collect()
    }
}
