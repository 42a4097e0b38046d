//! Tries each engine before the first game, so that a wrong command is found at once.

use anyhow::Result;

use super::reporter::Reporter;
use crate::arena::config::{MatchConfig, TournamentKind};
use crate::arena::engine::Launcher;

/// Starts each engine once. Gives their limits, threads, hash sizes and use of tables, for the
/// heading of the report.
pub fn try_engines(
    config: &MatchConfig,
    launcher: &Launcher,
    reporter: &mut Reporter,
) -> Result<String> {
    let engines = match config.format.kind {
        TournamentKind::Ladder => &config.engines[..1],
        _ => &config.engines,
    };
    let mut limits = Vec::new();
    let mut threads = Vec::new();
    let mut hash = Vec::new();
    // Unless an engine could use table files, nothing is said of them.
    let mut table_users: Option<Vec<&str>> = None;
    for (seat, own) in engines.iter().enumerate() {
        let engine = launcher.start(seat)?;
        for (option, _) in &own.options {
            if engine.option(option).is_none() {
                reporter.warn(format!("{} does not list the option {option}", own.name))?;
            }
        }
        limits.push(own.limits.to_string());
        threads.extend(engine.option("Threads").map(|count| format!("{count}t")));
        hash.extend(engine.option("Hash").map(|size| format!("{size}MB")));
        if let Some(uses) = engine.uses_table_files() {
            (table_users.get_or_insert_default()).extend(uses.then_some(&*own.name));
        }
        engine.quit();
    }
    // A figure that only some engines have could not be told apart from one that all share.
    let figures = [limits, threads, hash].into_iter();
    let known = figures.filter(|values| values.len() == engines.len());
    let tables = table_users.map(|names| match names[..] {
        [] => "no table files".into(),
        _ => format!("table files for {}", names.join(" and ")),
    });
    Ok(Vec::from_iter(known.map(one_or_each).chain(tables)).join(", "))
}

fn one_or_each(values: Vec<String>) -> String {
    match values.iter().all(|value| *value == values[0]) {
        true => values[0].clone(),
        false => values.join(" - "),
    }
}
