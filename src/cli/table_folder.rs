//! What the subcommands that work with tables share.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};

use crate::engine::{Engine, embedded};
use crate::rules::RuleChoice;
use crate::tablebase::{Bundle, Directory, TableRules, Tables, folder, obstacles};

/// This holds the tables that one sector's moves lead to. More gains little.
const LARGEST_CACHE: u64 = 2_500_000_000;

#[derive(clap::Args)]
pub struct TableFolder {
    /// The folder of the tables [default: $MOARA_TABLES, or moara/tables in your data directory]
    #[arg(long, value_name = "DIR")]
    pub tables: Option<OsString>,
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

    /// The built-in tables and the folder's that are exact under `rules`, for looking
    /// up many positions in so much memory.
    pub fn tables(&self, rules: TableRules, memory: u64) -> anyhow::Result<Tables> {
        let embedded = |bundle| embedded::tables(bundle, rules);
        let bundles = [Bundle::Opening, Bundle::Endgames].into_iter();
        let mut sources: Vec<_> = bundles.flat_map(embedded).collect();
        if let Some(path) = self.named_or(folder::default_to_read) {
            sources.extend(folder::usable(&Directory::shared(&path), &rules)?);
        }
        let cache_bytes = memory.min(LARGEST_CACHE) as usize;
        Ok(Tables::new(rules, sources, cache_bytes).without_guides())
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

/// The rules chosen, if tables can hold at least the game's sliding phase.
pub fn sliding_rules(choice: RuleChoice) -> anyhow::Result<TableRules> {
    let rules = choice.rules()?;
    ensure!(
        rules.variant.has_rings(),
        "{} has no tables: the search solves it at once",
        rules.variant
    );
    TableRules::for_any_phase(&rules).with_context(|| {
        format!(
            "{} has no tables: they hold only stones, hands and side, and here {}. \
            `moara train` can learn the game by self-play instead",
            rules.summary(),
            obstacles(&rules).join("; ")
        )
    })
}

/// Why tables cannot hold the placing of the rules chosen, if that is so.
pub fn why_no_placing(choice: RuleChoice) -> anyhow::Result<Option<String>> {
    let rules = choice.rules()?;
    let reasons = obstacles(&rules).join("; ");
    let summary = rules.summary();
    Ok((!reasons.is_empty())
        .then(|| format!("{summary} has no tables for its placing, where {reasons}")))
}

/// The rules chosen, if tables can hold the whole game.
pub fn table_rules(choice: RuleChoice) -> anyhow::Result<TableRules> {
    let rules = sliding_rules(choice)?;
    match why_no_placing(choice)? {
        Some(reason) => bail!(reason),
        None => Ok(rules),
    }
}
