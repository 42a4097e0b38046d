//! Drives a session on one thread, such as a browser's worker, which cannot read while it computes.
//!
//! The host only tells that input is waiting. The job then returns, the host delivers the input,
//! and unless that stops the job it starts again. A search is soon back at its depth, because the
//! hash table keeps its work.

use std::time::Duration;

pub use super::machine::Input;

use super::job::{Job, Product, Work};
use super::machine::Machine;
use super::options::Launch;
use crate::engine::{Control, Report};
use crate::os::Instant;

pub struct Cooperative<'a> {
    machine: Machine<'a>,
    is_interrupted: fn() -> bool,
    current: Option<SlicedJob>,
}

struct SlicedJob {
    job: Job,
    began: Instant,
    /// The best that the interrupted slices of a search have found, and all their nodes.
    so_far: Option<Report>,
}

impl<'a> Cooperative<'a> {
    /// Once `is_interrupted` is true, it must stay so until [`Self::work`] has returned.
    pub fn new(write: impl FnMut(String) + 'a, is_interrupted: fn() -> bool) -> Self {
        let new_control = move || Control::polling(is_interrupted);
        Self {
            machine: Machine::new(Launch::default(), write, new_control),
            is_interrupted,
            current: None,
        }
    }

    pub fn receive(&mut self, input: Input) {
        if let Some(job) = self.machine.receive(input) {
            self.current = Some(SlicedJob::new(job));
        }
    }

    pub fn has_work(&self) -> bool {
        self.current.is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.machine.has_ended()
    }

    /// Call it before each [`Self::work`], and interrupt that after the time given, if any.
    pub fn keep_deadline(&mut self) -> Option<Duration> {
        self.machine.keep_deadline()
    }

    /// Works on the job until it is done or interrupted.
    pub fn work(&mut self) {
        let Some(mut current) = self.current.take() else {
            return;
        };
        // An interruption makes the control look stopped too.
        let is_stopped = current.job.control.is_stopped() && !(self.is_interrupted)();
        let product = match current.so_far.take_if(|_| is_stopped) {
            Some(report) => Product::Search(report),
            None => current.run_slice(|report| self.machine.progress(report)),
        };
        if !is_stopped && (self.is_interrupted)() {
            current.prepare_to_resume(product);
            self.current = Some(current);
        } else {
            self.current = self.machine.finish(product).map(SlicedJob::new);
        }
    }
}

impl SlicedJob {
    fn new(job: Job) -> Self {
        // A resumed search counts as one that ponders, so that its times still run from here.
        if matches!(&job.work, Work::Search(_, limits) if !limits.ponder) {
            job.control.ponderhit();
        }
        Self {
            job,
            began: Instant::now(),
            so_far: None,
        }
    }

    fn run_slice(&self, mut progress: impl FnMut(Report)) -> Product {
        let product = self.job.run(|report| {
            if (self.so_far.as_ref()).is_none_or(|so_far| report.depth > so_far.depth) {
                progress(self.total(report));
            }
        });
        match product {
            Product::Search(report) => Product::Search(self.total(&report)),
            other => other,
        }
    }

    /// A slice's report, as that of the whole search.
    fn total(&self, slice: &Report) -> Report {
        let Some(so_far) = &self.so_far else {
            return slice.clone();
        };
        let deepest = if slice.depth < so_far.depth {
            so_far
        } else {
            slice
        };
        Report {
            nodes: so_far.nodes + slice.nodes,
            tbhits: so_far.tbhits + slice.tbhits,
            elapsed: self.began.elapsed(),
            ..deepest.clone()
        }
    }

    fn prepare_to_resume(&mut self, product: Product) {
        if let (Work::Search(_, limits), Product::Search(total)) = (&mut self.job.work, product) {
            let spent = total.nodes - self.so_far.as_ref().map_or(0, |so_far| so_far.nodes);
            limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(spent));
            limits.ponder = true;
            self.so_far = Some(total);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::*;

    thread_local!(static POLLS_LEFT: Cell<u32> = const { Cell::new(0) });

    fn is_interrupted() -> bool {
        POLLS_LEFT.replace(POLLS_LEFT.get().saturating_sub(1)) == 0
    }

    /// Sends each text and works for one slice, and then goes on in slices until the job is done.
    fn output(texts: &[&str]) -> Vec<String> {
        let lines = RefCell::new(Vec::new());
        let mut session = Cooperative::new(|line| lines.borrow_mut().push(line), is_interrupted);
        let setup = "setoption name TablePath\nsetoption name Eval value classic\n\
            setoption name OwnBook value false";
        let mut texts = [setup].into_iter().chain(texts.iter().copied()).peekable();
        while texts.peek().is_some() || session.has_work() {
            Input::lines(texts.next().unwrap_or("")).for_each(|line| session.receive(line));
            POLLS_LEFT.set(100);
            session.keep_deadline();
            session.work();
        }
        session.receive(Input::End);
        assert!(session.has_ended());
        lines.take()
    }

    fn numbers(field: &str, lines: &[String]) -> Vec<u64> {
        let number = |line: &String| {
            let mut words = line.split(' ').skip_while(|&word| word != field);
            words.nth(1)?.parse().ok()
        };
        lines.iter().filter_map(number).collect()
    }

    #[test]
    fn an_interrupted_search_goes_on_and_never_falls_back() {
        let lines = output(&["go infinite", "isready", "query p1turn", "", "stop"]);
        let answers = Vec::from_iter(lines.iter().filter(|line| !line.starts_with("info")));
        assert_eq!(answers[..2], ["readyok", "response true"]);
        assert!(answers.len() == 3 && answers[2].starts_with("bestmove "));
        assert!(numbers("depth", &lines).is_sorted() && numbers("nodes", &lines).is_sorted());
    }

    #[test]
    fn limits_hold_for_all_slices_together() {
        let nodes = numbers("nodes", &output(&["go nodes 20000"])).pop();
        assert!((20_000..20_500).contains(&nodes.unwrap()), "{nodes:?}");
        for texts in [
            &["go movetime 50"][..],
            &["go wtime 500 btime 500"],
            &["go depth 100", "quit"],
            &["go ponder movetime 50", "", "ponderhit"],
        ] {
            assert!(output(texts).pop().unwrap().starts_with("bestmove "));
        }
    }
}
