//! The tree that a textbook search goes through, as White sees its values.

use serde::{Deserialize, Serialize};

use super::catalogue::Name;
use super::game::read_tree;
use super::refusal::Refusal;
use crate::engine::{Bound, Control, Engine, Method, Score, TraceNode};
use crate::rules::{Player, Referee};

const MAX_DEPTH: u32 = 6;
/// The most positions that are drawn, and that are counted.
const MAX_VISITS: usize = 2_000;
const MAX_COUNT: u64 = 2_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    record: String,
    path: String,
    depth: u32,
    method: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Traced {
    /// In the order in which the search came to them.
    visits: Vec<Visit>,
    complete: bool,
    /// The positions that each method visits, unless they pass the limit.
    counts: [(Name, Option<u64>); Method::ALL.len()],
    count_limit: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Visit {
    parent: usize,
    children: Vec<usize>,
    #[serde(rename = "move")]
    text: Option<String>,
    position: String,
    side: u8,
    alpha: Option<Score>,
    beta: Option<Score>,
    value: Option<Score>,
    bound: Name,
    cut_off: Vec<String>,
}

impl Trace {
    pub fn answer(self, engine: &mut Engine, control: &Control) -> Result<Traced, Refusal> {
        let mut game = read_tree(&self.record, &self.path)?.game().clone();
        let method = Method::ALL.into_iter().find(|it| it.name() == self.method);
        let method = method.ok_or("there is no such search")?;
        if !(1..=MAX_DEPTH).contains(&self.depth) {
            return Err(format!("'depth' must be from 1 to {MAX_DEPTH}").into());
        }
        let count = |it: Method| {
            (
                it.name(),
                engine.count_nodes(&game, self.depth, it, MAX_COUNT, control),
            )
        };
        let counts = Method::ALL.map(count);
        let trace = engine.trace_tree(&game, self.depth, method, MAX_VISITS, control);
        let (mut visits, mut line) = (Vec::<Visit>::new(), Vec::<usize>::new());
        for (index, node) in trace.nodes.iter().enumerate() {
            for left in line.drain(node.ply..) {
                if trace.nodes[left].mv.is_some() {
                    game.undo();
                }
            }
            node.mv.map(|mv| game.play(mv)).transpose()?;
            let parent = line.last().copied().unwrap_or(0);
            if index > 0 {
                visits[parent].children.push(index);
            }
            visits.push(Visit::new(node, parent, &game));
            line.push(index);
        }
        Ok(Traced {
            visits,
            complete: trace.complete,
            counts,
            count_limit: MAX_COUNT,
        })
    }
}

impl Visit {
    /// The search negates its values from ply to ply. A drawing is easier to read if it does not.
    fn new(node: &TraceNode, parent: usize, game: &Referee) -> Self {
        let is_white = node.mover == Player::White;
        let for_white = |score: Option<Score>| score.map(|score| score.for_white(node.mover));
        let (alpha, beta) = match is_white {
            true => (node.alpha, node.beta),
            false => (node.beta, node.alpha),
        };
        let text = |mv| game.rules().move_text(mv);
        Self {
            parent,
            children: Vec::new(),
            text: node.mv.map(text),
            position: game.fen(),
            side: node.mover as u8,
            alpha: for_white(alpha),
            beta: for_white(beta),
            value: for_white(node.value),
            bound: match (node.bound, is_white) {
                (Bound::Exact, _) => "exact",
                (Bound::AtLeast, true) | (Bound::AtMost, false) => "at_least",
                (Bound::AtLeast, false) | (Bound::AtMost, true) => "at_most",
            },
            cut_off: node.cut_off.iter().copied().map(text).collect(),
        }
    }
}
