//! The file that holds a network. `docs/training.md` describes the bytes.

use std::io::{self, Read};
use std::path::Path;

use super::inputs::Family;
use super::{Architecture, Net};
use crate::rules::morris::{MillWhilePlacing, Regional};
use crate::rules::{Rules, Variant};
use crate::tablebase::{TableRules, decompress};

const MAGIC: &[u8; 8] = b"MOARANET";
const VERSION: u32 = 4;
const HEADER_BYTES: usize = 64;
/// The magic, the version and the checksum itself come before what the checksum covers.
const FIRST_CHECKED: usize = 16;
/// More than any network takes.
const MOST_BYTES: u64 = 8 << 20;
const CACHE_LINE: usize = 64;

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
    #[error("is truncated or too long: it should have {0} bytes")]
    Length(usize),
    #[error("is corrupt: it fails its checksum")]
    Corrupt,
    #[error("is corrupt: its weights do not decompress")]
    Undecodable,
}

/// Whether a network that has learnt one of two games can play the other. They may differ in what
/// seldom decides a game.
fn plays_alike(one: &Regional, other: &Regional) -> bool {
    let essentials = |game: &Regional| {
        let morris = game.morris;
        let moves = (
            morris.board,
            morris.stones,
            morris.flying,
            morris.early_slides,
        );
        let rewards = (
            game.mill_while_placing,
            game.one_time_mills,
            game.intervention,
        );
        (moves, rewards, game.black_slides_first)
    };
    essentials(one) == essentials(other)
}

/// Of the games that play alike with `game`, the place of the first that differs least from it.
pub fn most_alike(game: &Regional, games: &[Regional]) -> Option<usize> {
    let differences = |other: &Regional| {
        u8::from(other.swing_ban != game.swing_ban) + u8::from(other.full_board != game.full_board)
    };
    let alike = (0..games.len()).filter(|&place| plays_alike(game, &games[place]));
    alike.min_by_key(|&place| differences(&games[place]))
}

/// How far the training of an unfinished network has come. It is zero in a finished one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Checkpoint {
    pub rounds_done: u32,
    /// A checksum of the training's settings.
    pub settings: u32,
}

/// A network that has passed every check.
pub struct NetworkFile {
    learnt: Regional,
    family: Family,
    architecture: Architecture,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub checkpoint: Checkpoint,
    /// The weights, from `first_weight` on. There a cache line starts, as each row should.
    memory: Vec<u8>,
    first_weight: usize,
}

impl NetworkFile {
    fn zeroed(learnt: Regional, family: Family, architecture: Architecture) -> Self {
        let length = architecture.bytes(family);
        let mut memory = vec![0; length + CACHE_LINE];
        let first_weight = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        memory.truncate(first_weight + length);
        Self {
            learnt,
            family,
            architecture,
            checkpoint: Checkpoint::default(),
            memory,
            first_weight,
        }
    }

    /// A network of the present architecture that has learnt a game.
    #[cfg(feature = "cli")]
    pub fn new(learnt: Regional, family: Family, weights: &[u8]) -> Self {
        let mut file = Self::zeroed(learnt, family, Architecture::Symmetric);
        file.memory[file.first_weight..].copy_from_slice(weights);
        file
    }

