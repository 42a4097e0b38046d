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
