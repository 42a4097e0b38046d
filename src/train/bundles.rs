//! Packs solved tables for embedding.

use std::path::Path;

use crate::tablebase::solver::{SolveError, Store, store};
use crate::tablebase::{Bundle, Kind, TableRules, code};

/// Embedded tables are few, so they can have the slowest and best compression.
const LEVEL: i32 = 19;

/// The bundle's bytes, from the tables in `folder`.
pub fn pack(bundle: Bundle, rules: TableRules, folder: &Path) -> Result<Vec<u8>, SolveError> {
    let mut bytes = Vec::new();
    for id in bundle.ids(rules) {
        let kind = match id.path_in(folder).exists() {
            true => id.kind,
            false => Kind::Distances,
        };
        let folder = folder.into();
        let loaded = Store {
            folder,
            rules,
            kind,
        }
        .load(id.sector)?;
        let mut slots = loaded[..loaded.len() - store::SLACK].to_vec();
        if kind != id.kind {
            let pack = |byte: u8, &value: &u8| byte << 2 | code::wdl(value) as u8;
            slots = (slots.chunks(4).map(|four| four.iter().rfold(0, pack))).collect();
        }
        let table = store::encode(id, &slots, LEVEL)?.concat();
        bytes.extend((table.len() as u32).to_le_bytes());
        bytes.extend(table);
    }
    Ok(bytes)
}
