//! Seeded positions with their exact values, for `moara sample`, the test suites and training.

pub mod games;
mod lookup;
mod stages;
mod uniform;

use std::collections::HashSet;

use fastrand::Rng;

pub use lookup::{SampleError, label_all};
pub use stages::{Stage, Stages};

use crate::cpu::{Cpu, with_cpu};
use crate::rules::{Game, Move, PlainPosition};
use crate::tablebase::{Exact, Tables, Wdl};

/// Wins that are nearer than this are too easy to find.
const SHORTEST_WIN: u16 = 20;
/// The positions in each batch. The first is small, so that a reader need not wait for long.
const BATCHES: [usize; 3] = [1 << 11, 1 << 15, 1 << 20];
/// About one position in so many is critical.
const POSITIONS_PER_CRITICAL: usize = 30;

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
    pub stages: Stages,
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
                let style = games::Style {
                    stages: request.stages,
                    for_training: false,
                };
                games::positions(tables, style, games, &mut rng)?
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
