//! The positions that lead to a node, and the draws that depend on them.

use std::hint::select_unpredictable;

use super::limits::MAX_PLY;
use super::value::{DRAW, Value, final_value};
use crate::rules::{Game, Move, PlainPosition, Position, Referee, State};

/// The most plies that the search looks back for a repetition.
const LOOK_BACK: usize = 256;

/// The game's recent positions, followed by the line being searched.
#[derive(Clone, Debug)]
pub struct RepetitionStack {
    root: Position,
    /// The root is at [`LOOK_BACK`]. Only the stones and the side to move need to repeat.
    positions: [PlainPosition; LOOK_BACK + MAX_PLY + 1],
    /// For each ply, the plies since the last placement or capture.
    quiet_plies: [u32; MAX_PLY + 1],
    /// For each ply, the quiet plies that would take it to the move limit.
    plies_to_limit: [u32; MAX_PLY + 1],
    /// How many positions before the root are known.
    known: usize,
    move_limit: u32,
    /// Some position has come twice in the game, so that to reach it once more draws.
    has_repeated: bool,
}

impl RepetitionStack {
    /// The history of `game`, whose current position is the root.
    pub fn new(game: &Referee) -> Self {
        let (rules, root, quiet_plies) = (game.rules(), game.position(), game.setup().quiet_plies);
        let history = game.repeatable();
        let known = (history.len() - 1).min(LOOK_BACK) * usize::from(rules.repetition());
        let mut positions = [root.plain(); LOOK_BACK + MAX_PLY + 1];
        let seen = &mut positions[LOOK_BACK - known..=LOOK_BACK];
        for (slot, position) in seen.iter_mut().rev().zip(history.iter().rev()) {
            *slot = position.plain();
        }
        // Whoever asks for a move beyond the limit does not play by it.
        let (plies_to_limit, move_limit) = match rules.move_limit_in(root).checked_sub(quiet_plies)
        {
            Some(left @ 1..) => (left, rules.usual_move_limit()),
            _ => (u32::MAX, u32::MAX),
        };
        Self {
            has_repeated: (1..=known).any(|index| seen[..index].contains(&seen[index])),
            root,
            positions,
            quiet_plies: [quiet_plies; MAX_PLY + 1],
            plies_to_limit: [plies_to_limit; MAX_PLY + 1],
            known,
            move_limit,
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
        self.positions[LOOK_BACK + ply + 1] = next.plain();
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

    /// The length of a win from `ply` that no draw rule can stop, if it was found without them.
    #[inline(always)]
    pub(super) fn safe_plies(&self, ply: usize) -> u32 {
        let may_repeat = self.has_repeated && self.quiet_plies[ply] as usize >= ply;
        self.plies_to_limit(ply) * u32::from(!may_repeat)
    }

    /// Whether the unfinished position at `ply` is drawn by the move limit or by repetition.
    ///
    /// A position that comes twice within the search counts at once, because the side that chose
    /// to repeat it can do so again. One from the game must really come for the third time.
    #[inline(always)]
    fn is_draw(&self, ply: usize) -> bool {
        let quiet_plies = self.quiet_plies[ply];
        if self.plies_to_limit[ply] == 0 {
            return true;
        }
        let here = LOOK_BACK + ply;
        let reach = (quiet_plies as usize).min(self.known + ply);
        let (mut back, mut seen) = (4, false);
        while back <= reach {
            if self.positions[here - back] == self.positions[here] {
                if back < ply || seen {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }
}
