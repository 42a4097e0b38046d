//! Positions with their exact values, from plausible games and from the searches within them.

use std::sync::Mutex;

use fastrand::Rng;
use rayon::prelude::*;

use crate::cpu::Cpu;
use crate::engine::eval::Classic;
use crate::engine::eval::net::inputs::{self, STAGES};
use crate::engine::search::{
    Budget, Control, Evaluator, Limits, Pace, RepetitionStack, Task, TranspositionTable, Value,
    full,
};
use crate::rules::morris::Morris;
use crate::rules::{Game, Move, PlainPosition, Player, Referee, Rules, Variant, points};
use crate::tablebase::{Sector, Tables, code};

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
/// The samples of each stage that one task makes.
pub const CHUNK: usize = 50_000;

/// A position and its value. Packed, because there are a hundred million.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Sample {
    position: PlainPosition,
    pub value: u8,
}

impl Sample {
    pub fn new(position: PlainPosition, value: u8) -> Self {
        Self { position, value }
    }

    #[inline(always)]
    pub fn position(self) -> PlainPosition {
        self.position
    }
}

/// The tables lack a position, or its distance.
#[derive(Debug, thiserror::Error)]
#[error("training needs all the tables, with distances: run `moara solve --distances`")]
pub struct Incomplete;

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

struct Sampler<'a, C> {
    cpu: C,
    game: Morris,
    tables: &'a Tables,
    hash: TranspositionTable,
    rng: Rng,
    samples: [Vec<Sample>; STAGES],
}

impl<C: Cpu> Sampler<'_, C> {
    fn value(&self, position: PlainPosition) -> Result<u8, Incomplete> {
        let exact = self
            .tables
            .probe_with(self.cpu, position)
            .ok_or(Incomplete)?;
        code::of(exact).ok_or(Incomplete)
    }

    fn wants(&self, position: PlainPosition) -> bool {
        self.samples[inputs::stage(position)].len() < CHUNK && self.game.outcome(position).is_none()
    }

    fn keep(&mut self, position: PlainPosition, value: u8) {
        if self.wants(position) {
            self.samples[inputs::stage(position)].push(Sample::new(position, value));
        }
    }

    /// The better a move looks, the sooner it comes, give or take `noise`.
    fn plausible_moves(&mut self, position: PlainPosition, noise: Value) -> Vec<(Value, Move)> {
        let (cpu, game, rng) = (self.cpu, self.game, &mut self.rng);
        let mut moves = Vec::new();
        cpu.run(
            #[inline(always)]
            || {
                for mv in game.moves(position) {
                    let reply = Classic.evaluate(cpu, &game, position.after(mv));
                    moves.push((reply + rng.i32(0..noise) + rng.i32(0..noise), mv));
                }
            },
        );
        moves.sort_by_key(|&(reply, _)| reply);
        moves
    }

    fn sample_search(&mut self, position: PlainPosition) -> Result<(), Incomplete> {
        let (heard, control) = (Mutex::default(), Control::new());
        let pace = Pace {
            overhead: Default::default(),
            ponders: false,
        };
        let budget = Budget::new(&Limits::nodes(SEARCH_NODES), position, pace, &control);
        let mut rules = Rules::default();
        rules.move_limit = 0;
        let task = Task::new(
            RepetitionStack::new(&Referee::from_setup(rules, rules.setup(position))),
            self.game.moves(position),
            budget,
        );
        full::search(
            (self.cpu, self.game, RecordingEvaluator(&heard)),
            &task,
            &mut self.hash,
            &mut |_| {},
        );
        let mut heard = heard.into_inner().unwrap_or_default();
        heard.sort_by_key(|position| position.key());
        heard.dedup();
        for position in heard {
            if self.wants(position) {
                self.keep(position, self.value(position)?);
            }
        }
        Ok(())
    }

    fn random_setup(&mut self, sectors: &[Sector]) -> PlainPosition {
        let sector = sectors[self.rng.usize(..sectors.len())];
        let mut free: Vec<u32> = points(self.game.board.points)
            .map(|point| point.bit())
            .collect();
        self.rng.shuffle(&mut free);
        let mut deal = |count: u8| free.drain(..usize::from(count)).sum();
        PlainPosition::new(
            [deal(sector.mine), deal(sector.theirs)],
            [0, 0],
            Player::White,
        )
    }

    /// Plays moves that look good and, but for a few slips, keep the result.
    fn play(&mut self, mut position: PlainPosition) -> Result<(), Incomplete> {
        let (noise, is_purposeful) = (20 << self.rng.u32(..4), self.rng.bool());
        let mut value = self.value(position)?;
        while self.game.outcome(position).is_none() {
            let is_opening = position.my_hand() > 6;
            if position.my_hand() <= 5 && self.rng.u32(..PLIES_PER_SEARCH) == 0 {
                self.sample_search(position)?;
            }
            let slips = self.rng.u32(..MOVES_PER_SLIP) == 0;
            let mut choice: Option<(Move, u8)> = None;
            let moves = self.plausible_moves(position, if is_opening { 2 * noise } else { noise });
            for (tried, (_, mv)) in moves.into_iter().enumerate() {
                // The opening has few positions, and they would come again and again.
                if choice.is_some() && (is_opening || tried >= CHILDREN) {
                    break;
                }
                let reply = self.value(position.after(mv))?;
                if !is_opening || self.rng.u32(..8) == 0 {
                    self.keep(position.after(mv), reply);
                }
                let is_sound = code::wdl(code::backed_up(reply)) == code::wdl(value);
                let improves = |(_, best)| is_purposeful && !slips && reply < best;
                if choice.map_or(slips || is_sound, improves) {
                    choice = Some((mv, reply));
                }
            }
            let (mv, reply) = choice.ok_or(Incomplete)?;
            (position, value) = (position.after(mv), reply);
            // Lopsided games teach little, so they end sooner.
            let is_clear = value != code::DRAW && code::plies(value) < 30;
            let patience = if is_clear {
                QUIET_PLIES / 3
            } else {
                QUIET_PLIES
            };
            if position.my_hand() == 0
                && !(self.wants(position) && (mv.is_progress() || self.rng.u32(..patience) > 0))
            {
                break;
            }
        }
        Ok(())
    }
}

