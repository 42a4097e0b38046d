//! Solved tables: how positions are numbered and stored, and how they are looked up.

mod bundle;
mod cache;
pub mod folder;
pub mod format;
pub mod index;
mod probe;
mod sector;
#[cfg(feature = "cli")]
pub mod solver;
mod value;

pub use bundle::Bundle;
pub use format::{Kind, Source, Table, TableError, TableId};
pub use probe::Tables;
pub use sector::Sector;
pub use value::{Exact, Wdl, code};

use crate::rules::morris::Morris;
use crate::rules::{Rules, Variant};

/// The rules that values depend on. The draw rules are not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRules {
    pub variant: Variant,
    pub game: Morris,
}

impl TableRules {
    /// `None` for rules that no table's header can state, and for the 3x3 games.
    pub fn new(rules: &Rules) -> Option<Self> {
        let game = rules.morris()?;
        let stated = |variant| {
            let mut stated = Rules::new(variant);
            (stated.flying, stated.take_from_mills) = (game.flying, game.take_from_mills);
            stated.full_board = rules.full_board;
            stated.morris() == Some(game)
        };
        let mut solvable = [
            Variant::Nine,
            Variant::Twelve,
            Variant::Lasker,
            Variant::Six,
        ]
        .into_iter();
        let variant = solvable.find(|&variant| stated(variant))?;
        Some(Self { variant, game })
    }

    /// The rules as a table's header states them. The stones tell the games apart.
    fn bytes(&self) -> [u8; 4] {
        let game = &self.game;
        [
            game.stones,
            game.flying.into(),
            game.take_from_mills.into(),
            game.full_board_draws.into(),
        ]
    }

    pub fn table(self, sector: Sector, kind: Kind) -> TableId {
        TableId {
            rules: self,
            sector,
            kind,
        }
    }
}
