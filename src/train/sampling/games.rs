//! Positions from plausible games, and from the searches within them.

use std::collections::BTreeMap;
use std::sync::Mutex;

use fastrand::Rng;
use rayon::prelude::*;

use super::{SampleError, is_wanted, phase, uniform};
use crate::cpu::{Cpu, with_cpu};
use crate::engine::eval::Classic;
use crate::engine::eval::net::inputs::STAGES;
use crate::engine::search::{
    Budget, Control, Evaluator, Limits, Pace, RepetitionStack, Task, TranspositionTable, Value,
    full,
};
use crate::rules::morris::Morris;
use crate::rules::{Game, Move, PlainPosition, Referee, Rules};
use crate::tablebase::{Exact, Sector, Tables};

/// A game gives about so many positions.
pub const POSITIONS_PER_GAME: usize = 128;
/// Each position of a game gives so many of its children.
const CHILDREN: usize = 5;
/// One move in so many is played without asking the tables.
const MOVES_PER_SLIP: u32 = 14;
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
    pub stages: [bool; STAGES],
    /// Adds what an evaluation meets beside games: the leaves of searches, and set-up positions.
    pub for_training: bool,
}

impl Style {
    pub fn plain(stages: [bool; STAGES]) -> Self {
        Self {
            stages,
            for_training: false,
        }
    }
}

/// The classic evaluation, which also notes some of the positions that it is asked about.
#[derive(Clone, Copy)]
struct RecordingEvaluator<'a>(&'a Mutex<Vec<PlainPosition>>);

impl Evaluator<Morris> for RecordingEvaluator<'_> {
    #[inline(always)]
    fn evaluate<C: Cpu>(&self, cpu: C, game: &Morris, position: PlainPosition) -> Value {
        if position.key() < u64::MAX / EVALUATIONS_PER_SAMPLE
            && let Ok(mut heard) = self.0.lock()
        {
            heard.push(position);
        }
        Classic.evaluate(cpu, game, position)
    }
}

/// What all the games share.
struct Hall<'a> {
    tables: &'a Tables,
    game: Morris,
    rules: Rules,
    style: Style,
}

/// One game, whose moves look good and, but for a few slips, keep the result.
struct Playout {
    number: usize,
    rng: Rng,
    position: PlainPosition,
    value: Exact,
    noise: Value,
    /// Whether it prefers nearer wins and later losses.
    is_purposeful: bool,
    is_over: bool,
    kept: Vec<PlainPosition>,
}