/// So many chunks of samples for each stage. `on_chunk` hears of each.
pub fn generate<C: Cpu>(
    cpu: C,
    tables: &Tables,
    chunks: usize,
    seed: u64,
    on_chunk: impl Fn() + Sync,
) -> Result<[Vec<Sample>; STAGES], Incomplete> {
    let (game, start) = (
        tables.rules().game,
        Rules::new(Variant::Nine).start().plain(),
    );
    let sliding: Vec<Sector> = Sector::all(&game)
        .into_iter()
        .filter(|sector| sector.hands() == 0)
        .collect();
    let blank = Sample::new(start, code::DRAW);
    let [mut placing, mut moving] = [(); STAGES].map(|()| vec![blank; chunks * CHUNK]);
    let parts = placing
        .par_chunks_mut(CHUNK)
        .zip(moving.par_chunks_mut(CHUNK))
        .enumerate();
    parts.try_for_each(|(number, (placing, moving))| {
        let rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number as u64);
        let hash = TranspositionTable::new(1).unwrap_or_else(|_| TranspositionTable::none());
        let mut sampler = Sampler {
            cpu,
            game,
            tables,
            hash,
            rng,
            samples: Default::default(),
        };
        while sampler.samples.iter().any(|samples| samples.len() < CHUNK) {
            let is_set_up = sampler.rng.u32(..GAMES_PER_SETUP) == 0;
            let first = if is_set_up {
                sampler.random_setup(&sliding)
            } else {
                start
            };
            sampler.play(first)?;
        }
        placing.copy_from_slice(&sampler.samples[0]);
        moving.copy_from_slice(&sampler.samples[1]);
        on_chunk();
        Ok(())
    })?;
    Ok([placing, moving])
}
