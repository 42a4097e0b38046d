//! Draws a position.

use std::fmt::Write;

use crate::rules::{Player, Point, Referee, Variant};
use crate::text::plain;

const WOOD: &str = "#dfb878";
const INK: &str = "#5a3b1c";
const LAST_MOVE: &str = "#1f7a4d";
const STONES: [&str; 2] = ["#fffaf0", "#26262b"];

/// The distance between neighbouring files, in the picture's own units.
const STEP: usize = 100;
const MARGIN: usize = 60;
const FONT_SIZE: usize = 30;
const LINE_HEIGHT: usize = 40;

/// The current position of a game, with coordinates and a ring around the stone that moved last.
pub struct Diagram<'a> {
    game: &'a Referee,
    caption: String,
    background: &'static str,
}

impl<'a> Diagram<'a> {
    pub fn new(game: &'a Referee) -> Self {
        Self {
            game,
            caption: String::new(),
            background: WOOD,
        }
    }

    /// Puts text under the board. It is never taken for markup.
    pub fn with_caption(mut self, text: &str) -> Self {
        self.caption = plain(text);
        self
    }

    /// Leaves out the wood, which would only use up ink.
    pub fn on_white(mut self) -> Self {
        self.background = "#fff";
        self
    }

    /// A whole SVG file, `pixels` wide. It is square unless it has a caption.
    pub fn svg(&self, pixels: u32) -> String {
        let width = STEP * self.game.rules().layout().size() + MARGIN;
        // Letters average about 0.6 of their height.
        let caption = wrap(&self.caption, width * 5 / (3 * FONT_SIZE));
        let height = width + LINE_HEIGHT * caption.len();
        let pixels_high = u64::from(pixels) * height as u64 / width as u64;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
             width=\"{pixels}\" height=\"{pixels_high}\" fill=\"{INK}\" stroke-width=\"4\" \
             font-family=\"sans-serif\" font-size=\"{FONT_SIZE}\" text-anchor=\"middle\">\
             <desc>{}</desc><rect width=\"{width}\" height=\"{height}\" rx=\"20\" fill=\"{}\"/>",
            escape(&self.game.fen()),
            self.background
        );
        svg += &self.board(width);
        svg += &self.stones();
        for (index, line) in caption.iter().enumerate() {
            svg += &text(width / 2, width + LINE_HEIGHT * index + 22, line);
        }
        svg + "</svg>"
    }

    /// The lines, the coordinates and the points.
    fn board(&self, width: usize) -> String {
        let layout = self.game.rules().layout();
        let mut svg = format!("<path stroke=\"{INK}\" d=\"");
        for link in layout.links() {
            let [(x0, y0), (x1, y1)] = link.map(|point| self.centre(point));
            let _ = write!(svg, "M{x0} {y0}L{x1} {y1}");
        }
        svg += "\"/>";
        for (index, file) in ('a'..).take(layout.size()).enumerate() {
            let rank = layout.size() - index;
            svg += &text(STEP * (index + 1), width - 20, &file.to_string());
            svg += &text(28, STEP * index + MARGIN + 10, &rank.to_string());
        }
        svg.extend(layout.points().map(|point| self.circle(point, 9, "")));
        svg
    }

    /// The stones, and the points that are closed until the placing ends.
    fn stones(&self) -> String {
        let position = self.game.position();
        let dashed = format!("fill=\"none\" stroke=\"{INK}\" stroke-dasharray=\"10\"");
        let mut svg = String::from_iter(position.marks().map(|it| self.circle(it, 30, &dashed)));
        let last_move = self.game.moves().last().filter(|mv| !mv.is_removal());
        for player in Player::BOTH {
            for point in position.stones(player) {
                let edge = match last_move.is_some_and(|mv| mv.to() == point) {
                    true => format!("stroke=\"{LAST_MOVE}\" stroke-width=\"10\""),
                    false => format!("stroke=\"{INK}\""),
                };
                let paint = format!("fill=\"{}\" {edge}", STONES[player as usize]);
                svg += &self.circle(point, 34, &paint);
            }
        }
        svg
    }

    fn centre(&self, point: Point) -> (usize, usize) {
        let layout = self.game.rules().layout();
        let (file, rank) = layout.coordinates(point);
        (
            STEP * (file + 1),
            STEP * (layout.size() - 1 - rank) + MARGIN,
        )
    }

    fn circle(&self, point: Point, radius: u32, paint: &str) -> String {
        let (x, y) = self.centre(point);
        let name = self.game.rules().point_name(point);
        format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}><title>{name}</title></circle>"
        )
    }
}

/// What the board alone does not show: `Black to move. In hand: White 3, Black 4.`
pub fn situation(game: &Referee) -> String {
    if let Some(outcome) = game.outcome() {
        return format!("{outcome}.");
    }
    let position = game.position();
    let mut text = format!("{} to move.", position.side_to_move());
    let [white, black] = Player::BOTH.map(|player| position.hand(player));
    if white + black > 0 && game.rules().variant != Variant::TicTacToe {
        let _ = write!(text, " In hand: White {white}, Black {black}.");
    }
    text
}

fn text(x: usize, y: usize, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\">{}</text>", escape(words))
}

/// Breaks text into lines of at most `columns` characters, between words where it can. SVG has no
/// line breaking of its own.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in Vec::from_iter(word.chars()).chunks(columns) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.len() < columns => {
                    line.push(' ');
                    line.extend(piece);
                }
                _ => lines.push(String::from_iter(piece)),
            }
        }
    }
    lines
}

/// Text for XML or HTML, less the characters that XML cannot hold.
pub fn escape(text: &str) -> String {
    let text = plain(text).replace(['\u{fffe}', '\u{ffff}'], "");
    let text = text.replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
