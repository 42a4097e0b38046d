//! Positions from plausible games, and from the searches within them.

use std::collections::BTreeMap;
use std::sync::Mutex;

use fastrand::Rng;
use rayon::prelude::*;

use super::lookup::{Phase, SampleError, label_all};
use super::stages::Stages;
use super::uniform;
use crate::cpu::{Baseline, Cpu, with_cpu};
use crate::engine::eval::Classic;
use crate::engine::search::full::{self, Workspace};
use crate::engine::search::{Control, Evaluator, Limits, Value};
use crate::rules::morris::Morris;
use crate::rules::{Game, Move, PlainPosition, Rules};
use crate::tablebase::{Exact, Sector, Tables};
use crate::train::bare_search;

/// A game gives about so many positions.
pub const POSITIONS_PER_GAME: usize = 128;
/// Each position of a game gives so many of its children.
const CHILDREN: usize = 5;
/// One move in so many is played even if it gives the result away.
const MOVES_PER_UNCHECKED: u32 = 14;
/// A game goes on for about so many plies after the last placement or capture.
const QUIET_PLIES: u32 = 24;
/// One game in so many starts from random stones, as a user might set them up.
const GAMES_PER_SETUP: u32 = 5;
/// One position in so many is searched, for so many nodes, and one evaluation in so many is kept.
const PLIES_PER_SEARCH: u32 = 30;
const SEARCH_NODES: u64 = 2500;
const EVALUATIONS_PER_SAMPLE: u64 = 16;

#[derive(Clone, Copy)]
pub struct Style {
    pub stages: Stages,
    /// Adds what an evaluation meets beside games: the leaves of searches, and set-up positions.
    pub for_training: bool,
}

/// The classic evaluation, which also notes some of the positions that it is asked about.
#[derive(Clone, Copy)]
struct RecordingEvaluator<'a>(&'a Mutex<Vec<PlainPosition>>);

impl Evaluator<Morris> for RecordingEvaluator<'_> {
    #[inline(always)]
    fn evaluate<C: Cpu>(&self, cpu: C, game: &Morris, position: PlainPosition) -> Value {
        if position.key() < u64::MAX / EVALUATIONS_PER_SAMPLE
            && let Ok(mut recorded) = self.0.lock()
        {
            recorded.push(position);
        }
        Classic.evaluate(cpu, game, position)
    }
}

/// What all the games share.
struct Generator<'a> {
    tables: &'a Tables,
    game: Morris,
    rules: Rules,
    style: Style,
}

/// One game, whose moves look good and, but for a few mistakes, keep the result.
struct Playout {
    number: usize,
    rng: Rng,
    position: PlainPosition,
    value: Exact,
    /// How far it misjudges moves.
    noise: Value,
    /// Whether it prefers nearer wins and later losses.
    is_purposeful: bool,
    is_over: bool,
    kept: Vec<PlainPosition>,
}

