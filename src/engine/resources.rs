//! What the engine knows without searching: its tables and its network.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::embedded;
use super::eval::net::file::{NetworkError, NetworkFile};
use super::eval::net::{BuiltIn, Net};
use super::settings::EvalKind;
use crate::rules::{Position, Rules};
use crate::tablebase::{
    Bundle, Directory, Folder, Source, Table, TableError, TableId, TableRules, Tables, folder,
};

/// The value of `TablePath` that stands for `MOARA_TABLES`, or else the user's data directory.
pub const AUTOMATIC: &str = "<auto>";
/// How GUIs send an empty text.
pub const EMPTY: &str = "<empty>";

/// The memory for decompressed blocks, if there are table files.
pub const FILE_CACHE: usize = 128 << 20;

#[derive(Default)]
pub struct Resources {
    /// The value of `TablePath`.
    table_path: String,
    /// Tables on a web host, which take the place of that folder.
    hosted: Option<Arc<dyn Folder>>,
    bundles: Vec<Bundle>,
    /// The tables last asked for, and the state of the folder when it was last looked over.
    open: Option<Arc<Tables>>,
    stamp: folder::Stamp,
    /// The network that replaces the embedded one.
    network: Option<NetworkFile>,
    /// Counts the changes, after which earlier search results no longer hold.
    pub revision: u32,
    pub warnings: Vec<String>,
    already_told: HashSet<String>,
}

impl Resources {
    pub fn set_folder(&mut self, text: &str) {
        self.table_path = text.into();
        self.already_told.clear();
        self.forget();
    }

    #[cfg(all(feature = "site", target_family = "wasm"))]
    pub fn set_hosted(&mut self, folder: Arc<dyn Folder>) {
        self.hosted = Some(folder);
        self.already_told.clear();
        self.forget();
    }

    fn folder(&self) -> Option<PathBuf> {
        match self.table_path.as_str() {
            "" | EMPTY => None,
            AUTOMATIC => folder::default_to_read(),
            path => Some(path.into()),
        }
    }

    pub fn set_bundle(&mut self, bundle: Bundle, is_used: bool) {
        self.bundles.retain(|&other| other != bundle);
        self.bundles.extend(is_used.then_some(bundle));
        self.forget();
    }

    /// Loads a network, or with an empty `text` returns to the embedded one.
    pub fn set_network(&mut self, text: &str) -> Result<(), NetworkError> {
        self.network = match text {
            "" | EMPTY => None,
            path => Some(NetworkFile::read(Path::new(path))?),
        };
        self.already_told.clear();
        self.revision += 1;
        Ok(())
    }

    /// The loaded network, if it is for these rules.
    fn loaded(&self, rules: &Rules) -> Option<&NetworkFile> {
        self.network.as_ref().filter(|file| file.serves(rules))
    }

    /// Whether [`Self::net`] has one to give.
    pub fn has_net(&self, rules: &Rules) -> bool {
        self.loaded(rules).is_some() || BuiltIn::serving(rules).is_some()
    }

