//! The sets of tables that are small enough to build into a program.

use super::header::Header;
#[cfg(feature = "cli")]
use super::{Kind, Sector, TableRules};
use super::{Source, TableId};
#[cfg(feature = "cli")]
use crate::rules::{Variant, morris::MillWhilePlacing};

/// Table files in a row, each after its length in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bundle {
    /// Up to four stones a side, with distances.
    Endgames,
    /// The first plies.
    Opening,
}

impl Bundle {
    /// The most stones that a side has in a small endgame.
    #[cfg(feature = "cli")]
    pub const ENDGAME_STONES: u32 = 4;

    #[cfg(feature = "cli")]
    pub fn is_endgame(sector: Sector) -> bool {
        sector.hands() == 0 && sector.most_stones() <= Self::ENDGAME_STONES
    }

    /// The two bundles together hold all of Six Men's.
    #[cfg(feature = "cli")]
    fn holds(self, rules: TableRules, sector: Sector) -> bool {
        let is_held = match self {
            Self::Endgames if rules.variant == Variant::Six => sector.hands() == 0,
            Self::Opening if rules.variant == Variant::Six => sector.hands() > 0,
            Self::Endgames => Self::is_endgame(sector),
            Self::Opening => {
                let plies_left = |sector| plies_left_of_opening(rules, sector);
                // The last ply but one is a fifth of the bytes, and a search of one ply recovers it.
                let is_recovered = plies_left(sector) == Some(1)
                    && !rules.is_cyclic(sector)
                    && rules
                        .children(sector)
                        .into_iter()
                        .all(|it| plies_left(it).is_some());
                plies_left(sector).is_some() && !is_recovered
            }
        };
        is_held && !rules.leaves_out(sector)
    }

    /// The tables that belong in the bundle.
    #[cfg(feature = "cli")]
    pub fn ids(self, rules: TableRules) -> Vec<TableId> {
        let mut ids = Vec::new();
        for sector in rules.sectors() {
            if self.holds(rules, sector) {
                let results = TableId::new(rules, sector, Kind::Wdl);
                // Those of twelve are large, and add to its distances only when the limit is near.
                if self == Self::Opening || rules.variant != Variant::Twelve {
                    ids.push(results);
                    ids.extend(results.dtz());
                }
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

/// `None` for a sector that is not in the opening.
#[cfg(feature = "cli")]
fn plies_left_of_opening(rules: TableRules, sector: Sector) -> Option<u8> {
    let stones = rules.stones();
    let plies: u8 = match rules.variant {
        _ if !rules.is_plain() => 7,
        Variant::Nine => 9,
        _ => 8,
    };
    let placed = match rules.game.mill_while_placing {
        MillWhilePlacing::Hand => [sector.mine, sector.theirs],
        _ => [sector.my_hand, sector.their_hand].map(|hand| stones - hand),
    };
    // Nobody can have made more than two captures by then.
    let most_lost = if rules.game.intervention { 4 } else { 2 };
    let is_early = sector.hands() > 0
        && placed[0].max(placed[1]) <= plies.div_ceil(2)
        && sector.my_total().min(sector.their_total()) + most_lost >= stones.into();
    plies
        .checked_sub(placed[0] + placed[1])
        .filter(|_| is_early)
}
