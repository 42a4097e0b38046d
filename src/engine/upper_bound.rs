//! An upper bound from parents: what the tables tell of a move that leads just out of them.
//!
//! The position after a placement could have come from several others, one for each stone that may
//! have been the last. None of those is worth less than its own moves, so the worst of them is the
//! most that the move can be worth.

use super::search::Score;
use crate::rules::{Move, PlainPosition, points};
use crate::tablebase::{Sector, Tables};

/// The most that `position`, right after a zeroing move, is worth to the side that made the move.
/// `None` if the tables hold no parent of it.
pub fn upper_bound(tables: &Tables, position: PlainPosition) -> Option<Score> {
    let rules = tables.rules();
    let game = rules.game.morris;
    // Putting a stone back in hand never leaves a side with more than it began with.
    let may_have_captured = position.my_total() < game.stones.into();
    let placements = points(position.theirs()).flat_map(|to| {
        let step = Move::place(to);
        let closes_mill = game.board.completions(position.theirs() ^ to.bit()) & to.bit() != 0;
        let victims = game.empty(position) * u32::from(closes_mill && may_have_captured);
        let captures = points(victims).map(move |victim| step.taking(victim));
        [step].into_iter().chain(captures)
    });
    let parent_score = |mv: Move| {
        let parent = position.before_placing(mv);
        // Without a table of its own, a parent's value would rest on this very position.
        tables.reach(Sector::of(parent))?;
        let value = tables.value(parent, 0)?;
        // A parent's distance says nothing of this move's.
        let score = Score::from_table(value).without_distance();
        let is_legal = rules.moves(parent.into()).contains(&mv);
        (is_legal && rules.play(parent.into(), mv) == position.into()).then_some(score)
    };
    placements.filter_map(parent_score).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::rules::{Referee, Rules, Variant};
    use crate::tablebase::Wdl;

    #[test]
    fn no_move_is_worth_more_than_its_upper_bound() {
        let mut rng = fastrand::Rng::with_seed(1);
        for variant in [
            Variant::Nine,
            Variant::Twelve,
            Variant::Lasker,
            Variant::Six,
        ] {
            let rules = Rules::new(variant);
            let tables = Engine::standalone(1)
                .solved_at(&Referee::new(rules))
                .tables
                .unwrap();
            let mut refuted = 0;
            for _ in 0..200 {
                let mut game = Referee::new(rules);
                for _ in 0..30 {
                    let Some(mv) = rng.choice(game.legal_moves()) else {
                        break;
                    };
                    game.play(mv).unwrap();
                    let position = game.position().plain();
                    let Some(value) = tables.value(position, 0) else {
                        break;
                    };
                    let Some(most) = upper_bound(&tables, position).and_then(Score::result) else {
                        continue;
                    };
                    let result = (-Score::from_table(value)).result().unwrap_or(Wdl::Draw);
                    assert!(result <= most, "{variant}: {:?}", game.moves());
                    refuted += u32::from(most == Wdl::Loss);
                }
            }
            assert!(refuted > 0, "{variant}");
        }
    }
}
