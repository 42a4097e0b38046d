//! Solves small endgames without touching a disk.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Plan, SolveError, Store};
use crate::tablebase::{Access, Folder, Source, TableId, TableRules};

/// Files by their names.
#[derive(Default)]
struct MemoryFolder(Mutex<HashMap<String, Vec<u8>>>);

impl MemoryFolder {
    fn files(&self) -> MutexGuard<'_, HashMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Folder for MemoryFolder {
    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.files().keys().cloned().collect())
    }

    fn length(&self, name: &str) -> io::Result<u64> {
        let length = self.files().get(name).map(|file| file.len() as u64);
        length.ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn read(&self, name: &str, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        let files = self.files();
        let file = files.get(name).ok_or(io::ErrorKind::NotFound)?;
        let part = file.get(offset as usize..offset as usize + length);
        Ok(part.ok_or(io::ErrorKind::UnexpectedEof)?.to_vec().into())
    }

    fn path_of(&self, name: &str) -> String {
        format!("{name} (in memory)")
    }

    fn access(&self) -> Access {
        Access::Memory
    }
}

/// The tables of the sliding phase with at most so many stones a side. It takes one thread.
pub fn solve_in_memory(
    rules: TableRules,
    max_stones: u32,
) -> Result<Vec<(TableId, Source)>, SolveError> {
    let folder = Arc::new(MemoryFolder::default());
    let has_placing = false;
    let store = Store::reading(
        folder.clone(),
        TableRules {
            has_placing,
            ..rules
        },
    );
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.map_err(io::Error::other)?.install(|| {
        let plan = Plan::new(store, max_stones)?;
        let mut tables = Vec::new();
        for step in &plan.steps {
            for (id, file) in plan.solve(step)? {
                folder.files().insert(id.file_name(), file.concat());
                tables.push((id, Source::File(folder.clone(), id.file_name())));
            }
        }
        super::buffer::free(usize::MAX);
        Ok(tables)
    })
}
