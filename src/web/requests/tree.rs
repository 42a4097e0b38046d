//! All the lines of a game as one tree, in which a move that several lines share stands once.
//! No line of it is "the game": the score sheet says which moves were played.

use super::comments::is_note;
use crate::rules::{Move, Rules};
use crate::study::record::{Line, MAX_NESTING, Turn};

/// The start of the game.
pub const ROOT: usize = 0;

#[derive(Default)]
pub struct Node {
    pub parent: usize,
    /// The first one continues the line.
    pub children: Vec<usize>,
    /// The root has none.
    pub mv: Option<Move>,
    pub marks: Vec<u8>,
    /// The comments that open a variation.
    pub preface: Vec<String>,
    pub comments: Vec<String>,
}

/// A parent comes before its children, and the line that the tree was read from comes first.
pub struct Tree {
    pub nodes: Vec<Node>,
    rules: Rules,
}

impl Tree {
    pub fn new(main: &Line, rules: Rules) -> Self {
        let root = Node {
            comments: main.comments.clone(),
            ..Node::default()
        };
        let nodes = vec![root];
        let mut tree = Self { nodes, rules };
        tree.merge(&main.turns, ROOT, Vec::new());
        tree
    }

    fn merge(&mut self, turns: &[Turn], mut node: usize, mut preface: Vec<String>) {
        let mut forks = Vec::new();
        for turn in turns {
            forks.extend(turn.variations.iter().map(|variation| (variation, node)));
            let known = self.nodes.len();
            node = self.add(node, turn.mv);
            // A variation may begin with moves that the tree has, and is about the first new one.
            if node >= known {
                self.nodes[node].preface = std::mem::take(&mut preface);
            }
            self.annotate(node, turn);
        }
        self.nodes[node].comments.append(&mut preface);
        for (variation, node) in forks {
            self.merge(&variation.turns, node, variation.comments.clone());
        }
    }

    /// Where a record has a move twice, the first keeps its review, and gains what else is new.
    fn annotate(&mut self, node: usize, turn: &Turn) {
        let rules = self.rules;
        let node = &mut self.nodes[node];
        let is_first = node.comments.is_empty();
        let has_note = node.comments.iter().any(|comment| is_note(comment, rules));
        if node.marks.is_empty() && !has_note {
            node.marks.clone_from(&turn.marks);
        }
        for comment in &turn.comments {
            let is_stale = has_note && is_note(comment, rules);
            if is_first || !(is_stale || node.comments.contains(comment)) {
                node.comments.push(comment.clone());
            }
        }
    }

    fn child(&self, node: usize, mv: Move) -> Option<usize> {
        let mut children = self.nodes[node].children.iter().copied();
        children.find(|&child| self.nodes[child].mv == Some(mv))
    }

    fn add(&mut self, parent: usize, mv: Move) -> usize {
        self.child(parent, mv).unwrap_or_else(|| {
            let node = self.nodes.len();
            self.nodes[parent].children.push(node);
            self.nodes.push(Node {
                parent,
                mv: Some(mv),
                ..Node::default()
            });
            node
        })
    }

    /// The node that these moves reach. Those that the tree lacks are added.
    pub fn reach(&mut self, moves: &[Move]) -> usize {
        moves.iter().fold(ROOT, |node, &mv| self.add(node, mv))
    }

    /// Takes a move out, with all that follows it.
    pub fn remove(&mut self, node: usize) {
        let parent = self.nodes[node].parent;
        self.nodes[parent].children.retain(|&child| child != node);
    }

    /// Puts each move on the way to `node` before its alternatives.
    pub fn promote(&mut self, mut node: usize) {
        while node != ROOT {
            let parent = self.nodes[node].parent;
            (self.nodes[parent].children).sort_by_key(|&child| child != node);
            node = parent;
        }
    }

    /// The tree as a PGN line that ends with `main`, or with none where the first moves lead.
    /// `None` if its variations nest too deep to be read again.
    pub fn write(&mut self, main: &[Move]) -> Option<Line> {
        let end = self.reach(main);
        self.promote(end);
        let stop = main.last().map(|_| end);
        let mut line = Line {
            comments: self.nodes[ROOT].comments.clone(),
            turns: self.sequel(ROOT, stop, 0)?,
        };
        // PGN has no place for a line after the last move, but for a variation that repeats it.
        if let (Some(&mv), Some(last)) = (main.last(), line.turns.last_mut()) {
            for &child in &self.nodes[end].children {
                let mut variation = self.variation(child, 1)?;
                variation.turns.splice(..0, Line::of(&[mv]).turns);
                last.variations.push(variation);
            }
        }
        Some(line)
    }

    /// The first moves from `node` on, as far as `stop`, each with its alternatives.
    fn sequel(&self, mut node: usize, stop: Option<usize>, depth: usize) -> Option<Vec<Turn>> {
        let mut turns = Vec::new();
        while Some(node) != stop
            && let Some((&next, others)) = self.nodes[node].children.split_first()
        {
            let mut turn = self.turn(next)?;
            turn.comments.splice(..0, self.nodes[next].preface.clone());
            for &other in others {
                turn.variations.push(self.variation(other, depth + 1)?);
            }
            turns.push(turn);
            node = next;
        }
        Some(turns)
    }

    fn variation(&self, first: usize, depth: usize) -> Option<Line> {
        if depth > MAX_NESTING {
            return None;
        }
        let mut turns = vec![self.turn(first)?];
        turns.extend(self.sequel(first, None, depth)?);
        let comments = self.nodes[first].preface.clone();
        Some(Line { comments, turns })
    }

    fn turn(&self, node: usize) -> Option<Turn> {
        let node = &self.nodes[node];
        Some(Turn {
            mv: node.mv?,
            marks: node.marks.clone(),
            comments: node.comments.clone(),
            variations: Vec::new(),
        })
    }
}
