//! Examines one engine: first its protocol, then its errors in positions of known value.

mod checks;
mod report;
mod samples;
mod suite;
mod trials;

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::arena::config::engine::SearchLimits;
use crate::arena::config::games::MatchSettings;
use crate::arena::engine::clock::Clock;
use crate::arena::engine::running::{Launcher, RunningEngine, Turn};
use crate::arena::flags::commands::Usage;
use crate::protocol::client::Fault;
use crate::rules::{Referee, RuleChoice, Rules};
use checks::{CHECKS, Check, Need};
use report::{CheckReport, CheckResult, Status};
use samples::Samples;

const USAGE: Usage = Usage {
    flags: Some(&["engine", "each", "game", "rule", "log"]),
    keys: &[("timeout", "10"), ("timemargin", "1000")],
    move_time: Some(Duration::from_millis(50)),
};

impl MatchSettings {
    /// The settings of `moara check`.
    pub fn for_check(choice: RuleChoice, arguments: &[String]) -> Result<Self> {
        let settings = Self::read(choice, arguments, USAGE)?;
        ensure!(
            settings.engines.len() == 1,
            "give one engine, as -engine cmd=PROGRAM"
        );
        Ok(settings)
    }
}

/// Why a check did not pass.
enum Problem {
    /// What the engine did, as in "it crashes".
    Found(String),
    /// The game or the dialect has nothing to check here.
    DoesNotApply,
    Halted,
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Halted => Self::Halted,
            Fault::Time => Self::Found("it is still searching when its time is up".into()),
            fault => Self::Found(format!("it {fault}")),
        }
    }
}

/// The engine under examination.
struct Subject<'a> {
    engine: RunningEngine<'a>,
    samples: &'a Samples,
    rules: Rules,
}

impl Subject<'_> {
    /// A legal move in a new game, found within `limits`.
    fn play_within(&mut self, game: &Referee, limits: SearchLimits) -> Result<Turn, Fault> {
        self.engine.new_game()?;
        self.engine
            .take_turn(game, &mut [Clock::new(limits.time); 2], &limits)
    }

    /// The same within the user's limits. Only the checks of time mind if it comes late.
    fn play(&mut self, game: &Referee) -> Result<Turn, Fault> {
        let (limits, margin) = (self.engine.spec.limits, self.engine.spec.timeout);
        match self.play_within(game, SearchLimits { margin, ..limits }) {
            Err(Fault::Time) => Err(Fault::Hang("bestmove".into(), margin)),
            turn => turn,
        }
    }
}

/// Runs the checks, showing each as it ends, and then so many `positions` of the suite.
pub fn check(
    launcher: &Launcher,
    positions: usize,
    show: impl Fn(&dyn Display),
) -> Result<CheckReport> {
    let (spec, rules) = (&launcher.settings.engines[0], launcher.settings.rules);
    let samples = &Samples::new(rules);
    let subject = |engine| Subject {
        engine,
        samples,
        rules,
    };
    let mut report = CheckReport::new(spec, rules);
    let mut running = Some(subject(launcher.spawn(0)?));
    for check in CHECKS {
        let mut current = match running.take() {
            Some(current) => current,
            None => subject(launcher.start(0)?),
        };
        let outcome = (check.run)(&mut current);
        report.table_files = current.engine.uses_table_files();
        let is_sound = !matches!(outcome, Err(Problem::Found(_)));
        if let Some(result) = judge(check, outcome, &current)? {
            show(&result);
            report.checks.push(result);
        }
        if !is_sound && check.need == Need::Basic {
            return Ok(report);
        }
        // After a problem its state is unknown, so the next check gets a fresh process.
        running = (is_sound && !check.ends_engine).then_some(current);
    }
    let reads_positions = report.has_passed(checks::SET_UP.name);
    if rules == Rules::default() && reads_positions && positions > 0 {
        let mut current = subject(launcher.start(0)?);
        let outcome = suite::run(&mut current, positions).map(|suite| report.suite = Some(suite));
        let result = judge(&checks::SUITE, outcome, &current)?;
        if let Some(result) = result.filter(|result| result.status != Status::Ok) {
            show(&result);
            report.checks.push(result);
        }
        current.engine.quit();
    }
    launcher.log.as_deref().map_or(Ok(()), |log| log.check())?;
    Ok(report)
}

fn judge(
    check: &Check,
    outcome: Result<(), Problem>,
    subject: &Subject,
) -> Result<Option<CheckResult>> {
    ensure!(!matches!(outcome, Err(Problem::Halted)), "interrupted");
    let (status, problem) = match outcome {
        Ok(()) => (Status::Ok, None),
        Err(Problem::Found(text)) if check.need.binds(subject.engine.spec.proto) => {
            (Status::Failure, Some(text))
        }
        Err(Problem::Found(text)) => (Status::Warning, Some(text)),
        Err(_) => return Ok(None),
    };
    Ok(Some(CheckResult {
        name: check.name,
        status,
        expected: check.expected,
        dialogue: problem
            .as_ref()
            .map_or(Vec::new(), |_| subject.engine.last_lines()),
        problem,
    }))
}
