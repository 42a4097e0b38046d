//! What the tables tell of a move that leads just out of them.
//!
//! The position after a placement could have come from several others, one for each stone that may
//! have been the last. None of those is worth less than its own moves, so the worst of them is the
//! most that the move can be worth.

use crate::rules::{Game, Move, PlainPosition, points};
use crate::tablebase::{Tables, Wdl};

/// The best result that the side that has just moved can have in `position`.
pub fn upper_bound(tables: &Tables, position: PlainPosition) -> Wdl {
    let game = tables.rules().game;
    let is_legal = |&(before, mv): &(PlainPosition, Move)| game.moves(before).contains(&mv);
    let placements = points(position.theirs()).flat_map(|to| {
        let step = Move::place(to);
        let captures = points(game.empty(position)).map(move |victim| step.taking(victim));
        let closes_mill = game.board.completions(position.theirs() ^ to.bit()) & to.bit() != 0;
        [step]
            .into_iter()
            .chain(captures.filter(move |_| closes_mill))
    });
    placements
        .map(|mv| (position.before_placing(mv), mv))
        .filter(|(before, _)| before.my_total().max(before.their_total()) <= game.stones.into())
        .filter(is_legal)
        .filter_map(|(before, _)| Some(tables.probe(before)?.wdl))
        .min()
        .unwrap_or(Wdl::Win)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::rules::Referee;

    #[test]
    fn no_move_is_worth_more_than_its_ceiling() {
        let mut rng = fastrand::Rng::with_seed(1);
        for name in ["nine", "twelve", "lasker", "six"] {
            let mut engine = Engine::new();
            engine.set_option("TablePath", "").unwrap();
            engine.set_option("Game", name).unwrap();
            let rules = engine.rules();
            let tables = engine.solved(rules).tables.unwrap();
            let mut proven_losses = 0;
            for _ in 0..200 {
                let mut game = Referee::new(rules);
                for _ in 0..30 {
                    let Some(mv) = rng.choice(game.legal_moves()) else {
                        break;
                    };
                    game.play(mv).unwrap();
                    let position = game.position().plain();
                    let Some(exact) = tables.probe(position) else {
                        break;
                    };
                    let most = upper_bound(&tables, position);
                    assert!(exact.backed_up().wdl <= most, "{name}: {:?}", game.moves());
                    proven_losses += u32::from(most == Wdl::Loss);
                }
            }
            assert!(proven_losses > 0, "{name}");
        }
    }
}
