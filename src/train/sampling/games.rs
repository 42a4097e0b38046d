//! Positions from plausible games.

use std::collections::BTreeMap;

use fastrand::Rng;
use rayon::prelude::*;

use super::lookup::{Phase, SampleError};
use super::stages::Stages;
use crate::cpu::{Cpu, with_cpu};
use crate::engine::eval::Classic;
use crate::engine::search::{Evaluator, Value};
use crate::rules::{Game, Move, PlainPosition, Position};
use crate::tablebase::{Exact, TableRules, Tables};

/// A game gives about so many positions.
pub const POSITIONS_PER_GAME: usize = 128;
/// Each position of a game gives so many of its children.
const CHILDREN: usize = 5;
/// One move in so many is played even if it gives the result away.
const MOVES_PER_UNCHECKED: u32 = 14;
/// A game goes on for about so many plies after the last placement or capture.
const QUIET_PLIES: u32 = 24;

/// What all the games share.
struct Generator<'a> {
    tables: &'a Tables,
    rules: TableRules,
    stages: Stages,
}

/// One game, whose moves look good and, but for a few mistakes, keep the result.
struct Playout {
    number: usize,
    rng: Rng,
    position: Position,
    value: Exact,
    /// How far it misjudges moves.
    noise: Value,
    /// Whether it prefers nearer wins and later losses.
    is_purposeful: bool,
    is_over: bool,
    kept: Vec<PlainPosition>,
}

/// A move that has been looked up.
#[derive(Clone, Copy)]
struct Choice {
    mv: Move,
    next: Position,
    /// For the side to move in `next`.
    next_value: Exact,
    /// For the side that plays it.
    value: Exact,
}

impl Generator<'_> {
    fn keep(&self, playout: &mut Playout, position: Position) {
        let is_unfinished = self.rules.game.outcome(position).is_none();
        let is_wanted = |&plain: &PlainPosition| is_unfinished && self.stages.contain(plain);
        playout.kept.extend(position.as_plain().filter(is_wanted));
    }

    /// The moves, each with the opponent's score after it plus noise, the best-looking first.
    fn plausible_moves(&self, playout: &mut Playout, noise: Value) -> Vec<(Value, Move)> {
        let game = &self.rules.game;
        let position = playout.position;
        let rng = &mut playout.rng;
        let mut moves = Vec::new();
        with_cpu!(cpu => cpu.run(#[inline(always)] || {
            for mv in self.rules.moves(position) {
                let reply = Classic.evaluate(cpu, game, game.play(position, mv));
                moves.push((reply + rng.i32(0..noise) + rng.i32(0..noise), mv));
            }
        }));
        moves.sort_by_key(|&(reply, _)| reply);
        moves
    }

    fn look_up(&self, position: Position, mv: Move) -> Option<Choice> {
        let next = self.rules.play(position, mv);
        let next_value = self.tables.probe(next)?;
        Some(Choice {
            mv,
            next,
            next_value,
            value: next_value.of_move(position, next),
        })
    }

    /// The move to play. Those that were considered on the way are kept. `None` if the tables lack
    /// a value.
    fn choose(&self, playout: &mut Playout, is_opening: bool) -> Option<Choice> {
        let position = playout.position;
        let is_unchecked = playout.rng.u32(..MOVES_PER_UNCHECKED) == 0;
        let moves = self.plausible_moves(playout, playout.noise << u32::from(is_opening));
        let mut choice: Option<Choice> = None;
        for (tried, &(_, mv)) in moves.iter().enumerate() {
            if choice.is_some() && (is_opening || tried >= CHILDREN) {
                break;
            }
            if !is_opening || playout.rng.u32(..8) == 0 {
                self.keep(playout, self.rules.play(position, mv));
            }
            let seeks_better =
                |best: Choice| best.value.plies.is_some() && playout.is_purposeful && !is_unchecked;
            if choice.is_none_or(seeks_better) {
                let found = self.look_up(position, mv)?;
                let is_accepted = match choice {
                    None => is_unchecked || found.value.wdl >= playout.value.wdl,
                    Some(best) => found.value.rank() > best.value.rank(),
                };
                if is_accepted {
                    choice = Some(found);
                }
            }
        }
        // These games count no quiet plies, so a draw that rests on the move limit may have no move
        // that keeps it.
        choice.or_else(|| self.look_up(position, moves.first()?.1))
    }

    /// Plays one move, unless the tables lack a value.
    fn step(&self, playout: &mut Playout) -> Option<()> {
        let placed = self.rules.stones() - playout.position.plain().my_hand();
        // The opening has few positions, which would come again and again, so few are kept.
        let is_opening = placed < 3;
        let choice = self.choose(playout, is_opening)?;
        playout.position = choice.next;
        playout.value = choice.next_value;
        // Lopsided games teach little, so they end sooner.
        let is_lopsided = playout.value.plies.is_some_and(|plies| plies < 30);
        let quiet_plies = QUIET_PLIES / if is_lopsided { 3 } else { 1 };
        let has_placed_all = choice.next.plain().in_hands() == 0;
        playout.is_over = self.rules.game.outcome(choice.next).is_some()
            || has_placed_all && !self.stages.sliding
            || !choice.mv.is_zeroing() && playout.rng.u32(..quiet_plies) == 0;
        Some(())
    }

    /// So many games at their starts.
    fn start(&self, games: usize, rng: &mut Rng) -> Option<Vec<Playout>> {
        let position = self.rules.as_rules().start();
        let value = self.tables.probe(position)?;
        let playout = |number| Playout {
            number,
            rng: rng.fork(),
            position,
            value,
            noise: 20 << rng.u32(..4),
            is_purposeful: rng.bool(),
            is_over: false,
            kept: Vec::new(),
        };
        Some((0..games).map(playout).collect())
    }
}

/// The positions of so many games, game after game.
pub fn positions(
    tables: &Tables,
    stages: Stages,
    games: usize,
    rng: &mut Rng,
) -> Result<Vec<PlainPosition>, SampleError> {
    let generator = Generator {
        tables,
        rules: tables.rules(),
        stages,
    };
    let incomplete = || SampleError::incomplete(tables);
    let mut kept = vec![Vec::new(); games];
    // All the games go through one phase together, while its tables are in the cache.
    let mut waiting = BTreeMap::<Phase, Vec<Playout>>::new();
    let mut moved = generator.start(games, rng).ok_or_else(incomplete)?;
    loop {
        for playout in moved {
            if playout.is_over {
                kept[playout.number] = playout.kept;
            } else {
                let phase = Phase::of(playout.position.plain());
                waiting.entry(phase).or_default().push(playout);
            }
        }
        let Some((phase, playouts)) = waiting.pop_last() else {
            return Ok(kept.concat());
        };
        moved = playouts;
        let play = |playout: &mut Playout| {
            while !playout.is_over && Phase::of(playout.position.plain()) == phase {
                generator.step(playout)?;
            }
            Some(())
        };
        moved
            .par_iter_mut()
            .try_for_each(play)
            .ok_or_else(incomplete)?;
    }
}
