//! A record's lines as one tree of moves, in which a move that several lines share stands once.

use serde::Serialize;

use super::catalogue::Name;
use super::refusal::Refusal;
use crate::engine::Score;
use crate::rules::{Move, Position, Referee, Rules};
use crate::study::record::{Line, MARKS, Numbering, Record, Turn};
use crate::study::review::{Note, Verdict};

/// A move, or the start of the game.
#[derive(Default, Serialize)]
pub struct Node {
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<usize>,
    pub children: Vec<usize>,
    #[serde(rename = "move")]
    text: String,
    mover: u8,
    number: String,
    /// The author's mark, comment before a variation, and comment after the move.
    mark: Name,
    preface: String,
    comment: String,
    finding: Option<Finding>,
}

/// What a review says of a move. Scores are White's, after the move.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Finding {
    score: Score,
    verdict: Verdict,
    proven: bool,
    better: Option<String>,
    better_score: Option<Score>,
    losing: Option<bool>,
}

/// The start, then the main line, then the variations.
pub struct Nodes {
    pub all: Vec<Node>,
    rules: Rules,
}

impl Nodes {
    pub fn new(record: &Record) -> Self {
        let (all, rules) = (vec![Node::default()], record.rules);
        let mut nodes = Self { all, rules };
        nodes.add(
            &record.main,
            0,
            record.start.position,
            Numbering::new(record.start),
        );
        nodes
    }

    /// The node that these moves reach, as far as the tree has them.
    pub fn find(&self, moves: &[Move]) -> usize {
        let step = |node, &mv| self.child(node, mv).unwrap_or(node);
        moves.iter().fold(0, step)
    }

    fn child(&self, node: usize, mv: Move) -> Option<usize> {
        let text = self.rules.move_text(mv);
        let mut children = self.all[node].children.iter().copied();
        children.find(|&child| self.all[child].text == text)
    }

    fn add(
        &mut self,
        line: &Line,
        mut node: usize,
        mut position: Position,
        mut numbering: Numbering,
    ) {
        let is_main = self.all.len() == 1;
        let mut preface = line.comments.join(" ");
        if is_main {
            self.all[0].comment = std::mem::take(&mut preface);
        }
        let mut forks = Vec::new();
        for turn in &line.turns {
            forks.extend(
                turn.variations
                    .iter()
                    .map(|other| (other, node, position, numbering)),
            );
            let number = numbering.label(turn.mv);
            node = self.child(node, turn.mv).unwrap_or_else(|| {
                let index = self.all.len();
                self.all[node].children.push(index);
                self.all.push(Node {
                    parent: Some(node),
                    text: self.rules.move_text(turn.mv),
                    mover: position.side_to_move() as u8,
                    number,
                    ..Node::default()
                });
                index
            });
            append(&mut self.all[node].preface, &std::mem::take(&mut preface));
            self.annotate(node, turn, position);
            position = self.rules.play(position, turn.mv);
        }
        for (other, node, position, numbering) in forks {
            self.add(other, node, position, numbering);
        }
    }

    /// Parts the author's marks and comments from the review's.
    fn annotate(&mut self, node: usize, turn: &Turn, before: Position) {
        let (rules, node) = (self.rules, &mut self.all[node]);
        let mut marks = turn.marks.clone();
        for comment in &turn.comments {
            let Some(note) = Note::read(comment, rules, before.side_to_move()) else {
                append(&mut node.comment, comment);
                continue;
            };
            marks.retain(|&mark| Some(mark) != note.mark);
            node.finding = Some(Finding {
                score: note.value,
                verdict: note.verdict,
                proven: note.proven,
                better: note.better.map(|mv| rules.move_text(mv)),
                better_score: note.better_value,
                losing: note.losing,
            });
        }
        let glyph = |&mark: &u8| MARKS.get(usize::from(mark).wrapping_sub(1)).copied();
        node.mark = marks.iter().find_map(glyph).unwrap_or(node.mark);
    }
}

fn append(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push(' ');
    }
    text.push_str(more);
}

/// Moves with spaces between them. They need not be legal.
pub fn read_moves(rules: Rules, text: &str) -> Result<Vec<Move>, Refusal> {
    let words = text.split_whitespace().take(Referee::MAX_PLIES + 1);
    Ok(words
        .map(|word| rules.read_move(word))
        .collect::<Result<_, _>>()?)
}

pub fn write_moves(rules: Rules, moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(|&mv| rules.move_text(mv))).join(" ")
}
