//! Takes an engine through the checks and the suite.

use std::slice;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail};

use super::checks::{self, CHECKS, Check, Need};
use super::report::{CheckReport, CheckResult, Status};
use super::samples::Samples;
use super::subject::{Problem, Subject};
use super::suite;
use crate::arena::config::CheckConfig;
use crate::arena::engine::Launcher;
use crate::rules::Rules;

/// How far the examination has come.
pub enum CheckEvent<'a> {
    Checked(&'a CheckResult),
    /// The suite begins, with so many positions.
    SuiteStarted(usize),
    PositionPlayed,
}

/// Runs the checks, and then so many `positions` of the suite. Setting `halt` ends it with an error.
pub fn check(
    config: &CheckConfig,
    positions: usize,
    halt: &AtomicBool,
    mut listener: impl FnMut(CheckEvent),
) -> Result<CheckReport> {
    let rules = config.rules;
    let launcher = Launcher::new(slice::from_ref(&config.engine), rules, &config.log, halt)?;
    let samples = &Samples::new(rules);
    let subject = |engine| Subject {
        engine,
        samples,
        rules,
    };
    let mut report = CheckReport::new(config);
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
            listener(CheckEvent::Checked(&result));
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
        let rows = suite::rows_for(config.engine.proto, positions);
        listener(CheckEvent::SuiteStarted(rows.len()));
        match suite::run(&mut current, rows, || listener(CheckEvent::PositionPlayed)) {
            Ok(suite) => report.suite = Some(suite),
            Err(problem) => {
                if let Some(result) = judge(&checks::SUITE, Err(problem), &current)? {
                    listener(CheckEvent::Checked(&result));
                    report.checks.push(result);
                }
            }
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
    let mut result = CheckResult {
        name: check.name,
        status: Status::Ok,
        expected: check.expected,
        problem: None,
        dialogue: Vec::new(),
    };
    match outcome {
        Ok(()) => {}
        Err(Problem::Halted) => bail!("interrupted"),
        Err(Problem::DoesNotApply) => return Ok(None),
        Err(Problem::Found(text)) => {
            result.status = match check.need.binds(subject.engine.config.proto) {
                true => Status::Failure,
                false => Status::Warning,
            };
            result.problem = Some(text);
            result.dialogue = subject.engine.last_lines();
        }
    }
    Ok(Some(result))
}
