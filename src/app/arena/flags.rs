//! Reads a match's settings from fastchess's flags.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::adjudication::{DrawRule, ResignRule};
use super::engine_spec::EngineSpec;
use super::key_values::{KeyValues, choice, number};
use super::openings::OpeningSettings;
use super::schedule::{MOST_ENGINES, MOST_GAMES, Shard};
use super::settings::MatchSettings;
use super::stats::Sprt;
use crate::rules::{Variant, excerpt};

impl MatchSettings {
    pub fn parse(variant: Variant, arguments: &[String]) -> Result<Self> {
        let mut settings = Self {
            variant,
            rounds: 2,
            pentanomial: true,
            concurrency: 1,
            rating_interval: 10,
            ..Self::default()
        };
        let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let (mut engines, mut each) = (Vec::new(), Vec::new());
        for group in words.chunk_by(|_, next| !is_flag(next)) {
            let (flag, values) = (group[0], &group[1..]);
            ensure!(is_flag(flag), "'{}' follows no flag", excerpt(flag));
            match flag.trim_start_matches('-') {
                "engine" => KeyValues::split(values).map(|keys| engines.push(keys)),
                "each" => KeyValues::split(values).map(|keys| each.extend(keys.unread)),
                name => settings.apply(name, values),
            }
            .with_context(|| excerpt(flag))?;
        }
        for (place, mut keys) in (1..).zip(engines) {
            keys.unread.splice(..0, each.iter().copied());
            let engine = keys.read(EngineSpec::read);
            let added = engine.and_then(|engine| settings.add_engine(engine));
            added.with_context(|| format!("engine {place}"))?;
        }
        settings.check()?;
        settings.name_engines();
        Ok(settings)
    }

    fn apply(&mut self, flag: &str, values: &[&str]) -> Result<()> {
        let keys = || KeyValues::split(values);
        let value = || match values {
            [value] => Ok(*value),
            _ => bail!("give one value, not {}", values.len()),
        };
        let bare = || match values {
            [] => Ok(true),
            [value, ..] => bail!("it takes no value, but '{}' follows", excerpt(value)),
        };
        match flag {
            "game" | "variant" => self.variant = value()?.parse()?,
            "rounds" => self.rounds = number("it", value()?, 1..=MOST_GAMES / 2)?,
            "games" => ensure!(value()? == "2", "a round is 2 games; set -rounds instead"),
            // fastchess has to be asked for what is always done here.
            "repeat" | "recover" => _ = bare()?,
            "tournament" => {
                self.gauntlet = choice("it", value()?, &["roundrobin", "gauntlet"])? == "gauntlet";
            }
            "concurrency" => self.concurrency = number("it", value()?, 1..=1024)?,
            "force-concurrency" => self.force_concurrency = bare()?,
            "openings" => self.openings = keys()?.read(OpeningSettings::read)?,
            "srand" => self.seed = number("it", value()?, 0..=u64::MAX)?,
            "sprt" => self.sprt = Some(keys()?.read(Sprt::read)?),
            "draw" => self.adjudication.draw = Some(keys()?.read(DrawRule::read)?),
            "resign" => self.adjudication.resign = Some(keys()?.read(ResignRule::read)?),
            "maxmoves" => self.adjudication.max_moves = Some(number("it", value()?, 1..=5000)?),
            "ratinginterval" => self.rating_interval = number("it", value()?, 0..=MOST_GAMES)?,
            "report" => self.pentanomial = keys()?.read(|k| k.switch("penta"))? != Some(false),
            "pgnout" => keys()?.read(|keys| self.read_pgnout(keys))?,
            "shard" => self.shard = Shard::parse(value()?)?,
            "resume" => self.resume = bare()?,
            "config" => bail!("to go on with a match, repeat its command with -resume"),
            "log" => bail!("to see what the engines are told and say, set RUST_LOG=debug"),
            _ => bail!("unknown flag; `moara match --help` lists them"),
        }
        Ok(())
    }

    fn read_pgnout(&mut self, keys: &mut KeyValues) -> Result<()> {
        self.pgn = keys.text("file").map(PathBuf::from).or(self.pgn.take());
        self.overwrite = keys.switch("append")?.map_or(self.overwrite, |on| !on);
        ensure!(self.pgn.is_some(), "give file=");
        Ok(())
    }

    fn add_engine(&mut self, engine: EngineSpec) -> Result<()> {
        let (name, proto, game) = (&engine.name, engine.proto, self.variant);
        let is_new = name.is_empty() || self.engines.iter().all(|other| other.name != *name);
        ensure!(is_new, "two engines are named '{name}'");
        ensure!(
            !engine.limits().is_empty(),
            "give a limit: tc=, st=, nodes= or depth="
        );
        ensure!(
            proto.options(game).is_some(),
            "proto={} cannot play {game}",
            proto.name()
        );
        self.engines.push(engine);
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let engines = self.engines.len();
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        if !(2..=MOST_ENGINES).contains(&engines) {
            bail!("a match needs 2 to {MOST_ENGINES} engines, each given as -engine cmd=PROGRAM");
        } else if self.schedule().games() > MOST_GAMES {
            bail!("a match has at most {MOST_GAMES} games");
        } else if self.sprt.is_some() && engines != 2 {
            bail!("-sprt compares 2 engines, not {engines}");
        }
        ensure!(
            self.concurrency <= cores || self.force_concurrency,
            "-concurrency is above this machine's {cores} cores, which distorts the clocks; \
             add -force-concurrency to insist"
        );
        Ok(())
    }

    /// Names the nameless after their programs, so that all names differ.
    fn name_engines(&mut self) {
        for place in 0..self.engines.len() {
            if self.engines[place].name.is_empty() {
                let mut name = self.engines[place].program_name();
                while self.engines.iter().any(|engine| engine.name == name) {
                    name = format!("{name}#{}", place + 1);
                }
                self.engines[place].name = name;
            }
        }
    }
}

/// A negative number is a value, if a wrong one.
fn is_flag(word: &str) -> bool {
    let name = word.trim_start_matches('-');
    word.starts_with('-') && name.starts_with(char::is_alphabetic)
}