    /// The loaded network if it is for these rules, or else the embedded one, if there is one.
    pub fn net(&self, rules: &Rules) -> Option<Net<'_>> {
        let loaded = self.loaded(rules).map(NetworkFile::net);
        loaded.or_else(|| BuiltIn::serving(rules).map(BuiltIn::net))
    }

    /// The network, if `evaluation` needs it. The site loads one only when it is asked for.
    pub fn net_for(&self, evaluation: EvalKind, rules: &Rules) -> Option<Net<'_>> {
        (evaluation == EvalKind::Net).then(|| self.net(rules))?
    }

    /// Warns if the loaded network is of no use under these rules.
    pub fn check_network(&mut self, rules: &Rules) {
        let Some(file) = self.network.as_ref().filter(|file| !file.serves(rules)) else {
            return;
        };
        let warning = format!(
            "EvalFile is a network for {}, so {} plays without it",
            file.game_name(),
            rules.summary()
        );
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn forget(&mut self) {
        self.collect_faults();
        self.open = None;
        self.revision += 1;
    }

    /// The tables for these rules, which may hold nothing.
    pub fn tables(&mut self, rules: &Rules) -> Option<Arc<Tables>> {
        let rules = TableRules::for_any_phase(rules)?;
        if self.open.as_ref().map(|tables| tables.rules()) != Some(rules) {
            self.collect_faults();
            let mut sources = self.find_files(&rules).unwrap_or_else(|error| {
                self.warnings.push(error.to_string());
                Vec::new()
            });
            let cache_bytes = match sources.is_empty() {
                true => embedded::CACHE_BYTES,
                false => FILE_CACHE,
            };
            for &bundle in &self.bundles {
                sources.extend(embedded::tables(bundle, rules));
            }
            self.open = Some(Arc::new(Tables::new(rules, sources, cache_bytes)));
        }
        self.open.clone()
    }

    /// The tables for play from `position` on. In a small endgame that no file holds and nothing
    /// built in proves, those are solved on demand: in the background, unless it `may_wait`.
    #[cfg_attr(not(feature = "cli"), allow(unused_variables))]
    pub fn tables_at(
        &mut self,
        rules: &Rules,
        position: Position,
        may_wait: bool,
    ) -> Option<Arc<Tables>> {
        let tables = self.tables(rules)?;
        #[cfg(feature = "cli")]
        if self.bundles.contains(&Bundle::Endgames)
            && let sector = crate::tablebase::Sector::of(position.plain())
            && Bundle::is_endgame(sector)
            && tables.lacks(sector)
        {
            return super::own_endgames::tables(tables.rules(), may_wait).or(Some(tables));
        }
        Some(tables)
    }

    /// The folder's tables for these rules, with a warning if they are no whole set.
    fn find_files(&mut self, rules: &TableRules) -> io::Result<Vec<(TableId, Source)>> {
        if let Some(hosted) = &self.hosted {
            return folder::usable(hosted, rules);
        }
        let Some(path) = self.folder() else {
            return Ok(Vec::new());
        };
        let directory = Directory::shared(&path);
        let mut tables = folder::usable(&directory, rules)?;
        // House rules in format 1 make a whole set wrong, which deserves one message, not hundreds.
        let is_foreign = |(id, source): &(TableId, Source)| {
            matches!(
                Table::open(*id, source.clone()),
                Err(TableError::WrongRules)
            )
        };
        if tables.iter().all(is_foreign) {
            // The usual folder serves all games, so only another promises tables for this one.
            if folder::default_folder().as_ref() != Some(&path) {
                let all = folder::list(&directory, rules)?;
                let has_others = all.iter().any(|(id, _)| id.rules.variant == rules.variant);
                let shown = path.display();
                self.warnings.push(match has_others {
                    true => format!("the tables in {shown} were solved for other rules"),
                    false => format!("{shown} has no tables for {}", rules.name()),
                });
            }
            tables.clear();
        } else if let [first, more @ ..] = &folder::missing(&tables)[..] {
            let missing = format!("table {} is missing", directory.path_of(&first.file_name()));
            self.warnings.push(match more.len() {
                0 => missing,
                more => format!("{missing}, and {more} more"),
            });
        }
        Ok(tables)
    }

    /// Looks for new table files and for faults in them, at a time when no clock runs.
    pub fn inspect(&mut self, rules: &Rules) {
        let Some(path) = self.folder() else { return };
        let stamp = folder::stamp(&path);
        if stamp != self.stamp {
            self.stamp = stamp;
            self.forget();
        }
        self.tables(rules).inspect(|tables| tables.inspect());
    }

    fn collect_faults(&mut self) {
        let faults = self.open.iter().flat_map(|tables| tables.take_faults());
        self.warnings.extend(faults);
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        self.collect_faults();
        let is_new = |warning: &String| self.already_told.insert(warning.clone());
        self.warnings.drain(..).filter(is_new).collect()
    }
}
