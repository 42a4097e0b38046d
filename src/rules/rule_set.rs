//! The choice of game and house rules.

use std::fmt;
use std::str::FromStr;

use super::morris::{Board, Morris, layouts};
use super::{Game, Layout, MoveList, Outcome, Player, Point, Position, perft, three, tictactoe};
use crate::cpu::with_cpu;

/// A game that moara plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Nine Men's Morris.
    #[default]
    Nine,
    /// Twelve Men's Morris: twelve stones, and diagonals.
    Twelve,
    /// Lasker Morris: ten stones, which may slide before all are placed.
    Lasker,
    /// Six Men's Morris: two rings, and no flying.
    Six,
    /// Three Men's Morris: the first line on a 3x3 board wins.
    Three,
    /// Tic-tac-toe.
    TicTacToe,
}

impl Variant {
    /// Every game.
    pub const ALL: &[Self] = &[
        Self::Nine,
        Self::Twelve,
        Self::Lasker,
        Self::Six,
        Self::Three,
        Self::TicTacToe,
    ];

    /// The one-word name that options and flags use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Nine => "nine",
            Self::Twelve => "twelve",
            Self::Lasker => "lasker",
            Self::Six => "six",
            Self::Three => "three",
            Self::TicTacToe => "tictactoe",
        }
    }

    /// The name that people and game records use.
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Nine => "Nine Men's Morris",
            Self::Twelve => "Twelve Men's Morris",
            Self::Lasker => "Lasker Morris",
            Self::Six => "Six Men's Morris",
            Self::Three => "Three Men's Morris",
            Self::TicTacToe => "Tic-tac-toe",
        }
    }

    /// What people call a side in this game.
    pub(crate) const fn side_name(self, player: Player) -> &'static str {
        match self {
            Self::TicTacToe => ["X", "O"][player as usize],
            _ => ["White", "Black"][player as usize],
        }
    }

    pub(crate) const fn layout(self) -> &'static Layout {
        match self {
            Self::Nine | Self::Lasker => &layouts::NINE,
            Self::Twelve => &layouts::TWELVE,
            Self::Six => &layouts::SIX,
            Self::Three => &three::LAYOUT,
            Self::TicTacToe => &tictactoe::LAYOUT,
        }
    }

    /// White's and Black's stones at the start.
    pub(crate) const fn hands(self) -> [u8; 2] {
        match self {
            Self::Nine => [9, 9],
            Self::Twelve => [12, 12],
            Self::Lasker => [10, 10],
            Self::Six => [6, 6],
            Self::Three => [3, 3],
            Self::TicTacToe => [5, 4],
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no [`Variant`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown game '{0}': choose from {names}", names = variant_names())]
pub struct UnknownVariant(String);

fn variant_names() -> String {
    Variant::ALL
        .iter()
        .map(|variant| variant.name())
        .collect::<Vec<_>>()
        .join(", ")
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        let known = Self::ALL
            .iter()
            .find(|variant| variant.name().eq_ignore_ascii_case(name));
        known
            .copied()
            .ok_or_else(|| UnknownVariant(super::notation::excerpt(name)))
    }
}

/// The result of a Morris game in which no point is left empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FullBoard {
    /// Nobody wins.
    #[default]
    Draw,
    /// The side to move, which in play is White, is blocked and loses.
    Loss,
}

/// A game and its house rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The game.
    pub variant: Variant,
    /// A side with three stones flies, in the games that have flying.
    pub flying: bool,
    /// Stones in mills may be taken when there are no others. If not, such a mill takes nothing.
    pub take_from_mills: bool,
    /// So many plies without a placement or a capture draw. Zero means no limit.
    pub move_limit: u32,
    /// The third occurrence of a position draws.
    pub repetition: bool,
    /// The result on a full board.
    pub full_board: FullBoard,
}

/// Evaluates `$body` with `$game` bound to the [`Game`] that `$rules` describe.
macro_rules! with_game {
    ($rules:expr, $game:ident => $body:expr) => {
        match ($rules.morris(), $rules.variant) {
            (Some($game), _) => $body,
            (None, $crate::rules::Variant::Three) => {
                let $game = $crate::rules::three::ThreeMens;
                $body
            }
            (None, _) => {
                let $game = $crate::rules::tictactoe::TicTacToe;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl Rules {
    /// The standard rules of a game.
    pub const fn new(variant: Variant) -> Self {
        Self {
            variant,
            flying: true,
            take_from_mills: true,
            move_limit: 100,
            repetition: true,
            full_board: FullBoard::Draw,
        }
    }

    /// The name of a point on this game's board, such as `d6`.
    pub fn point_name(&self, point: Point) -> &'static str {
        self.layout().name(point)
    }

    /// The point of this name, in either case.
    pub fn point(&self, name: &str) -> Option<Point> {
        self.layout().point(name)
    }

    pub(crate) const fn layout(&self) -> &'static Layout {
        self.variant.layout()
    }

    pub(crate) const fn start(&self) -> Position {
        Position::new([0, 0], self.variant.hands(), Player::White)
    }

    /// The game, if it is played on rings.
    pub(crate) const fn morris(&self) -> Option<Morris> {
        let board = match self.variant {
            Variant::Nine | Variant::Lasker => Board::NINE,
            Variant::Twelve => Board::TWELVE,
            Variant::Six => Board::SIX,
            Variant::Three | Variant::TicTacToe => return None,
        };
        Some(Morris {
            board,
            stones: self.variant.hands()[0],
            flying: self.flying && !matches!(self.variant, Variant::Six),
            early_slides: matches!(self.variant, Variant::Lasker),
            take_from_mills: self.take_from_mills,
            // Only twelve stones each can fill a board, so the other games stay equal to standard.
            full_board_draws: matches!(self.full_board, FullBoard::Draw)
                || !matches!(self.variant, Variant::Twelve),
        })
    }

    pub(crate) fn moves(&self, position: Position) -> MoveList {
        with_game!(self, game => game.moves(position))
    }

    /// How the game ended, if the position alone shows that it did.
    pub(crate) fn outcome(&self, position: Position) -> Option<Outcome> {
        with_game!(self, game => game.outcome(position))
    }

    pub(crate) fn perft(&self, position: Position, depth: u32) -> u64 {
        with_cpu!(cpu => with_game!(self, game => perft(cpu, &game, position, depth)))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Variant::default())
    }
}
