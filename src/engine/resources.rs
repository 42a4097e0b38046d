//! What the engine knows without searching: its tables and its network.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::eval::net::file::NetworkFile;
use crate::rules::Rules;
use crate::tablebase::embedded::Bundle;
use crate::tablebase::{Sources, TableRules, Tables, folder};

/// The value of `TablePath` that stands for `MOARA_TABLES`, or else the user's data directory.
pub const AUTOMATIC: &str = "<auto>";
/// How GUIs send an empty text.
pub const EMPTY: &str = "<empty>";

/// The memory for decompressed blocks, without table files and with them.
const EMBEDDED_CACHE: usize = 6 << 20;
const FILE_CACHE: usize = 128 << 20;

#[derive(Default)]
pub struct Resources {
    folder: Option<PathBuf>,
    /// The user named the folder, and so expects tables in it.
    is_named: bool,
    bundles: Vec<Bundle>,
    /// The tables last asked for.
    open: Option<Arc<Tables>>,
    /// The network that replaces the embedded one.
    pub network: Option<Arc<NetworkFile>>,
    /// Counts the changes, after which earlier search results no longer hold.
    pub revision: u32,
    warnings: Vec<String>,
    already_told: HashSet<String>,
}

impl Resources {
    pub fn set_folder(&mut self, text: &str) {
        self.is_named = text != AUTOMATIC;
        self.folder = match text {
            "" | EMPTY => None,
            // The crate's own tests must not depend on what the user has solved.
            AUTOMATIC => folder::default_to_read().filter(|_| !cfg!(test)),
            path => Some(path.into()),
        };
        self.already_told.clear();
        self.forget();
    }

    pub fn set_bundle(&mut self, bundle: Bundle, is_used: bool) {
        self.bundles.retain(|&other| other != bundle);
        self.bundles.extend(is_used.then_some(bundle));
        self.forget();
    }

    /// Loads a network, or with an empty `text` returns to the embedded one.
    pub fn set_network(&mut self, text: &str) -> Result<(), String> {
        self.network = match text {
            "" | EMPTY => None,
            path => Some(Arc::new(
                NetworkFile::read(Path::new(path)).map_err(|e| e.to_string())?,
            )),
        };
        self.revision += 1;
        Ok(())
    }

    fn forget(&mut self) {
        self.collect_faults();
        self.open = None;
        self.revision += 1;
    }

    /// The tables for these rules, which may hold nothing.
    pub fn tables(&mut self, rules: &Rules) -> Option<Arc<Tables>> {
        let rules = TableRules::new(rules)?;
        if self
            .open
            .as_ref()
            .is_none_or(|tables| tables.rules() != rules)
        {
            self.collect_faults();
            let folder = self.folder.as_deref();
            let cache_bytes = if folder.is_some() {
                FILE_CACHE
            } else {
                EMBEDDED_CACHE
            };
            let tables = Tables::open(
                rules,
                Sources {
                    folder,
                    bundles: &self.bundles,
                    cache_bytes,
                },
            );
            let mut faults = tables.take_faults();
            if let Some(path) =
                folder.filter(|_| self.is_named && faults.is_empty() && tables.files() == 0)
            {
                faults.push(format!(
                    "{} has no tables for {}",
                    path.display(),
                    rules.variant
                ));
            }
            self.warnings.append(&mut faults);
            self.open = Some(Arc::new(tables));
        }
        self.open.clone()
    }

    /// Looks for faults in the table files, at a time when no clock runs.
    pub fn inspect(&mut self, rules: &Rules) {
        if self.folder.is_some()
            && let Some(tables) = self.tables(rules)
        {
            tables.inspect();
        }
    }

    fn collect_faults(&mut self) {
        self.warnings
            .extend(self.open.iter().flat_map(|tables| tables.take_faults()));
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        self.collect_faults();
        let warnings = self.warnings.drain(..);
        warnings
            .filter(|warning| self.already_told.insert(warning.clone()))
            .collect()
    }
}
