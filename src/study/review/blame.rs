//! Finds the move that lost a game.

use super::assessment::Assessment;
use super::verdict::{MISTAKE, Verdict};
use crate::engine::{Score, Wdl};
use crate::rules::Player;
use crate::study::record::GameResult;

/// A side that expects no more than this is taken to be losing.
const LOSING: f64 = 0.3;
/// One that expects at least this stands about level.
const LEVEL: f64 = 0.5 - MISTAKE;

/// The move that lost a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    let holds = |value: Score| value.result().is_some_and(|result| result != Wdl::Loss);
    // Nothing lost the game before the last position that is known to hold.
    let held = moves.iter().enumerate().rev().find_map(|(index, mv)| {
        let is_own = mv.mover == loser;
        let value = mv.played.value;
        let held_after = holds(if is_own { value } else { -value });
        let held_before = is_own && holds(mv.best.value);
        (held_after || held_before).then_some(index + usize::from(held_after))
    });
    let own: Vec<usize> = (held.unwrap_or(0)..moves.len())
        .filter(|&index| moves[index].mover == loser)
        .collect();
    let is_lost = |&index: &usize| moves[index].best.value.result() == Some(Wdl::Loss);
    let (own, later) = own.split_at(own.iter().rposition(|index| !is_lost(index))? + 1);
    let index = own[own.len() - 1];
    let loses = moves[index].played.value.result() == Some(Wdl::Loss);
    if loses && moves[index].proven && moves[index].verdict == Verdict::Blunder {
        let proven = (later.iter()).all(|&later| moves[later].best.value.is_proven());
        return Some(LosingMove { index, proven });
    }

    // A search may see a loss only some moves after its cause, so look for the steepest fall. An
    // error after which the loser stood level again did not lose the game.
    let before = |index: usize| moves[index].best.value.expectation();
    let fall = |index: usize| before(index) - moves[index].played.value.expectation();
    let last_level = own.iter().rposition(|&index| before(index) >= LEVEL);
    let suspects = own[last_level.unwrap_or(0)..].iter().copied();
    let index = suspects
        .rev()
        .max_by(|&a, &b| fall(a).total_cmp(&fall(b)))
        .filter(|&index| fall(index) > 0.0)?;
    Some(LosingMove {
        index,
        proven: false,
    })
}
