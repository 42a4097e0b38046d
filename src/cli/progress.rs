//! Shows on stderr how far a long job has come: a bar on a terminal, and a line now and then in a log.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const SECONDS_PER_LINE: u64 = 30;

/// The bar goes away when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    lines: AtomicU64,
}

impl Progress {
    pub fn titled(title: &str, work: u64) -> Self {
        let template = "{prefix} {elapsed_precise} {wide_bar} {percent}% {msg}";
        let bar = ProgressBar::new(work)
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_prefix(title.to_owned())
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(500));
        let lines = AtomicU64::new(0);
        Self { bar, lines }
    }

    pub fn advance(&self, work: u64) {
        let bar = &self.bar;
        bar.inc(work);
        let share = bar.position().max(1) as f64 / bar.length().unwrap_or(1).max(1) as f64;
        let left = HumanDuration(bar.elapsed().mul_f64((1.0 / share - 1.0).max(0.0)));
        let estimate = format!("about {left} left");
        let due = bar.elapsed().as_secs() / SECONDS_PER_LINE;
        if bar.is_hidden() && self.lines.fetch_max(due, Relaxed) < due {
            let title = bar.prefix();
            let percent = 100.0 * share;
            // A closed pipe must not end a long job.
            let _ = writeln!(io::stderr(), "{title}: {percent:.0}%, {estimate}");
        }
        bar.set_message(estimate);
    }

    /// Takes the bar away while `print` runs.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }
}
