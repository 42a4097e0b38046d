//! The rules that a table's values depend on, and how its name and its header state them.

use super::{Kind, Sector, TableId};
use crate::rules::morris::{Board, Morris};
use crate::rules::{Rules, Variant};

/// The draw rules are not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRules {
    /// The nearest of the four games that are solved without house rules.
    pub variant: Variant,
    pub game: Morris,
}

impl TableRules {
    /// `None` unless the game is played on rings, and its state is just stones, hands and side.
    pub fn new(rules: &Rules) -> Option<Self> {
        rules.morris().map(Self::of)
    }

    fn of(game: Morris) -> Self {
        let variant = match game.board {
            Board::SIX => Variant::Six,
            _ if game.early_slides => Variant::Lasker,
            Board::TWELVE => Variant::Twelve,
            _ => Variant::Nine,
        };
        Self { variant, game }
    }

    /// The same as a game with the fewest house rules.
    pub fn as_rules(&self) -> Rules {
        let (game, mut rules) = (&self.game, Rules::new(self.variant));
        let full_board = ["loss", "draw"][usize::from(game.full_board_draws)];
        for (name, value) in [
            ("Stones", game.stones.to_string()),
            ("Diagonals", (game.board == Board::TWELVE).to_string()),
            ("Flying", game.flying.to_string()),
            (
                "FlyingCountsHand",
                (game.most_in_hand_to_fly > 0).to_string(),
            ),
            (
                "TakeFromMillsAlways",
                game.take_from_mills_always.to_string(),
            ),
            ("TakeFromMills", game.take_from_mills.to_string()),
            ("FullBoard", full_board.into()),
        ] {
            rules.set(name, &value).expect("a game has come of these");
        }
        rules
    }

    /// The same game without house rules.
    pub fn standard(&self) -> Self {
        Self::of_game(self.variant)
    }

    /// For one of the four games.
    pub fn of_game(variant: Variant) -> Self {
        Self::new(&Rules::new(variant)).expect("the four games are plain")
    }

    pub fn is_standard(&self) -> bool {
        *self == self.standard()
    }

    /// How the names of the files start: `nine`, or `nine+TakeFromMills=false`.
    pub fn name(&self) -> String {
        let changes = self.as_rules().house_rules().into_iter();
        let changes = changes.map(|(name, value)| format!("+{name}={value}"));
        self.variant.to_string() + &changes.collect::<String>()
    }

    /// The rules as the header of a table or a network states them.
    pub fn bytes(&self) -> [u8; 4] {
        let game = &self.game;
        let switches = [
            game.board == Board::TWELVE,
            game.early_slides,
            game.flying,
            game.most_in_hand_to_fly > 0,
            game.take_from_mills,
            game.take_from_mills_always,
            game.full_board_draws,
        ];
        let switches = (0..)
            .zip(switches)
            .map(|(bit, is_on)| u8::from(is_on) << bit);
        let points = game.board.points.count_ones() as u8;
        [game.stones, points, switches.sum(), 0]
    }

    /// The game that such bytes state. It may be none that can be played.
    pub fn game_of([stones, points, switches, _]: [u8; 4]) -> Morris {
        let is_on = |bit: u8| switches >> bit & 1 == 1;
        Morris {
            board: match points {
                24 if is_on(0) => Board::TWELVE,
                24 => Board::NINE,
                _ => Board::SIX,
            },
            stones,
            early_slides: is_on(1),
            flying: is_on(2),
            most_in_hand_to_fly: u8::MAX * u8::from(is_on(3)),
            take_from_mills: is_on(4),
            take_from_mills_always: is_on(5),
            full_board_draws: is_on(6),
        }
    }

    /// The rules that format 1 could state for this variant. Their files all had the same names.
    pub(super) fn namesakes(&self) -> impl Iterator<Item = Self> + use<> {
        let usual = self.standard().game;
        let can_fill = 2 * u32::from(usual.stones) == usual.board.points.count_ones();
        (0..8).filter_map(move |switches| {
            let mut game = usual;
            [game.flying, game.take_from_mills, game.full_board_draws] =
                [1, 2, 4].map(|switch| switches & switch != 0);
            let can_be_played =
                (usual.flying || !game.flying) && (can_fill || game.full_board_draws);
            can_be_played.then(|| Self::of(game))
        })
    }

    /// The rules as format 1 states them, if it can. The stones tell the games apart.
    pub(super) fn format_1_bytes(&self) -> Option<[u8; 4]> {
        let game = &self.game;
        self.namesakes().any(|other| other == *self).then_some([
            game.stones,
            game.flying.into(),
            game.take_from_mills.into(),
            game.full_board_draws.into(),
        ])
    }

    pub fn table(self, sector: Sector, kind: Kind) -> TableId {
        TableId {
            rules: self,
            sector,
            kind,
        }
    }
}
