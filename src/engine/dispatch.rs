//! One search from start to end. Here alone do a game's name and the options become types.

use super::evaluators::{net, with_evaluator};
use super::levels::{self, Handicap};
use super::root_probe::RootProbe;
use super::settings::{Algorithm, EvalKind};
use super::state::Engine;
use crate::cpu::{Cpu, with_cpu};
use crate::engine::eval::{Classic, Simple};
use crate::engine::search::reference::Textbook;
use crate::engine::search::{
    Control, Evaluator, Limits, Line, MoveOrder, Oracle, Report, Score, Task, TimeOptions,
    final_value, full,
};
use crate::rules::{AnyGame, Move, Referee};

/// The score of a level that finds every move lost, but has not seen them all.
const LOOKS_LOST: Score = Score::Estimate(-1000);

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
        let (rules, position, settings) = (game.rules(), game.position(), self.settings);
        if let Some(outcome) = rules.outcome(position).and(game.outcome()) {
            let score = Score::from_value(final_value(outcome, position.side_to_move(), 0));
            let moves = Vec::new();
            return Report {
                lines: vec![Line { score, moves }],
                ..Report::default()
            };
        }
        let is_informed = settings.uses_tables();
        let mut task = self.task(game, limits, control);
        let overlooks_moves = task.overlooks_moves;
        let root_probe = is_informed.then(|| RootProbe::new(self.solved(rules), game, &mut task));
        let (root_probe, budget, evaluation) =
            (root_probe.as_ref(), task.budget, self.evaluation(&rules));
        let task = Task {
            oracle: root_probe.map(|root_probe| root_probe as &dyn Oracle),
            ..task
        };

        self.clear_stale_table(rules, evaluation);
        let finished = |mut report: Report| {
            for line in &mut report.lines {
                line.moves.retain(|&mv| mv != Move::PASS);
            }
            if let Some(root_probe) = root_probe {
                root_probe.rescore(&mut report);
                root_probe.complete_lines(&mut report, &budget);
            }
            for line in report.lines.iter_mut().filter(|_| overlooks_moves) {
                line.score = line.score.max(LOOKS_LOST);
            }
            within_game(game, report)
        };
        let on_report = &mut |report: &Report| on_report(&finished(report.clone()));
        let network = self.resources.network.clone();
        let report = with_evaluator!(rules.game(position), evaluation, net(&network, &rules), (game, evaluator) => {
            self.run(game, evaluator, task, on_report)
        });
        finished(report)
    }

    fn run<G: MoveOrder, E: Evaluator<G>>(
        &mut self,
        game: G,
        evaluator: E,
        task: Task,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        match self.settings.algorithm {
            Algorithm::Full => with_cpu!(cpu => {
                if E::IS_NETWORK {
                    full::run(cpu, game, evaluator, &task, &mut self.table, on_report)
                } else {
                    full::run(cpu.narrow(), game, evaluator, &task, &mut self.table, on_report)
                }
            }),
            _ => Textbook::new(game, evaluator, task, self.settings.textbook_method())
                .iterative_deepening(on_report),
        }
    }

    fn task<'a>(&self, game: &Referee, limits: &Limits, control: &'a Control) -> Task<'a> {
        let rules = game.rules();
        let setup = game.setup();
        let settings = self.settings;
        let time = TimeOptions {
            overhead: settings.move_overhead,
            ponders: settings.ponder,
        };
        let mut task = Task::new(game, limits, time, control);
        // A client that takes stones one by one may have asked for them in a particular order.
        let named = |mv: Move| {
            limits
                .search_moves
                .iter()
                .copied()
                .find(|&named| named.is_same_turn(mv))
        };
        let mut moves = Vec::from_iter(game.legal_moves().into_iter().filter_map(named));
        moves.retain(|&mv| rules.check_move(setup.position, mv).is_ok());
        if !moves.is_empty() {
            task.moves = moves;
        }
        task.multi_pv = settings.multi_pv.max(1);
        task.threads = self.threads;
        task.selective = settings.is_selective() && !task.budget.seeks_mate();

        let seed = match settings.seed {
            0 => self.fresh_seed,
            seed => seed,
        };
        let mut rng = levels::move_rng(seed, setup);
        let mut margin = levels::variety_margin(settings.variety, setup.position);
        if let Some(handicap) = Handicap::of_level(settings.level) {
            handicap.impose(&mut task, rules, &mut rng);
            margin += handicap.misjudgement;
        }
        if margin > 0 {
            rng.shuffle(&mut task.moves);
        }
        if task.selective && task.multi_pv == 1 {
            drop_mirror_images(game, &mut task.moves);
        }
        task.bonuses = task
            .moves
            .iter()
            .map(|_| rng.i32(0..=margin.max(0)))
            .collect();
        task.multi_pv = task.multi_pv.min(task.moves.len());
        task
    }
}

/// Of the moves that lead to the same position but for a symmetry, keeps the first.
fn drop_mirror_images(game: &Referee, moves: &mut Vec<Move>) {
    // A position that could be repeated differs from its images.
    let (Some(regional), &[position]) = (game.rules().regional(), game.repeatable()) else {
        return;
    };
    let mut seen = std::collections::HashSet::new();
    moves.retain(|&mv| {
        let next = game.rules().play(position, mv).as_plain();
        next.is_none_or(|next| {
            seen.insert((
                regional.morris.board.canonical(next),
                next.my_hand(),
                next.side_to_move(),
            ))
        })
    });
}

/// Cuts each line where the game ends. A game already drawn by rule gets a move and no more.
fn within_game(game: &Referee, mut report: Report) -> Report {
    for line in &mut report.lines {
        if game.outcome().is_some() {
            line.score = Score::Draw;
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
    use crate::cpu::Baseline;
    use crate::engine::search::TranspositionTable;
    use crate::rules::{Rules, Variant};

    /// An engine that makes no guesses.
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
        let (mut rng, mut games) = (fastrand::Rng::with_seed(seed), vec![Referee::new(rules)]);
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
    fn the_three_searches_agree_when_none_guesses() {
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
        let (limits, control) = (Limits::depth(8), Control::new());
        for game in random_positions(Rules::default(), 2) {
            let mut task = engine("full", "classic").task(&game, &limits, &control);
            task.selective = true;
            let (morris, table) = (game.rules().morris().unwrap(), TranspositionTable::new);
            let [mut one, mut other] = [1, 1].map(|megabytes| table(megabytes).unwrap());
            let plain = full::run(Baseline, morris, Classic, &task, &mut one, &mut |_| {});
            let best =
                with_cpu!(cpu => full::run(cpu, morris, Classic, &task, &mut other, &mut |_| {}));
            assert_eq!((plain.nodes, plain.lines), (best.nodes, best.lines));
        }
    }

    #[test]
    fn traps_are_set_only_where_the_tables_see_the_game_out() {
        let sets_traps = |fen| {
            let (mut engine, control) = (engine("full", "net"), Control::new());
            let game = Referee::from_fen(Rules::default(), fen).unwrap();
            let mut task = engine.task(&game, &Limits::depth(1), &control);
            RootProbe::new(engine.solved(game.rules()), &game, &mut task);
            task.bonuses.iter().any(|&bonus| bonus > 0)
        };
        assert!(sets_traps("W..W..../.W.W..B./B...B... w 0,0"));
        assert!(!sets_traps("......../.W.W.B.B/........ w 7,7"));
    }
}
