//! The rules that a table's values depend on, and how its name and its header state them.

use super::Sector;
use super::move_limits::MoveLimits;
use super::obstacles::{obstacles_to_placing, obstacles_to_sliding};
use crate::rules::morris::{Board, MillWhilePlacing, Morris, Regional};
use crate::rules::{FullBoard, Game, Move, PlainPosition, Position, Rules, State, Variant};

/// Two mills that share a stone, or that one stone swings between, take so many.
pub const STONES_OF_TWO_MILLS: u8 = 5;

/// The values that a header's two bits stand for. The first `FullBoard` stands for a loss too.
const MILL_ACTIONS: [MillWhilePlacing; 3] = [
    MillWhilePlacing::Take,
    MillWhilePlacing::Hand,
    MillWhilePlacing::Count,
];
const FULL_BOARDS: [FullBoard; 4] = [
    FullBoard::Draw,
    FullBoard::WhiteRemovesFirst,
    FullBoard::BlackRemovesFirst,
    FullBoard::OneRemoval,
];

/// Repetition is not among them: a winner who always nears the next capture never repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRules {
    /// The nearest of the four plain games.
    pub variant: Variant,
    /// The moves. Its draw rules are off, since `limits` has them.
    pub game: Regional,
    pub limits: MoveLimits,
    /// Whether tables can hold the placing, and not only the positions with empty hands.
    pub has_placing: bool,
}

impl TableRules {
    /// `None` unless tables can hold the whole game.
    pub fn new(rules: &Rules) -> Option<Self> {
        Self::for_any_phase(rules).filter(|rules| rules.has_placing)
    }

    /// `None` unless tables can hold at least the game's sliding phase.
    pub fn for_any_phase(rules: &Rules) -> Option<Self> {
        let game = rules.regional()?;
        let move_limit = rules.move_limit();
        let limits = MoveLimits::new(move_limit, game.endgame_move_limit, game.limit_beats_block);
        obstacles_to_sliding(&game, move_limit)
            .is_empty()
            .then(|| Self {
                has_placing: obstacles_to_placing(&game, move_limit).is_empty(),
                ..Self::of(game, limits)
            })
    }

    pub(super) fn of(mut game: Regional, limits: MoveLimits) -> Self {
        game.endgame_move_limit = 0;
        game.limit_beats_block = false;
        let variant = match game.morris.board {
            Board::SIX => Variant::Six,
            _ if game.morris.early_slides => Variant::Lasker,
            Board::TWELVE => Variant::Twelve,
            _ => Variant::Nine,
        };
        Self {
            variant,
            game,
            limits,
            has_placing: true,
        }
    }

    /// Any game under the usual limit, whether or not tables can hold it: for its name and bytes.
    pub fn describing(game: Regional) -> Self {
        Self::of(game, Self::of_game(Variant::Nine).limits)
    }

    /// For a game whose sliding phase tables can hold, without house rules.
    pub fn of_game(variant: Variant) -> Self {
        Self::for_any_phase(&Rules::new(variant)).expect("the game has tables")
    }

    /// These rules without the regional switches that no longer matter once play is in `sector`.
    /// Its table is named after them, so that games which go on alike share it.
    pub fn onwards_from(&self, sector: Sector) -> Self {
        let mut game = self.game;
        if sector.hands() == 0 {
            game = Regional {
                take_per_mill: game.take_per_mill && self.board() == Board::TWELVE,
                swing_ban: game.swing_ban,
                intervention: game.intervention,
                ..game.morris.into()
            };
        }
        if sector.most_stones() < STONES_OF_TWO_MILLS.into() {
            game.take_per_mill = false;
            game.swing_ban = false;
        }
        Self::of(game, self.limits)
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        self.game.morris.board
    }

    /// Each side's stones at the start.
    pub fn stones(&self) -> u8 {
        self.game.morris.stones
    }

    /// As a game with the fewest house rules.
    pub fn as_rules(&self) -> Rules {
        let [usual, endgame] = self.limits.as_numbers();
        let game = Regional {
            endgame_move_limit: endgame,
            limit_beats_block: self.limits.beats_block,
            ..self.game
        };
        Rules::of_regional(self.variant, &game, usual)
    }

    /// Whether it is one of the four plain games, but perhaps for the move limits.
    pub fn is_standard(&self) -> bool {
        self.game == Self::of_game(self.variant).game
    }

