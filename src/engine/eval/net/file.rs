//! The file that holds a network. `docs/training.md` describes the bytes.

use std::io::{self, Read};
use std::path::Path;

use super::inputs::Family;
use super::{Architecture, Net};
use crate::engine::embedded::embedded_file;
use crate::tablebase::TableRules;

const MAGIC: &[u8; 8] = b"MOARANET";
const VERSION: u32 = 3;
/// A cache line, so that the weights start on one.
const HEADER_BYTES: usize = 64;
/// The magic, the version and the checksum itself come before what the checksum covers.
const FIRST_CHECKED: usize = 16;

/// Why a file is no usable network.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is not a moara network")]
    NotANetwork,
    #[error("has format version {0}, but this moara reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("is for rules that this moara has no network for")]
    Rules,
    #[error("is truncated or too long: a network has {0} bytes")]
    Length(usize),
    #[error("is corrupt: it fails its checksum")]
    Corrupt,
}

fn file_bytes(family: Family, architecture: Architecture) -> usize {
    HEADER_BYTES + architecture.bytes(family)
}

/// `file` must have a whole header.
fn architecture(file: &[u8]) -> Architecture {
    match file[MAGIC.len()] {
        1 | 2 => Architecture::Flat,
        _ => Architecture::Symmetric,
    }
}

fn net(family: Family, file: &[u8]) -> Net<'_> {
    Net {
        family,
        architecture: architecture(file),
        weights: &file[HEADER_BYTES..],
    }
}

/// The bytes of a network file that has passed every check.
pub struct NetworkFile {
    family: Family,
    bytes: Vec<u8>,
}

impl NetworkFile {
    /// A network that has learnt the game of `rules`, which belongs to `family`.
    pub fn new(rules: TableRules, family: Family, weights: &[u8]) -> Self {
        let mut checked = rules.bytes().to_vec();
        checked.resize(HEADER_BYTES - FIRST_CHECKED, 0);
        checked.extend(weights);
        let checksum = crc32fast::hash(&checked).to_le_bytes();
        let bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &checksum, &checked].concat();
        Self { family, bytes }
    }

    pub fn read(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe would block.
        if !std::fs::metadata(path)?.is_file() {
            return Err(NetworkError::NotANetwork);
        }
        let mut file = std::fs::File::open(path)?;
        let mut bytes = Vec::new();
        (file.by_ref().take(HEADER_BYTES as u64)).read_to_end(&mut bytes)?;
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let [version, checksum, rules, ..] = *rest.as_chunks::<4>().0 else {
            return Err(NetworkError::Length(file_bytes(
                Family::Nine,
                Architecture::Symmetric,
            )));
        };
        // Format 1 knew only Nine Men's Morris, and checked only the weights.
        let (family, first_checked) = match u32::from_le_bytes(version) {
            1 => (Some(Family::Nine), HEADER_BYTES),
            2..=VERSION => (Family::of(&TableRules::game_of(rules)), FIRST_CHECKED),
            version => return Err(NetworkError::Version(version)),
        };
        let family = family.ok_or(NetworkError::Rules)?;
        let length = file_bytes(family, architecture(&bytes));
        (file.take(length as u64)).read_to_end(&mut bytes)?;
        if bytes.len() != length {
            Err(NetworkError::Length(length))
        } else if crc32fast::hash(&bytes[first_checked..]) != u32::from_le_bytes(checksum) {
            Err(NetworkError::Corrupt)
        } else {
            Ok(Self { family, bytes })
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn net(&self) -> Net<'_> {
        net(self.family, &self.bytes)
    }
}

/// A network that is built into the program.
pub fn embedded(family: Family) -> Net<'static> {
    let file = match family {
        Family::Nine => embedded_file!("network.bin"),
        Family::Twelve => embedded_file!("twelve-network.bin"),
        Family::Lasker => embedded_file!("lasker-network.bin"),
    };
    net(family, file)
}
