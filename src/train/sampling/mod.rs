//! Seeded positions with their exact values, for `moara sample`, the test suites and training.
//!
//! A look-up in a table that is not at hand costs a hundred times one in a table that is. So
//! positions are drawn in large batches, and each batch is worked through sector by sector.

pub mod games;
mod uniform;

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use rayon::prelude::*;

use crate::cpu::{Cpu, with_cpu};
use crate::engine::eval::net::inputs::{self, STAGES};
use crate::rules::{Game, Move, PlainPosition};
use crate::tablebase::{Exact, Sector, Tables, Wdl};

/// Wins that are nearer than this are too easy to find.
const SHORTEST_WIN: u16 = 20;
/// The positions in each batch. The first is small, so that a reader need not wait for long.
const BATCHES: [usize; 3] = [1 << 11, 1 << 15, 1 << 20];
/// About one position in so many is critical.
const POSITIONS_PER_CRITICAL: usize = 30;

/// Why there are no more positions.
#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    #[error("{0}the tables lack positions that are needed: run `moara solve`")]
    Incomplete(String),
    #[error("the tables gave only {0} such positions")]
    Exhausted(u64),
}

impl SampleError {
    pub fn incomplete(tables: &Tables) -> Self {
        let faults = tables.take_faults().into_iter().map(|fault| fault + "; ");
        Self::Incomplete(faults.collect())
    }
}

/// Where positions come from.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Origin {
    /// Any unfinished position of the tables, each as likely as any other
    Uniform,
    /// Games of plausible and mostly sound moves, and the other moves that looked good in them
    Play,
}

/// Which positions to draw.
#[derive(Clone, Copy)]
pub struct Request {
    pub origin: Origin,
    /// Whether those with stones in the mover's hand are wanted, and those without.
    pub stages: [bool; STAGES],
    pub only_critical: bool,
    pub count: u64,
    pub seed: u64,
}

/// An unfinished position, and what the tables say of it.
pub struct Labelled {
    pub position: PlainPosition,
    pub value: Exact,
    /// The moves that keep the result.
    pub sound: Vec<Move>,
    legal: usize,
}

impl Labelled {
    fn new(cpu: impl Cpu, tables: &Tables, position: PlainPosition) -> Option<Self> {
        let moves = tables.rules().game.moves(position);
        let (mut value, mut sound) = (None::<Exact>, Vec::new());
        for &mv in &moves {
            // Beside the best move's distance, it matters only whether a move keeps the result.
            let refutation = value.map(|best| match best.wdl {
                Wdl::Win => Exact::DRAW,
                Wdl::Draw => Exact::new(Wdl::Win, None),
                Wdl::Loss => best.reply(),
            });
            let own = tables
                .probe_up_to(cpu, position.after(mv), refutation)?
                .backed_up();
            if value.is_some_and(|best| own.wdl > best.wdl) {
                sound.clear();
            }
            let best = value.insert(value.map_or(own, |best| best.better(own)));
            sound.extend((own.wdl == best.wdl).then_some(mv));
        }
        Some(Self {
            position,
            value: value?,
            sound,
            legal: moves.len(),
        })
    }

    /// Whether at most a third of the moves keep the result, and neither a capture nor a near win
    /// gives them away.
    fn is_critical(&self) -> bool {
        let is_near = self.value.plies.is_some_and(|plies| plies < SHORTEST_WIN);
        3 * self.sound.len() <= self.legal
            && self.sound.iter().all(|mv| mv.capture().is_none())
            && !(self.value.wdl == Wdl::Win && is_near)
    }
}

/// Sectors in the order of play, the last first. The two that slides connect are one.
fn phase(position: PlainPosition) -> (u8, u8, Sector) {
    let sector = Sector::of(position);
    let either = sector.min(sector.after_slide());
    (sector.hands(), sector.mine + sector.theirs, either)
}

/// Positions that have this in common are looked up in the same rows of the tables.
fn row(tables: &Tables, position: PlainPosition) -> Option<u32> {
    let stones = match tables.reach(Sector::of(position))?.plies {
        1 => position.mine(),
        _ => position.theirs(),
    };
    tables.rules().game.board.images(stones).into_iter().min()
}

/// The `label` of each position, in the same order.
pub fn label_all<T: Send>(
    tables: &Tables,
    positions: &[PlainPosition],
    label: impl Fn(PlainPosition) -> Option<T> + Sync,
) -> Result<Vec<T>, SampleError> {
    let mut by_phase = BTreeMap::<_, Vec<u32>>::new();
    for (number, &position) in (0..).zip(positions) {
        by_phase.entry(phase(position)).or_default().push(number);
    }
    let mut labels: Vec<Option<T>> = positions.iter().map(|_| None).collect();
    for mut numbers in by_phase.into_values() {
        numbers.par_sort_by_cached_key(|&it| row(tables, positions[it as usize]));
        let found = numbers.par_iter().map(|&it| label(positions[it as usize]));
        let found: Option<Vec<T>> = found.collect();
        let found = found.ok_or_else(|| SampleError::incomplete(tables))?;
        for (number, label) in numbers.into_iter().zip(found) {
            labels[number as usize] = Some(label);
        }
    }
    Ok(labels.into_iter().flatten().collect())
}

/// Hands the positions to `take` in parts. Asking for more gives the same ones first.
pub fn draw<E: From<SampleError>>(
    tables: &Tables,
    request: Request,
    mut take: impl FnMut(Vec<Labelled>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut rng, mut seen, mut given) = (Rng::with_seed(request.seed), HashSet::new(), 0);
    let mut sizes = BATCHES.into_iter();
    while given < request.count {
        let (size, before) = (sizes.next().unwrap_or(BATCHES[2]), given);
        let mut batch = match request.origin {
            Origin::Uniform => uniform::positions(tables, request.stages, size, &mut rng)?,
            Origin::Play => {
                let games = size / games::POSITIONS_PER_GAME;
                games::positions(tables, games::Style::plain(request.stages), games, &mut rng)?
            }
        };
        rng.shuffle(&mut batch);
        let mut rest = &batch[..];
        while !rest.is_empty() && given < request.count {
            let missing = (request.count - given).min(1 << 24) as usize;
            let each = if request.only_critical {
                POSITIONS_PER_CRITICAL
            } else {
                1
            };
            let part;
            (part, rest) = rest.split_at(rest.len().min(missing * each));
            let label = |position| with_cpu!(cpu => Labelled::new(cpu, tables, position));
            let mut labelled = label_all(tables, part, label)?;
            if request.only_critical {
                labelled.retain(|it| it.is_critical() && seen.insert(it.position));
            }
            labelled.truncate(missing);
            given += labelled.len() as u64;
            take(labelled)?;
        }
        if given == before && size == BATCHES[2] {
            return Err(SampleError::Exhausted(given).into());
        }
    }
    Ok(())
}

fn is_wanted(stages: [bool; STAGES], position: PlainPosition) -> bool {
    stages[inputs::stage(position)]
}
