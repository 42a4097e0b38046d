//! A search with nothing but a network: no tables, no history and one thread.

use std::time::Duration;

use crate::cpu::with_cpu;
use crate::engine::eval::net::Net;
use crate::engine::search::{
    Budget, Control, Limits, Pace, RepetitionStack, Report, Task, TranspositionTable, full,
};
use crate::rules::{PlainPosition, Referee};
use crate::tablebase::TableRules;

pub struct BareSearch<'a> {
    rules: TableRules,
    net: Net<'a>,
    hash: TranspositionTable,
}

impl<'a> BareSearch<'a> {
    pub fn new(rules: TableRules, net: Net<'a>) -> Self {
        let hash = TranspositionTable::new(1).unwrap_or_else(|_| TranspositionTable::none());
        Self { rules, net, hash }
    }

    /// Searches all the moves, unless `adjust` changes that.
    pub fn run(
        &mut self,
        position: PlainPosition,
        limits: &Limits,
        adjust: impl FnOnce(&mut Task),
    ) -> Report {
        let (rules, control) = (self.rules.as_rules(), Control::new());
        // At first this also makes the system supply the pages, while no clock runs.
        self.hash.clear();
        let pace = Pace {
            overhead: Duration::ZERO,
            ponders: false,
        };
        let game = Referee::from_setup(rules, rules.setup(position));
        let budget = Budget::new(limits, position, pace, &control);
        let mut task = Task::new(RepetitionStack::new(&game), game.legal_moves(), budget);
        adjust(&mut task);
        let (game, net) = (self.rules.game, self.net);
        with_cpu!(cpu => full::search((cpu, game, net), &task, &mut self.hash, &mut |_| {}))
    }
}