    pub fn read(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe would block.
        if !std::fs::metadata(path)?.is_file() {
            return Err(NetworkError::NotANetwork);
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?
            .take(MOST_BYTES)
            .read_to_end(&mut bytes)?;
        Self::parse(&bytes)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, NetworkError> {
        if !bytes.starts_with(MAGIC) {
            return Err(NetworkError::NotANetwork);
        }
        let (header, body) = (bytes.split_first_chunk::<HEADER_BYTES>())
            .ok_or(NetworkError::Length(HEADER_BYTES))?;
        let fields = header.as_chunks::<4>().0;
        let number = |field: usize| u32::from_le_bytes(fields[field]);
        let version = number(2);
        let (learnt, family) = match version {
            1 => (TableRules::of_game(Variant::Nine).game, Family::Nine),
            2..=VERSION => game_in(fields[4], fields[5]).ok_or(NetworkError::Rules)?,
            _ => return Err(NetworkError::Version(version)),
        };
        let architecture = match version {
            1 | 2 if family.is_general() => return Err(NetworkError::Rules),
            1 | 2 => Architecture::Flat,
            _ => Architecture::Symmetric,
        };
        let is_packed = version >= 4;
        let length = match is_packed {
            true => number(6) as usize,
            false => architecture.bytes(family),
        };
        // Format 1 checked only the weights.
        let checked = if version == 1 {
            body
        } else {
            &bytes[FIRST_CHECKED..]
        };
        if body.len() != length {
            return Err(NetworkError::Length(length.saturating_add(HEADER_BYTES)));
        } else if crc32fast::hash(checked) != number(3) {
            return Err(NetworkError::Corrupt);
        }
        let mut file = Self::zeroed(learnt, family, architecture);
        let weights = &mut file.memory[file.first_weight..];
        if !is_packed {
            weights.copy_from_slice(body);
        } else if decompress(body, weights) != Some(weights.len()) {
            return Err(NetworkError::Undecodable);
        }
        file.checkpoint = Checkpoint {
            rounds_done: number(7),
            settings: number(8),
        };
        Ok(file)
    }

    /// The file in the present format. The architecture must be the present one.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        use zstd::zstd_safe::CParameter::{ChainLog, HashLog, MinMatch, SearchLog};
        // Weights repeat only by chance, and such matches cost more than they save. So it should
        // find few, and leave the work to its Huffman codes. Only the slow levels weigh that cost.
        let is_finished = self.checkpoint == Checkpoint::default();
        let mut compressor = zstd::bulk::Compressor::new(if is_finished { 19 } else { 1 })?;
        for parameter in [MinMatch(7), HashLog(6), ChainLog(6), SearchLog(1)] {
            compressor.set_parameter(parameter)?;
        }
        let packed = compressor.compress(self.net().weights)?;
        let game = self.learnt;
        let mut checked = TableRules::describing(game).bytes().to_vec();
        let is_general = self.family.is_general().into();
        checked.extend([
            is_general,
            game.mill_while_placing as u8,
            game.one_time_mills.into(),
            0,
        ]);
        let Checkpoint {
            rounds_done,
            settings,
        } = self.checkpoint;
        checked.extend(
            [packed.len() as u32, rounds_done, settings]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        checked.resize(HEADER_BYTES - FIRST_CHECKED, 0);
        checked.extend(packed);
        let checksum = crc32fast::hash(&checked).to_le_bytes();
        Ok([&MAGIC[..], &VERSION.to_le_bytes(), &checksum, &checked].concat())
    }

    pub fn net(&self) -> Net<'_> {
        Net {
            family: self.family,
            architecture: self.architecture,
            weights: &self.memory[self.first_weight..],
        }
    }

    /// Whether it can play under these rules.
    pub fn serves(&self, rules: &Rules) -> bool {
        rules
            .regional()
            .is_some_and(|game| match self.family.is_general() {
                true => plays_alike(&self.learnt, &game),
                false => Family::serving(&game) == Some(self.family),
            })
    }

    /// What to call the game that it has learnt.
    pub fn game_name(&self) -> String {
        let with_game = |&variant: &Variant| Some((variant, Rules::new(variant).regional()?));
        let (variants, games): (Vec<_>, Vec<_>) = Variant::ALL.iter().filter_map(with_game).unzip();
        match most_alike(&self.learnt, &games) {
            Some(place) => variants[place].to_string(),
            None => TableRules::describing(self.learnt).name(),
        }
    }
}

/// The game and the family that a header states. Before format 4 the second field is zero.
fn game_in(
    rules: [u8; 4],
    [is_general, mill_while_placing, one_time_mills, _]: [u8; 4],
) -> Option<(Regional, Family)> {
    let game = Regional {
        mill_while_placing: *MillWhilePlacing::ALL.get(usize::from(mill_while_placing))?,
        one_time_mills: one_time_mills != 0,
        ..TableRules::game_of(rules)
    };
    let family = match is_general {
        0 => Family::of(&game.morris)?,
        1 => Family::general(game.morris.board),
        _ => return None,
    };
    Some((game, family))
}
