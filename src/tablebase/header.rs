//! The start of a table file, in each version of the format. `docs/tables.md` describes the bytes.

use super::error::VERSION;
use super::move_limits::{MoveLimits, NO_LIMIT, Validity};
use super::{Kind, Sector, TableError, TableId, TableRules, Wdl};
use crate::rules::Variant;
use crate::rules::morris::{Morris, Regional};

const MAGIC: &[u8; 8] = b"MOARATBL";
/// Formats 1 and 2 end before the move limits.
const SHORT_HEADER_BYTES: usize = 20;
/// Every table of any format is at least so long.
pub const HEADER_BYTES: usize = 40;

/// How a table's blocks are compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    Zstd = 0,
    /// By [`super::codec`].
    Modelled = 1,
}

/// The longest DTZ of a table's losses and of its wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Longest {
    pub loss: u16,
    pub win: u16,
}

impl Longest {
    pub const UNKNOWN: Self = Self {
        loss: NO_LIMIT,
        win: NO_LIMIT,
    };

    pub fn of(self, wdl: Wdl) -> u16 {
        match wdl {
            Wdl::Loss => self.loss,
            Wdl::Draw => 0,
            Wdl::Win => self.win,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub id: TableId,
    pub version: u16,
    pub coding: Coding,
    pub longest: Longest,
    pub validity: Validity,
}

impl Header {
    pub fn length(&self) -> usize {
        match self.version {
            1 | 2 => SHORT_HEADER_BYTES,
            _ => HEADER_BYTES,
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, TableError> {
        let bytes: &[u8; HEADER_BYTES] = bytes.first_chunk().ok_or(TableError::Truncated)?;
        if !bytes.starts_with(MAGIC) {
            return Err(TableError::NotATable);
        }
        let number = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let four = |at: usize| [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]];
        let version = number(8);
        let game = match version {
            1 => game_in_format_1(four(12)),
            2..=VERSION => game_in_later_formats(four(12)),
            _ => return Err(TableError::Version(version)),
        };
        let kind = Kind::ALL.get(usize::from(number(10)));
        let mut header = Self {
            id: TableId {
                rules: TableRules::of(game.ok_or(TableError::WrongRules)?, MoveLimits::NONE),
                sector: Sector::new(four(16)),
                kind: *kind.ok_or(TableError::WrongSector)?,
            },
            version,
            coding: Coding::Zstd,
            longest: Longest::UNKNOWN,
            validity: Validity::WITHOUT_LIMIT,
        };
        if header.length() == HEADER_BYTES {
            header.id.rules.limits = MoveLimits {
                plies: [number(20), number(22)],
                beats_block: number(24) != 0,
            };
            header.coding = match (number(26), header.id.kind) {
                (0, _) => Coding::Zstd,
                (1, Kind::Wdl) => Coding::Modelled,
                _ => return Err(TableError::Corrupt("its coding is unknown")),
            };
            header.longest = Longest {
                loss: number(28),
                win: number(30),
            };
            header.validity = Validity {
                results_from: [number(32), number(34)],
                draws_up_to: [number(36), number(38)],
            };
        }
        Ok(header)
    }

    /// The bytes in the present format.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> Vec<u8> {
        let TableId {
            rules,
            sector,
            kind,
        } = self.id;
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, kind as u16].map(u16::to_le_bytes).as_flattened());
        bytes.extend(rules.bytes());
        bytes.extend(sector.counts());
        let pairs = [
            rules.limits.plies,
            [rules.limits.beats_block.into(), self.coding as u16],
            [self.longest.loss, self.longest.win],
            self.validity.results_from,
            self.validity.draws_up_to,
        ];
        bytes.extend(pairs.into_iter().flatten().flat_map(u16::to_le_bytes));
        bytes
    }
}

/// The stones tell the four games apart, and only three switches could differ from theirs.
fn game_in_format_1(
    [stones, flying, take_from_mills, full_board_draws]: [u8; 4],
) -> Option<Regional> {
    let variants = [
        Variant::Six,
        Variant::Nine,
        Variant::Lasker,
        Variant::Twelve,
    ];
    let mut games = (variants.into_iter()).map(|variant| TableRules::of_game(variant).game.morris);
    let morris = Morris {
        flying: flying != 0,
        take_from_mills: take_from_mills != 0,
        full_board_draws: full_board_draws != 0,
        ..games.find(|game| game.stones == stones)?
    };
    Some(morris.into())
}

fn game_in_later_formats(bytes: [u8; 4]) -> Option<Regional> {
    let game = TableRules::game_of(bytes);
    (TableRules::of(game, MoveLimits::NONE).bytes() == bytes).then_some(game)
}
