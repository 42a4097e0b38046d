//! One search from start to end: what goes into its task, and what is made of its reports.

use std::collections::HashSet;
use std::sync::Mutex;

use fastrand::Rng;

use super::crowd::{Crowd, CrowdMemory};
use super::eval::{Classic, Simple};
use super::evaluators::{search_fully, with_evaluator};
use super::levels::{self, Handicap};
use super::pressure::Pressure;
use super::ranking::canonical_child;
use super::scale::Scale;
use super::search::reference::Textbook;
use super::search::{
    Adviser, Budget, Control, Limits, Line, Report, RootMove, Score, Task, TimeOptions, TreeProbe,
};
use super::settings::{Algorithm, EvalKind};
use super::state::Engine;
use super::table_guide::TableGuide;
use crate::rules::{AnyGame, Move, Referee};

impl Engine {
    /// Searches the current position of `game`, under that game's own rules, until a limit is
    /// reached, `control` stops it, or nothing is left to find.
    ///
    /// `on_report` hears of each finished depth. The report returned is the last word: it always
    /// has a scored line, and a move unless there is no legal one.
    pub fn search(
        &mut self,
        game: &Referee,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(&Report),
    ) -> Report {
        self.dispatch(game, limits, control, &mut on_report)
    }

    fn dispatch(
        &mut self,
        game: &Referee,
        limits: &Limits,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let rules = game.rules();
        let position = game.position();
        if let Some(outcome) = rules.outcome(position).and(game.outcome()) {
            let score = Score::of_outcome(outcome, position.side_to_move());
            return Report {
                lines: vec![Line::new(score, Vec::new())],
                ..Report::default()
            };
        }
        let mut task = self.task(game, limits, control);
        let mut rng = self.move_rng(game);
        let handicap = Handicap::draw(self.settings.strength(), position, &mut rng);
        let overlooks_moves = handicap.is_some_and(|it| it.impose(&mut task, rules));
        let margin = levels::variety_margin(self.settings.variety, position)
            + handicap.map_or(0, |it| it.misjudgement);
        add_chance(&mut task.moves, margin, &mut rng);
        let evaluation = self.evaluation(&rules, handicap.is_none_or(|it| it.has_insight));
        self.resources.check_network(&rules);

        let uses_tables = self.settings.uses_tables();
        let guide = uses_tables
            .then(|| TableGuide::new(self.solved_within(game, limits.counts_only()), game, &task));
        if let Some(guide) = &guide {
            guide.rank_root_moves(&mut task.moves);
        }
        if task.selective && task.multi_pv == 1 {
            drop_mirror_images(game, &mut task.moves);
        }
        task.multi_pv = task.multi_pv.min(task.moves.len());
        let tables = guide.as_ref().and_then(TableGuide::tables_for_tree);
        let tree_probe = tables.map(TreeProbe::new);
        let task = Task {
            tree_probe: tree_probe.as_ref(),
            ..task
        };

        let budget = task.budget;
        let scale = Scale::new(rules, evaluation, position);
        let finished = |mut report: Report| {
            for line in &mut report.lines {
                line.moves.retain(|&mv| mv != Move::PASS);
                scale.apply(line, report.depth);
            }
            report.tbhits = tree_probe.as_ref().map_or(0, TreeProbe::hits);
            if let Some(guide) = &guide {
                guide.complete(&mut report, &budget);
            }
            // The loss of all the moves that a level has seen proves nothing.
            for line in report.lines.iter_mut().filter(|_| overlooks_moves) {
                line.revise(line.score.max(Score::LOOKS_LOST));
            }
            within_game(game, report)
        };
        let on_report = &mut |report: &Report| on_report(&finished(report.clone()));
        // Analysis wants the best moves against perfect play.
        let is_analysis = limits.infinite || self.settings.multi_pv > 1;
        let presses = self.settings.presses && task.selective && !is_analysis;
        let guide = guide.as_ref().filter(|_| presses);
        finished(self.run(game, evaluation, task, guide, on_report))
    }

    /// Runs the chosen search. With a `guide`, it presses.
    fn run(
        &mut self,
        game: &Referee,
        evaluation: EvalKind,
        task: Task,
        guide: Option<&TableGuide>,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let rules = game.rules();
        let any_game = rules.game(game.position());
        self.clear_stale_table(rules, evaluation);
        let net = self.resources.net_for(evaluation, &rules);
        if self.settings.algorithm != Algorithm::Full {
            let method = self.settings.textbook_method();
            return with_evaluator!(any_game, evaluation, net, (game, evaluator) => {
                Textbook::new(game, evaluator, task, method).iterative_deepening(on_report)
            });
        }
        // It takes the network or the tables to tell an error.
        let guide = guide.filter(|guide| net.is_some() || guide.known_result().is_some());
        let pressure = guide.map(|guide| Pressure {
            game,
            result: guide.known_result(),
            stays_in_tables: guide.stays_in_tables(),
            crowd: Mutex::new(Crowd {
                memory: self.crowd_memory.get_or_insert_with(CrowdMemory::new),
                solved: guide.solved(),
                net,
                nodes: 0,
            }),
        });
        let task = Task {
            adviser: pressure.as_ref().map(|it| it as &dyn Adviser),
            ..task
        };
        search_fully(
            any_game,
            evaluation,
            net,
            &task,
            &mut self.workspace,
            on_report,
        )
    }

