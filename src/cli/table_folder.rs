//! What the subcommands that work with tables share.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Context;

use crate::engine::{Engine, embedded};
use crate::rules::RuleChoice;
use crate::tablebase::{Bundle, TableRules, Tables, folder};

/// This holds the tables that one sector's moves lead to. More gains little.
const LARGEST_CACHE: u64 = 2_500_000_000;

#[derive(clap::Args)]
pub struct TableFolder {
    /// The folder of the tables [default: $MOARA_TABLES, or moara/tables in your data directory]
    #[arg(long, value_name = "DIR")]
    tables: Option<OsString>,
}

impl TableFolder {
    /// The value for the option `TablePath`, if the flag was given.
    pub fn as_option(&self) -> anyhow::Result<Option<&str>> {
        let text = self.tables.as_ref().map(|name| name.to_str());
        let text = text.map(|text| text.context("the name of the table folder is not UTF-8"));
        text.transpose()
    }

    /// An engine that plays this game with the folder's tables.
    pub fn engine(&self, choice: RuleChoice) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        engine.choose_rules(choice)?;
        if let Some(path) = self.as_option()? {
            engine.set_option("TablePath", path)?;
        }
        Ok(engine)
    }

    /// The built-in tables and the folder's, for looking up many positions in so much memory.
    pub fn tables(&self, rules: TableRules, memory: u64) -> anyhow::Result<Tables> {
        let embedded = |bundle| embedded::tables(bundle, rules);
        let bundles = [Bundle::Opening, Bundle::Endgames].into_iter();
        let mut sources: Vec<_> = bundles.flat_map(embedded).collect();
        if let Some(path) = self.named_or(folder::default_to_read) {
            let ids = folder::list(&path, rules)?.into_iter();
            sources.extend(ids.map(|id| (id, id.file_in(&path))));
        }
        Ok(Tables::new(
            rules,
            sources,
            memory.min(LARGEST_CACHE) as usize,
        ))
    }

    /// An empty name asks for no folder.
    fn named_or(&self, default: fn() -> Option<PathBuf>) -> Option<PathBuf> {
        match &self.tables {
            Some(named) => (!named.is_empty()).then(|| named.into()),
            None => default(),
        }
    }

    pub fn required(&self) -> anyhow::Result<PathBuf> {
        let folder = self.named_or(folder::default_folder);
        folder.context("no folder is set for tables: name one with --tables")
    }
}

/// The rules chosen, if they can have tables.
pub fn table_rules(choice: RuleChoice) -> anyhow::Result<TableRules> {
    let rules = choice.rules()?;
    TableRules::new(&rules).with_context(|| match rules.variant.has_rings() {
        true => format!(
            "{} has no tables: the solver takes only games whose state is stones, hands and \
            side, and here {}",
            rules.summary(),
            rules
                .regional()
                .and_then(|game| game.complication())
                .unwrap_or_default()
        ),
        false => format!(
            "{} has no tables: the search solves it at once",
            rules.variant
        ),
    })
}
