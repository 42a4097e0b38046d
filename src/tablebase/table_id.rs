//! Which table a file is, by its name.

use std::collections::HashMap;

use super::move_limits::MoveLimits;
use super::{Sector, TableRules};

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Win, draw or loss just after a placement or a capture, in two bits.
    Wdl = 0,
    /// The result and the distance to the end of the game (DTM) with no move limit, in a byte.
    Distances = 1,
    /// For each loss, the distance to zeroing (DTZ): the plies to the next placement or capture.
    Dtz = 2,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Wdl, Self::Distances, Self::Dtz];

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Wdl => "wdl",
            Self::Distances => "dtm",
            Self::Dtz => "dtz",
        }
    }
}

/// Everything that a table's name says. Its header says it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId {
    pub rules: TableRules,
    pub sector: Sector,
    pub kind: Kind,
}

impl TableId {
    /// The table that a solve under `rules` makes.
    pub fn new(rules: TableRules, sector: Sector, kind: Kind) -> Self {
        let limits = match kind {
            Kind::Distances => MoveLimits::NONE,
            Kind::Wdl | Kind::Dtz => rules.limits,
        };
        Self {
            rules: TableRules { limits, ..rules }.onwards_from(sector),
            sector,
            kind,
        }
    }

    /// The DTZ that belongs to these results. Where play cannot go round, the moves tell it.
    pub fn dtz(self) -> Option<Self> {
        let has_dtz = self.kind == Kind::Wdl && self.rules.is_cyclic(self.sector);
        has_dtz.then_some(Self {
            kind: Kind::Dtz,
            ..self
        })
    }

    pub fn file_name(&self) -> String {
        let set = self.rules.set_name();
        format!("{set}-{}.{}", self.sector, self.kind.extension())
    }
}

/// Reads file names. It remembers each set's rules, since a folder has thousands of files of few sets.
#[derive(Default)]
pub struct NameReader(HashMap<String, Option<TableRules>>);

impl NameReader {
    /// The table that has this [`TableId::file_name`], if any does.
    pub fn read(&mut self, name: &str) -> Option<TableId> {
        let (stem, extension) = name.rsplit_once('.')?;
        let kind = (Kind::ALL.into_iter()).find(|kind| kind.extension() == extension)?;
        // The value of a house rule may have a hyphen too.
        let (set_end, _) = stem.rmatch_indices('-').nth(3)?;
        let (set, counts) = (&stem[..set_end], &stem[set_end + 1..]);
        let numbers = counts.split('-').map(|count| count.parse::<u8>().ok());
        let numbers: Option<Vec<u8>> = numbers.collect();
        let sector = Sector::new(numbers?.try_into().ok()?);
        let known = self.0.entry(set.into());
        let rules = (*known.or_insert_with(|| TableRules::from_set_name(set)))?;
        let is_spelt_so = rules.covers(sector) && sector.to_string() == counts;
        let id = is_spelt_so.then(|| TableId::new(rules, sector, kind))?;
        (id.rules.game == rules.game && id.rules.limits == rules.limits).then_some(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn names_are_read_back_and_no_others_are() {
        let mut rules = TableRules::of_game(Variant::Twelve);
        rules.game.morris.flying = false;
        rules.limits = MoveLimits::new(50, 10, true);
        let id = TableId::new(rules, Sector::new([12, 3, 0, 0]), Kind::Dtz);
        let name =
            "twelve+Flying=false+MoveLimit=50+EndgameMoveLimit=10+LimitBeatsBlock-12-3-0-0.dtz";
        assert_eq!(id.file_name(), name);
        assert_eq!(NameReader::default().read(name), Some(id));
        let start = Sector::new([0, 0, 12, 12]);
        let id = TableId::new(TableRules::of_game(Variant::Dooz), start, Kind::Wdl);
        assert_eq!(NameReader::default().read(&id.file_name()), Some(id));
        for other in [
            "nine-3-3-0-0 (1).wdl",
            "nine-03-3-0-0.wdl",
            "nine-255-3-255-0.wdl",
            "nine-10-3-0-0.wdl",
            "nine+MoveLimit=100-3-3-0-0.dtm",
            "nine+Flying=true-3-3-0-0.wdl",
            "tictactoe-3-3-0-0.wdl",
            "nine+SwingBan=true-4-4-0-0.wdl",
            "nine+BlackSlidesFirst=true-5-5-0-0.wdl",
            "solve.lock",
        ] {
            assert_eq!(NameReader::default().read(other), None, "{other}");
        }
    }
}
