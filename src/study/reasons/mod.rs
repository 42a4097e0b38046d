//! Says why a move is good or bad, from facts that are checked on the board.
//!
//! A fact explains a bad move only if it tells that move from the better one: a mill that both
//! allow is no reason. Where no fact does, nothing is said.

mod aim;
mod comparison;
mod forcing;
mod patterns;
mod reason;
mod scene;
#[cfg(test)]
mod tests;

pub use reason::{MoveReason, Tactic};

use crate::engine::{Engine, Score, Wdl};
use crate::rules::{Move, Reason, Referee};
use aim::{Aim, Finding, first_reason, shows_again};
use comparison::Comparison;
use forcing::NodeBudget;
use scene::Scene;

/// What a good move does: its own tactic, or the opponent's that it stops. `game` stands before it.
pub fn why_good(game: &Referee, mv: Move) -> Option<MoveReason> {
    let after = played_on(game, mv)?;
    if let Some(tactic) = draw_by_rule(&after) {
        return Some(MoveReason::Achieves { tactic });
    }
    let before = Scene::of(game);
    let after = Scene::of(&after);
    first_reason(|aim, budget| match aim.find(&before, &[mv], budget)? {
        Some((_, tactic)) => Ok(Some(MoveReason::Achieves { tactic })),
        None => prevented(aim, &before, &after, budget),
    })
}

/// What is wrong with `played`, given that `better` is better. `game` stands before them. The
/// engine is asked only for exact values.
pub fn why_bad(
    engine: &mut Engine,
    game: &Referee,
    played: Move,
    better: Move,
) -> Option<MoveReason> {
    if played.is_same_turn(better) {
        return None;
    }
    let after_played = played_on(game, played)?;
    let after_better = played_on(game, better)?;
    if let Some(tactic) = draw_by_rule(&after_played) {
        return Some(MoveReason::Achieves { tactic });
    }
    let scores = engine.probe_scores(game);
    let score = |mv: Move| scores.iter().find(|known| known.0.is_same_turn(mv))?.1;
    if score(played) == Some(Score::CursedWin) {
        return Some(MoveReason::OutOfTime);
    }
    let mover = game.position().side_to_move();
    let passes_turn = |after: &Referee| after.position().side_to_move() != mover;
    let comparison = Comparison {
        before: Scene::of(game),
        played,
        better,
        after_played: Scene::of(&after_played),
        after_better: Scene::of(&after_better),
        sound_replies: sound_replies(engine, &after_played),
    };
    if !passes_turn(&after_played) || !passes_turn(&after_better) {
        return first_reason(|aim, budget| comparison.missed(aim, budget));
    }
    let better_holds = score(better).and_then(Score::result) > Some(Wdl::Loss);
    let played_loses = score(played).and_then(Score::result) == Some(Wdl::Loss);
    let tables = (engine.solved_at(game).tables).filter(|_| played_loses && better_holds);
    first_reason(|aim, budget| match comparison.allowed(aim, budget)? {
        None => comparison.missed(aim, budget),
        reason => Ok(reason),
    })
    .or_else(|| comparison.other_mill())
    .or_else(|| comparison.scattered())
    .or_else(|| comparison.decisive_stone(tables.as_deref()?))
    .or_else(|| comparison.cramped())
}

/// A tactic that the opponent threatened, and no longer has in `after`.
fn prevented(aim: Aim, before: &Scene, after: &Scene, budget: &mut NodeBudget) -> Finding {
    // Given a free move, a side nearly always has some long win, which nobody would call a threat.
    let is_threat = matches!(aim, Aim::Win(..=2) | Aim::Stone(..=2) | Aim::Mill);
    let Some(passed) = before.passed().filter(|_| is_threat) else {
        return Ok(None);
    };
    let Some((threat, tactic)) = aim.find(&passed, &passed.moves(), budget)? else {
        return Ok(None);
    };
    let is_stopped = after.mover() != before.mover()
        && !shows_again(after, threat, &tactic)
        && aim.find(after, &after.moves(), budget)?.is_none();
    let threat = before.rules.move_text(threat);
    Ok(is_stopped.then_some(MoveReason::Prevents { threat, tactic }))
}

fn played_on(game: &Referee, mv: Move) -> Option<Referee> {
    let mut after = game.clone();
    after.play(mv).ok()?;
    Some(after)
}

fn draw_by_rule(game: &Referee) -> Option<Tactic> {
    match game.outcome()?.reason {
        Reason::Repetition => Some(Tactic::Repetition),
        Reason::MoveLimit => Some(Tactic::MoveLimit),
        _ => None,
    }
}

/// The legal moves, less those that are known to give a worse result than another.
fn sound_replies(engine: &mut Engine, game: &Referee) -> Vec<Move> {
    let replies = engine.probe_scores(game).into_iter();
    let replies = Vec::from_iter(replies.map(|(mv, score)| (mv, score.and_then(Score::result))));
    let best = replies.iter().filter_map(|reply| reply.1).max();
    let sound = (replies.iter()).filter(|(_, result)| result.is_none() || *result == best);
    sound.map(|reply| reply.0).collect()
}
