//! What `match`, `rate` and `check` each take, and what they require of it.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::engine::{EngineDefaults, name_engines, read_engine};
use super::parser::{Parser, cores};
use crate::arena::config::{CheckConfig, MOST_ENGINES, MOST_GAMES, MatchConfig, TournamentKind};
use crate::arena::key_values::KeyValues;
use crate::arena::stats::levels;
use crate::rules::{RuleChoice, Rules};

#[rustfmt::skip]
const RATE_FLAGS: [&str; 9] = [
    "engine", "each", "rounds", "concurrency", "force-concurrency", "srand", "log", "pgnout", "resume",
];
const CHECK_FLAGS: [&str; 5] = ["engine", "each", "game", "rule", "log"];

const ONE_ENGINE: &str = "give one engine, as -engine cmd=PROGRAM";

pub struct Parsed<T> {
    pub config: T,
    /// What the user should know about how the flags were taken.
    pub warnings: Vec<String>,
}

pub fn parse_match(choice: RuleChoice, arguments: &[String]) -> Result<Parsed<MatchConfig>> {
    let mut parser = Parser::new(choice);
    parser.read(arguments, None)?;
    let config = &mut parser.config;
    // As fastchess does, take a large `-games` for the length of the match.
    if config.format.games > 2 && config.format.rounds <= 2 {
        std::mem::swap(&mut config.format.games, &mut config.format.rounds);
    }
    let is_bayesian = config.sprt.is_some_and(|sprt| sprt.is_bayesian());
    config.report.pentanomial &= config.is_paired() && !is_bayesian;

    let engines = config.engines.len();
    ensure!(
        (2..=MOST_ENGINES).contains(&engines),
        "a match needs 2 to {MOST_ENGINES} engines, each given as -engine cmd=PROGRAM"
    );
    ensure!(
        config.schedule().games() <= MOST_GAMES,
        "a match has at most {MOST_GAMES} games"
    );
    ensure!(
        config.sprt.is_none() || engines == 2,
        "-sprt compares 2 engines, not {engines}"
    );
    finish_match(parser)
}

/// The engine gets seat 0, and the levels follow it.
pub fn parse_rate(choice: RuleChoice, arguments: &[String]) -> Result<Parsed<MatchConfig>> {
    let mut parser = Parser::new(choice);
    parser.defaults.move_time = Some(Duration::from_millis(100));
    parser.config.format.rounds = 50;
    parser.config.format.kind = TournamentKind::Ladder;
    parser.read(arguments, Some(&RATE_FLAGS))?;
    let config = &mut parser.config;
    ensure!(
        config.rules == Rules::default(),
        "the levels are rated only in standard Nine Men's Morris"
    );
    ensure!(config.engines.len() == 1, ONE_ENGINE);
    let moara = format!("cmd={}", crate::os::own_program()?.display());
    let nodes = format!("nodes={}", levels::LEVEL_NODES);
    for level in 0..levels::COUNT {
        let name = format!("name={}", levels::name(level));
        let skill = format!("option.Skill Level={level}");
        let words = [&moara, &name, &skill, &nodes, "option.TablePath=<empty>"];
        let keys = KeyValues::split(&words)?;
        (config.engines).push(read_engine(keys, &EngineDefaults::default())?);
    }
    name_engines(&mut config.engines)?;
    finish_match(parser)
}

fn finish_match(parser: Parser) -> Result<Parsed<MatchConfig>> {
    ensure!(
        parser.config.concurrency.games <= cores() || parser.force_concurrency,
        "-concurrency is above this machine's {} cores, which distorts the clocks; \
         add -force-concurrency to insist",
        cores()
    );
    Ok(Parsed {
        config: parser.config,
        warnings: parser.warnings,
    })
}

pub fn parse_check(choice: RuleChoice, arguments: &[String]) -> Result<Parsed<CheckConfig>> {
    let mut parser = Parser::new(choice);
    parser.defaults.move_time = Some(Duration::from_millis(50));
    parser.defaults.keys = &[("timeout", "10"), ("timemargin", "1000")];
    parser.read(arguments, Some(&CHECK_FLAGS))?;
    let mut config = parser.config;
    ensure!(config.engines.len() == 1, ONE_ENGINE);
    Ok(Parsed {
        config: CheckConfig {
            rules: config.rules,
            engine: config.engines.remove(0),
            log: config.log,
        },
        warnings: parser.warnings,
    })
}
