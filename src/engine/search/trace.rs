//! A record of the tree that a textbook search has walked, to show how it thinks.

use super::score::Score;
use super::value::{INFINITE, Value};
use crate::rules::{Move, Player};

/// A textbook search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Minimax,
    AlphaBeta,
    /// Alpha-beta that tries the best-looking moves first.
    Ordered,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Minimax, Self::AlphaBeta, Self::Ordered];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Minimax => "minimax",
            Self::AlphaBeta => "alphabeta",
            Self::Ordered => "ordered",
        }
    }
}

/// What a node's value says of its minimax value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    /// A move reached beta, and the rest were cut off.
    AtLeast,
    /// No move beat alpha.
    AtMost,
}

/// A position that the search visited. Scores are `mover`'s, with plies counted from the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceNode {
    /// The distance from the root. The parent is the last node before this one that is nearer.
    pub ply: usize,
    /// The move that led here: `None` at the root, and where the rules skip a side.
    pub mv: Option<Move>,
    /// The side to move here.
    pub mover: Player,
    /// The window on arrival. `None` is no bound.
    pub alpha: Option<Score>,
    pub beta: Option<Score>,
    /// `None` if the search ran out of nodes first.
    pub value: Option<Score>,
    pub bound: Bound,
    /// The moves that were never tried.
    pub cut_off: Vec<Move>,
}

/// The nodes of one search, in the order of their visits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    pub nodes: Vec<TraceNode>,
    /// The search ended before it ran out of nodes.
    pub complete: bool,
}

/// Follows a search down and up again. The default one records nothing.
#[derive(Default)]
pub struct Recorder {
    nodes: Vec<TraceNode>,
    /// The nodes that have been entered and not yet left.
    open: Vec<usize>,
}

impl Recorder {
    /// A recorder that stands at the root.
    pub fn new(mover: Player) -> Self {
        let mut recorder = Self::default();
        recorder.push(None, mover, -INFINITE, INFINITE);
        recorder
    }

    pub fn enter(&mut self, mv: Move, alpha: Value, beta: Value) {
        if let Some(&parent) = self.open.last() {
            let mover = self.nodes[parent].mover.opponent();
            self.push((mv != Move::PASS).then_some(mv), mover, alpha, beta);
        }
    }

    pub fn cut_off(&mut self, moves: &[Move]) {
        if let Some(&index) = self.open.last() {
            self.nodes[index].cut_off = moves.into();
        }
    }

    pub fn leave(&mut self, value: Value) {
        let Some(index) = self.open.pop() else { return };
        let is_leaf = index + 1 == self.nodes.len();
        let value = Score::from_value(value);
        let node = &mut self.nodes[index];
        node.value = Some(value);
        node.bound = match (node.alpha, node.beta) {
            (_, Some(beta)) if value >= beta && !is_leaf => Bound::AtLeast,
            (Some(alpha), _) if value <= alpha && !is_leaf => Bound::AtMost,
            _ => Bound::Exact,
        };
    }

    /// The first `most` nodes.
    pub fn finish(mut self, most: usize) -> Trace {
        self.nodes.truncate(most);
        Trace {
            nodes: self.nodes,
            complete: self.open.is_empty(),
        }
    }

    fn push(&mut self, mv: Option<Move>, mover: Player, alpha: Value, beta: Value) {
        let edge = |value: Value| (value.abs() < INFINITE).then(|| Score::from_value(value));
        self.nodes.push(TraceNode {
            ply: self.open.len(),
            mv,
            mover,
            alpha: edge(alpha),
            beta: edge(beta),
            value: None,
            bound: Bound::Exact,
            cut_off: Vec::new(),
        });
        self.open.push(self.nodes.len() - 1);
    }
}
