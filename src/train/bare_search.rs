//! A search with nothing but an evaluation: no tables and one thread.

use crate::engine::eval::net::Net;
use crate::engine::search::full::Workspace;
use crate::engine::search::{Budget, Control, Limits, Report, Task, TimeOptions};
use crate::engine::{EvalKind, search_fully};
use crate::rules::{PlainPosition, Referee, Rules};

pub struct BareSearch<'a> {
    evaluation: EvalKind,
    net: Option<Net<'a>>,
    workspace: Workspace,
}

impl<'a> BareSearch<'a> {
    /// Where there is no `net`, the classic evaluation stands in.
    pub fn new(evaluation: EvalKind, net: Option<Net<'a>>) -> Self {
        Self {
            evaluation,
            net,
            workspace: Workspace::small(),
        }
    }

    /// Searches a position that has no history, with nothing left from earlier searches. It
    /// searches all the moves, unless `adjust` changes that.
    pub fn afresh(
        &mut self,
        rules: Rules,
        position: PlainPosition,
        limits: &Limits,
        adjust: impl FnOnce(&mut Task),
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        // The first time, this also makes the system supply the pages, before the clock runs.
        self.workspace.clear();
        let game = Referee::from_setup(rules, rules.setup(position));
        self.run(&game, limits, adjust, on_report)
    }

    pub fn run(
        &mut self,
        game: &Referee,
        limits: &Limits,
        adjust: impl FnOnce(&mut Task),
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let position = game.position();
        let control = Control::new();
        let budget = Budget::new(limits, position.plain(), TimeOptions::default(), &control);
        let mut task = Task::new(game, budget);
        adjust(&mut task);
        let game = game.rules().game(position);
        search_fully(
            game,
            self.evaluation,
            self.net,
            &task,
            &mut self.workspace,
            on_report,
        )
    }
}
