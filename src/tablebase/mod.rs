//! Solved tables: how positions are numbered and stored, and how they are looked up.

mod bundle;
mod cache;
mod codec;
mod error;
pub mod folder;
mod header;
pub mod index;
mod move_limits;
mod probe;
mod routes;
mod rules;
mod sector;
mod shelf;
pub mod small_games;
#[cfg(feature = "cli")]
pub mod solver;
mod source;
mod table;
mod table_id;
mod value;

pub use bundle::Bundle;
pub use error::TableError;
pub use probe::Tables;
pub use rules::TableRules;
#[cfg(feature = "cli")]
pub use rules::{obstacles_to_placing, obstacles_to_sliding};
pub use sector::Sector;
pub use source::{Access, Directory, Folder, Source};
pub use table::Table;
pub use table_id::{Kind, TableId};
pub use value::{Exact, TableValue, Wdl};
