//! Shows on stderr how far a long job has come: a bar on a terminal, and a line now and then in a log.

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    work: u64,
    last_logged: Mutex<Instant>,
}

impl Progress {
    pub fn new(work: u64) -> Self {
        let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {percent}% {msg}");
        let bar = ProgressBar::new(work).with_style(style.expect("the template is valid"));
        bar.enable_steady_tick(Duration::from_millis(500));
        Self {
            bar,
            work,
            last_logged: Mutex::new(Instant::now()),
        }
    }

    pub fn advance(&self, work: u64) {
        self.bar.inc(work);
        let done = self.bar.position().max(1);
        let left = self
            .bar
            .elapsed()
            .mul_f64(self.work.saturating_sub(done) as f64 / done as f64);
        let estimate = format!("about {} left", HumanDuration(left));
        if !self.bar.is_hidden() {
            self.bar.set_message(estimate);
        } else if let Ok(mut last) = self.last_logged.lock()
            && last.elapsed() >= LOG_INTERVAL
        {
            *last = Instant::now();
            // A closed pipe must not end a long job.
            let _ = writeln!(
                io::stderr(),
                "{}%, {estimate}",
                100 * done / self.work.max(1)
            );
        }
    }

    /// Takes the bar away while `print` runs.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
