//! What the subcommands that work with tables share.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Context;

use crate::engine::Engine;
use crate::rules::{Rules, Variant};
use crate::tablebase::{TableRules, folder};

#[derive(clap::Args)]
pub struct TableFolder {
    /// The folder of the tables [default: $MOARA_TABLES, or moara/tables in your data directory]
    #[arg(long, value_name = "DIR")]
    tables: Option<OsString>,
}

impl TableFolder {
    /// The folder to read: any that is named, or the usual one if it exists.
    pub fn to_read(&self) -> Option<PathBuf> {
        match self.tables {
            Some(_) => self.required().ok(),
            None => folder::default_to_read(),
        }
    }

    /// The value for the option `TablePath`, if the flag was given.
    pub fn as_option(&self) -> anyhow::Result<Option<&str>> {
        let text = self.tables.as_ref().map(|name| name.to_str());
        let text = text.map(|text| text.context("the name of the table folder is not UTF-8"));
        text.transpose()
    }

    /// An engine that plays this game with the folder's tables.
    pub fn engine(&self, game: Variant) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        engine.set_option("Game", game.name())?;
        if let Some(path) = self.as_option()? {
            engine.set_option("TablePath", path)?;
        }
        Ok(engine)
    }

    pub fn required(&self) -> anyhow::Result<PathBuf> {
        let folder = match &self.tables {
            Some(named) => (!named.is_empty()).then(|| named.into()),
            None => folder::default_folder(),
        };
        folder.context("no folder is set for tables: name one with --tables")
    }
}

/// The standard rules of a game that can have tables.
pub fn table_rules(variant: Option<Variant>) -> anyhow::Result<TableRules> {
    let variant = variant.unwrap_or_default();
    TableRules::new(&Rules::new(variant))
        .with_context(|| format!("{variant} has no tables: the search solves it at once"))
}
