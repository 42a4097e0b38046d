//! Where a table's bytes come from: the program itself, a disk or a web host.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a read costs, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Memory,
    Disk,
    /// Each read is a round trip to a host.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Remote,
}

/// Table files that can be read in parts.
pub trait Folder: Send + Sync {
    /// The names of all its files, tables or not.
    fn names(&self) -> io::Result<Vec<String>>;

    fn length(&self, name: &str) -> io::Result<u64>;

    /// Exactly so many bytes of a file, or an error.
    fn read(&self, name: &str, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>>;

    /// Where a file is, for a message.
    fn path_of(&self, name: &str) -> String;

    fn access(&self) -> Access;

    /// Hears that a table was dropped for a fault, so that kept copies of it can be thrown away.
    fn note_fault(&self, _name: &str) {}
}

/// A folder on a disk. Files are read, not mapped, so that one which shrinks gives an error and not
/// a signal. They are opened for each read, because a set has more of them than some systems let a
/// process keep open.
pub struct Directory(PathBuf);

impl Directory {
    pub fn shared(path: &Path) -> Arc<dyn Folder> {
        Arc::new(Self(path.into()))
    }
}

impl Folder for Directory {
    fn names(&self) -> io::Result<Vec<String>> {
        let entries = self.0.read_dir().map_err(|error| {
            let shown = self.0.display();
            io::Error::other(format!("cannot read the table folder {shown}: {error}"))
        })?;
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        Ok(names.collect())
    }

    fn length(&self, name: &str) -> io::Result<u64> {
        let file = self.0.join(name).metadata()?;
        // Opening a pipe would block.
        match file.is_file() {
            true => Ok(file.len()),
            false => Err(io::ErrorKind::InvalidInput.into()),
        }
    }

    fn read(&self, name: &str, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        let mut bytes = vec![0; length];
        let mut file = File::open(self.0.join(name))?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }

    fn path_of(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    fn access(&self) -> Access {
        Access::Disk
    }
}

/// One table's bytes.
#[derive(Clone)]
pub enum Source {
    Embedded(&'static [u8]),
    File(Arc<dyn Folder>, String),
}

impl Source {
    pub fn access(&self) -> Access {
        match self {
            Self::Embedded(_) => Access::Memory,
            Self::File(folder, _) => folder.access(),
        }
    }

    pub fn length(&self) -> io::Result<u64> {
        match self {
            Self::Embedded(bytes) => Ok(bytes.len() as u64),
            Self::File(folder, name) => folder.length(name),
        }
    }

    pub fn read(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Embedded(bytes) => match bytes.get(offset as usize..offset as usize + length) {
                Some(part) => Ok(part.into()),
                None => Err(io::ErrorKind::UnexpectedEof.into()),
            },
            Self::File(folder, name) => folder.read(name, offset, length),
        }
    }
}
