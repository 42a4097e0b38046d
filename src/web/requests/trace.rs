//! The tree that a textbook search goes through, as White sees its values.

use serde::{Deserialize, Serialize};

use super::catalogue::Name;
use super::place::read_place;
use super::refusal::Refusal;
use super::sheet::Side;
use crate::engine::{Bound, Control, Engine, EvalKind, Method, Score, TraceNode};
use crate::rules::{Player, Referee};

const MAX_DEPTH: u32 = 6;
/// The most positions that are drawn, and that are counted.
const MAX_VISITS: usize = 2_000;
const MAX_COUNT: u64 = 2_000_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Trace {
    record: String,
    path: String,
    depth: u32,
    method: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Visit {
    parent: usize,
    children: Vec<usize>,
    #[serde(rename = "move")]
    text: Option<String>,
    position: String,
    side: Side,
    /// What White is already sure of.
    alpha: Option<Score>,
    /// What Black can already hold White to.
    beta: Option<Score>,
    /// None if the search stopped first.
    value: Option<Score>,
    #[cfg_attr(test, ts(type = r#""exact" | "at_least" | "at_most""#))]
    bound: Name,
    /// The moves that were never tried.
    cut_off: Vec<String>,
}

impl Trace {
    pub fn answer(self, control: &Control) -> Result<Traced, Refusal> {
        let mut game = read_place(&self.record, &self.path)?;
        let method = Method::ALL.into_iter().find(|it| it.name() == self.method);
        let method = method.ok_or("there is no such search")?;
        if !(1..=MAX_DEPTH).contains(&self.depth) {
            return Err(Refusal::bad_request(format!(
                "'depth' must be from 1 to {MAX_DEPTH}"
            )));
        }
        // The evaluation that a reader can check by eye, and that docs/minimax.md uses.
        let mut engine = Engine::standalone(1);
        engine.settings.evaluation = EvalKind::Simple;
        let count = |it: Method| {
            (
                it.name(),
                engine.count_nodes(&game, self.depth, it, MAX_COUNT, control),
            )
        };
        let counts = Method::ALL.map(count);
        let trace = engine.trace_tree(&game, self.depth, method, MAX_VISITS, control);
        let mut visits = Vec::<Visit>::new();
        let mut line = Vec::<usize>::new();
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
            side: Side(node.mover),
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
