//! Work that takes long enough to need a thread and a way to stop it.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::thread;

use super::Message;
use crate::engine::search::{Control, Report};
use crate::rules::{Move, Referee};

const STACK_BYTES: usize = 8 << 20;

/// The result of a job.
pub enum Product {
    Search(Report),
    /// The leaves below each move, and in all.
    Perft(Vec<(Move, u64)>, u64),
    NoPerft(String),
}

/// Does `work` on a thread of its own, which passes on its progress and then its result.
pub fn spawn(
    session: Sender<Message>,
    work: impl FnOnce(&dyn Fn(&Report)) -> Product + Send + 'static,
) -> io::Result<()> {
    let builder = thread::Builder::new().name("job".into());
    builder.stack_size(STACK_BYTES).spawn(move || {
        // A session that has ended needs no news.
        let progress = |report: &Report| drop(session.send(Message::Progress(report.clone())));
        let product = catch_unwind(AssertUnwindSafe(|| work(&progress)));
        let _ = session.send(Message::Finished(product));
    })?;
    Ok(())
}

pub fn perft(game: &Referee, depth: u32, control: &Control) -> Product {
    match game.perft_by_move(depth, &|| control.is_stopped()) {
        Some(counts) => {
            let total: u64 = counts.iter().map(|&(_, leaves)| leaves).sum();
            Product::Perft(counts, total + u64::from(depth == 0))
        }
        None => Product::NoPerft(format!("perft {depth} was stopped before it had a total")),
    }
}
