//! Packs solved tables for embedding.

use std::path::Path;

use crate::tablebase::solver::{SolveError, Store, encode};
use crate::tablebase::{Bundle, TableRules};

/// Whether `folder` has a file for each of the bundle's tables.
pub fn is_solved(bundle: Bundle, rules: TableRules, folder: &Path) -> bool {
    let ids = bundle.ids(rules);
    !ids.is_empty() && ids.iter().all(|id| folder.join(id.file_name()).exists())
}

/// The bundle's bytes, from the tables in `folder`.
pub fn pack(bundle: Bundle, rules: TableRules, folder: &Path) -> Result<Vec<u8>, SolveError> {
    let mut bytes = Vec::new();
    for id in bundle.ids(rules) {
        let store = Store::new(folder, rules, id.kind);
        let table = store.with_table(id, encode::smallest)?;
        bytes.extend((table.len() as u32).to_le_bytes());
        bytes.extend(table);
    }
    Ok(bytes)
}
