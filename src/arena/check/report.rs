//! What `moara check` has found, as text and as JSON.

use std::fmt::{self, Formatter};

use serde::Serialize;

use super::suite::{Mistake, SuiteResult};
use crate::arena::config::CheckConfig;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Warning,
    Failure,
}

#[derive(Serialize)]
pub struct CheckResult {
    pub name: &'static str,
    pub status: Status,
    pub expected: &'static str,
    pub problem: Option<String>,
    /// The engine's last lines, if there was a problem.
    pub dialogue: Vec<String>,
}

#[derive(Serialize)]
pub struct CheckReport {
    engine: String,
    proto: &'static str,
    rules: String,
    limits: String,
    /// Only an engine that can use table files has this.
    pub(super) table_files: Option<bool>,
    pub(super) checks: Vec<CheckResult>,
    pub(super) suite: Option<SuiteResult>,
}

impl CheckReport {
    pub(super) fn new(config: &CheckConfig) -> Self {
        Self {
            engine: config.engine.name.clone(),
            proto: config.engine.proto.name(),
            rules: config.rules.summary(),
            limits: config.engine.limits.to_string(),
            table_files: None,
            checks: Vec::new(),
            suite: None,
        }
    }

    pub(super) fn has_passed(&self, name: &str) -> bool {
        (self.checks.iter()).any(|check| check.name == name && check.status == Status::Ok)
    }

    fn count(&self, status: Status) -> usize {
        self.checks
            .iter()
            .filter(|check| check.status == status)
            .count()
    }

    pub fn failures(&self) -> usize {
        self.count(Status::Failure)
    }
}

impl fmt::Display for CheckResult {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:6}{}",
            ["ok", "warn", "FAIL"][self.status as usize],
            self.name
        )?;
        if let Some(problem) = &self.problem {
            write!(f, ": {problem}\n      expected: {}", self.expected)?;
        }
        self.dialogue
            .iter()
            .try_for_each(|line| write!(f, "\n        {line}"))
    }
}

/// All that follows the lines of the checks.
impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(SuiteResult { phases, errors }) = &self.suite {
            if !errors.is_empty() {
                writeln!(f, "\nMoves that give away the position's exact value:")?;
            }
            for error in errors {
                let Mistake {
                    position,
                    played,
                    value,
                    ..
                } = error;
                let right = error.right.join(" ");
                writeln!(f, "  {position}  {played:8}  the {value} needs {right}")?;
            }
            let tables = match self.table_files {
                Some(true) => ", table files",
                Some(false) => ", no table files",
                None => "",
            };
            writeln!(f, "\nErrors in the suite ({}{tables}):", self.limits)?;
            for phase in phases {
                writeln!(
                    f,
                    "  {:8}{:4} of {}",
                    phase.phase, phase.errors, phase.positions
                )?;
            }
        }
        let [passed, warnings, failures] =
            [Status::Ok, Status::Warning, Status::Failure].map(|it| self.count(it));
        let Self {
            engine,
            proto,
            rules,
            ..
        } = self;
        writeln!(
            f,
            "\n{engine} ({proto}, {rules}): {passed} passed, {warnings} warned, {failures} failed"
        )
    }
}
