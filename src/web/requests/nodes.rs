//! The tree of moves as the page lists it.

use serde::Serialize;

use super::comments;
use super::sheet::Side;
use super::tree::{ROOT, Tree};
use crate::engine::Score;
use crate::rules::{Referee, Rules};
use crate::study::record::{MARKS, Numbering};
use crate::study::review::{Note, Verdict};

/// PGN's glyphs that judge a position, and their printed forms.
const POSITION_GLYPHS: [(u8, &str); 8] = [
    (10, "="),
    (13, "∞"),
    (14, "+="),
    (15, "=+"),
    (16, "±"),
    (17, "∓"),
    (18, "+−"),
    (19, "−+"),
];

/// A move, or the start of the game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveNode {
    parent: usize,
    children: Vec<usize>,
    #[serde(rename = "move")]
    text: String,
    mover: Side,
    number: String,
    /// The author's glyphs, to follow the move.
    mark: String,
    /// The author's words before a variation.
    preface: String,
    comment: String,
    /// The mover's time, as the record gives it.
    clock: Option<String>,
    finding: Option<Finding>,
}

/// What a review says of a move. Scores and chances are White's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    score: Score,
    /// The share of a point to expect.
    chances: f64,
    /// With the best move in its place.
    best_chances: f64,
    verdict: Verdict,
    proven: bool,
    better: Option<String>,
    better_score: Option<Score>,
    /// If it lost the game, whether that is proven.
    losing: Option<bool>,
}

pub fn list(tree: &Tree, start: &Referee) -> Vec<MoveNode> {
    let rules = start.rules();
    let mut states = vec![(start.position(), Numbering::new(start.start()))];
    let mut nodes = Vec::new();
    for node in &tree.nodes {
        let (before, mut numbering) = states[node.parent];
        let mover = before.side_to_move();
        let number = node.mv.map(|mv| numbering.label(mv));
        states.extend(node.mv.map(|mv| (rules.play(before, mv), numbering)));
        let read_note = |comment: &String| Note::read(comment, rules, mover);
        let is_move = nodes.len() != ROOT;
        let note = node.comments.iter().find_map(read_note).filter(|_| is_move);
        let reviews_mark = note.as_ref().and_then(|note| note.mark);
        let authors_marks = (node.marks.iter()).filter(|&&mark| Some(mark) != reviews_mark);
        nodes.push(MoveNode {
            parent: node.parent,
            children: node.children.clone(),
            text: node.mv.map_or(String::new(), |mv| rules.move_text(mv)),
            mover: Side(mover),
            number: number.unwrap_or_default(),
            mark: authors_marks.map(|&mark| glyph(mark)).collect(),
            preface: comments::words(&node.preface, rules),
            comment: comments::words(&node.comments, rules),
            clock: comments::clock(&node.comments),
            finding: note.map(|note| Finding::new(note, rules)),
        });
    }
    nodes
}

fn glyph(mark: u8) -> String {
    let of_move = MARKS.get(usize::from(mark).wrapping_sub(1));
    let of_position = POSITION_GLYPHS.iter().find(|row| row.0 == mark);
    match (of_move, of_position) {
        (Some(signs), _) => signs.to_string(),
        (_, Some((_, signs))) => format!(" {signs}"),
        _ => format!(" ${mark}"),
    }
}

impl Finding {
    fn new(note: Note, rules: Rules) -> Self {
        Self {
            score: note.value,
            chances: note.value.expectation(),
            best_chances: note.better_value.unwrap_or(note.value).expectation(),
            verdict: note.verdict,
            proven: note.proven,
            better: note.better.map(|mv| rules.move_text(mv)),
            better_score: note.better_value,
            losing: note.losing,
        }
    }
}
