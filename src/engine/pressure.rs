//! Pressure: among the moves that keep the result, prefers those that a fallible opponent is least
//! likely to survive.
//!
//! The search's value already leads to positions that stay close to a win for many moves. To that
//! is added a bonus for a trap that the [`Crowd`] falls into, and a penalty for repeating.

use std::sync::{Mutex, PoisonError};

use super::crowd::Crowd;
use super::search::{Adviser, Budget, PRESSURE_CEILING, RootMove, Value};
use crate::rules::Referee;
use crate::tablebase::Wdl;

/// The bonus for a move that all the crowd answers wrongly.
const TRAP_BONUS: f32 = 120.0;
/// The opponent has solved the positions that the game has had, so any safe move beats going back.
const REPETITION_PENALTY: Value = PRESSURE_CEILING - SAFE;

/// Without tables, only a move of at least this value is safe enough to get a bonus.
const SAFE: Value = -5;
/// Without tables, a game of this value counts as lost, so that there is nothing to risk.
const HOPELESS: Value = -250;
/// Pressure may cost so much of the best value where the result is not at stake.
const MOST_GIVEN_UP: Value = 100;

/// All the candidates share half of the nodes, and the most promising few share the rest.
const CANDIDATES: u64 = 12;
const FINALISTS: usize = 3;
/// A shorter search falls for what no real opponent does.
const FEWEST_NODES_EACH: u64 = 400;
/// With fewer nodes for the crowd, the search itself is too short to tell a trap from a missed win.
const FEWEST_NODES: u64 = 6000;

/// The advice for one search.
pub struct Pressure<'a> {
    pub game: &'a Referee,
    /// The result of the moves in question, if the tables give it.
    pub result: Option<Wdl>,
    /// The tables will also guide the moves after this one, so that a narrow path is no risk.
    pub stays_in_tables: bool,
    pub crowd: Mutex<Crowd<'a>>,
}

/// A root move that may be a trap.
struct Candidate {
    index: usize,
    after: Referee,
    error_rate: f32,
}

impl Pressure<'_> {
    /// The result due to the opponent, and the least value at which a move gets its bonus. `None`
    /// if the game needs all the search: to win it, or to hold it.
    fn stakes(&self, best: Value) -> Option<(Wdl, Value)> {
        match self.result {
            Some(Wdl::Win) => None,
            Some(Wdl::Loss) => Some((Wdl::Win, best - MOST_GIVEN_UP)),
            Some(Wdl::Draw) if self.stays_in_tables => Some((Wdl::Draw, best - MOST_GIVEN_UP)),
            None if best <= HOPELESS => Some((Wdl::Win, best - MOST_GIVEN_UP)),
            _ => (SAFE..PRESSURE_CEILING)
                .contains(&best)
                .then_some((Wdl::Draw, SAFE)),
        }
    }

    /// Whether the move that led to `after` repeats a position of the game, or lets the reply do so.
    fn goes_back(&self, after: &Referee) -> bool {
        let position = after.position();
        let replies = after.legal_moves().into_iter();
        let next = replies.map(|reply| after.rules().play(position, reply));
        (next.chain([position])).any(|it| self.game.repeatable().contains(&it))
    }

    /// The candidates that fool the crowd, by successive halving.
    fn traps(
        &self,
        mut candidates: Vec<Candidate>,
        due: Wdl,
        budget: Budget,
    ) -> (Vec<Candidate>, u64) {
        let mut crowd = self.crowd.lock().unwrap_or_else(PoisonError::into_inner);
        let nodes = budget.nodes / 2;
        candidates.truncate(CANDIDATES.min(nodes / FEWEST_NODES_EACH) as usize);
        let first_round = Some(candidates.len()).filter(|&count| count > FINALISTS);
        for round_size in first_round.into_iter().chain([FINALISTS]) {
            candidates.truncate(round_size);
            let each = budget.part(nodes / round_size as u64);
            for candidate in &mut candidates {
                candidate.error_rate = match budget.is_spent(0) {
                    true => 0.0,
                    false => crowd.error_rate(&candidate.after, due, each),
                };
            }
            candidates.retain(|it| it.error_rate * TRAP_BONUS >= 1.0);
            candidates.sort_by(|one, other| other.error_rate.total_cmp(&one.error_rate));
        }
        (candidates, crowd.nodes)
    }
}

impl Adviser for Pressure<'_> {
    fn floor(&self, best: Value) -> Option<Value> {
        self.stakes(best).map(|(_, floor)| floor)
    }

    fn advise(&self, moves: &mut [RootMove], safe: usize, best: Value, budget: Budget) -> u64 {
        let Some((due, _)) = self.stakes(best) else {
            return 0;
        };
        let mover = self.game.position().side_to_move();
        let seeks_traps = safe > 1 && budget.nodes >= FEWEST_NODES;
        let mut candidates = Vec::new();
        for (index, root_move) in moves.iter_mut().enumerate() {
            let mut after = self.game.clone();
            let goes_on = after.play(root_move.mv).is_ok() && after.outcome().is_none();
            // In a lost game, a draw is welcome.
            if due == Wdl::Draw && (!goes_on || self.goes_back(&after)) {
                root_move.pressure = -REPETITION_PENALTY;
                continue;
            }
            let awaits_reply = goes_on && after.position().side_to_move() != mover;
            if seeks_traps && index < safe && awaits_reply {
                candidates.push(Candidate {
                    index,
                    after,
                    error_rate: 0.0,
                });
            }
        }
        let (traps, nodes) = self.traps(candidates, due, budget);
        for trap in traps {
            moves[trap.index].pressure = (TRAP_BONUS * trap.error_rate) as Value;
        }
        nodes
    }
}
