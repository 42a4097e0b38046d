//! Solved tables: how positions are numbered and stored, and how they are looked up.

mod bundle;
mod cache;
mod codec;
mod error;
pub mod folder;
mod header;
pub mod index;
mod move_limits;
mod obstacles;
mod probe;
mod routes;
mod rules;
mod sector;
mod sector_graph;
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
#[cfg(feature = "cli")]
pub use obstacles::obstacles;
pub use probe::Tables;
pub use rules::TableRules;
pub use sector::Sector;
pub use source::{Access, Directory, Folder, Source};
pub use table::{Table, decompress};
pub use table_id::{Kind, TableId};
pub use value::{Exact, TableValue, Wdl};
