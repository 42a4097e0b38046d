//! Counts move sequences, to check a move generator against others and to time it.

use super::{Game, Move, Position, Referee, Rules, State, with_game};
use crate::cpu::{Cpu, with_cpu};

/// A count of this depth takes so little time that nobody needs to stop it.
const UNBROKEN_DEPTH: u32 = 4;

/// The number of ways to play `depth` plies from `position`, ignoring the draw rules.
fn perft<C: Cpu, G: Game>(cpu: C, game: &G, position: G::Position, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            if depth == 0 {
                return 1;
            }
            let mut leaves = 0;
            game.for_each_move(
                position,
                #[inline(always)]
                |mv| {
                    let next = game.play(position, mv).past_any_pass();
                    // The last ply is counted, not played.
                    leaves += match depth {
                        2 => u64::from(game.count_moves(next)),
                        _ => perft(cpu, game, next, depth - 1),
                    };
                },
            );
            leaves
        },
    )
}

impl Rules {
    pub(crate) fn perft(&self, position: Position, depth: u32) -> u64 {
        with_cpu!(cpu => with_game!(self.game(position), game => {
            perft(cpu, &game, State::of(position), depth)
        }))
    }
}

impl Referee {
    /// The number of ways to play `depth` more plies, ignoring the draw rules.
    pub fn perft(&self, depth: u32) -> u64 {
        self.rules().perft(self.position(), depth)
    }

    /// Each legal move with the ways to play `depth` plies that start with it, unless the count
    /// `is_stopped` first.
    pub(crate) fn perft_by_move(
        &self,
        depth: u32,
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<Vec<(Move, u64)>> {
        by_move(&self.rules(), self.position(), depth, is_stopped)
    }
}

fn by_move(
    rules: &Rules,
    position: Position,
    depth: u32,
    is_stopped: &dyn Fn() -> bool,
) -> Option<Vec<(Move, u64)>> {
    let count = |mv| {
        let next = rules.play(position, mv);
        let leaves = match depth - 1 {
            below @ ..=UNBROKEN_DEPTH => (!is_stopped()).then(|| rules.perft(next, below))?,
            below => by_move(rules, next, below, is_stopped)?
                .iter()
                .map(|count| count.1)
                .sum(),
        };
        Some((mv, leaves))
    };
    let moves = rules.moves(position).into_iter();
    moves.filter(|_| depth > 0).map(count).collect()
}
