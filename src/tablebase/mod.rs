//! Solved tables: how positions are numbered and stored, and how they are looked up.

mod bundle;
mod cache;
pub mod folder;
pub mod format;
pub mod index;
mod probe;
mod rules;
mod sector;
pub mod small_games;
#[cfg(feature = "cli")]
pub mod solver;
mod value;

pub use bundle::Bundle;
pub use format::{Kind, Source, Table, TableError, TableId};
pub use probe::Tables;
pub use rules::TableRules;
pub use sector::Sector;
pub use value::{Exact, TableValue, Wdl, code};
