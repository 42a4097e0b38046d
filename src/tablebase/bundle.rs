//! The sets of tables that are small enough to build into a program.

use super::header::Header;
#[cfg(feature = "cli")]
use super::{Kind, Sector, TableRules};
use super::{Source, TableId};
#[cfg(feature = "cli")]
use crate::rules::Variant;

/// Table files in a row, each after its length in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bundle {
    /// Up to four stones a side, with distances.
    Endgames,
    /// The first plies.
    Opening,
}

impl Bundle {
    /// The two bundles together hold all of Six Men's.
    #[cfg(feature = "cli")]
    fn holds(self, rules: TableRules, sector: Sector) -> bool {
        let stones = rules.game.stones;
        let is_small_game = rules.variant == Variant::Six;
        let placements = if rules.variant == Variant::Nine { 9 } else { 8 };
        let is_endgame = sector.most_stones() <= 4;
        // Nobody can have made more than two mills by then.
        let is_opening = 2 * stones - sector.hands() <= placements
            && stones - sector.my_hand.min(sector.their_hand) <= placements.div_ceil(2)
            && sector.my_total().min(sector.their_total()) + 2 >= stones.into();
        let is_held = match self {
            Self::Endgames => sector.hands() == 0 && (is_endgame || is_small_game),
            Self::Opening => sector.hands() > 0 && (is_opening || is_small_game),
        };
        is_held && !sector.is_left_out(&rules.game)
    }

    /// The tables that belong in the bundle.
    #[cfg(feature = "cli")]
    pub fn ids(self, rules: TableRules) -> Vec<TableId> {
        let mut ids = Vec::new();
        for sector in rules.sectors() {
            if self.holds(rules, sector) {
                let results = TableId::new(rules, sector, Kind::Wdl);
                ids.push(results);
                ids.extend(results.dtz());
                if self == Self::Endgames {
                    ids.push(TableId::new(rules, sector, Kind::Distances));
                }
            }
        }
        ids
    }

    /// Cuts a bundle's bytes into its tables.
    pub fn split(mut bytes: &'static [u8]) -> impl Iterator<Item = (TableId, Source)> {
        std::iter::from_fn(move || {
            let (length, rest) = bytes.split_first_chunk()?;
            let table;
            (table, bytes) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            Some((Header::parse(table).ok()?.id, Source::Embedded(table)))
        })
    }
}