impl Generator<'_> {
    fn keep(&self, playout: &mut Playout, position: PlainPosition) {
        if self.style.stages.contain(position) && self.game.outcome(position).is_none() {
            playout.kept.push(position);
        }
    }

    /// The moves, each with the opponent's score after it plus noise, the best-looking first.
    fn plausible_moves(&self, playout: &mut Playout, noise: Value) -> Vec<(Value, Move)> {
        let game = &self.game;
        let position = playout.position;
        let rng = &mut playout.rng;
        let mut moves = Vec::new();
        with_cpu!(cpu => cpu.run(#[inline(always)] || {
            for mv in game.moves(position) {
                let reply = Classic.evaluate(cpu, game, position.after(mv));
                moves.push((reply + rng.i32(0..noise) + rng.i32(0..noise), mv));
            }
        }));
        moves.sort_by_key(|&(reply, _)| reply);
        moves
    }

    /// Keeps some of the positions that a short search evaluates.
    fn keep_leaves(&self, playout: &mut Playout, workspace: &mut Workspace) {
        let control = Control::new();
        let limits = Limits::nodes(SEARCH_NODES);
        let task = bare_search::task(self.rules, playout.position, &limits, &control);
        // What is left from another game would tie the result to the order of the threads.
        workspace.clear();
        let recorded = Mutex::default();
        // One instruction set spares the program two more copies of the search.
        let evaluator = RecordingEvaluator(&recorded);
        full::run(
            Baseline,
            self.game,
            evaluator,
            &task,
            workspace,
            &mut |_| {},
        );
        let mut leaves = recorded.into_inner().unwrap_or_default();
        leaves.sort_by_key(|position| position.key());
        leaves.dedup();
        leaves.into_iter().for_each(|leaf| self.keep(playout, leaf));
    }

    /// The move to play, and the value that it leaves the opponent. The moves that were considered
    /// on the way are kept. `None` if the tables lack a value.
    fn choose(&self, playout: &mut Playout, is_opening: bool) -> Option<(Move, Exact)> {
        let position = playout.position;
        let is_unchecked = playout.rng.u32(..MOVES_PER_UNCHECKED) == 0;
        let moves = self.plausible_moves(playout, playout.noise << u32::from(is_opening));
        let mut choice: Option<(Move, Exact)> = None;
        for (tried, &(_, mv)) in moves.iter().enumerate() {
            if choice.is_some() && (is_opening || tried >= CHILDREN) {
                break;
            }
            if !is_opening || playout.rng.u32(..8) == 0 {
                self.keep(playout, position.after(mv));
            }
            let seeks_better =
                |best: Exact| best.plies.is_some() && playout.is_purposeful && !is_unchecked;
            if choice.is_none_or(|(_, best)| seeks_better(best)) {
                let reply = self.tables.probe(position.after(mv))?;
                let is_accepted = match choice {
                    None => is_unchecked || reply.backed_up().wdl >= playout.value.wdl,
                    Some((_, best)) => reply.rank() < best.rank(),
                };
                if is_accepted {
                    choice = Some((mv, reply));
                }
            }
        }
        // These games count no quiet plies, so a draw that rests on the move limit may have no move
        // that keeps it.
        choice.or_else(|| {
            let &(_, mv) = moves.first()?;
            Some((mv, self.tables.probe(position.after(mv))?))
        })
    }

    /// Plays one move, unless the tables lack a value.
    fn step(&self, playout: &mut Playout, workspace: &mut Option<Workspace>) -> Option<()> {
        let placed = self.game.stones - playout.position.my_hand();
        if self.style.for_training && placed > 3 && playout.rng.u32(..PLIES_PER_SEARCH) == 0 {
            self.keep_leaves(
                playout,
                workspace.get_or_insert_with(bare_search::small_workspace),
            );
        }
        // The opening has few positions, which would come again and again, so few are kept.
        let is_opening = placed < 3;
        let (mv, reply) = self.choose(playout, is_opening)?;
        playout.position = playout.position.after(mv);
        playout.value = reply;
        // Lopsided games teach little, so they end sooner.
        let is_lopsided = reply.plies.is_some_and(|plies| plies < 30);
        let quiet_plies = QUIET_PLIES / if is_lopsided { 3 } else { 1 };
        let has_placed_all = Sector::of(playout.position).hands() == 0;
        playout.is_over = self.game.outcome(playout.position).is_some()
            || has_placed_all && !self.style.stages.sliding
            || !mv.is_zeroing() && playout.rng.u32(..quiet_plies) == 0;
        Some(())
    }

    /// About so many games at their starts.
    fn start(&self, games: usize, rng: &mut Rng) -> Result<Vec<Playout>, SampleError> {
        let mut sliding = Sector::all(&self.game);
        sliding.retain(|sector| sector.hands() == 0);
        let start = |_| match self.style.for_training && rng.u32(..GAMES_PER_SETUP) == 0 {
            true => uniform::deal(&self.game, sliding[rng.usize(..sliding.len())], rng),
            false => self.rules.start().plain(),
        };
        let mut starts: Vec<PlainPosition> = (0..games).map(start).collect();
        starts.retain(|&position| self.game.outcome(position).is_none());
        starts.retain(|position| position.my_hand() > 0 || self.style.stages.sliding);
        let values = label_all(self.tables, &starts, |position| self.tables.probe(position))?;
        let playout = |(number, (position, value))| Playout {
            number,
            rng: rng.fork(),
            position,
            value,
            noise: 20 << rng.u32(..4),
            is_purposeful: rng.bool(),
            is_over: false,
            kept: Vec::new(),
        };
        Ok(starts
            .into_iter()
            .zip(values)
            .enumerate()
            .map(playout)
            .collect())
    }
}

/// The positions of so many games, game after game.
pub fn positions(
    tables: &Tables,
    style: Style,
    games: usize,
    rng: &mut Rng,
) -> Result<Vec<PlainPosition>, SampleError> {
    let generator = Generator {
        tables,
        game: tables.rules().game,
        rules: tables.rules().as_rules().without_move_limit(),
        style,
    };
    let mut kept = vec![Vec::new(); games];
    // All the games go through one phase together, while its tables are in the cache.
    let mut waiting = BTreeMap::<Phase, Vec<Playout>>::new();
    let mut moved = generator.start(games, rng)?;
    loop {
        for playout in moved {
            if playout.is_over {
                kept[playout.number] = playout.kept;
            } else {
                let phase = Phase::of(playout.position);
                waiting.entry(phase).or_default().push(playout);
            }
        }
        let Some((phase, playouts)) = waiting.pop_last() else {
            return Ok(kept.concat());
        };
        moved = playouts;
        let play = |workspace: &mut _, playout: &mut Playout| {
            while !playout.is_over && Phase::of(playout.position) == phase {
                generator.step(playout, workspace)?;
            }
            Some(())
        };
        let played = moved.par_iter_mut().try_for_each_init(|| None, play);
        played.ok_or_else(|| SampleError::incomplete(tables))?;
    }
}
