//! The positions that lead to a node, and the draws that depend on them.

use super::MAX_PLY;
use crate::rules::{Move, Position};

/// The most plies that the search looks back for a repetition.
const LOOK_BACK: usize = 256;

/// The game's recent positions, followed by the line being searched.
#[derive(Clone, Debug)]
pub struct RepetitionStack {
    /// The root is at [`LOOK_BACK`].
    positions: [Position; LOOK_BACK + MAX_PLY + 1],
    /// For each ply, the plies since the last placement or capture.
    quiet_plies: [u32; MAX_PLY + 1],
    /// How many positions before the root are known.
    known: usize,
    move_limit: u32,
    /// Some position has come twice in the game, so that to reach it once more draws.
    has_repeated: bool,
}

impl RepetitionStack {
    /// `earlier` are the positions before `root` that count towards a repetition, oldest first.
    /// A `move_limit` of zero is none.
    pub fn new(earlier: &[Position], root: Position, quiet_plies: u32, move_limit: u32) -> Self {
        let known = earlier.len().min(LOOK_BACK);
        let mut positions = [root; LOOK_BACK + MAX_PLY + 1];
        positions[LOOK_BACK - known..LOOK_BACK].copy_from_slice(&earlier[earlier.len() - known..]);
        let game = &positions[LOOK_BACK - known..=LOOK_BACK];
        Self {
            has_repeated: (1..=known).any(|index| game[..index].contains(&game[index])),
            positions,
            quiet_plies: [quiet_plies; MAX_PLY + 1],
            known,
            // Whoever asks for a move beyond the limit does not play by it.
            move_limit: if quiet_plies < move_limit {
                move_limit
            } else {
                u32::MAX
            },
        }
    }

    pub fn root(&self) -> Position {
        self.positions[LOOK_BACK]
    }

    /// Plays `mv` in `position`, which stands at `ply`, and returns the next position.
    #[inline(always)]
    pub(super) fn play(&mut self, position: Position, mv: Move, ply: usize) -> Position {
        let next = position.after(mv);
        self.positions[LOOK_BACK + ply + 1] = next;
        self.quiet_plies[ply + 1] = (self.quiet_plies[ply] + 1) * u32::from(!mv.is_progress());
        next
    }

    /// The quiet plies that would take the position at `ply` to the move limit.
    #[inline(always)]
    pub(super) fn plies_to_limit(&self, ply: usize) -> u32 {
        self.move_limit.saturating_sub(self.quiet_plies[ply])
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
    pub(super) fn is_draw(&self, ply: usize) -> bool {
        let quiet_plies = self.quiet_plies[ply];
        if quiet_plies >= self.move_limit {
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
