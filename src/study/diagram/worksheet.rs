//! A set of positions as one HTML file that prints cleanly: six to a page, and the solutions last.

use super::svg::{Diagram, escape, situation};
use crate::rules::Referee;
use crate::study::puzzles::{Goal, Puzzle};

const STYLE: &str = "@page { margin: 12mm }
body { font: 11pt sans-serif; max-width: 186mm; margin: auto }
h1 { font-size: 15pt; margin: 0 0 3mm }
section { display: grid; grid-template-columns: 1fr 1fr; gap: 3mm 8mm }
section + section, h2 { break-before: page }
figure { margin: 0; text-align: center; break-inside: avoid }
svg { width: 64mm; max-width: 100%; height: auto }";
const PER_PAGE: usize = 6;

/// One position of a worksheet.
pub struct Exercise {
    game: Referee,
    task: String,
    solution: Option<String>,
}

impl From<Referee> for Exercise {
    fn from(game: Referee) -> Self {
        Self {
            task: situation(&game),
            solution: None,
            game,
        }
    }
}

impl From<&Puzzle> for Exercise {
    fn from(puzzle: &Puzzle) -> Self {
        let game = puzzle.game();
        let goal = match puzzle.goal {
            Goal::Win => "Find the win",
            Goal::Save => "Hold the draw",
        };
        let difficulty = puzzle.difficulty;
        Self {
            task: format!("{} {goal} (difficulty {difficulty}).", situation(&game)),
            solution: Some(game.rules().line_text(puzzle.solution())),
            game,
        }
    }
}

/// A whole HTML file, which needs no other.
pub fn worksheet(title: &str, exercises: &[Exercise]) -> String {
    let title = escape(title);
    let mut html = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>\n{STYLE}\n</style>\n<h1>{title}</h1>\n"
    );
    let mut figures = Vec::new();
    let mut solutions = String::new();
    for (number, exercise) in (1..).zip(exercises) {
        let svg = Diagram::new(&exercise.game).on_white().svg(240);
        let task = escape(&exercise.task);
        figures.push(format!(
            "<figure>{svg}<figcaption><b>{number}.</b> {task}</figcaption></figure>\n"
        ));
        if let Some(solution) = &exercise.solution {
            solutions += &format!("<li value=\"{number}\">{}</li>\n", escape(solution));
        }
    }
    for page in figures.chunks(PER_PAGE) {
        html += &format!("<section>\n{}</section>\n", page.concat());
    }
    if !solutions.is_empty() {
        html += &format!("<h2>Solutions</h2>\n<ol>\n{solutions}</ol>\n");
    }
    html + "</html>\n"
}
