//! The text of the command `tree`.

use crate::engine::{Bound, Control, Engine, Method, Score, TraceNode};
use crate::rules::{Player, Referee};

/// No more nodes are searched and printed than this.
const MOST_NODES: usize = 10_000;

/// A line for each node, under its parent, and one for each run of moves that is cut off.
pub fn lines(engine: &Engine, game: &Referee, depth: u32, method: Option<Method>) -> Vec<String> {
    let rules = game.rules();
    let method = method.unwrap_or(engine.textbook_method());
    let trace = engine.trace_tree(game, depth, method, MOST_NODES, &Control::new());
    let mut lines = Vec::new();
    let mut open: Vec<&TraceNode> = Vec::new();
    for next in trace.nodes.iter().map(Some).chain([None]) {
        let finished = open.split_off(next.map_or(0, |node| node.ply));
        for node in finished.iter().rev().filter(|it| !it.cut_off.is_empty()) {
            let moves = Vec::from_iter(node.cut_off.iter().map(|&mv| rules.move_text(mv)));
            let indent = "  ".repeat(node.ply + 1);
            lines.push(format!("{indent}cut off: {}", moves.join(" ")));
        }
        let Some(node) = next else { break };
        let name = match node.mv {
            Some(mv) => rules.move_text(mv),
            None if node.ply == 0 => "root".into(),
            None => "pass".into(),
        };
        let (value, window) = seen_by(game.position().side_to_move(), node);
        let window = if method == Method::Minimax {
            ""
        } else {
            &window
        };
        lines.push(format!("{}{name} {value}{window}", "  ".repeat(node.ply)));
        open.push(node);
    }
    let ending = if trace.complete {
        ""
    } else {
        ", stopped at the limit"
    };
    lines.push(format!(
        "{}: {} nodes{ending}",
        method.name(),
        trace.nodes.len()
    ));
    lines
}

/// A node's value and window from one side's view. The search itself takes each mover's.
fn seen_by(player: Player, node: &TraceNode) -> (String, String) {
    let is_own = node.mover == player;
    let text = |score: Option<Score>, none: &str| {
        score.map_or(none.into(), |it| if is_own { it } else { -it }.to_string())
    };
    let relation = match (node.bound, is_own) {
        (Bound::Exact, _) => "=",
        (Bound::AtLeast, true) | (Bound::AtMost, false) => ">=",
        (Bound::AtLeast, false) | (Bound::AtMost, true) => "<=",
    };
    let (low, high) = if is_own {
        (node.alpha, node.beta)
    } else {
        (node.beta, node.alpha)
    };
    (
        format!("{relation} {}", text(node.value, "?")),
        format!(" [{}, {}]", text(low, "-inf"), text(high, "+inf")),
    )
}
