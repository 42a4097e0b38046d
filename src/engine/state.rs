//! What an engine keeps from one search to the next.

use super::crowd::CrowdMemory;
use super::option_error::OptionError;
use super::resources::{AUTOMATIC, FILE_CACHE, Resources};
use super::search::TranspositionTable;
use super::search::full::Workspace;
use super::settings::{EvalKind, Settings};
use crate::rules::{RuleChoice, RuleError, Rules};
use crate::tablebase::Bundle;

pub const DEFAULT_HASH_MEGABYTES: usize = 16;
/// The address space that a thread takes: its stack, and the heap that glibc sets aside for it.
const THREAD_SPACE: u64 = 72 << 20;

/// Finds moves. It keeps its options, and what it has learnt in the current game.
pub struct Engine {
    pub(crate) settings: Settings,
    pub(super) choice: RuleChoice,
    /// What `choice` comes to.
    pub(super) rules: Rules,
    hash_megabytes: usize,
    pub(super) workspace: Workspace,
    /// Made when it is first needed.
    pub(super) crowd_memory: Option<CrowdMemory>,
    table_basis: Option<TableBasis>,
    pub(super) resources: Resources,
    /// The seed of this game, for when the settings give none.
    pub(super) fresh_seed: u64,
}

/// What the values in the workspace rest on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct TableBasis {
    rules: Rules,
    evaluation: EvalKind,
    uses_tables: bool,
    resources_revision: u32,
}

impl Engine {
    /// An engine with every option at its default.
    pub fn new() -> Self {
        let mut engine = Self::standalone(DEFAULT_HASH_MEGABYTES);
        engine.set_table_path(AUTOMATIC);
        engine
    }

    /// An engine that has the embedded tables but reads no folder, and so plays alike on every
    /// machine.
    pub(crate) fn standalone(hash_megabytes: usize) -> Self {
        let mut engine = Self {
            settings: Settings::DEFAULT,
            choice: RuleChoice::default(),
            rules: Rules::default(),
            hash_megabytes: 0,
            workspace: Workspace::new(TranspositionTable::none()),
            crowd_memory: None,
            table_basis: None,
            resources: Resources::default(),
            fresh_seed: fastrand::u64(..),
        };
        engine.use_embedded(Bundle::Opening, true);
        engine.use_embedded(Bundle::Endgames, true);
        if let Err(error) = engine.set_hash(hash_megabytes) {
            log::warn!("playing without a hash table: {error}");
        }
        engine
    }

    /// Resizes the transposition table. If there is no memory for that, the old one stays.
    pub(crate) fn set_hash(&mut self, megabytes: usize) -> Result<(), OptionError> {
        if megabytes != self.hash_megabytes {
            self.workspace.table =
                TranspositionTable::new(megabytes).map_err(|_| OptionError::NoMemory(megabytes))?;
            self.hash_megabytes = megabytes;
            self.set_threads(self.workspace.threads());
        }
        Ok(())
    }

    /// Takes fewer threads where `ulimit -v` has no room for all, because a failed allocation ends
    /// the process.
    pub(crate) fn set_threads(&mut self, threads: usize) {
        let space = (threads > 1).then(crate::os::address_space).flatten();
        let room = space.map_or(threads, |space| {
            let taken = (self.hash_megabytes << 20) + FILE_CACHE;
            (space.saturating_sub(taken as u64) / THREAD_SPACE).max(2) as usize - 1
        });
        let warning = match self.workspace.set_threads(threads.min(room)) {
            Err(error) => format!("cannot start {threads} threads ({error}): searching with 1"),
            Ok(()) if threads > room => {
                format!("no memory for {threads} threads: searching with {room}")
            }
            Ok(()) => return,
        };
        self.resources.warnings.push(warning);
    }

    /// Names the folder of tables, or none with an empty text. It is read once a game asks for it.
    pub(crate) fn set_table_path(&mut self, path: &str) {
        self.resources.set_folder(path);
    }

    /// Reads tables from `folder` in place of `TablePath`, and forgets the faults of earlier ones.
    #[cfg(all(feature = "site", target_family = "wasm"))]
    pub(crate) fn host_tables(&mut self, folder: std::sync::Arc<dyn crate::tablebase::Folder>) {
        self.resources.set_hosted(folder);
    }

    pub(crate) fn use_embedded(&mut self, bundle: Bundle, is_used: bool) {
        self.resources.set_bundle(bundle, is_used);
    }

    /// The game and house rules that the options describe, for starting a [`crate::Referee`].
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Sets the game and all house rules at once.
    pub(crate) fn choose_rules(&mut self, choice: RuleChoice) -> Result<(), RuleError> {
        self.rules = choice.rules()?;
        self.choice = choice;
        Ok(())
    }

    /// Forgets all earlier searches.
    pub(super) fn clear_hash(&mut self) {
        self.workspace.clear();
        self.crowd_memory.iter_mut().for_each(CrowdMemory::clear);
    }

    /// Forgets all earlier searches, and looks for new table files.
    pub fn new_game(&mut self) {
        self.clear_hash();
        self.fresh_seed = fastrand::u64(..);
        self.resources.inspect(&self.rules);
        // A network is unpacked at its first use, which had better not be on the clock. The site
        // would have to download it.
        if !cfg!(feature = "site") {
            self.resources
                .net_for(self.settings.evaluation, &self.rules);
        }
    }

    /// What has been found wrong since the last call, such as a table file. The engine plays on
    /// without it.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.resources.take_warnings()
    }

    /// Clears the workspace if its values would not hold for the coming search.
    pub(super) fn clear_stale_table(&mut self, rules: Rules, evaluation: EvalKind) {
        let basis = TableBasis {
            rules,
            evaluation,
            uses_tables: self.settings.uses_tables(),
            resources_revision: self.resources.revision,
        };
        let old = self.table_basis.replace(basis);
        if old.is_some_and(|old| old != basis) {
            self.clear_hash();
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
