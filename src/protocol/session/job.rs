//! Work that takes long enough to need a thread and a way to stop it.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::thread;

use super::Message;
use crate::engine::search::{Control, Report};
use crate::rules::{Move, Position, Rules};

/// A perft of this many plies is over too soon to need stopping.
const UNBROKEN_PERFT: u32 = 4;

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

pub fn perft(rules: Rules, position: Position, depth: u32, control: &Control) -> Product {
    let Some(below) = depth.checked_sub(1) else {
        return Product::Perft(Vec::new(), 1);
    };
    let count = |mv| Some((mv, leaves(rules, position.after(mv), below, control)?));
    let counts: Option<Vec<_>> = rules.moves(position).into_iter().map(count).collect();
    match counts {
        Some(counts) => {
            let total = counts.iter().map(|&(_, leaves)| leaves).sum();
            Product::Perft(counts, total)
        }
        None => Product::NoPerft(format!("perft {depth} was stopped before it had a total")),
    }
}

/// `None` if stopped.
fn leaves(rules: Rules, position: Position, depth: u32, control: &Control) -> Option<u64> {
    if depth > UNBROKEN_PERFT {
        let moves = rules.moves(position).into_iter();
        return moves
            .map(|mv| leaves(rules, position.after(mv), depth - 1, control))
            .sum();
    }
    (!control.is_stopped()).then(|| rules.perft(position, depth))
}
