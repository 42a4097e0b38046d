//! Decides when each command runs. It is a pure state machine: events in, actions out.
//!
//! A *job* is a `go` or a `perft`. One runs at a time, and commands that come meanwhile wait their
//! turn, so a script reads as if each line began when the one before it had ended.

use std::collections::VecDeque;

use crate::protocol::Command;

/// Input is left unread while this many bytes of commands are waiting.
const MOST_WAITING_BYTES: usize = 1 << 20;

/// What a waiting command costs beyond its text.
const BYTES_PER_COMMAND: usize = 256;

#[derive(Debug)]
pub enum Event {
    /// A command, and the length of its line.
    Command(Command, usize),
    EndOfInput,
    /// The job has its result.
    Finished,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Action {
    /// Carry out a command. If it is a job, [`Event::Finished`] must follow in time.
    Run(Command),
    Stop,
    /// Stop the job unless it ends within a moment.
    StopSoon,
    PonderHit,
    /// Print the result of the job.
    Answer,
    Exit,
}

#[derive(Default)]
pub struct Schedule {
    job: Option<Job>,
    waiting: VecDeque<Waiting>,
    waiting_bytes: usize,
    /// How many of the waiting commands are jobs.
    waiting_jobs: usize,
    /// How many of the waiting jobs, from the first, a `stop` has overtaken.
    stopped_jobs: usize,
    /// An `isready` may be among the waiting commands.
    holds_isready: bool,
    input: Input,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Input {
    #[default]
    Open,
    Ended,
    Quit,
}

#[derive(Default)]
struct Job {
    infinite: bool,
    pondering: bool,
    stopped: bool,
    hurried: bool,
    /// The result is in, and is held until the client asks for it.
    finished: bool,
}

impl Job {
    /// Whether only the client can end it.
    fn is_open_ended(&self) -> bool {
        (self.infinite || self.pondering) && !self.stopped
    }
}

struct Waiting {
    command: Command,
    bytes: usize,
}

impl Schedule {
    pub fn step(&mut self, event: Event) -> Vec<Action> {
        let mut actions = Vec::new();
        match event {
            Event::Command(command, bytes) => self.receive(command, bytes, &mut actions),
            Event::EndOfInput if self.input == Input::Open => self.input = Input::Ended,
            Event::EndOfInput => {}
            Event::Finished => self.job.iter_mut().for_each(|job| job.finished = true),
        }
        self.advance(&mut actions);
        actions
    }

    /// Whether there is room for more commands.
    pub fn wants_input(&self) -> bool {
        self.waiting_bytes < MOST_WAITING_BYTES
    }

    fn receive(&mut self, command: Command, bytes: usize, actions: &mut Vec<Action>) {
        match command {
            Command::Stop => {
                self.stopped_jobs = self.waiting_jobs;
                self.stop(actions);
            }
            _ if self.input != Input::Open => {}
            Command::Quit => self.input = Input::Quit,
            Command::PonderHit => self.ponder_hit(actions),
            Command::IsReady if !self.is_stopping() => actions.push(Action::Run(command)),
            _ => {
                let bytes = bytes + BYTES_PER_COMMAND;
                self.waiting_bytes += bytes;
                self.holds_isready |= command == Command::IsReady;
                self.waiting_jobs += usize::from(is_job(&command));
                self.waiting.push_back(Waiting { command, bytes });
            }
        }
    }

    /// Whether a `stop` has yet to get its answer.
    fn is_stopping(&self) -> bool {
        self.stopped_jobs > 0 || self.job.as_ref().is_some_and(|job| job.stopped)
    }

    fn stop(&mut self, actions: &mut Vec<Action>) {
        if let Some(job) = self.job.as_mut().filter(|job| !job.stopped) {
            job.stopped = true;
            actions.push(Action::Stop);
        }
    }

    /// A `ponderhit` is for the latest `go`, which may not have started.
    fn ponder_hit(&mut self, actions: &mut Vec<Action>) {
        let mut waiting = self.waiting.iter_mut().map(|waiting| &mut waiting.command);
        match (waiting.rfind(|command| is_job(command)), &mut self.job) {
            (Some(Command::Go(go)), _) => go.limits.ponder = false,
            (None, Some(job)) if job.pondering => {
                job.pondering = false;
                actions.push(Action::PonderHit);
            }
            _ => {}
        }
    }

