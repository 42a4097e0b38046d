//! Work that takes long enough to need a way to stop it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::engine::{Control, Engine, Limits, Line, Report, Score};
use crate::rules::{Move, Referee};

/// The session's engine, which a search has to itself.
#[derive(Clone)]
pub struct SharedEngine(Arc<Mutex<Engine>>);

impl SharedEngine {
    pub fn new(engine: Engine) -> Self {
        Self(Arc::new(Mutex::new(engine)))
    }

    /// The schedule sees to it that nobody waits for this.
    pub fn lock(&self) -> MutexGuard<'_, Engine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Job {
    pub game: Referee,
    pub work: Work,
    pub control: Control,
}

pub enum Work {
    Search(SharedEngine, Box<Limits>),
    /// A `go` that gets no move, but still the scored line that clients expect before any answer.
    Decline,
    Perft(u32),
}

/// The result of a job.
pub enum Product {
    Search(Report),
    /// The leaves below each move, and in all.
    Perft(Vec<(Move, u64)>, u64),
    NoPerft(String),
}

impl Job {
    pub fn run(&self, progress: impl FnMut(&Report)) -> Product {
        match &self.work {
            Work::Search(engine, limits) => Product::Search(engine.lock().search(
                &self.game,
                limits,
                &self.control,
                progress,
            )),
            Work::Decline => Product::Search(Report {
                lines: vec![Line::new(Score::Estimate(0), Vec::new())],
                ..Report::default()
            }),
            Work::Perft(depth) => self.perft(*depth),
        }
    }

    fn perft(&self, depth: u32) -> Product {
        let is_stopped = || self.control.is_stopped();
        match self.game.perft_by_move(depth, &is_stopped) {
            Some(counts) => {
                let total: u64 = counts.iter().map(|&(_, leaves)| leaves).sum();
                Product::Perft(counts, total + u64::from(depth == 0))
            }
            None => Product::NoPerft(format!("perft {depth} was stopped before it had a total")),
        }
    }
}
