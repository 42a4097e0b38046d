//! Tells drawing moves apart, by how many ways to go wrong they leave the opponent.

use serde::Serialize;

use crate::engine::{Engine, Score, Wdl};
use crate::rules::{Move, Referee};

/// How dangerous a drawing move is to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trap {
    /// The replies that lose.
    pub losing: usize,
    /// All the legal replies.
    pub replies: usize,
}

/// Counts the replies to `mv`, if it draws, the opponent is then to move, and all are known.
pub fn trap(engine: &mut Engine, game: &Referee, mv: Move) -> Option<Trap> {
    let mut after = game.clone();
    after.play(mv).ok()?;
    let moves_again = after.position().side_to_move() == game.position().side_to_move();
    if moves_again || after.outcome().is_some() {
        return None;
    }
    let results = engine.probe_scores(&after).into_iter();
    let results = results.map(|(_, score)| score.and_then(Score::result));
    let results: Vec<Wdl> = results.collect::<Option<_>>()?;
    (results.iter().max() == Some(&Wdl::Draw)).then(|| Trap {
        losing: results.iter().filter(|&&it| it == Wdl::Loss).count(),
        replies: results.len(),
    })
}
