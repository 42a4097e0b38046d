//! A game with its house rules, and the code that plays it.

use super::morris::{Board, MillWhilePlacing, Morris, Regional};
use super::switch::{FullBoard, Switch};
use super::variant::Family;
use super::{Game, Layout, Move, Outcome, PlainPosition, Player, Position, State, Variant};
use super::{three, tictactoe};

/// A game and its house rules. [`Rules::set`] changes those, and checks that they go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The game.
    pub variant: Variant,
    /// The switches that differ from the game's.
    overrides: [Option<u16>; Switch::COUNT],
}

/// The code that plays a position under some [`Rules`].
#[derive(Clone, Copy)]
pub enum AnyGame {
    Plain(Morris),
    Regional(Regional),
    ThreeMens(three::ThreeMens),
    TicTacToe(tictactoe::TicTacToe),
}

/// Evaluates `$body` with `$game` bound to the [`Game`] in an [`AnyGame`].
macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            $crate::rules::AnyGame::Plain($game) => $body,
            $crate::rules::AnyGame::Regional($game) => $body,
            $crate::rules::AnyGame::ThreeMens($game) => $body,
            $crate::rules::AnyGame::TicTacToe($game) => $body,
        }
    };
}
pub(crate) use with_game;

impl Rules {
    /// The standard rules of a game.
    pub const fn new(variant: Variant) -> Self {
        Self {
            variant,
            overrides: [None; Switch::COUNT],
        }
    }

    /// Whether a side with three stones may move to any empty point.
    pub fn flying(&self) -> bool {
        self.is_on(Switch::Flying)
    }

    /// Whether stones in mills may be taken when there are no others. If not, such a mill takes nothing.
    pub fn take_from_mills(&self) -> bool {
        self.is_on(Switch::TakeFromMills)
    }

    /// The plies without a placement or a capture that draw. Zero means no limit.
    pub fn move_limit(&self) -> u32 {
        self.get(Switch::MoveLimit)
    }

    /// Whether the third occurrence of a position draws.
    pub fn repetition(&self) -> bool {
        self.is_on(Switch::Repetition)
    }

    /// What happens on a full board.
    pub fn full_board(&self) -> FullBoard {
        FullBoard::ALL[self.get(Switch::FullBoard) as usize]
    }

    /// The rules that play `game` under a move limit (zero is none), as house rules of `variant`.
    pub(crate) fn of_regional(variant: Variant, game: &Regional, move_limit: u32) -> Self {
        let morris = game.morris;
        let mut rules = Self::new(variant);
        for (switch, value) in [
            (Switch::Stones, morris.stones.into()),
            (Switch::Diagonals, (morris.board == Board::TWELVE).into()),
            (Switch::Flying, morris.flying.into()),
            (
                Switch::FlyingCountsHand,
                (morris.most_in_hand_to_fly > 0).into(),
            ),
            (
                Switch::TakeFromMillsAlways,
                morris.take_from_mills_always.into(),
            ),
            (Switch::TakeFromMills, morris.take_from_mills.into()),
            (Switch::TakePerMill, game.take_per_mill.into()),
            (Switch::MillWhilePlacing, game.mill_while_placing as u32),
            (Switch::BlackSlidesFirst, game.black_slides_first.into()),
            (Switch::FullBoard, game.full_board as u32),
            (Switch::SwingBan, game.swing_ban.into()),
            (Switch::OneTimeMills, game.one_time_mills.into()),
            (Switch::Intervention, game.intervention.into()),
            (Switch::MoveLimit, move_limit),
            (Switch::EndgameMoveLimit, game.endgame_move_limit),
            (Switch::LimitBeatsBlock, game.limit_beats_block.into()),
        ] {
            rules.put(switch, value);
        }
        rules
    }

    /// These rules with no move limit of either kind.
    pub(crate) fn without_move_limit(mut self) -> Self {
        self.put(Switch::MoveLimit, 0);
        self.put(Switch::EndgameMoveLimit, 0);
        self
    }

    /// These rules with no draw by repetition.
    pub(crate) fn without_repetition(mut self) -> Self {
        self.put(Switch::Repetition, 0);
        self
    }

    pub(super) fn get(&self, switch: Switch) -> u32 {
        let usual = self.variant.preset().switches[switch as usize];
        self.overrides[switch as usize].map_or(usual, u32::from)
    }

    pub(super) fn is_on(&self, switch: Switch) -> bool {
        self.get(switch) != 0
    }

    pub(super) fn overrides(&self, switch: Switch) -> bool {
        self.overrides[switch as usize].is_some()
    }

    /// Sets a switch to a value that its [`super::Rule`] takes.
    pub(super) fn put(&mut self, switch: Switch, value: u32) {
        let usual = self.variant.preset().switches[switch as usize];
        self.overrides[switch as usize] = (value != usual).then_some(value as u16);
    }

