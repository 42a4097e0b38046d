//! Reads a command line in fastchess's syntax, and checks that it makes a match.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::arena::config::engine::EngineSpec;
use crate::arena::config::games::MatchSettings;
use crate::arena::config::schedule::{MOST_ENGINES, MOST_GAMES};
use crate::arena::key_values::KeyValues;
use crate::rules::{RuleChoice, excerpt};

/// How a command that runs engines differs from `moara match`.
#[derive(Default)]
pub struct Usage {
    /// The flags that it takes, if not all.
    pub flags: Option<&'static [&'static str]>,
    /// Engine keys that the user may override.
    pub keys: &'static [(&'static str, &'static str)],
    /// The time for each move of an engine that is given no limit. Without this, that is an error.
    pub move_time: Option<Duration>,
}

impl MatchSettings {
    /// The settings of `moara match`.
    pub fn parse(choice: RuleChoice, arguments: &[String]) -> Result<Self> {
        let mut settings = Self::read(choice, arguments, Usage::default())?;
        settings.check()?;
        Ok(settings)
    }

    /// Reads the flags, without asking whether they make a match.
    pub fn read(choice: RuleChoice, arguments: &[String], usage: Usage) -> Result<Self> {
        let mut settings = Self::new(choice);
        let words: Vec<&str> = arguments.iter().flat_map(|word| split_flag(word)).collect();
        let (mut engines, mut each) = (Vec::new(), KeyValues::default());
        for group in words.chunk_by(|_, next| !is_flag(next)) {
            let (flag, values) = (group[0], &group[1..]);
            ensure!(is_flag(flag), "'{}' follows no flag", excerpt(flag));
            let name = flag.trim_start_matches('-');
            if let Some(known) = usage.flags.filter(|known| !known.contains(&name)) {
                bail!(
                    "{}: this command takes only -{}",
                    excerpt(flag),
                    known.join(", -")
                );
            }
            match name {
                "engine" => KeyValues::split(values).map(|keys| engines.push(keys)),
                "each" => KeyValues::split(values).map(|keys| each.unread.extend(keys.unread)),
                "quick" => settings.read_quick(values).map(|two| engines.extend(two)),
                _ => settings.apply(name, values),
            }
            .with_context(|| excerpt(flag))?;
        }
        for (place, mut keys) in (1..).zip(engines) {
            for &(key, value) in &keys.unread {
                let shared = each.unread.iter().rfind(|pair| pair.0 == key);
                if shared.is_some_and(|pair| pair.1 != value) {
                    let key = excerpt(key);
                    let text = format!(
                        "engine {place} keeps its own {key}=; in fastchess -each would win"
                    );
                    settings.warnings.push(text);
                }
            }
            keys.unread
                .splice(..0, usage.keys.iter().chain(&each.unread).copied());
            let engine = keys.read(EngineSpec::read).and_then(|mut engine| {
                if !engine.limits.is_given() {
                    let time = usage
                        .move_time
                        .context("give a limit: tc=, st=, nodes= or depth=")?;
                    engine.limits.set_move_time(time);
                }
                Ok(engine)
            });
            settings
                .engines
                .push(engine.with_context(|| format!("engine {place}"))?);
        }
        settings.name_engines()?;
        settings.settle_rules()?;
        Ok(settings)
    }

    fn check(&mut self) -> Result<()> {
        let (engines, format) = (self.engines.len(), &mut self.format);
        // As fastchess does, take a large `-games` for the length of the match.
        if format.games > 2 && format.rounds <= 2 {
            std::mem::swap(&mut format.games, &mut format.rounds);
        }
        let is_bayesian = self.sprt.is_some_and(|sprt| sprt.is_bayesian());
        self.pentanomial &= self.is_paired() && !is_bayesian;
        if !(2..=MOST_ENGINES).contains(&engines) {
            bail!("a match needs 2 to {MOST_ENGINES} engines, each given as -engine cmd=PROGRAM");
        } else if self.schedule().games() > MOST_GAMES {
            bail!("a match has at most {MOST_GAMES} games");
        } else if self.sprt.is_some() && engines != 2 {
            bail!("-sprt compares 2 engines, not {engines}");
        }
        self.check_concurrency()
    }

    pub fn check_concurrency(&self) -> Result<()> {
        ensure!(
            self.concurrency <= cores() || self.force_concurrency,
            "-concurrency is above this machine's {} cores, which distorts the clocks; \
             add -force-concurrency to insist",
            cores()
        );
        Ok(())
    }

    /// Names the nameless after their programs, and makes sure that all names differ.
    pub fn name_engines(&mut self) -> Result<()> {
        for place in 0..self.engines.len() {
            let uses = |name: &str| self.engines.iter().filter(|it| it.name == name).count();
            let mut name = self.engines[place].name.clone();
            if name.is_empty() {
                name = self.engines[place].program_name();
                while uses(&name) > 0 {
                    name = format!("{name}#{}", place + 1);
                }
            }
            ensure!(uses(&name) <= 1, "two engines are named '{name}'");
            self.engines[place].name = name;
        }
        Ok(())
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A negative number is a value.
pub fn is_flag(word: &str) -> bool {
    let name = word.trim_start_matches('-');
    word.starts_with('-') && name.starts_with(char::is_alphabetic)
}

/// `--game=six` is two words.
fn split_flag(word: &str) -> impl Iterator<Item = &str> {
    word.splitn(if word.starts_with("--") { 2 } else { 1 }, '=')
}
