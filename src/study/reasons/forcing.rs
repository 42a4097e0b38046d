//! Proves that a move reaches a goal whatever the replies: a small AND/OR search, as for a mating
//! problem. It has no evaluation, so what it finds is a fact. Its pruning can only make it miss one.

use std::collections::HashSet;

use super::scene::{Scene, lead};
use crate::rules::morris::{FEWEST_STONES, Morris};
use crate::rules::{Game, Move, Outcome, PlainPosition, Reason, State, with_game};
use crate::tablebase::{Tables, Wdl};

/// A side that places or flies has so many moves that longer lines are looked for only among its
/// captures and threats (threat-space search).
const FULL_WIDTH_MOVES: u32 = 3;
/// A probe may have to read a block of a table, so it counts as many positions.
const NODES_PER_PROBE: u32 = 500;

/// What the attacker, who makes the first move, is after. A won game serves for a stone too.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    Win,
    Blockade,
    /// To gain a stone that the next reply does not win back.
    Stone,
    /// To gain a stone, and have a position that these tables prove won.
    DecisiveStone(&'a Tables),
}

/// The positions that searches may still visit. Counting them, and not time, keeps reasons the same
/// on every machine.
pub struct NodeBudget(pub u32);

/// The search ended before it knew.
pub struct OutOfNodes;

impl NodeBudget {
    fn spend(&mut self, nodes: u32) -> Result<(), OutOfNodes> {
        self.0 = self.0.checked_sub(nodes).ok_or(OutOfNodes)?;
        Ok(())
    }
}

/// The first of `candidates` that reaches the goal within `moves` of its side, under the draw rules.
pub fn first_forcing(
    scene: &Scene,
    candidates: &[Move],
    goal: Goal,
    moves: u32,
    budget: &mut NodeBudget,
) -> Result<Option<Move>, OutOfNodes> {
    with_game!(scene.rules.game(scene.position), game => {
        let mut search = Search {
            game,
            morris: scene.rules.regional().map(|rings| rings.morris),
            scene,
            goal,
            moves,
            usual_move_limit: scene.rules.usual_move_limit(),
            killers: vec![[None; 2]; moves as usize + 1],
            failures: HashSet::new(),
            budget,
        };
        for &mv in candidates {
            if search.after(State::of(scene.position), mv, scene.quiet_plies, moves - 1)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    })
}

struct Search<'a, G> {
    game: G,
    morris: Option<Morris>,
    scene: &'a Scene,
    goal: Goal<'a>,
    moves: u32,
    usual_move_limit: u32,
    /// By moves left and side, the move that last settled such a node. It is tried first.
    killers: Vec<[Option<Move>; 2]>,
    /// The keys, with the moves left, from which the attacker has failed. A success is not kept,
    /// since by another path the move limit might come first.
    failures: HashSet<(u64, u32)>,
    budget: &'a mut NodeBudget,
}

impl<G: Game> Search<'_, G> {
    /// Whether the goal is reached after `mv`, with `moves_left` more of the attacker's.
    fn after(
        &mut self,
        before: G::Position,
        mv: Move,
        quiet_plies: u32,
        moves_left: u32,
    ) -> Result<bool, OutOfNodes> {
        self.budget.spend(1)?;
        let position = self.game.play(before, mv).past_any_pass();
        let plain = position.plain();
        let quiet_plies = if mv.is_zeroing() { 0 } else { quiet_plies + 1 };
        let is_late = quiet_plies >= self.game.move_limit(position, self.usual_move_limit);
        if let Some(outcome) = self.game.outcome(position) {
            return Ok(self.is_goal(outcome) && !(is_late && self.game.limit_beats_block()));
        }
        // A shortest forced line repeats nothing itself, so only the game's history can draw it.
        if is_late || quiet_plies > 0 && self.scene.seen_twice.contains(&plain) {
            return Ok(false);
        }
        let attacker = self.scene.mover();
        let attacks = plain.side_to_move() == attacker;
        let has_stone = self.wants_stone()
            && lead(plain, attacker) > lead(self.scene.position.plain(), attacker);
        if has_stone && attacks && self.is_enough(position, quiet_plies)? {
            return Ok(true);
        }
        let awaits_reply = has_stone && !attacks;
        if !awaits_reply && (moves_left == 0 || self.is_hopeless(plain, mv, moves_left)) {
            return Ok(false);
        }
        let entry = (position.key(), moves_left);
        if moves_left > 0 && self.failures.contains(&entry) {
            return Ok(false);
        }
        let succeeds = self.expand(position, quiet_plies, moves_left)?;
        if moves_left > 0 && !succeeds {
            self.failures.insert(entry);
        }
        Ok(succeeds)
    }

    /// The attacker needs one move that succeeds, and the defender one that does not.
    fn expand(
        &mut self,
        position: G::Position,
        quiet_plies: u32,
        moves_left: u32,
    ) -> Result<bool, OutOfNodes> {
        let attacks = position.plain().side_to_move() == self.scene.mover();
        let killer = self.killers[moves_left as usize][usize::from(attacks)];
        let mut moves = self.game.moves(position);
        moves.sort_by_key(|&mv| (mv.capture().is_none(), Some(mv) != killer));
        for mv in moves {
            if self.after(position, mv, quiet_plies, moves_left - u32::from(attacks))? == attacks {
                self.killers[moves_left as usize][usize::from(attacks)] = Some(mv);
                return Ok(attacks);
            }
        }
        Ok(!attacks)
    }

    /// Whether a line is not worth following. `last` is the move that led to `position`.
    fn is_hopeless(&self, position: PlainPosition, last: Move, moves_left: u32) -> bool {
        let Some(morris) = self.morris else {
            return false;
        };
        let own = position.seen_by(self.scene.mover());
        let can_run_out = own.their_total() < FEWEST_STONES + moves_left;
        let can_be_blocked = u32::from(own.their_hand()) <= moves_left;
        if !self.wants_stone() && !can_run_out && !can_be_blocked {
            return true;
        }
        let is_wide = own.my_hand() > 0 || morris.flies(own);
        let needs_threat =
            self.wants_stone() && moves_left == 1 || is_wide && self.moves > FULL_WIDTH_MOVES;
        let has_threat = morris.board.completions(own.mine()) & morris.empty(own) != 0;
        let has_just_moved = own != position;
        needs_threat && has_just_moved && !has_threat && last.capture().is_none()
    }

    fn wants_stone(&self) -> bool {
        matches!(self.goal, Goal::Stone | Goal::DecisiveStone(_))
    }

    /// Whether the stone that the attacker, who is to move, has gained meets the goal.
    fn is_enough(&mut self, position: G::Position, quiet_plies: u32) -> Result<bool, OutOfNodes> {
        let Goal::DecisiveStone(tables) = self.goal else {
            return Ok(true);
        };
        self.budget.spend(NODES_PER_PROBE)?;
        let value = tables.value(position, quiet_plies);
        Ok(value.is_some_and(|value| value.is_proven && value.wdl == Wdl::Win))
    }

    fn is_goal(&self, outcome: Outcome) -> bool {
        let is_right_ending =
            !matches!(self.goal, Goal::Blockade) || outcome.reason == Reason::Blocked;
        outcome.winner == Some(self.scene.mover()) && is_right_ending
    }
}
