//! The ring games that remember more than stones, hands and side.
//!
//! A turn is a step, which earns a [`reward`], and then the removals that it owes. [`play`] makes
//! it, [`judge`] checks one that comes from outside, and [`turns`] lists them.

mod judge;
mod play;
mod reward;
mod turns;

pub use judge::Forbidden;
pub use turns::Turns;

use super::{FEWEST_STONES, MillWhilePlacing, Morris};
use crate::rules::{FullBoard, Game, Move, Outcome, Player, Position, State};

/// Any ring game: a plain one, and the switches on top of it. `docs/rules.md` words each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Regional {
    pub morris: Morris,
    pub take_per_mill: bool,
    pub mill_while_placing: MillWhilePlacing,
    pub black_slides_first: bool,
    pub full_board: FullBoard,
    pub swing_ban: bool,
    pub one_time_mills: bool,
    pub intervention: bool,
    /// Zero is none.
    pub endgame_move_limit: u32,
    pub limit_beats_block: bool,
}

impl From<Morris> for Regional {
    /// The same game, with no switch on.
    fn from(morris: Morris) -> Self {
        Self {
            morris,
            take_per_mill: false,
            mill_while_placing: MillWhilePlacing::Take,
            black_slides_first: false,
            full_board: match morris.full_board_draws {
                true => FullBoard::Draw,
                false => FullBoard::Loss,
            },
            swing_ban: false,
            one_time_mills: false,
            intervention: false,
            endgame_move_limit: 0,
            limit_beats_block: false,
        }
    }
}

impl Regional {
    /// Whether [`Self::morris`] alone plays the same game from any position between turns.
    pub fn is_plain(&self) -> bool {
        let remembers = self.swing_ban || self.one_time_mills;
        let pays_otherwise = self.take_per_mill
            || self.intervention
            || self.mill_while_placing != MillWhilePlacing::Take;
        let ends_placing_otherwise = self.black_slides_first || self.opens_full_board();
        let draws_otherwise = self.endgame_move_limit > 0 || self.limit_beats_block;
        !(remembers || pays_otherwise || ends_placing_otherwise || draws_otherwise)
    }

    /// Whether stones are taken from a full board, so that the game goes on.
    pub fn opens_full_board(&self) -> bool {
        !matches!(self.full_board, FullBoard::Draw | FullBoard::Loss)
    }

    /// The plain game on the points that are not marked.
    #[inline(always)]
    pub fn unmarked(&self, position: Position) -> Morris {
        let mut morris = self.morris;
        morris.board.points &= !position.marks().bits();
        morris
    }

    /// The slide that the ban on swinging back forbids `player`, if any.
    #[inline(always)]
    pub fn banned(&self, position: Position, player: Player) -> Option<Move> {
        let last = self.swing_ban.then(|| position.last_mill(player))??;
        let board = self.morris.board;
        let stones = position.plain.stones(player);
        let home = last.from()?;
        let away = last.to();
        let swings =
            board.mills(stones) & away.bit() != 0 && board.closes_mill(stones & !away.bit(), home);
        swings.then(|| Move::slide(away, home))
    }

    /// The position without the bans that can forbid nothing. Most mills leave such a one.
    #[inline(always)]
    pub fn without_idle_bans(&self, mut position: Position) -> Position {
        let plain = position.plain;
        // A ban outlasts a placement, which may complete the mill that it needs.
        if position.last_mill == [0, 0] || self.morris.early_slides && plain.in_hands() > 0 {
            return position;
        }
        let mover = position.side_to_move();
        // Only for the mover does a taken point settle it: the opponent's may yet be vacated.
        let is_blocked = |mv: Move| plain.occupied() & mv.to().bit() != 0;
        if self.banned(position, mover).is_none_or(is_blocked) {
            position = position.without_ban(mover);
        }
        if self.banned(position, mover.opponent()).is_none() {
            position = position.without_ban(mover.opponent());
        }
        position
    }

    /// Calls `visit` with each legal step onto `targets`, and whether it may earn anything.
    #[inline(always)]
    pub fn for_each_step(
        &self,
        position: Position,
        targets: u32,
        mut visit: impl FnMut(Move, bool),
    ) {
        let morris = self.unmarked(position);
        let plain = position.plain;
        let banned = self.banned(position, plain.side_to_move());
        let between = self.interventions(plain.theirs());
        morris.for_each_step(
            plain,
            targets & morris.empty(plain),
            #[inline(always)]
            |step, closes| {
                if Some(step) != banned {
                    visit(step, closes || between & step.to().bit() != 0);
                }
            },
        );
    }
}

impl Game for Regional {
    type Position = Position;
    const TAKES_STONES: bool = true;

    #[inline(always)]
    fn play(&self, position: Position, mv: Move) -> Position {
        match mv {
            Move::PASS => position.past_any_pass(),
            _ => self.play_tokens(position, mv),
        }
    }

    #[inline(always)]
    fn for_each_move(&self, position: Position, mut visit: impl FnMut(Move)) {
        if Morris::is_decided(position.plain) {
            return;
        }
        if position.must_pass {
            return visit(Move::PASS);
        }
        if position.owed(position.side_to_move()) > 0 {
            return self.endings(position, None).for_each(visit);
        }
        self.for_each_step(
            position,
            u32::MAX,
            #[inline(always)]
            |step, may_earn| match may_earn {
                true => self.turns(position, step).for_each(&mut visit),
                false => visit(step),
            },
        );
    }

    #[inline(always)]
    fn count_moves(&self, position: Position) -> u32 {
        let plain = position.plain;
        if Morris::is_decided(plain)
            || position.must_pass
            || position.owed(plain.side_to_move()) > 0
        {
            return self.moves(position).len() as u32;
        }
        // Only the steps that may earn something, a banned one among them, need a closer look.
        let morris = self.unmarked(position);
        let earning = morris.board.completions(plain.mine()) | self.interventions(plain.theirs());
        let mut count = 0;
        morris.for_each_source(
            plain,
            morris.empty(plain) & !earning,
            #[inline(always)]
            |_, targets, _| count += targets.count_ones(),
        );
        self.for_each_step(
            position,
            earning,
            #[inline(always)]
            |step, may_earn| match may_earn {
                true => count += self.turns(position, step).count() as u32,
                false => count += 1,
            },
        );
        count
    }

    fn is_legal(&self, position: Position, mv: Move) -> bool {
        if position.must_pass || mv == Move::PASS {
            return position.must_pass && mv == Move::PASS;
        }
        self.judge(position, mv).is_ok()
    }

    #[inline(always)]
    fn outcome(&self, position: Position) -> Option<Outcome> {
        let mover = position.side_to_move();
        // Both are ruled out once the game is decided.
        if position.must_pass || position.owed(mover) > 0 {
            return None;
        }
        // The ban on swinging back blocks nobody: a stone of the forbidden mill can slide there too.
        self.unmarked(position).outcome(position.plain)
    }

    #[inline(always)]
    fn move_limit(&self, position: Position, usual: u32) -> u32 {
        let is_short = |stones: u32| stones.count_ones() == FEWEST_STONES;
        let plain = position.plain;
        let limit = self.endgame_move_limit;
        if limit > 0 && (is_short(plain.mine()) || is_short(plain.theirs())) {
            usual.min(limit)
        } else {
            usual
        }
    }

    #[inline(always)]
    fn limit_beats_block(&self) -> bool {
        self.limit_beats_block
    }
}