    /// Does everything that need not wait for another event.
    fn advance(&mut self, actions: &mut Vec<Action>) {
        loop {
            self.settle_job(actions);
            let may_run = |next: &Waiting| match &self.job {
                None => true,
                Some(job) => job.is_open_ended() && !needs_engine(&next.command),
            };
            if !self.waiting.front().is_some_and(may_run) {
                break;
            }
            if let Some(next) = self.waiting.pop_front() {
                self.waiting_bytes -= next.bytes;
                self.run(next.command, actions);
            }
        }
        if !self.is_stopping() && std::mem::take(&mut self.holds_isready) {
            self.release_isready(actions);
        }
        if self.job.is_none() && self.input != Input::Open {
            actions.push(Action::Exit);
        }
    }

    /// An `isready` that waited for a `stop` to be answered must not wait for the next job too.
    fn release_isready(&mut self, actions: &mut Vec<Action>) {
        self.waiting.retain(|waiting| {
            let held = waiting.command == Command::IsReady;
            if held {
                self.waiting_bytes -= waiting.bytes;
                actions.push(Action::Run(Command::IsReady));
            }
            !held
        });
    }

    /// Ends the job if it is done, or if nobody is left to end it.
    fn settle_job(&mut self, actions: &mut Vec<Action>) {
        let in_the_way = self.waiting_jobs > 0 || self.input != Input::Open || !self.wants_input();
        if in_the_way && self.job.as_ref().is_some_and(Job::is_open_ended) {
            self.stop(actions);
        }
        let Some(job) = &mut self.job else { return };
        if job.finished && !job.is_open_ended() {
            self.job = None;
            actions.push(Action::Answer);
        } else if self.input == Input::Quit && self.waiting_jobs == 0 && !job.hurried {
            job.hurried = true;
            actions.push(Action::StopSoon);
        }
    }

