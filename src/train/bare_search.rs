//! A search with nothing but an evaluation: no tables, no history and one thread.

use crate::cpu::with_cpu;
use crate::engine::eval::net::Net;
use crate::engine::search::full::Workspace;
use crate::engine::search::{
    Budget, Control, Limits, Report, Task, TimeOptions, TranspositionTable, full,
};
use crate::rules::{PlainPosition, Referee, Rules};
use crate::tablebase::TableRules;

/// A search of all the moves of a position that has no history.
pub fn task<'a>(
    rules: Rules,
    position: PlainPosition,
    limits: &Limits,
    control: &'a Control,
) -> Task<'a> {
    let game = Referee::from_setup(rules, rules.setup(position));
    Task::new(
        &game,
        Budget::new(limits, position, TimeOptions::default(), control),
    )
}

/// It has one megabyte of hash, or none if even that is refused.
pub fn small_workspace() -> Workspace {
    Workspace::new(TranspositionTable::new(1).unwrap_or_else(|_| TranspositionTable::none()))
}

/// Searches with a network.
pub struct BareSearch<'a> {
    rules: TableRules,
    net: Net<'a>,
    workspace: Workspace,
}

impl<'a> BareSearch<'a> {
    pub fn new(rules: TableRules, net: Net<'a>) -> Self {
        let workspace = small_workspace();
        Self {
            rules,
            net,
            workspace,
        }
    }

    /// Searches all the moves, unless `adjust` changes that.
    pub fn run(
        &mut self,
        position: PlainPosition,
        limits: &Limits,
        adjust: impl FnOnce(&mut Task),
    ) -> Report {
        // The first time, this also makes the system supply the pages, before the clock runs.
        self.workspace.clear();
        let control = Control::new();
        let mut task = task(self.rules.as_rules(), position, limits, &control);
        adjust(&mut task);
        with_cpu!(cpu => full::run(cpu, self.rules.game, self.net, &task, &mut self.workspace, &mut |_| {}))
    }
}
