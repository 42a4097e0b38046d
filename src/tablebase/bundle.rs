//! The sets of tables that are small enough to build into a program, all for Nine Men's Morris.

use super::{Kind, Sector, Source, TableId, TableRules};
use crate::rules::{Rules, Variant};

/// The last ply whose positions the opening knows.
const OPENING_PLIES: u8 = 9;

/// Table files in a row, each after its length in four bytes, in the order of [`Bundle::ids`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bundle {
    /// Up to four stones a side, with distances.
    Endgames,
    /// Win, draw or loss for the first [`OPENING_PLIES`].
    Opening,
}

impl Bundle {
    pub fn rules() -> TableRules {
        TableRules::new(&Rules::new(Variant::Nine)).expect("Nine Men's is played on rings")
    }

    /// How the bundle stores a sector, if it does.
    fn kind_of(self, sector: Sector) -> Option<Kind> {
        let is_endgame = sector.hands() == 0 && sector.most_stones() <= 4;
        // Nobody can have made more than two mills by then.
        let is_opening = 18 - sector.hands() <= OPENING_PLIES
            && sector.my_total().min(sector.after_slide().my_total()) >= 7;
        match self {
            Self::Endgames => is_endgame.then_some(Kind::Distances),
            Self::Opening => is_opening.then_some(Kind::Wdl),
        }
    }

    pub fn ids(self) -> impl Iterator<Item = TableId> {
        let rules = Self::rules();
        let sectors = Sector::all(&rules.game).into_iter();
        sectors.filter_map(move |sector| Some(rules.table(sector, self.kind_of(sector)?)))
    }

    /// Cuts the bundle's bytes into its tables.
    pub fn split(self, mut bytes: &'static [u8]) -> impl Iterator<Item = (TableId, Source)> {
        self.ids().map_while(move |id| {
            let (length, rest) = bytes.split_first_chunk()?;
            let table;
            (table, bytes) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            Some((id, Source::Embedded(table)))
        })
    }
}
