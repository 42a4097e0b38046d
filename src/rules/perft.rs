//! Counts move sequences, to check a move generator against others and to time it.

use super::{Game, Position};
use crate::cpu::Cpu;

/// The number of ways to play `depth` plies from `position`, ignoring the draw rules.
pub fn perft<C: Cpu, G: Game>(cpu: C, game: &G, position: Position, depth: u32) -> u64 {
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
                    // The last ply is counted, not played.
                    leaves += match depth {
                        2 => u64::from(game.count_moves(position.after(mv))),
                        _ => perft(cpu, game, position.after(mv), depth - 1),
                    };
                },
            );
            leaves
        },
    )
}
