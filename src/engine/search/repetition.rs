//! The positions that lead to a node, and the draws that depend on them.

use std::collections::HashSet;
use std::hint::select_unpredictable;

use super::limits::MAX_PLY;
use super::value::{DRAW, Value, final_value};
use crate::rules::{Game, Move, PlainPosition, Position, Referee, State};

/// The positions that would draw `game` by repetition if they came once more, sorted by key.
pub fn seen_twice(game: &Referee) -> Vec<PlainPosition> {
    if !game.rules().repetition() {
        return Vec::new();
    }
    let mut seen = HashSet::new();
    let history = game.repeatable().iter().map(|position| position.plain());
    let mut twice: Vec<_> = history.filter(|&position| !seen.insert(position)).collect();
    twice.sort_unstable_by_key(|position| position.key());
    twice.dedup();
    twice
}

/// The line being searched, and what the game before it means for the draw rules.
#[derive(Clone, Debug)]
pub struct RepetitionStack {
    root: Position,
    /// For each ply, what must repeat: the stones and the side to move.
    positions: [PlainPosition; MAX_PLY + 1],
    /// For each ply, the plies since the last zeroing move: a placement or a capture.
    quiet_plies: [u32; MAX_PLY + 1],
    /// For each ply, the quiet plies that would take it to the move limit.
    plies_to_limit: [u32; MAX_PLY + 1],
    move_limit: u32,
    seen_twice: Vec<PlainPosition>,
}

impl RepetitionStack {
    /// The history of `game`, whose current position is the root.
    pub fn new(game: &Referee) -> Self {
        let rules = game.rules();
        let root = game.position();
        let quiet_plies = game.setup().quiet_plies;
        // Whoever asks for a move beyond the limit does not play by it.
        let (plies_to_limit, move_limit) = match rules.move_limit_in(root).checked_sub(quiet_plies)
        {
            Some(left @ 1..) => (left, rules.usual_move_limit()),
            _ => (u32::MAX, u32::MAX),
        };
        Self {
            root,
            positions: [root.plain(); MAX_PLY + 1],
            quiet_plies: [quiet_plies; MAX_PLY + 1],
            plies_to_limit: [plies_to_limit; MAX_PLY + 1],
            move_limit,
            seen_twice: seen_twice(game),
        }
    }

    pub fn root<P: State>(&self) -> P {
        P::of(self.root)
    }

    /// Plays `mv` in `position`, which stands at `ply`, and returns the next position.
    #[inline(always)]
    pub(super) fn play<G: Game>(
        &mut self,
        game: &G,
        position: G::Position,
        mv: Move,
        ply: usize,
    ) -> G::Position {
        let next = game.play(position, mv);
        self.positions[ply + 1] = next.plain();
        (self.quiet_plies[ply + 1], self.plies_to_limit[ply + 1]) = select_unpredictable(
            mv.is_zeroing(),
            (0, game.move_limit(next, self.move_limit)),
            (self.quiet_plies[ply] + 1, self.plies_to_limit[ply] - 1),
        );
        next
    }

    /// The value of `position`, which stands at `ply`, if the game ends there.
    #[inline(always)]
    pub(super) fn ending<G: Game>(
        &self,
        game: &G,
        position: G::Position,
        ply: usize,
    ) -> Option<Value> {
        match game.outcome(position) {
            Some(_) if game.limit_beats_block() && self.plies_to_limit[ply] == 0 => Some(DRAW),
            Some(outcome) => Some(final_value(outcome, position.plain().side_to_move(), ply)),
            None => self.is_draw(ply).then_some(DRAW),
        }
    }

    #[inline(always)]
    pub(super) fn plies_to_limit(&self, ply: usize) -> u32 {
        self.plies_to_limit[ply]
    }

    /// The plies since the last zeroing move, if the line from the root has one. The game before
    /// the root then no longer matters.
    #[inline(always)]
    pub(super) fn plies_since_zeroing(&self, ply: usize) -> Option<u32> {
        Some(self.quiet_plies[ply]).filter(|&quiet_plies| (quiet_plies as usize) < ply)
    }

    /// The longest win from `ply` that no draw rule can stop, whichever way it goes.
    #[inline(always)]
    pub(super) fn safe_plies(&self, ply: usize) -> u32 {
        self.plies_to_limit(ply) * u32::from(!self.may_repeat_game(ply))
    }

    #[inline(always)]
    fn may_repeat_game(&self, ply: usize) -> bool {
        !self.seen_twice.is_empty() && self.plies_since_zeroing(ply).is_none()
    }

    /// Whether the unfinished position at `ply` is drawn by the move limit or by repetition.
    ///
    /// A position that comes twice within the search counts at once, because the side that chose
    /// to repeat it can do so again. One from the game must really come for the third time.
    #[inline(always)]
    fn is_draw(&self, ply: usize) -> bool {
        if self.plies_to_limit[ply] == 0 {
            return true;
        }
        let position = self.positions[ply];
        let reach = (self.quiet_plies[ply] as usize).min(ply.saturating_sub(1));
        let mut back = 4;
        while back <= reach {
            if self.positions[ply - back] == position {
                return true;
            }
            back += 2;
        }
        // The root is where the search starts, however often it has come before.
        self.may_repeat_game(ply) && ply > 0 && self.was_seen_twice(position)
    }

    fn was_seen_twice(&self, position: PlainPosition) -> bool {
        let key = |seen: &PlainPosition| seen.key();
        (self.seen_twice.binary_search_by_key(&position.key(), key)).is_ok()
    }
}