    fn task<'a>(&self, game: &Referee, limits: &Limits, control: &'a Control) -> Task<'a> {
        let time = TimeOptions {
            overhead: self.settings.move_overhead,
            ponders: self.settings.ponder,
        };
        let budget = Budget::new(limits, game.position().plain(), time, control);
        let mut task = Task::new(game, budget);
        // A client that takes stones one by one may have asked for them in a particular order.
        let as_named = |legal: &RootMove| {
            let mut search_moves = limits.search_moves.iter();
            let named = *search_moves.find(|named| named.is_same_turn(legal.mv))?;
            let is_legal = game.rules().check_move(game.position(), named).is_ok();
            is_legal.then(|| RootMove::new(named))
        };
        let named: Vec<_> = task.moves.iter().filter_map(as_named).collect();
        if !named.is_empty() {
            task.moves = named;
        }
        task.multi_pv = self.settings.multi_pv.max(1);
        task.selective = self.settings.is_selective() && !task.budget.seeks_mate();
        task
    }

    fn move_rng(&self, game: &Referee) -> Rng {
        let seed = match self.settings.seed {
            0 => self.fresh_seed,
            seed => seed,
        };
        levels::move_rng(seed, game.setup())
    }
}

/// Gives each move a random bonus of up to `margin`.
fn add_chance(moves: &mut [RootMove], margin: i32, rng: &mut Rng) {
    if margin > 0 {
        rng.shuffle(moves);
        for root_move in moves {
            root_move.bonus = rng.i32(0..=margin);
        }
    }
}

/// Of the moves that lead to the same position but for a symmetry, keeps the first.
fn drop_mirror_images(game: &Referee, moves: &mut Vec<RootMove>) {
    // A position that could be repeated differs from its images.
    let &[position] = game.repeatable() else {
        return;
    };
    let mut seen = HashSet::new();
    moves.retain(|root_move| {
        let child = canonical_child(game.rules(), position, root_move.mv);
        child.is_none_or(|child| seen.insert(child))
    });
}

/// Cuts each line where the game ends. A game already drawn by rule gets a move and no more.
fn within_game(game: &Referee, mut report: Report) -> Report {
    for line in &mut report.lines {
        if game.outcome().is_some() {
            line.revise(Score::Draw);
            line.moves.truncate(1);
        }
        let mut game = game.clone();
        let ends = |&mv: &Move| game.play(mv).is_err() || game.outcome().is_some();
        if let Some(last) = line.moves.iter().position(ends) {
            line.moves.truncate(last + 1);
        }
    }
    report
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Baseline, with_cpu};
    use crate::engine::search::{TranspositionTable, full};
    use crate::rules::{Rules, Variant};

    /// An engine that prunes nothing that could change the value.
    fn engine(search: &str, evaluation: &str) -> Engine {
        let mut engine = Engine::new();
        let names = ["Search", "Eval", "Hash", "TablePath", "MultiPV"];
        for (name, value) in names.into_iter().zip([search, evaluation, "1", "", "2"]) {
            engine.set_option(name, value).unwrap();
        }
        engine.settings.selective = false;
        engine
    }

    /// Some positions of a random game, the last of them near its end.
    fn random_positions(rules: Rules, seed: u64) -> Vec<Referee> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut games = vec![Referee::new(rules)];
        while let Some(mut game) = games
            .last()
            .filter(|game| game.outcome().is_none())
            .cloned()
        {
            game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
            games.push(game);
        }
        games.into_iter().rev().skip(3).step_by(17).collect()
    }

    #[test]
    fn the_three_searches_agree_without_pruning() {
        for (seed, evaluation, move_limit) in [(1, "simple", 100), (2, "classic", 3)] {
            let mut engines = ["minimax", "alphabeta", "full"].map(|name| engine(name, evaluation));
            for mut rules in Variant::ALL.iter().copied().map(Rules::new) {
                rules.set("MoveLimit", &move_limit.to_string()).unwrap();
                for game in random_positions(rules, seed) {
                    let limits = Limits::depth(if game.perft(3) > 600 { 3 } else { 5 });
                    let [minimax, alphabeta, full] = engines.each_mut().map(|engine| {
                        let lines = engine.search(&game, &limits, &Control::new(), |_| {}).lines;
                        lines.iter().map(|line| line.score).collect::<Vec<_>>()
                    });
                    assert_eq!((&alphabeta, &full), (&minimax, &minimax), "{}", game.fen());
                }
            }
        }
    }

    #[test]
    fn every_instruction_set_searches_the_same_tree() {
        let limits = Limits::depth(8);
        let control = Control::new();
        for game in random_positions(Rules::default(), 2) {
            let mut task = engine("full", "classic").task(&game, &limits, &control);
            task.selective = true;
            let morris = game.rules().regional().unwrap().morris;
            let workspace = |()| full::Workspace::new(TranspositionTable::new(1).unwrap());
            let [mut one, mut other] = [(); 2].map(workspace);
            let plain = full::run(Baseline, morris, Classic, &task, &mut one, &mut |_| {});
            let best =
                with_cpu!(cpu => full::run(cpu, morris, Classic, &task, &mut other, &mut |_| {}));
            assert_eq!((plain.nodes, plain.lines), (best.nodes, best.lines));
        }
    }
}
