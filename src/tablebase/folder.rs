//! The folder of table files: where it is, and what it holds and lacks.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::move_limits::MoveLimits;
use super::table::read_header;
use super::table_id::NameReader;
use super::{Access, Folder, Kind, Source, TableId, TableRules};

/// The folder that `MOARA_TABLES` names, or else the one in the user's data directory.
/// `None` if the variable is empty.
pub fn default_folder() -> Option<PathBuf> {
    if let Some(named) = std::env::var_os("MOARA_TABLES") {
        return (!named.is_empty()).then(|| named.into());
    }
    // The two differ only on Windows, which would copy gigabytes in the roaming profile at each
    // login. Tables that are there already are still found.
    let directories = directories::BaseDirs::new()?;
    let [local, roaming] = [directories.data_local_dir(), directories.data_dir()]
        .map(|data| data.join("moara").join("tables"));
    let has_only_roaming = roaming.exists() && !local.exists();
    Some(if has_only_roaming { roaming } else { local })
}

/// The [`default_folder`] to read from. That the user has never solved is no fault, but a wrong
/// name in `MOARA_TABLES` is.
pub fn default_to_read() -> Option<PathBuf> {
    default_folder().filter(|path| path.exists() || std::env::var_os("MOARA_TABLES").is_some())
}

/// The tables that have a file in `folder`, whatever state it is in, in the order of their names.
///
/// Format 1 left house rules out of the names. So under house rules, the headers of the standard
/// game's files are read too.
pub fn list(folder: &Arc<dyn Folder>, rules: &TableRules) -> io::Result<Vec<(TableId, Source)>> {
    let mut names = folder.names()?;
    names.sort();
    let may_be_misnamed = !rules.is_standard() && folder.access() == Access::Disk;
    let mut reader = NameReader::default();
    let table = |name: String| {
        let id = reader.read(&name)?;
        let source = Source::File(folder.clone(), name);
        let real = (may_be_misnamed && id.rules.variant == rules.variant)
            .then(|| real_id_in_format_1(id, &source));
        Some((real.flatten().unwrap_or(id), source))
    };
    Ok(names.into_iter().filter_map(table).collect())
}

/// The table that a file named after `id` holds, if it has format 1 and house rules.
pub fn real_id_in_format_1(id: TableId, source: &Source) -> Option<TableId> {
    let could_be = id.rules.is_standard() && id.rules.limits == MoveLimits::NONE;
    let header = could_be.then(|| read_header(source))?.ok()?;
    let rules = header.id.rules;
    let is_misnamed = header.version == 1 && rules.variant == id.rules.variant && rules != id.rules;
    is_misnamed.then_some(TableId { rules, ..id })
}

/// Those of the [`list`] that have something to say under `rules`.
pub fn usable(folder: &Arc<dyn Folder>, rules: &TableRules) -> io::Result<Vec<(TableId, Source)>> {
    let mut tables = list(folder, rules)?;
    tables.retain(|(id, _)| rules.can_use(&id.rules, id.sector));
    Ok(tables)
}

/// The sizes and times of a folder's files, which tell when one has come, gone or changed.
pub type Stamp = Vec<(u64, Option<SystemTime>)>;

pub fn stamp(folder: &Path) -> Stamp {
    let entries = folder.read_dir().into_iter().flatten();
    let files = entries.filter_map(|entry| entry.ok()?.metadata().ok());
    let stamps = files.map(|file| (file.len(), file.modified().ok()));
    stamps.collect()
}

/// The tables that were solved before one in `present`, and are gone.
pub fn missing(present: &[(TableId, Source)]) -> Vec<TableId> {
    let key = |id: &TableId| (id.rules.bytes(), id.rules.limits.plies, id.sector, id.kind);
    let mut queue: Vec<TableId> = present.iter().map(|&(id, _)| id).collect();
    let mut seen: HashSet<_> = queue.iter().map(key).collect();
    let mut missing = Vec::new();
    while let Some(id) = queue.pop() {
        let children = id.rules.children(id.sector).into_iter();
        let children = children.filter(|_| id.kind != Kind::Dtz);
        // Formats 1 and 2 had no DTZ, and no limit.
        let dtz = id.dtz().filter(|_| id.rules.limits != MoveLimits::NONE);
        for needed in children
            .map(|sector| TableId::new(id.rules, sector, id.kind))
            .chain(dtz)
        {
            if seen.insert(key(&needed)) {
                queue.push(needed);
                missing.extend((!needed.rules.leaves_out(needed.sector)).then_some(needed));
            }
        }
    }
    missing.sort_by_key(key);
    missing
}
