//! The rules that a table's values depend on, and how its name and its header state them.

use super::Sector;
use super::move_limits::MoveLimits;
use crate::rules::morris::{Board, MillWhilePlacing, Morris, Regional};
use crate::rules::{FullBoard, Rules, Variant};

/// Repetition is not among them: a winner who always nears the next capture never repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRules {
    /// The nearest of the four games that are solved without house rules.
    pub variant: Variant,
    pub game: Morris,
    pub limits: MoveLimits,
    /// Whether `game` is right for the placing too, and not only once the hands are empty.
    pub has_plain_placing: bool,
}

/// Why no table can hold the positions of `game` in which the hands are empty.
pub fn obstacles_to_sliding(game: &Regional) -> Vec<&'static str> {
    // Only where three lines meet can a slide close two mills.
    let closes_two = game.take_per_mill && game.morris.board == Board::TWELVE;
    those_that_apply([
        (
            game.swing_ban,
            "the last mill slide must be remembered (SwingBan)",
        ),
        (
            game.one_time_mills,
            "spent mills must be remembered (OneTimeMills)",
        ),
        (closes_two, "a slide can take two stones (TakePerMill)"),
        (
            game.intervention,
            "a stone also takes by coming between two (Intervention)",
        ),
    ])
}

/// Why none can hold its placing, beside the [`obstacles_to_sliding`].
pub fn obstacles_to_placing(game: &Regional) -> Vec<&'static str> {
    let pays_otherwise = game.mill_while_placing != MillWhilePlacing::Take;
    let clears_full_board = !matches!(game.full_board, FullBoard::Draw | FullBoard::Loss);
    those_that_apply([
        (
            pays_otherwise,
            "a mill is not paid as it is later (MillWhilePlacing)",
        ),
        (
            game.take_per_mill,
            "a placement can take two stones (TakePerMill)",
        ),
        (
            game.black_slides_first,
            "a side moves twice running (BlackSlidesFirst)",
        ),
        (clears_full_board, "a full board owes stones (FullBoard)"),
    ])
}

fn those_that_apply(reasons: [(bool, &'static str); 4]) -> Vec<&'static str> {
    let applies = |(applies, reason): (bool, _)| applies.then_some(reason);
    reasons.into_iter().filter_map(applies).collect()
}

impl TableRules {
    /// `None` unless tables can hold the whole game.
    pub fn new(rules: &Rules) -> Option<Self> {
        Self::for_any_phase(rules).filter(|rules| rules.has_plain_placing)
    }

    /// `None` unless tables can hold at least the game's sliding phase.
    pub fn for_any_phase(rules: &Rules) -> Option<Self> {
        let game = rules.regional()?;
        let limits = MoveLimits::new(
            rules.move_limit(),
            game.endgame_move_limit,
            game.limit_beats_block,
        );
        obstacles_to_sliding(&game).is_empty().then(|| Self {
            has_plain_placing: obstacles_to_placing(&game).is_empty(),
            ..Self::of(game.morris, limits)
        })
    }

    pub(super) fn of(game: Morris, limits: MoveLimits) -> Self {
        let variant = match game.board {
            Board::SIX => Variant::Six,
            _ if game.early_slides => Variant::Lasker,
            Board::TWELVE => Variant::Twelve,
            _ => Variant::Nine,
        };
        Self {
            variant,
            game,
            limits,
            has_plain_placing: true,
        }
    }

    /// For one of the four games, without house rules.
    pub fn of_game(variant: Variant) -> Self {
        Self::new(&Rules::new(variant)).expect("the four games are plain")
    }

    /// The standard game whose sliding phase has this board. That of Lasker Morris is another's.
    pub fn sliding_variant(&self) -> Variant {
        let game = Morris {
            early_slides: false,
            ..self.game
        };
        Self::of(game, self.limits).variant
    }

    /// As a game with the fewest house rules.
    pub fn as_rules(&self) -> Rules {
        let [usual, endgame] = self.limits.as_numbers();
        let beats_block = self.limits.beats_block;
        Rules::of_plain(self.variant, &self.game, usual, endgame, beats_block)
    }

    /// Whether it has no house rule but perhaps the move limits.
    pub fn is_standard(&self) -> bool {
        self.has_plain_placing && self.game == Self::of_game(self.variant).game
    }

    /// Whether the game has this sector, and tables are right for it.
    pub fn covers(&self, sector: Sector) -> bool {
        let is_past_placing = sector.hands() == 0 && !sector.can_fill(self.game.board);
        sector.is_in(&self.game) && (self.has_plain_placing || is_past_placing)
    }

    /// The sectors that it [covers](Self::covers), in the order of [`Sector::all`].
    pub fn sectors(&self) -> Vec<Sector> {
        let mut sectors = Sector::all(&self.game);
        sectors.retain(|&sector| self.covers(sector));
        sectors
    }

    /// Whether play from `sector` on is the same as in `solved`, but perhaps for the move limits.
    pub fn can_use(&self, solved: &Self, sector: Sector) -> bool {
        let mut game = solved.game;
        game.stones = self.game.stones;
        if sector.hands() == 0 {
            game.early_slides = self.game.early_slides;
            game.most_in_hand_to_fly = self.game.most_in_hand_to_fly;
        }
        if !sector.can_fill(game.board) {
            game.full_board_draws = self.game.full_board_draws;
        }
        let spoils_blockades = solved.limits.beats_block && !self.limits.beats_block;
        game == self.game && self.covers(sector) && !spoils_blockades
    }

    /// The game and its house rules, without the limits: `nine`, or `nine+TakeFromMills=false`.
    pub fn name(&self) -> String {
        let standard_limits = Self {
            limits: Self::of_game(self.variant).limits,
            ..*self
        };
        let changes = standard_limits.as_rules().house_rules().into_iter();
        let changes = changes.map(|(name, value)| format!("+{name}={value}"));
        self.variant.to_string() + &changes.collect::<String>()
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
        let mut rules = Self::new(&rules)?;
        rules.limits.beats_block = name.ends_with("+LimitBeatsBlock");
        (rules.set_name() == name).then_some(rules)
    }

    /// The moves' rules as the header of a table or a network states them.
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
}