    /// The board, if it is one of rings.
    pub(super) fn ring_board(&self) -> Option<Board> {
        match self.variant.preset().family {
            Family::ThreeRings if self.is_on(Switch::Diagonals) => Some(Board::TWELVE),
            Family::ThreeRings => Some(Board::NINE),
            Family::TwoRings => Some(Board::SIX),
            Family::ThreeMens | Family::TicTacToe => None,
        }
    }

    pub(crate) fn layout(&self) -> &'static Layout {
        match self.variant.preset().family {
            Family::ThreeMens => &three::LAYOUT,
            Family::TicTacToe => &tictactoe::LAYOUT,
            Family::ThreeRings | Family::TwoRings => {
                self.ring_board().expect("it has rings").layout()
            }
        }
    }

    /// White's and Black's stones at the start.
    pub(crate) fn hands(&self) -> [u8; 2] {
        let preset = self.variant.preset();
        let usual = preset.switches[Switch::Stones as usize];
        let points = self.layout().names.len();
        match preset.family {
            Family::TicTacToe => [usual as u8, usual as u8 - 1],
            Family::ThreeMens => [usual as u8; 2],
            // A game that was changed by hand may have a smaller board than its house rules need.
            _ => [self.get(Switch::Stones).min(points as u32 / 2) as u8; 2],
        }
    }

    pub(crate) fn start(&self) -> Position {
        PlainPosition::new([0, 0], self.hands(), Player::White).into()
    }

    /// The game, if it is played on rings.
    pub(crate) fn regional(&self) -> Option<Regional> {
        let board = self.ring_board()?;
        // Rules that cannot come into play are left standard, so that equal games compare equal.
        let stones = self.hands()[0];
        let early_slides = self.is_on(Switch::EarlySlides);
        let can_fill = 2 * u32::from(stones) == board.points.count_ones();
        let full_board = if can_fill {
            self.full_board()
        } else {
            FullBoard::Draw
        };
        let needs_empty_hand = early_slides && !self.is_on(Switch::FlyingCountsHand);
        let morris = Morris {
            board,
            stones,
            flying: self.is_on(Switch::Flying),
            most_in_hand_to_fly: if needs_empty_hand { 0 } else { u8::MAX },
            early_slides,
            take_from_mills: self.take_from_mills(),
            take_from_mills_always: self.is_on(Switch::TakeFromMillsAlways),
            full_board_draws: full_board == FullBoard::Draw,
        };
        Some(Regional {
            morris,
            take_per_mill: self.is_on(Switch::TakePerMill),
            mill_while_placing: MillWhilePlacing::ALL[self.get(Switch::MillWhilePlacing) as usize],
            black_slides_first: self.is_on(Switch::BlackSlidesFirst),
            full_board,
            swing_ban: self.is_on(Switch::SwingBan),
            one_time_mills: self.is_on(Switch::OneTimeMills),
            intervention: self.is_on(Switch::Intervention),
            endgame_move_limit: self.get(Switch::EndgameMoveLimit),
            limit_beats_block: self.is_on(Switch::LimitBeatsBlock),
        })
    }

    /// The fastest code that plays on from `position`.
    pub(crate) fn game(&self, position: Position) -> AnyGame {
        match (self.regional(), self.variant.preset().family) {
            (Some(game), _) if game.is_plain() && position.as_plain().is_some() => {
                AnyGame::Plain(game.morris)
            }
            (Some(game), _) => AnyGame::Regional(game),
            (None, Family::ThreeMens) => AnyGame::ThreeMens(three::ThreeMens),
            (None, Family::TicTacToe) => AnyGame::TicTacToe(tictactoe::TicTacToe),
            (None, Family::ThreeRings | Family::TwoRings) => unreachable!("those have rings"),
        }
    }

    pub(crate) fn moves(&self, position: Position) -> Vec<Move> {
        with_game!(self.game(position), game => game.moves(State::of(position)))
    }

    /// The position after a legal move. The same side may be to move in it.
    pub(crate) fn play(&self, position: Position, mv: Move) -> Position {
        fn play<G: Game>(game: G, position: Position, mv: Move) -> Position {
            game.play(State::of(position), mv).past_any_pass().into()
        }
        with_game!(self.game(position), game => play(game, position, mv))
    }

    /// How the game ended, if the position alone shows that it did.
    pub(crate) fn outcome(&self, position: Position) -> Option<Outcome> {
        with_game!(self.game(position), game => game.outcome(State::of(position)))
    }

    /// The quiet plies that draw in most positions: `u32::MAX` where none do.
    pub(crate) fn usual_move_limit(&self) -> u32 {
        if self.move_limit() == 0 {
            u32::MAX
        } else {
            self.move_limit()
        }
    }

    /// The quiet plies that draw in `position`.
    pub(crate) fn move_limit_in(&self, position: Position) -> u32 {
        let usual = self.usual_move_limit();
        with_game!(self.game(position), game => game.move_limit(State::of(position), usual))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Variant::default())
    }
}
