//! A session's whole state. Its driver brings it the input, and runs its jobs.

use std::time::Duration;

use super::commands::Interpreter;
use super::job::{Job, Product};
use super::options::Launch;
use super::output::Output;
use super::schedule::{Action, Event, Schedule};
use crate::engine::{Control, Report};
use crate::os::Instant;
use crate::protocol::parse;
use crate::rules::excerpt;

/// How long the last job may go on after `quit`: enough for a short piped search to finish, and
/// too little for anyone to wait for.
const QUIT_GRACE: Duration = Duration::from_millis(250);

/// What a client can do.
pub enum Input {
    Line(String),
    End,
}

impl Input {
    /// The lines of a text, whichever way they end.
    pub fn lines(text: &str) -> impl Iterator<Item = Self> {
        text.split(['\n', '\r']).map(|line| Self::Line(line.into()))
    }
}

pub struct Machine<'a> {
    schedule: Schedule,
    interpreter: Interpreter<'a>,
    /// When `quit` began to wait for the last job.
    hurried_at: Option<Instant>,
    has_ended: bool,
}

impl<'a> Machine<'a> {
    /// `write` takes each line of output, and `new_control` makes each job's control.
    pub fn new(
        launch: Launch,
        write: impl FnMut(String) + 'a,
        new_control: impl Fn() -> Control + 'a,
    ) -> Self {
        Self {
            schedule: Schedule::default(),
            interpreter: Interpreter::new(launch, Output::new(write), Box::new(new_control)),
            hurried_at: None,
            has_ended: false,
        }
    }

    /// Takes input, which may start a job. The driver must run that, and [`Self::finish`] it.
    #[must_use]
    pub fn receive(&mut self, input: Input) -> Option<Job> {
        match input {
            Input::Line(line) => {
                log::debug!("> {}", excerpt(&line));
                self.step(Event::Command(parse(&line)?, line.len()))
            }
            Input::End => self.step(Event::EndOfInput),
        }
    }

    pub fn progress(&mut self, report: Report) {
        self.interpreter.progress(report);
    }

    /// Takes the result of the job, which may start the next.
    #[must_use]
    pub fn finish(&mut self, product: Product) -> Option<Job> {
        self.interpreter.finish(product);
        self.step(Event::Finished)
    }

    /// Stops the job if `quit` has waited long enough for it, or else tells when to call again.
    pub fn keep_deadline(&mut self) -> Option<Duration> {
        let left = QUIT_GRACE.checked_sub(self.hurried_at?.elapsed());
        if left.is_none() {
            self.hurried_at = None;
            self.interpreter.control().stop();
        }
        left
    }

    /// Whether there is room for more commands.
    pub fn wants_input(&self) -> bool {
        self.schedule.wants_input()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn step(&mut self, event: Event) -> Option<Job> {
        for action in self.schedule.step(event) {
            match action {
                Action::Run(command) => self.interpreter.run(command),
                Action::Stop => self.interpreter.control().stop(),
                Action::StopSoon => self.hurried_at = Some(Instant::now()),
                Action::PonderHit => self.interpreter.control().ponderhit(),
                Action::Answer => self.interpreter.answer(),
                Action::Exit => self.has_ended = true,
            }
        }
        self.interpreter.take_job()
    }
}