impl Hall<'_> {
    fn keep(&self, playout: &mut Playout, position: PlainPosition) {
        if is_wanted(self.style.stages, position) && self.game.outcome(position).is_none() {
            playout.kept.push(position);
        }
    }

    /// The better a move looks, the sooner it comes, give or take `noise`.
    fn plausible_moves(&self, playout: &mut Playout, noise: Value) -> Vec<(Value, Move)> {
        let (game, position, rng) = (&self.game, playout.position, &mut playout.rng);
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

    fn keep_leaves(&self, playout: &mut Playout, hash: &mut TranspositionTable) {
        let (position, heard, control) = (playout.position, Mutex::default(), Control::new());
        let pace = Pace {
            overhead: Default::default(),
            ponders: false,
        };
        let budget = Budget::new(&Limits::nodes(SEARCH_NODES), position, pace, &control);
        let game = Referee::from_setup(self.rules, self.rules.setup(position));
        let task = Task::new(
            RepetitionStack::new(&game),
            self.game.moves(position),
            budget,
        );
        // What is left from another game would tie the result to the order of the threads.
        hash.clear();
        // One instruction set spares the program two more copies of the search.
        let searcher = (crate::cpu::Baseline, self.game, RecordingEvaluator(&heard));
        full::search(searcher, &task, hash, &mut |_| {});
        let mut heard = heard.into_inner().unwrap_or_default();
        heard.sort_by_key(|position| position.key());
        heard.dedup();
        heard.into_iter().for_each(|leaf| self.keep(playout, leaf));
    }

    /// Plays one move, unless the tables lack a value.
    fn step(&self, playout: &mut Playout, hash: &mut Option<TranspositionTable>) -> Option<()> {
        let position = playout.position;
        let placed = self.game.stones - position.my_hand();
        // The opening has few positions, and they would come again and again.
        let is_opening = placed < 3;
        if self.style.for_training && placed > 3 && playout.rng.u32(..PLIES_PER_SEARCH) == 0 {
            let new = || TranspositionTable::new(1).unwrap_or_else(|_| TranspositionTable::none());
            self.keep_leaves(playout, hash.get_or_insert_with(new));
        }
        let slips = playout.rng.u32(..MOVES_PER_SLIP) == 0;
        let moves = self.plausible_moves(playout, playout.noise << u32::from(is_opening));
        let mut choice: Option<(Move, Exact)> = None;
        for (tried, (_, mv)) in moves.into_iter().enumerate() {
            if choice.is_some() && (is_opening || tried >= CHILDREN) {
                break;
            }
            if !is_opening || playout.rng.u32(..8) == 0 {
                self.keep(playout, position.after(mv));
            }
            let looks_on = |(_, reply): (_, Exact)| reply.plies.is_some() && playout.is_purposeful;
            if choice.is_none_or(|choice| looks_on(choice) && !slips) {
                let reply = self.tables.probe(position.after(mv))?;
                let is_sound = reply.backed_up().wdl == playout.value.wdl;
                if choice.map_or(slips || is_sound, |(_, best)| reply.rank() < best.rank()) {
                    choice = Some((mv, reply));
                }
            }
        }
        let (mv, reply) = choice?;
        (playout.position, playout.value) = (position.after(mv), reply);
        // Lopsided games teach little, so they end sooner.
        let is_clear = reply.plies.is_some_and(|plies| plies < 30);
        let patience = QUIET_PLIES / if is_clear { 3 } else { 1 };
        let has_placed_all = Sector::of(playout.position).hands() == 0;
        playout.is_over = self.game.outcome(playout.position).is_some()
            || has_placed_all && !is_wanted(self.style.stages, playout.position)
            || !mv.is_progress() && playout.rng.u32(..patience) == 0;
        Some(())
    }
}

/// The positions of so many games, game after game.
pub fn positions(
    tables: &Tables,
    style: Style,
    games: usize,
    rng: &mut Rng,
) -> Result<Vec<PlainPosition>, SampleError> {
    let (game, mut rules) = (tables.rules().game, tables.rules().as_rules());
    rules = rules.without_move_limit();
    let hall = Hall {
        tables,
        game,
        rules,
        style,
    };
    let mut sliding = Sector::all(&game);
    sliding.retain(|sector| sector.hands() == 0);
    let start = |_| match style.for_training && rng.u32(..GAMES_PER_SETUP) == 0 {
        true => uniform::deal(&game, sliding[rng.usize(..sliding.len())], rng),
        false => rules.start().plain(),
    };
    let mut starts: Vec<PlainPosition> = (0..games).map(start).collect();
    starts.retain(|&it| game.outcome(it).is_none() && (it.my_hand() > 0 || style.stages[1]));
    let values = super::label_all(tables, &starts, |position| tables.probe(position))?;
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
    let playouts = starts.into_iter().zip(values).enumerate();
    let mut moved: Vec<Playout> = playouts.map(playout).collect();
    let (mut waiting, mut kept) = (BTreeMap::<_, Vec<_>>::new(), vec![Vec::new(); games]);
    loop {
        for playout in moved {
            match playout.is_over {
                true => kept[playout.number] = playout.kept,
                false => waiting
                    .entry(phase(playout.position))
                    .or_default()
                    .push(playout),
            }
        }
        let Some((now, playouts)) = waiting.pop_last() else {
            return Ok(kept.concat());
        };
        moved = playouts;
        let play = |hash: &mut _, playout: &mut Playout| {
            while !playout.is_over && phase(playout.position) == now {
                hall.step(playout, hash)?;
            }
            Some(())
        };
        let played = moved.par_iter_mut().try_for_each_init(|| None, play);
        played.ok_or_else(|| SampleError::incomplete(tables))?;
    }
}
