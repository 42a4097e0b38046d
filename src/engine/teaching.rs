//! Shows how the textbook searches think: the tree that each walks, and its size.

use super::eval::{Classic, Simple};
use super::evaluators::with_evaluator;
use super::search::reference::Textbook;
use super::search::trace::{Method, Recorder, Trace};
use super::search::{Budget, Control, Limits, Task, TimeOptions};
use super::settings::EvalKind;
use super::state::Engine;
use crate::rules::{AnyGame, Referee};

impl Engine {
    /// The tree of one search to `depth`, as far as its first `most_nodes` nodes.
    pub(crate) fn trace_tree(
        &self,
        game: &Referee,
        depth: u32,
        method: Method,
        most_nodes: usize,
        control: &Control,
    ) -> Trace {
        let recorder = Recorder::new(game.position().side_to_move());
        let (_, recorder) = self.walk(game, depth, method, most_nodes as u64, control, recorder);
        recorder.finish(most_nodes)
    }

    /// The size of that tree, unless it has more than `most` nodes.
    pub(crate) fn count_nodes(
        &self,
        game: &Referee,
        depth: u32,
        method: Method,
        most: u64,
        control: &Control,
    ) -> Option<u64> {
        self.walk(game, depth, method, most, control, Recorder::default())
            .0
    }

    /// The textbook search that the option `Search` names, or else the nearest one to it.
    pub(crate) fn textbook_method(&self) -> Method {
        self.settings.textbook_method()
    }

    fn walk(
        &self,
        game: &Referee,
        depth: u32,
        method: Method,
        most_nodes: u64,
        control: &Control,
        recorder: Recorder,
    ) -> (Option<u64>, Recorder) {
        let rules = game.rules();
        let position = game.position();
        let limits = Limits::nodes(most_nodes.saturating_add(1));
        let budget = Budget::new(&limits, position.plain(), TimeOptions::default(), control);
        let task = Task::new(game, budget);
        let depth = depth.clamp(1, task.budget.depth);
        let evaluation = self.usual_evaluation(&rules);
        let net = self.resources.net_for(evaluation, &rules);
        with_evaluator!(rules.game(position), evaluation, net, (game, evaluator) => {
            Textbook::new(game, evaluator, task, method).walk(depth, recorder)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::scale::Scale;
    use crate::engine::search::trace::Bound;
    use crate::engine::{Line, Score};
    use crate::rules::{Rules, Variant};

    #[test]
    fn the_tree_is_the_one_that_the_search_walks() {
        let mut engine = Engine::new();
        let mut rng = fastrand::Rng::with_seed(1);
        for &variant in Variant::ALL {
            let mut game = Referee::new(Rules::new(variant));
            for _ in 0..if variant.has_rings() { 17 } else { 2 } {
                game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
            }
            let traces = Method::ALL
                .map(|method| engine.trace_tree(&game, 3, method, 100_000, &Control::new()));
            for (method, trace) in Method::ALL.into_iter().zip(&traces).take(2) {
                engine.set_option("Search", method.name()).unwrap();
                let mut totals = Vec::new();
                let note = |report: &crate::engine::Report| totals.push(report.nodes);
                let report = engine.search(&game, &Limits::depth(3), &Control::new(), note);
                let mut root = Line::new(trace.nodes[0].value.unwrap(), Vec::new());
                let evaluation = engine.usual_evaluation(&game.rules());
                Scale::new(game.rules(), evaluation, game.position()).apply(&mut root, 3);
                assert_eq!(root.score, report.score());
                assert_eq!(trace.nodes.len() as u64, 1 + totals[2] - totals[1]);
            }
            let [plain, pruned, ordered] = traces;
            assert_eq!(ordered.nodes[0].value, plain.nodes[0].value);
            assert!(plain.nodes.iter().all(|node| node.bound == Bound::Exact));
            for node in pruned.nodes.iter().filter(|node| !node.cut_off.is_empty()) {
                assert!(node.bound == Bound::AtLeast && node.value == node.beta);
            }
            let size = pruned.nodes.len() as u64;
            let count =
                |most| engine.count_nodes(&game, 3, Method::AlphaBeta, most, &Control::new());
            assert_eq!([count(size), count(size - 1)], [Some(size), None]);
            let cut_short = engine.trace_tree(&game, 3, Method::AlphaBeta, 5, &Control::new());
            assert!(pruned.complete && !cut_short.complete && cut_short.nodes.len() == 5);
            assert_eq!(cut_short.nodes[0].value, None::<Score>);
        }
    }
}