    fn run(&mut self, command: Command, actions: &mut Vec<Action>) {
        if !is_job(&command) {
            return actions.push(Action::Run(command));
        }
        let mut job = Job::default();
        if let Command::Go(go) = &command {
            (job.infinite, job.pondering) = (go.limits.infinite, go.limits.ponder);
        }
        self.job = Some(job);
        self.waiting_jobs -= 1;
        actions.push(Action::Run(command));
        if self.stopped_jobs > 0 {
            self.stopped_jobs -= 1;
            self.stop(actions);
        }
    }
}

fn is_job(command: &Command) -> bool {
    matches!(command, Command::Go(_) | Command::Perft(_))
}

/// Whether the command uses the engine, which a running job has to itself.
fn needs_engine(command: &Command) -> bool {
    is_job(command)
        || matches!(
            command,
            Command::Handshake(_)
                | Command::SetOption { .. }
                | Command::NewGame
                | Command::Eval
                | Command::Traps
                | Command::Tree(..)
        )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::parse;

    fn line(text: &str) -> Event {
        Event::Command(parse(text).unwrap(), text.len())
    }

    /// Feeds lines, with `*` for the end of the job and `.` for the end of input, and names the actions.
    fn trace(script: &str) -> String {
        let mut schedule = Schedule::default();
        let mut log = Vec::new();
        for text in script.split(", ") {
            let event = match text {
                "*" => Event::Finished,
                "." => Event::EndOfInput,
                _ => line(text),
            };
            let names = schedule.step(event).into_iter().map(|action| {
                let name = match action {
                    Action::Run(command) => format!("{command:?}"),
                    other => format!("{other:?}"),
                };
                name.split(['(', ' ']).next().unwrap().to_owned()
            });
            log.push(names.collect::<Vec<_>>().join(" "));
        }
        log.join("|")
    }

    #[test]
    fn commands_run_in_the_order_that_scripts_and_guis_expect() {
        for (script, actions) in [
            ("stop, ponderhit, .", "||Exit"),
            ("go, d, isready, ., *", "Go||IsReady||Answer Board Exit"),
            ("go, stop, isready, *", "Go|Stop||Answer IsReady"),
            ("go infinite, d, *, stop", "Go|Board||Stop Answer"),
            ("go infinite, eval, d, isready", "Go|||IsReady"),
            ("go infinite, probe, echo", "Go|Probe|Echo"),
            ("go, probe, echo, *", "Go|||Answer Probe Echo"),
            ("go infinite, go, *", "Go|Stop|Answer Go"),
            ("go infinite, ., *", "Go|Stop|Answer Exit"),
            ("go ponder, *, ponderhit", "Go||PonderHit Answer"),
            ("go ponder, ponderhit, ., *", "Go|PonderHit||Answer Exit"),
            ("go, go ponder, ponderhit, *, *", "Go|||Answer Go|Answer"),
            (
                "go, go, stop, isready, *, *",
                "Go||Stop||Answer Go Stop|Answer IsReady",
            ),
            (
                "go, go, quit, d, *, *",
                "Go||||Answer Go StopSoon|Answer Exit",
            ),
            (
                "go, stop, go infinite, eval, isready, *",
                "Go|Stop||||Answer Go IsReady",
            ),
            ("perft 30, stop, *", "Perft|Stop|Answer"),
        ] {
            assert_eq!(trace(script), actions, "{script}");
        }
    }

    #[test]
    fn a_full_queue_pauses_input_and_ends_a_search_that_only_input_could_end() {
        let mut schedule = Schedule::default();
        schedule.step(line("go infinite"));
        let mut actions = Vec::new();
        let mut sent = 0;
        while schedule.wants_input() {
            actions = schedule.step(line("eval"));
            sent += 1;
        }
        assert_eq!(actions, [Action::Stop]);
        assert_eq!(schedule.step(Event::Finished).len(), 1 + sent);
        assert!(schedule.wants_input());
    }

    /// A stand-in for the session, which checks each action as it comes.
    #[derive(Default)]
    struct Model {
        /// A job has started and not been answered.
        busy: bool,
        computing: bool,
        /// The job would compute for ever.
        endless: bool,
        infinite: bool,
        pondering: bool,
        answers: usize,
        /// For each `isready` not yet answered, the answers that must come first.
        pings: VecDeque<usize>,
        ran: Vec<Command>,
        exited: bool,
    }

    impl Model {
        fn apply(&mut self, action: Action) {
            assert!(!self.exited);
            match action {
                Action::Run(Command::IsReady) => {
                    assert!(self.answers >= self.pings.pop_front().unwrap());
                }
                Action::Run(mut command) => {
                    assert!(!(self.busy && needs_engine(&command)));
                    if is_job(&command) {
                        (self.busy, self.computing) = (true, true);
                    }
                    if let Command::Go(go) = &mut command {
                        (self.infinite, self.pondering) = (go.limits.infinite, go.limits.ponder);
                        go.limits.ponder = false;
                    }
                    self.ran.push(command);
                }
                Action::Stop => (self.infinite, self.pondering) = (false, false),
                Action::PonderHit => self.pondering = false,
                Action::StopSoon => assert!(self.busy),
                Action::Answer => {
                    assert!(self.busy && !self.computing && !self.endless);
                    self.busy = false;
                    self.answers += 1;
                }
                Action::Exit => self.exited = true,
            }
            self.endless = self.infinite || self.pondering;
        }
    }

    #[test]
    fn each_go_gets_exactly_one_answer_in_any_order_of_events() {
        const LINES: [&str; 13] = [
            "go depth 3",
            "go infinite",
            "go ponder",
            "go ponder infinite",
            "perft 3",
            "stop",
            "stop",
            "ponderhit",
            "isready",
            "isready",
            "d",
            "position startpos",
            "setoption name Hash value 1",
        ];
        for seed in 0..20_000 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut schedule, mut model) = (Schedule::default(), Model::default());
            let mut sent = Vec::new();
            let mut stopped = 0;
            let mut step = |event, model: &mut Model| {
                model.computing &= !matches!(event, Event::Finished);
                schedule
                    .step(event)
                    .into_iter()
                    .for_each(|action| model.apply(action));
            };
            for _ in 0..random.usize(..30) {
                if model.computing && random.u8(..3) == 0 {
                    step(Event::Finished, &mut model);
                }
                let text = random.choice(LINES).unwrap();
                match parse(text).unwrap() {
                    Command::Stop => stopped = sent.iter().filter(|sent| is_job(sent)).count(),
                    Command::IsReady => model.pings.push_back(stopped),
                    Command::PonderHit => {}
                    Command::Go(mut go) => {
                        go.limits.ponder = false;
                        sent.push(Command::Go(go));
                    }
                    other => sent.push(other),
                }
                step(line(text), &mut model);
                let answer_is_due = model.busy && !model.endless;
                assert!(model.pings.is_empty() || answer_is_due, "seed {seed}");
            }
            let end = random.choice([Event::EndOfInput, line("quit")]).unwrap();
            step(end, &mut model);
            while !model.exited {
                assert!(model.computing && !model.endless, "seed {seed} hangs");
                step(Event::Finished, &mut model);
            }
            let jobs = sent.iter().filter(|sent| is_job(sent)).count();
            assert_eq!((model.answers, model.busy), (jobs, false), "seed {seed}");
            assert_eq!(model.ran, sent, "seed {seed}");
            assert!(model.pings.is_empty(), "seed {seed}");
        }
    }
}
