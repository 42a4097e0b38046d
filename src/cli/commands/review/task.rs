//! The review of one game on a thread of the pool.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::{Control, Engine, Limits};
use crate::study::reasons::MoveReason;
use crate::study::record::Record;
use crate::study::review::{Assessment, Reviewer, explain};

type NewEngine<'a> = &'a (dyn Fn() -> anyhow::Result<Engine> + Sync);

/// What all tasks share.
pub struct Workshop<'a> {
    new_engine: NewEngine<'a>,
    /// An engine is made only when no idle one is left, so one game takes the memory of one.
    idle_engines: Mutex<Vec<Engine>>,
    limits: Limits,
    control: Control,
}

/// A game to review, and the ways to report on it.
pub struct Task<'a> {
    workshop: &'a Workshop<'a>,
    record: Record,
    progress: Sender<()>,
    done: Sender<anyhow::Result<Reviewed>>,
}

/// The other end of a [`Task`].
pub struct Pending {
    pub moves: usize,
    /// One message for each move that is judged.
    pub progress: Receiver<()>,
    pub done: Receiver<anyhow::Result<Reviewed>>,
}

pub struct Reviewed {
    pub record: Record,
    pub moves: Vec<Assessment>,
    pub reasons: Vec<Option<MoveReason>>,
    pub warnings: Vec<String>,
}

impl<'a> Workshop<'a> {
    /// Makes the first engine at once, so that a bad option is refused before anything is read.
    pub fn new(new_engine: NewEngine<'a>, limits: Limits) -> anyhow::Result<Self> {
        Ok(Self {
            idle_engines: Mutex::new(vec![new_engine()?]),
            new_engine,
            limits,
            control: Control::new(),
        })
    }

    pub fn task(&'a self, record: Record) -> (Task<'a>, Pending) {
        let (progress_sender, progress) = mpsc::channel();
        let (done_sender, done) = mpsc::channel();
        let pending = Pending {
            moves: record.main.turns.len(),
            progress,
            done,
        };
        let task = Task {
            workshop: self,
            record,
            progress: progress_sender,
            done: done_sender,
        };
        (task, pending)
    }

    /// Cuts all tasks short.
    pub fn stop(&self) {
        self.control.stop();
    }

    fn idle_engines(&self) -> MutexGuard<'_, Vec<Engine>> {
        (self.idle_engines.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    fn review(&self, record: Record, progress: Sender<()>) -> anyhow::Result<Reviewed> {
        let idle = self.idle_engines().pop();
        let mut engine = idle.map_or_else(self.new_engine, Ok)?;
        let mut reviewer = Reviewer::new(&mut engine, self.limits.clone());
        let moves = reviewer.moves(&record, &self.control);
        // Sending fails only when printing has ended, which also stops the review.
        let moves = Vec::from_iter(moves.inspect(|_| _ = progress.send(())));
        let reviewed = Reviewed {
            reasons: explain(&mut engine, &record, &moves),
            warnings: engine.take_warnings(),
            record,
            moves,
        };
        self.idle_engines().push(engine);
        Ok(reviewed)
    }
}

impl Task<'_> {
    pub fn run(self) {
        _ = (self.done).send(self.workshop.review(self.record, self.progress));
    }
}
