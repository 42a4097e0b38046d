//! Solved tables on the site's web host.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::host;
use crate::tablebase::{Access, Folder};

#[derive(Default)]
pub struct HostedTables {
    /// Each file's length, once the list has been asked for and has come.
    lengths: OnceLock<Option<BTreeMap<String, u64>>>,
    has_dropped_table: AtomicBool,
}

impl HostedTables {
    /// Whether the engine has given up on a table, or on all. A later try may do better.
    pub fn has_fault(&self) -> bool {
        self.has_dropped_table.load(Relaxed) || self.lengths.get().is_some_and(Option::is_none)
    }

    fn lengths(&self) -> io::Result<&BTreeMap<String, u64>> {
        let fetch = || serde_json::from_slice(&host::table_list()?).ok();
        let lengths = self.lengths.get_or_init(fetch).as_ref();
        lengths.ok_or_else(|| io::Error::other("the list of tables could not be downloaded"))
    }
}

impl Folder for HostedTables {
    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.lengths()?.keys().cloned().collect())
    }

    fn length(&self, name: &str) -> io::Result<u64> {
        let length = self.lengths()?.get(name).copied();
        length.ok_or(io::ErrorKind::NotFound.into())
    }

    fn read(&self, name: &str, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        // HTTP has no empty range.
        if length == 0 {
            return Ok(Cow::Borrowed(&[]));
        }
        match host::table_part(name, offset, length) {
            Some(bytes) if bytes.len() == length => Ok(bytes.into()),
            Some(_) => Err(io::ErrorKind::UnexpectedEof.into()),
            None => Err(io::Error::other("it could not be downloaded")),
        }
    }

    fn path_of(&self, name: &str) -> String {
        format!("tables/{name}")
    }

    fn access(&self) -> Access {
        Access::Remote
    }

    fn note_fault(&self, name: &str) {
        self.has_dropped_table.store(true, Relaxed);
        host::note_table_fault(name);
    }
}
