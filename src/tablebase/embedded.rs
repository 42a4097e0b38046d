//! The tables that are built into the program, all for standard Nine Men's Morris.

use super::{Kind, Sector, TableId, TableRules};
use crate::rules::{Rules, Variant};

/// The last ply whose positions the embedded opening knows.
const OPENING_PLIES: u8 = 9;

/// Whether the opening stores this sector.
fn is_in_opening(sector: Sector) -> bool {
    let ply = 18 - sector.hands();
    // Nobody can have made more than two mills by then.
    let is_plausible = sector.my_total().min(sector.after_slide().my_total()) >= 7;
    is_plausible && ply <= OPENING_PLIES
}

/// Table files in a row, each after its length in four bytes, in the order of [`Bundle::ids`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bundle {
    /// Up to four stones a side, with distances.
    Endgames,
    /// Win, draw or loss for the first [`OPENING_PLIES`].
    Opening,
}

impl Bundle {
    pub const ALL: &[Self] = &[Self::Endgames, Self::Opening];

    pub fn rules() -> TableRules {
        TableRules::new(&Rules::new(Variant::Nine)).expect("Nine Men's is played on rings")
    }

    pub const fn file_name(self) -> &'static str {
        match self {
            Self::Endgames => "endgames.bin",
            Self::Opening => "opening.bin",
        }
    }

    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Endgames => include_bytes!("../engine/embedded/endgames.bin"),
            Self::Opening => include_bytes!("../engine/embedded/opening.bin"),
        }
    }

    pub fn ids(self) -> Vec<TableId> {
        let rules = Self::rules();
        let sectors = Sector::all(&rules.game).into_iter();
        match self {
            Self::Endgames => sectors
                .filter(|sector| sector.hands() == 0 && sector.most_stones() <= 4)
                .map(|sector| rules.table(sector, Kind::Distances))
                .collect(),
            Self::Opening => sectors
                .filter(|&sector| is_in_opening(sector))
                .map(|sector| rules.table(sector, Kind::Wdl))
                .collect(),
        }
    }

    pub fn tables(self) -> impl Iterator<Item = (TableId, &'static [u8])> {
        let mut rest = self.bytes();
        self.ids().into_iter().map_while(move |id| {
            let (length, after) = rest.split_first_chunk()?;
            let table;
            (table, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            Some((id, table))
        })
    }
}
