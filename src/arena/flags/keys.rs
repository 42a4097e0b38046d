//! The values of the flags that take several, apart from an engine's.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::arena::config::{DrawRule, OpeningConfig, OutputFile, ResignRule};
use crate::arena::key_values::{KeyValues, number};
use crate::rules::Referee;

/// The most moves, and the highest score, in a rule of adjudication.
const MOST: u32 = 1_000_000;

/// The last that Linux's `cpu_set_t` holds.
const LAST_PROCESSOR: usize = 1023;

pub fn draw_rule(keys: &mut KeyValues) -> Result<DrawRule> {
    Ok(DrawRule {
        after_move: keys.number("movenumber", 0..=MOST)?.unwrap_or(0),
        moves: keys.number("movecount", 1..=MOST)?.unwrap_or(1),
        score: keys.number("score", 0..=MOST as i32)?.unwrap_or(0),
    })
}

pub fn resign_rule(keys: &mut KeyValues) -> Result<ResignRule> {
    let score = keys.number("score", 1..=MOST as i32)?;
    Ok(ResignRule {
        moves: keys.number("movecount", 1..=MOST)?.unwrap_or(1),
        score: score.context("give score=, in centipawns")?,
        two_sided: keys.switch("twosided")?.unwrap_or(false),
    })
}

pub fn openings(keys: &mut KeyValues, seed: u64) -> Result<OpeningConfig> {
    let book = keys.text("file").map(PathBuf::from);
    let format = keys.choice("format", &["epd", "pgn"])?;
    ensure!(book.is_some() || format.is_none(), "format= needs file=");
    keys.choice("policy", &["round"])?;
    Ok(OpeningConfig {
        book,
        is_pgn: format.map(|format| format == "pgn"),
        unbalanced: keys.switch("balanced")? == Some(false),
        shuffle: keys.choice("order", &["sequential", "random"])? == Some("random"),
        plies: keys.number("plies", 0..=Referee::MAX_PLIES)?,
        skip: keys.number("start", 1..=1_000_000)?.unwrap_or(1) - 1,
        seed,
    })
}

/// What is not given stays as an earlier flag left it.
pub fn output_file(keys: &mut KeyValues, file: &mut OutputFile) -> Result<()> {
    if let Some(path) = keys.text("file") {
        file.path = Some(path.into());
    }
    if let Some(append) = keys.switch("append")? {
        file.overwrite = !append;
    }
    Ok(())
}

/// Reads lists such as `3,5,7-11`.
pub fn processors(lists: &[&str]) -> Result<Vec<usize>> {
    let mut processors = Vec::new();
    for range in lists.iter().flat_map(|list| list.split(',')) {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let first = number("a processor", first, 0..=LAST_PROCESSOR)?;
        processors.extend(first..=number("a processor", last, first..=LAST_PROCESSOR)?);
    }
    Ok(processors)
}
