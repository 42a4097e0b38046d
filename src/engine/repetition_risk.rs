//! Whether repetition can spoil a win from the tables, which know nothing of the game's history.
//!
//! With best play the winner's distance falls at every ply, so no position comes twice on the way.
//! The only danger is a position that the game has already seen twice, that is won for the same
//! side, and that is nearer to the goal.

use super::search::{Score, seen_twice};
use super::solved::Solved;
use crate::rules::{PlainPosition, Player, Referee, Setup};
use crate::tablebase::Wdl;

/// So many positions are probed at most, which keeps a move in a very long game cheap.
const MAX_PROBED: usize = 64;

/// The least distances among the positions that may lie on one side's way. Unknown ones are zero.
#[derive(Clone, Copy)]
struct Nearest {
    plies: u32,
    dtz: u16,
}

/// The positions that would draw a game if they came once more.
pub struct RepetitionRisk<'a> {
    solved: &'a Solved,
    seen_twice: Vec<PlainPosition>,
    /// For White's wins and for Black's.
    nearest: [Option<Nearest>; 2],
}

impl<'a> RepetitionRisk<'a> {
    pub fn new(solved: &'a Solved, game: &Referee) -> Self {
        let seen_twice = seen_twice(game);
        let mut nearest = [None::<Nearest>; 2];
        for (index, &seen) in seen_twice.iter().enumerate().take(MAX_PROBED + 1) {
            let setup = solved.rules.setup(seen);
            let score = (index < MAX_PROBED).then(|| solved.score(setup)).flatten();
            let winners = match score.and_then(Score::result) {
                Some(Wdl::Win) => &[seen.side_to_move()][..],
                Some(Wdl::Loss) => &[seen.side_to_move().opponent()],
                Some(Wdl::Draw) => continue,
                None => &Player::BOTH,
            };
            let plies = score.and_then(Score::plies).unwrap_or(0);
            let dtz = score.and_then(|_| solved.dtz(setup.position)).unwrap_or(0);
            for &winner in winners {
                let least = nearest[winner as usize].get_or_insert(Nearest { plies, dtz });
                least.plies = least.plies.min(plies);
                least.dtz = least.dtz.min(dtz);
            }
        }
        Self {
            solved,
            seen_twice,
            nearest,
        }
    }

    /// Whether a quiet move to `next` draws at once.
    pub fn repeats(&self, next: Setup) -> bool {
        next.quiet_plies > 0 && self.seen_twice.contains(&next.position.plain())
    }

    /// What is left of the tables' `score` for the game's current position, or for one that a
    /// quiet move leads to.
    pub fn qualify(&self, score: Score, setup: Setup) -> Score {
        let mover = setup.position.side_to_move();
        let winner = match score.result() {
            Some(Wdl::Win) => mover,
            Some(Wdl::Loss) => mover.opponent(),
            _ => return score,
        };
        let Some(nearest) = self.nearest[winner as usize] else {
            return score;
        };
        if score
            .plies()
            .is_some_and(|plies| plies <= nearest.plies.max(1))
        {
            return score;
        }
        if (self.solved.dtz(setup.position)).is_some_and(|dtz| dtz <= nearest.dtz.max(1)) {
            return score.without_distance();
        }
        // Repetition only makes draws, so the winner cannot end up with less than one.
        if winner != mover && self.can_repeat(setup) {
            return Score::Draw;
        }
        score.unproven()
    }

    fn can_repeat(&self, setup: Setup) -> bool {
        let mut moves = self.solved.rules.moves(setup.position).into_iter();
        moves.any(|mv| self.repeats(self.solved.after(setup, mv)))
    }
}
