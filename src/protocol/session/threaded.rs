//! Drives a session on the calling thread, and runs its jobs on a second one. Input and the job's
//! reports come through one channel.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope};
use std::time::Duration;

use super::job::{Job, Product};
use super::machine::{Input, Machine};
use super::options::Launch;
use crate::engine::{Control, Report};

/// As much as a program's main thread usually has.
pub const STACK_BYTES: usize = 8 << 20;

pub enum Message {
    Input(Input),
    /// End now, and answer nothing more.
    Abort,
    Progress(Report),
    Finished(thread::Result<Product>),
}

/// Runs until the session ends, and leaves no thread behind. `make_room` hears how many inputs
/// have been taken since its last call, whenever there is room for more.
pub fn run(
    launch: Launch,
    sender: &Sender<Message>,
    messages: Receiver<Message>,
    write: impl FnMut(String),
    mut make_room: impl FnMut(usize),
) -> io::Result<()> {
    thread::scope(|scope| {
        let jobs = start_job_thread(scope, sender)?;
        // It is dropped first, which stops the job that the scope waits for.
        let mut machine = Machine::new(launch, write, Control::new);
        let mut taken = 0;
        while !machine.has_ended() {
            let patience = machine.keep_deadline().unwrap_or(Duration::MAX);
            let job = match messages.recv_timeout(patience) {
                Ok(Message::Input(input)) => {
                    taken += 1;
                    machine.receive(input)
                }
                Ok(Message::Abort) => break,
                Ok(Message::Progress(report)) => {
                    machine.progress(report);
                    None
                }
                Ok(Message::Finished(Ok(product))) => machine.finish(product),
                // A panic in the job must not leave the client waiting.
                Ok(Message::Finished(Err(panic))) => resume_unwind(panic),
                Err(_) => None,
            };
            if let Some(job) = job {
                jobs.send(job).map_err(|_| io::ErrorKind::BrokenPipe)?;
            }
            if machine.wants_input() {
                make_room(std::mem::take(&mut taken));
            }
        }
        Ok(())
    })
}

/// Starts the thread that runs the jobs, until their sender is dropped.
fn start_job_thread<'a>(
    scope: &'a Scope<'a, '_>,
    session: &'a Sender<Message>,
) -> io::Result<Sender<Job>> {
    let (sender, jobs) = channel::<Job>();
    let builder = thread::Builder::new().name("job".into());
    builder
        .stack_size(STACK_BYTES)
        .spawn_scoped(scope, move || {
            // A session that has ended needs no reports.
            let progress = |report: &Report| drop(session.send(Message::Progress(report.clone())));
            for job in jobs {
                let product = catch_unwind(AssertUnwindSafe(|| job.run(progress)));
                let _ = session.send(Message::Finished(product));
            }
        })?;
    Ok(sender)
}
