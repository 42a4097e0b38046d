//! Finds the move that lost a game.

use super::verdict::INACCURACY;
use super::{Assessment, Evaluation, Verdict};
use crate::rules::Player;
use crate::study::record::GameResult;

/// A side that expects no more than this, as when a stone behind, is taken to be losing.
const LOSING: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LosingMove {
    /// Its place in the main line, from 0.
    pub index: usize,
    /// The game could be held before it, and at no turn after it.
    pub proven: bool,
}

/// The side that stands to lose in the last position, unless the result says otherwise. A side
/// that resigned or ran out of time in a sound position lost by no move.
fn loser(moves: &[Assessment], result: GameResult) -> Option<Player> {
    let last = moves.last()?;
    let loser = match last.played.value.expectation() {
        share if share <= LOSING => last.mover,
        share if share >= 1.0 - LOSING => last.mover.opponent(),
        _ => return None,
    };
    [GameResult::Unknown, GameResult::Win(loser.opponent())]
        .contains(&result)
        .then_some(loser)
}

pub fn losing_move(moves: &[Assessment], result: GameResult) -> Option<LosingMove> {
    let loser = loser(moves, result)?;
    let own: Vec<usize> = (0..moves.len())
        .filter(|&index| moves[index].mover == loser)
        .collect();
    let is_lost = |value| matches!(value, Evaluation::Loss(_));
    let last_chance = own
        .iter()
        .rposition(|&index| !is_lost(moves[index].best.value))?;
    let (index, own) = (own[last_chance], &own[..=last_chance]);
    let assessment = &moves[index];
    if assessment.proven && assessment.verdict == Verdict::Blunder {
        return Some(LosingMove {
            index,
            proven: true,
        });
    }

    // A search may see a loss only some moves after its cause, so look for the steepest fall:
    // since the loser last stood level if there is a clear one, and otherwise since play was
    // last known to be sound.
    let fall = |index: usize| {
        moves[index].best.value.expectation() - moves[index].played.value.expectation()
    };
    let steepest_since = |sound: fn(Evaluation) -> bool| {
        let recent = own
            .iter()
            .rev()
            .take_while(|&&index| !sound(moves[index].played.value));
        recent.copied().max_by(|&a, &b| fall(a).total_cmp(&fall(b)))
    };
    let index = steepest_since(|value| value.expectation() >= 0.5)
        .filter(|&index| fall(index) >= INACCURACY)
        .or_else(|| steepest_since(|value| value.is_exact() && value.expectation() >= 0.5))
        .filter(|&index| fall(index) > 0.0)?;
    Some(LosingMove {
        index,
        proven: false,
    })
}
