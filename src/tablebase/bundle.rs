//! The sets of tables that are small enough to build into a program.

use super::{Kind, Sector, Source, TableId, TableRules};
use crate::rules::Variant;

/// Table files in a row, each after its length in four bytes, in the order of [`Bundle::ids`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bundle {
    /// Up to four stones a side, with distances.
    Endgames,
    /// Win, draw or loss for the first plies.
    Opening,
}

impl Bundle {
    /// How the bundle stores a sector, if it does. The two together hold all of Six Men's.
    fn kind_of(self, rules: TableRules, sector: Sector) -> Option<Kind> {
        let (stones, is_small) = (rules.game.stones, rules.variant == Variant::Six);
        let placements = if rules.variant == Variant::Nine { 9 } else { 8 };
        let is_endgame = sector.most_stones() <= 4;
        // Nobody can have made more than two mills by then.
        let is_opening = 2 * stones - sector.hands() <= placements
            && stones - sector.my_hand.min(sector.their_hand) <= placements.div_ceil(2)
            && sector.my_total().min(sector.after_slide().my_total()) + 2 >= stones.into();
        let (kind, is_held) = match self {
            Self::Endgames => (
                Kind::Distances,
                sector.hands() == 0 && (is_endgame || is_small),
            ),
            Self::Opening => (Kind::Wdl, sector.hands() > 0 && (is_opening || is_small)),
        };
        (is_held && !sector.is_left_out(&rules.game)).then_some(kind)
    }

    pub fn ids(self, rules: TableRules) -> impl Iterator<Item = TableId> {
        let sectors = Sector::all(&rules.game).into_iter();
        sectors.filter_map(move |sector| Some(rules.table(sector, self.kind_of(rules, sector)?)))
    }

    /// Cuts the bundle's bytes into its tables.
    pub fn split(
        self,
        rules: TableRules,
        mut bytes: &'static [u8],
    ) -> impl Iterator<Item = (TableId, Source)> {
        self.ids(rules).map_while(move |id| {
            let (length, rest) = bytes.split_first_chunk()?;
            let table;
            (table, bytes) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            Some((id, Source::Embedded(table)))
        })
    }
}
