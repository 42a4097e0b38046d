//! The engine as front ends see it: options in, reports out.

mod bench;
pub mod ceiling;
mod dispatch;
pub mod embedded;
pub mod eval;
mod levels;
pub mod lifelines;
mod options;
mod ranking;
mod resources;
mod root_probe;
pub mod search;
mod teaching;

pub use crate::engine::eval::Term;
pub use crate::engine::search::trace::{Bound, Method, Trace, TraceNode};
pub use crate::engine::search::{Clock, Control, Limits, Line, Report, Score};
pub use crate::tablebase::{Exact, Wdl};
pub use levels::FULL_STRENGTH;
pub use options::{EngineOption, OptionError, OptionKind};
use resources::Resources;

use crate::engine::eval::net::{Net, file, inputs::Family};
use crate::engine::search::TranspositionTable;
use crate::rules::{Referee, RuleChoice, RuleError, Rules};
use options::{Algorithm, EvalKind, OPTIONS, OptionValues, SETTINGS};

/// The address space that a thread takes: its stack, and the heap that glibc sets aside for it.
const THREAD_SPACE: u64 = 72 << 20;

/// Finds moves. It keeps its options, and what it has learnt in the current game.
pub struct Engine {
    choice: RuleChoice,
    /// What `choice` comes to.
    rules: Rules,
    settings: OptionValues,
    table: TranspositionTable,
    table_basis: Option<dispatch::Basis>,
    resources: Resources,
    /// The seed of this game, for when the `Seed` option gives none.
    fresh_seed: u64,
    selective: bool,
}

impl Engine {
    /// An engine with every option at its default.
    pub fn new() -> Self {
        let mut engine = Self {
            choice: RuleChoice::default(),
            rules: Rules::default(),
            settings: OptionValues::default(),
            table: TranspositionTable::none(),
            table_basis: None,
            resources: Resources::default(),
            fresh_seed: fastrand::u64(..),
            selective: true,
        };
        for option in SETTINGS {
            option.reset(&mut engine);
        }
        match TranspositionTable::new(engine.settings.hash_megabytes) {
            Ok(table) => engine.table = table,
            Err(error) => log::warn!("playing without a hash table: {error}"),
        }
        engine
    }

    /// Every option, in the order in which to list them.
    pub fn options() -> &'static [EngineOption] {
        &OPTIONS
    }

    /// Sets an option. Case matters in neither the name nor the value, which a button ignores.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let before = self.settings;
        EngineOption::named(name)?.set(self, value)?;
        let megabytes = self.settings.hash_megabytes;
        if megabytes != before.hash_megabytes {
            self.table = TranspositionTable::new(megabytes).map_err(|_| {
                self.settings = before;
                OptionError::NoMemory(megabytes)
            })?;
        }
        self.fit_threads();
        Ok(())
    }

    /// Keeps the threads within `ulimit -v`, because a failed allocation ends the process.
    fn fit_threads(&mut self) {
        let threads = self.settings.threads;
        let Some(space) = (threads > 1).then(crate::os::address_space).flatten() else {
            return;
        };
        let taken = (self.settings.hash_megabytes << 20) + resources::FILE_CACHE;
        let room = (space.saturating_sub(taken as u64) / THREAD_SPACE).max(2) as usize - 1;
        if threads > room {
            self.settings.threads = room;
            let warning = format!("no memory for {threads} threads: searching with {room}");
            self.resources.warnings.push(warning);
        }
    }

    /// Sets `TablePath`, but looks for tables only once a game asks for them.
    #[cfg(feature = "python")]
    pub(crate) fn set_table_path(&mut self, text: &str) {
        self.resources.set_folder(text);
    }

    /// The game and house rules that the options describe, for starting a [`Referee`].
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Sets the game and all house rules at once.
    pub(crate) fn choose_rules(&mut self, choice: RuleChoice) -> Result<(), RuleError> {
        (self.rules, self.choice) = (choice.rules()?, choice);
        Ok(())
    }

    /// Forgets all earlier searches, and looks for new table files.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.fresh_seed = fastrand::u64(..);
        self.resources.inspect(&self.rules);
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
        self.dispatch(game, limits, control, &mut on_report)
    }

    /// What has been found wrong since the last call, such as a table file. The engine plays on
    /// without it.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.resources.take_warnings()
    }

    /// The evaluation in force: the network suits only games like its own, and is too good for the
    /// low levels.
    fn evaluation(&self, rules: &Rules) -> EvalKind {
        let suits = family(rules).is_some();
        match self.settings.evaluation {
            EvalKind::Net if !suits || self.settings.level < levels::FIRST_WITH_NETWORK => {
                EvalKind::Classic
            }
            chosen => chosen,
        }
    }

    /// Turns the guesses of `Search=full` on or off, to measure what the rest of it saves.
    pub(crate) fn set_selective(&mut self, selective: bool) {
        self.selective = selective;
    }

    /// Whether the search skips moves that might matter.
    pub(crate) fn is_selective(&self) -> bool {
        self.selective && self.settings.algorithm == Algorithm::Full
    }
}

fn family(rules: &Rules) -> Option<Family> {
    Net::family_for(&rules.regional()?)
}

/// The loaded network if it is for these rules, or else the embedded one.
fn net<'a>(loaded: &'a Option<std::sync::Arc<file::NetworkFile>>, rules: &Rules) -> Net<'a> {
    let family = family(rules).expect("only rules that have a network are evaluated by one");
    let loaded = loaded.as_ref().map(|file| file.net());
    (loaded.filter(|net| net.family == family)).unwrap_or_else(|| file::embedded(family))
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