    /// Whether the referee plays these rules as a plain game, in which colour never matters.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        let [usual, endgame] = self.limits.plies;
        self.game.is_plain() && usual == endgame && !self.limits.beats_block
    }

    #[inline(always)]
    fn in_plain_game(&self, position: Position) -> Option<PlainPosition> {
        position.as_plain().filter(|_| self.is_plain())
    }

    /// The legal moves, as the referee lists them.
    #[inline(always)]
    pub fn moves(&self, position: Position) -> Vec<Move> {
        match self.in_plain_game(position) {
            Some(plain) => self.game.morris.moves(plain),
            None => self.regional_moves(position),
        }
    }

    #[inline(never)]
    fn regional_moves(&self, position: Position) -> Vec<Move> {
        self.game.moves(position)
    }

    /// The position after a legal move, without idle bans. The same side may be to move in it.
    #[inline(always)]
    pub fn play(&self, position: Position, mv: Move) -> Position {
        match self.in_plain_game(position) {
            Some(plain) => plain.after(mv).into(),
            None => self.regional_play(position, mv),
        }
    }

    #[inline(never)]
    fn regional_play(&self, position: Position, mv: Move) -> Position {
        let next = self.game.play(position, mv).past_any_pass();
        self.game.without_idle_bans(next)
    }

    /// Whether a move is a capture by a stone that leaves a mill.
    #[inline(always)]
    pub fn is_swing(&self, position: PlainPosition, mv: Move) -> bool {
        let in_mills = self.board().mills(position.mine());
        mv.is_zeroing() && mv.from().is_some_and(|from| from.bit() & in_mills != 0)
    }

    /// Whether play from `sector` on is the same as in `solved`, but perhaps for the move limits.
    pub fn can_use(&self, solved: &Self, sector: Sector) -> bool {
        let own = self.onwards_from(sector).game;
        let mut game = solved.onwards_from(sector).game;
        game.morris.stones = own.morris.stones;
        if sector.hands() == 0 {
            game.morris.early_slides = own.morris.early_slides;
            game.morris.most_in_hand_to_fly = own.morris.most_in_hand_to_fly;
        }
        if !sector.can_fill(self.board()) {
            game.morris.full_board_draws = own.morris.full_board_draws;
            game.full_board = own.full_board;
        }
        // There the stones at the start tell which positions a table holds.
        let needs_same_stones = own.mill_while_placing == MillWhilePlacing::Hand;
        let has_other_stones = needs_same_stones && solved.stones() != self.stones();
        let spoils_blockades = solved.limits.beats_block && !self.limits.beats_block;
        game == own && self.covers(sector) && !spoils_blockades && !has_other_stones
    }

    /// The game and its house rules, without the limits: `nine`, or `nine+TakeFromMills=false`.
    pub fn name(&self) -> String {
        let standard_limits = Self {
            limits: Self::of_game(self.variant).limits,
            ..*self
        };
        standard_limits.as_rules().file_stem()
    }

    /// How the names of the table files start: [`Self::name`], and then each limit that there is.
    pub fn set_name(&self) -> String {
        let mut name = self.name();
        let names = ["MoveLimit", "EndgameMoveLimit"].into_iter();
        for (rule, plies) in names.zip(self.limits.as_numbers()) {
            if plies > 0 {
                name += &format!("+{rule}={plies}");
            }
        }
        if self.limits.beats_block {
            name += "+LimitBeatsBlock";
        }
        name
    }

    /// The rules that have this [`Self::set_name`].
    pub(super) fn from_set_name(name: &str) -> Option<Self> {
        let mut parts = name.split('+');
        let mut rules = Rules::new(parts.next()?.parse().ok()?).without_move_limit();
        for (rule, value) in parts.filter_map(|part| part.split_once('=')) {
            rules.set(rule, value).ok()?;
        }
        let mut rules = Self::for_any_phase(&rules)?;
        rules.limits.beats_block = name.ends_with("+LimitBeatsBlock");
        (rules.set_name() == name).then_some(rules)
    }

    /// The moves' rules as the header of a table states them.
    pub fn bytes(&self) -> [u8; 4] {
        let game = &self.game;
        let morris = &game.morris;
        let plain_switches = bits([
            morris.board == Board::TWELVE,
            morris.early_slides,
            morris.flying,
            morris.most_in_hand_to_fly > 0,
            morris.take_from_mills,
            morris.take_from_mills_always,
            morris.full_board_draws,
        ]);
        let mill_action = MILL_ACTIONS
            .iter()
            .position(|&it| it == game.mill_while_placing);
        let full_board = FULL_BOARDS.iter().position(|&it| it == game.full_board);
        let regional_switches = bits([
            game.swing_ban,
            game.take_per_mill,
            game.intervention,
            game.black_slides_first,
        ]) | (mill_action.unwrap_or(0) as u8) << 4
            | (full_board.unwrap_or(0) as u8) << 6;
        let points = morris.board.points.count_ones() as u8;
        [morris.stones, points, plain_switches, regional_switches]
    }

    /// The game that such bytes state. It may be none that can be played.
    pub fn game_of([stones, points, plain, regional]: [u8; 4]) -> Regional {
        let is_on = |switches: u8, bit: u8| switches >> bit & 1 == 1;
        let morris = Morris {
            board: match points {
                24 if is_on(plain, 0) => Board::TWELVE,
                24 => Board::NINE,
                _ => Board::SIX,
            },
            stones,
            early_slides: is_on(plain, 1),
            flying: is_on(plain, 2),
            most_in_hand_to_fly: u8::MAX * u8::from(is_on(plain, 3)),
            take_from_mills: is_on(plain, 4),
            take_from_mills_always: is_on(plain, 5),
            full_board_draws: is_on(plain, 6),
        };
        let game = Regional::from(morris);
        Regional {
            swing_ban: is_on(regional, 0),
            take_per_mill: is_on(regional, 1),
            intervention: is_on(regional, 2),
            black_slides_first: is_on(regional, 3),
            mill_while_placing: MILL_ACTIONS[usize::from(regional >> 4 & 3) % MILL_ACTIONS.len()],
            full_board: match regional >> 6 {
                0 => game.full_board,
                removal => FULL_BOARDS[usize::from(removal)],
            },
            ..game
        }
    }
}

/// The first is the lowest bit.
fn bits<const N: usize>(switches: [bool; N]) -> u8 {
    let numbered = (0..).zip(switches);
    numbered.map(|(bit, is_on)| u8::from(is_on) << bit).sum()
}
