//! Packs solved tables for embedding.

use std::path::Path;

use crate::tablebase::solver::{SolveError, Store, encode};
use crate::tablebase::{Bundle, TableRules};

/// The bundle's bytes, from the tables in `folder`.
pub fn pack(bundle: Bundle, rules: TableRules, folder: &Path) -> Result<Vec<u8>, SolveError> {
    let mut bytes = Vec::new();
    for id in bundle.ids(rules) {
        let store = Store {
            folder: folder.into(),
            rules,
            kind: id.kind,
        };
        let table = store.with_table(id, encode::smallest)?;
        bytes.extend((table.len() as u32).to_le_bytes());
        bytes.extend(table);
    }
    Ok(bytes)
}
