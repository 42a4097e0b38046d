//! Packs solved tables for embedding.

use std::path::Path;

use crate::tablebase::solver::{SolveError, Store, store};
use crate::tablebase::{Bundle, Kind};

/// Embedded tables are few, so they can have the slowest and best compression.
const LEVEL: i32 = 19;

/// The bundle's bytes, from the tables with distances in `folder`.
pub fn pack(bundle: Bundle, folder: &Path) -> Result<Vec<u8>, SolveError> {
    let source = Store {
        folder: folder.into(),
        rules: Bundle::rules(),
        kind: Kind::Distances,
    };
    let mut bytes = Vec::new();
    for id in bundle.ids() {
        let table = store::encode(id, &source.load(id.sector)?, LEVEL)?.concat();
        bytes.extend((table.len() as u32).to_le_bytes());
        bytes.extend(table);
    }
    Ok(bytes)
}
