//! Looks for a fact that tells a bad move from a better one.

use super::aim::{Aim, Finding, NODES, looks_like, shows_again};
use super::forcing::{Goal, NodeBudget, first_forcing};
use super::patterns::{closes_mill, free_slides, mill_moves, slides_to_mill};
use super::reason::{MoveReason, Tactic};
use super::scene::Scene;
use crate::rules::{Move, PointSet};
use crate::tablebase::Tables;

/// The most moves in which a decisive stone is looked for.
const DECISIVE_MOVES: u32 = 5;
/// A smaller loss of room is about as common in good moves as in bad ones.
const LEAST_ROOM_LOST: u32 = 2;

/// A bad move beside a better one. After each of them the opponent is to move.
pub struct Comparison {
    pub before: Scene,
    pub played: Move,
    pub better: Move,
    pub after_played: Scene,
    pub after_better: Scene,
    /// The replies to the move played that are not known to be errors.
    pub sound_replies: Vec<Move>,
}

impl Comparison {
    /// A tactic that the opponent has after the move played, and not after the better one.
    pub fn allowed(&self, aim: Aim, budget: &mut NodeBudget) -> Finding {
        let Some((reply, tactic)) = aim.find(&self.after_played, &self.sound_replies, budget)?
        else {
            return Ok(None);
        };
        let other = &self.after_better;
        let either_way = shows_again(other, reply, &tactic)
            || aim.find(other, &other.moves(), budget)?.is_some();
        Ok((!either_way).then(|| self.allows(reply, tactic)))
    }

    /// A tactic that the better move has, and the move played has not.
    pub fn missed(&self, aim: Aim, budget: &mut NodeBudget) -> Finding {
        let Some((_, tactic)) = aim.find(&self.before, &[self.better], budget)? else {
            return Ok(None);
        };
        let better = self.better_text();
        let either_way = looks_like(&self.before, self.played, &tactic)
            || aim.find(&self.before, &[self.played], budget)?.is_some();
        Ok((!either_way).then_some(MoveReason::Misses { better, tactic }))
    }

    /// Where both moves allow a mill: one that only the move played allows.
    pub fn other_mill(&self) -> Option<MoveReason> {
        let rules = self.before.rules;
        let others = mill_moves(rules, self.after_better.position);
        let open_anyway: PointSet = others.map(Move::to).collect();
        let reply = *self.sound_replies.iter().find(|&&reply| {
            closes_mill(rules, self.after_played.position, reply)
                && !open_anyway.contains(reply.to())
        })?;
        let point = rules.point_name(reply.to()).into();
        Some(self.allows(reply, Tactic::Mill { point }))
    }

    /// Against a flying side, which builds a mill wherever it likes, only a mill of one's own helps.
    pub fn scattered(&self) -> Option<MoveReason> {
        let rules = self.before.rules;
        if !(rules.regional()?.morris).flies(self.after_played.position.plain()) {
            return None;
        }
        let count = |scene: &Scene| slides_to_mill(rules, scene.position, self.before.mover());
        let slides = count(&self.after_played)?;
        let better_slides = count(&self.after_better)?;
        (0 < better_slides && better_slides < slides).then(|| MoveReason::Scatters {
            slides,
            better: self.better_text(),
            better_slides,
        })
    }

    /// Where a stone goes either way: that only after the move played the game goes with it. The
    /// caller knows that the better move does not lose.
    pub fn decisive_stone(&self, tables: &Tables) -> Option<MoveReason> {
        let goal = Goal::DecisiveStone(tables);
        let budget = &mut NodeBudget(NODES);
        for moves in 1..=DECISIVE_MOVES {
            let found = first_forcing(&self.after_played, &self.sound_replies, goal, moves, budget);
            if let Some(reply) = found.ok()? {
                return Some(self.allows(reply, Tactic::DecisiveStone { moves }));
            }
        }
        None
    }

    /// While both sides slide, the one with less room is the first to run out of safe moves.
    pub fn cramped(&self) -> Option<MoveReason> {
        let count = |it: &Scene| free_slides(it.rules, it.position, self.before.mover());
        let slides @ [own, other] = count(&self.after_played)?;
        let better_slides @ [better_own, better_other] = count(&self.after_better)?;
        (better_own + other >= own + better_other + LEAST_ROOM_LOST).then(|| MoveReason::Cramps {
            slides,
            better: self.better_text(),
            better_slides,
        })
    }

    fn allows(&self, reply: Move, tactic: Tactic) -> MoveReason {
        let rules = self.before.rules;
        let was_threatened = self.before.passed().is_some_and(|passed| {
            mill_moves(rules, passed.position).any(|threat| threat.to() == reply.to())
        });
        match tactic {
            Tactic::Mill { point } if was_threatened => MoveReason::LeavesMillOpen { point },
            tactic => MoveReason::Allows {
                reply: rules.move_text(reply),
                tactic,
            },
        }
    }

    fn better_text(&self) -> String {
        self.before.rules.move_text(self.better)
    }
}
