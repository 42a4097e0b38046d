//! The network's weights, and the file that holds them. `docs/training.md` describes the bytes.

use std::io::{self, Read};
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use super::inputs::{BUCKETS, STAGES};
use super::layers::{Dense, PRODUCTS, Sparse};

pub const SECOND: usize = 16;
pub const THIRD: usize = 32;
/// Three outputs, padded to a whole vector.
pub const OUTPUTS: usize = 8;

const MAGIC: &[u8; 8] = b"MOARANET";
const VERSION: u32 = 1;
/// A cache line, so that the weights start on one.
const HEADER_BYTES: usize = 64;
const FILE_BYTES: usize = HEADER_BYTES + size_of::<Weights>();

/// The layers after the first, for one bucket.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Head {
    pub second: Dense<{ PRODUCTS / 4 }, SECOND>,
    pub third: Dense<{ SECOND / 4 }, THIRD>,
    pub last: Dense<{ THIRD / 4 }, OUTPUTS>,
}

/// The network of one stage of the game.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Stage {
    pub first: Sparse,
    pub heads: [Head; BUCKETS],
}

// SAFETY: a stage is nothing but arrays of bytes, so it has no padding and any bits are valid.
unsafe impl Zeroable for Stage {}
// SAFETY: as above.
unsafe impl Pod for Stage {}

pub type Weights = [Stage; STAGES];

/// Why a file is no usable network.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is not a moara network")]
    NotANetwork,
    #[error("has format version {0}, but this moara reads version {VERSION}")]
    Version(u32),
    #[error("is truncated or too long: a network has {FILE_BYTES} bytes")]
    Length,
    #[error("is corrupt: it fails its checksum")]
    Corrupt,
}

/// The bytes of a sound network file.
pub struct NetworkFile(Vec<u8>);

impl NetworkFile {
    pub fn new(weights: &[Stage]) -> Self {
        let body = bytemuck::cast_slice(weights);
        let checksum = crc32fast::hash(body).to_le_bytes();
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &checksum].concat();
        bytes.resize(HEADER_BYTES, 0);
        bytes.extend(body);
        Self(bytes)
    }

    pub fn read(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe would block.
        if !std::fs::metadata(path)?.is_file() {
            return Err(NetworkError::NotANetwork);
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?
            .take(FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let [version, checksum, ..] = *rest.as_chunks::<4>().0 else {
            return Err(NetworkError::Length);
        };
        if u32::from_le_bytes(version) != VERSION {
            Err(NetworkError::Version(u32::from_le_bytes(version)))
        } else if bytes.len() != FILE_BYTES {
            Err(NetworkError::Length)
        } else if crc32fast::hash(&bytes[HEADER_BYTES..]) != u32::from_le_bytes(checksum) {
            Err(NetworkError::Corrupt)
        } else {
            Ok(Self(bytes))
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn weights(&self) -> &Weights {
        bytemuck::from_bytes(&self.0[HEADER_BYTES..])
    }
}

/// The network that is built into the program.
pub fn embedded() -> &'static Weights {
    bytemuck::from_bytes(&crate::engine::embedded::network()[HEADER_BYTES..])
}
