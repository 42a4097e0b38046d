//! Tells drawing moves apart, by how easily the opponent goes wrong after them.

use serde::Serialize;

use super::crowd::{Crowd, CrowdMemory};
use super::search::{Budget, Control, Limits, Score, TimeOptions};
use super::state::Engine;
use crate::rules::{Move, Referee};
use crate::tablebase::Wdl;

/// The crowd's nodes for each move.
const NODES: u64 = 4000;

/// How dangerous a drawing move is to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Trap {
    /// The replies that lose.
    pub losing: usize,
    /// All the legal replies.
    pub replies: usize,
    /// How hard it is to meet: the percentage of some short searches that choose a losing reply.
    pub difficulty: u8,
}

impl Engine {
    /// The drawing moves whose replies are all known, the hardest to meet first.
    pub fn traps(&mut self, game: &Referee) -> Vec<(Move, Trap)> {
        let moves = game.legal_moves().into_iter();
        let mut traps = Vec::from_iter(moves.filter_map(|mv| Some((mv, self.trap(game, mv)?))));
        traps.sort_by_key(|(_, trap)| {
            std::cmp::Reverse((trap.difficulty, 1000 * trap.losing / trap.replies))
        });
        traps
    }

    /// `None` unless `mv` draws, the opponent is then to move, and all its replies are known.
    pub(crate) fn trap(&mut self, game: &Referee, mv: Move) -> Option<Trap> {
        let mut after = game.clone();
        after.play(mv).ok()?;
        let moves_again = after.position().side_to_move() == game.position().side_to_move();
        if moves_again || game.outcome().or(after.outcome()).is_some() {
            return None;
        }
        let solved = self.solved_at(game);
        let results = solved.scores(&after).into_iter();
        let results = results.map(|(_, score)| score.and_then(Score::result));
        let results: Vec<Wdl> = results.collect::<Option<_>>()?;
        if results.iter().max() != Some(&Wdl::Draw) {
            return None;
        }
        let losing = results.iter().filter(|&&it| it == Wdl::Loss).count();
        let mut error_rate = 0.0;
        if losing > 0 {
            // A fresh crowd gives the same answer whatever was asked before.
            let mut crowd = Crowd {
                memory: &mut CrowdMemory::new(),
                solved: &solved,
                net: self.resources.net(&game.rules()),
                nodes: 0,
            };
            let control = Control::new();
            let position = after.position().plain();
            let limits = Limits::nodes(NODES);
            let budget = Budget::new(&limits, position, TimeOptions::default(), &control);
            error_rate = crowd.error_rate(&after, Wdl::Draw, budget);
        }
        Some(Trap {
            losing,
            replies: results.len(),
            difficulty: (100.0 * error_rate).round() as u8,
        })
    }
}
