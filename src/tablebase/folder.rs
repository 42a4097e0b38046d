//! The folder of table files: where it is, and what it holds and lacks.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Kind, Sector, TableId, TableRules};

/// The folder that `MOARA_TABLES` names, or else the one in the user's data directory.
/// `None` if the variable is empty.
pub fn default_folder() -> Option<PathBuf> {
    match std::env::var_os("MOARA_TABLES") {
        Some(named) => (!named.is_empty()).then(|| named.into()),
        None => {
            directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("moara").join("tables"))
        }
    }
}

/// The same, for reading: that the user has never solved is no fault, but a wrong name is.
pub fn default_to_read() -> Option<PathBuf> {
    default_folder().filter(|path| path.exists() || std::env::var_os("MOARA_TABLES").is_some())
}

/// The tables of this game that have a file in `folder`, whatever state it is in.
pub fn list(folder: &Path, rules: TableRules) -> io::Result<Vec<TableId>> {
    let entries = folder.read_dir().map_err(|error| {
        let shown = folder.display();
        io::Error::other(format!("cannot read the table folder {shown}: {error}"))
    })?;
    let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let names: HashSet<String> = names.collect();
    let sectors = Sector::all(&rules.game).into_iter();
    let ids = sectors.flat_map(|sector| Kind::BOTH.map(|kind| rules.table(sector, kind)));
    let (own, former) = (rules.name(), rules.variant.name());
    let is_there = |id: &TableId| {
        let former = id.name_after(former);
        names.contains(&id.name_after(&own))
            || names.contains(&former) && id.is_at(&folder.join(former))
    };
    Ok(ids.filter(is_there).collect())
}

/// If a table of other house rules has the name of `id`, as in format 1, gives it its own.
pub fn make_way(id: TableId, folder: &Path) -> io::Result<()> {
    let path = folder.join(id.file_name());
    let others = id.rules.namesakes().filter(|&rules| rules != id.rules);
    let mut others = others.map(|rules| TableId { rules, ..id });
    match others.find(|other| other.is_at(&path)) {
        Some(other) => std::fs::rename(path, folder.join(other.file_name())),
        None => Ok(()),
    }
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
pub fn missing(present: &[TableId]) -> Vec<TableId> {
    let key = |id: &TableId| (id.sector, id.kind as u8);
    let mut seen: HashSet<_> = present.iter().map(key).collect();
    let (mut queue, mut missing) = (present.to_vec(), Vec::new());
    while let Some(id) = queue.pop() {
        for sector in id.sector.children(&id.rules.game) {
            let child = TableId { sector, ..id };
            if seen.insert(key(&child)) {
                queue.push(child);
                missing.extend((!sector.is_left_out(&id.rules.game)).then_some(child));
            }
        }
    }
    missing.sort_by_key(key);
    missing
}
