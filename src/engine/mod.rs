//! The engine as front ends see it: options in, reports out.

mod options;

pub use crate::eval::Term;
pub use crate::search::{Clock, Control, Limits, Line, Report, Score};
pub use options::{EngineOption, OptionError, OptionKind};

use crate::eval::{Explain, Simple};
use crate::games::{Referee, Rules, with_game};
use crate::search::reference::Textbook;
use crate::search::{Budget, HashTable, Pace, Path, Task, final_value};
use options::{Algorithm, Evaluation, OPTIONS, Settings};

/// Finds moves. It keeps its options, and what it has learnt in the current game.
pub struct Engine {
    rules: Rules,
    settings: Settings,
    table: HashTable,
    /// What the table's values rest on.
    table_basis: Option<(Rules, Evaluation)>,
}

impl Engine {
    /// An engine with every option at its default.
    pub fn new() -> Self {
        let mut engine = Self {
            rules: Rules::default(),
            settings: Settings::default(),
            table: HashTable::none(),
            table_basis: None,
        };
        for option in OPTIONS {
            option.reset(&mut engine);
        }
        match HashTable::new(engine.settings.hash_megabytes) {
            Ok(table) => engine.table = table,
            Err(error) => log::warn!("playing without a hash table: {error}"),
        }
        engine
    }

    /// Every option, in the order in which to list them.
    pub fn options() -> &'static [EngineOption] {
        OPTIONS
    }

    /// Sets an option. Case matters in neither the name nor the value, which a button ignores.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let before = self.settings;
        EngineOption::named(name)?.set(self, value)?;
        let megabytes = self.settings.hash_megabytes;
        if megabytes != before.hash_megabytes {
            self.table = HashTable::new(megabytes).map_err(|_| {
                self.settings = before;
                OptionError::NoMemory(megabytes)
            })?;
        }
        Ok(())
    }

    /// The game and house rules that the options describe, for starting a [`Referee`].
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.table.clear();
    }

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
        self.think(game, limits, control, &mut on_report)
    }

    /// The static evaluation of the current position, as terms that add up to it.
    pub fn explain(&self, game: &Referee) -> Vec<Term> {
        let position = game.position();
        with_game!(game.rules(), rules => Simple.terms(&rules, position))
    }

    fn think(
        &mut self,
        game: &Referee,
        limits: &Limits,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let (rules, position, settings) = (game.rules(), game.position(), self.settings);
        if let Some(outcome) = rules.outcome(position) {
            let score = Score::from_value(final_value(outcome, position, 0));
            let moves = Vec::new();
            return Report {
                lines: vec![Line { score, moves }],
                ..Report::default()
            };
        }
        let task = self.task(game, limits, control);
        let basis = Some((rules, settings.evaluation));
        if std::mem::replace(&mut self.table_basis, basis) != basis {
            self.table.clear();
        }
        let on_report = &mut |report: &Report| on_report(&within_game(game, report.clone()));
        let prune = settings.algorithm != Algorithm::Minimax;
        let report =
            with_game!(rules, rules => Textbook::search(rules, Simple, task, prune, on_report));
        within_game(game, report)
    }

    fn task<'a>(&self, game: &Referee, limits: &Limits, control: &'a Control) -> Task<'a> {
        let (rules, setup) = (game.rules(), game.setup());
        let mut moves = game.legal_moves();
        if moves.iter().any(|mv| limits.search_moves.contains(mv)) {
            moves.retain(|mv| limits.search_moves.contains(mv));
        }
        let earlier = match game.repeatable() {
            [earlier @ .., _] if rules.repetition => earlier,
            _ => &[],
        };
        let pace = Pace {
            overhead: self.settings.overhead,
            ponders: self.settings.ponders,
        };
        Task {
            path: Path::new(earlier, setup.position, setup.quiet_plies, rules.move_limit),
            lines: self.settings.lines.min(moves.len()),
            moves,
            budget: Budget::new(limits, setup.position, pace, control),
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// In a game already drawn by rule, a report keeps its moves but claims nothing beyond them.
fn within_game(game: &Referee, mut report: Report) -> Report {
    if game.outcome().is_some() {
        for line in &mut report.lines {
            line.score = Score::Estimate(0);
            line.moves.truncate(1);
        }
    }
    report
}
