//! A match's settings, read from fastchess's flags.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::adjudication::{Adjudication, DrawRule, ResignRule};
use super::engine_spec::EngineSpec;
use super::key_values::{number, pairs, switch, unknown_key};
use super::openings::OpeningSettings;
use super::schedule::{MOST_ENGINES, MOST_GAMES, Schedule, Shard};
use super::sprt::Sprt;
use crate::rules::{Variant, excerpt};

#[derive(Debug)]
pub struct MatchSettings {
    pub variant: Variant,
    pub engines: Vec<EngineSpec>,
    pub gauntlet: bool,
    pub rounds: u64,
    pub openings: OpeningSettings,
    pub seed: u64,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// The statistics count pairs of games, not single ones.
    pub pentanomial: bool,
    pub shard: Shard,
    pub concurrency: usize,
    /// The pairs between two reports, or 0 for none before the end.
    pub rating_interval: u64,
    pub pgn: Option<PathBuf>,
    pub overwrite: bool,
    pub resume: bool,
    force_concurrency: bool,
}

impl MatchSettings {
    pub fn parse(variant: Variant, arguments: &[String]) -> Result<Self> {
        let mut settings = Self {
            variant,
            engines: Vec::new(),
            gauntlet: false,
            rounds: 2,
            openings: OpeningSettings::default(),
            seed: 0,
            adjudication: Adjudication::default(),
            sprt: None,
            pentanomial: true,
            shard: Shard::WHOLE,
            concurrency: 1,
            rating_interval: 10,
            pgn: None,
            overwrite: false,
            resume: false,
            force_concurrency: false,
        };
        let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let (mut engines, mut each) = (Vec::new(), Vec::new());
        for group in words.chunk_by(|_, next| !is_flag(next)) {
            let (flag, values) = (group[0], &group[1..]);
            ensure!(is_flag(flag), "'{}' follows no flag", excerpt(flag));
            match flag.trim_start_matches('-') {
                "engine" => pairs(values).map(|pairs| engines.push(pairs)),
                "each" => pairs(values).map(|pairs| each.extend(pairs)),
                name => settings.apply(name, values),
            }
            .with_context(|| excerpt(flag))?;
        }
        for (place, own) in (1..).zip(&engines) {
            let engine = EngineSpec::parse(each.iter().chain(own).copied());
            settings
                .engines
                .push(engine.with_context(|| format!("engine {place}"))?);
        }
        settings.check()?;
        settings.name_engines()?;
        Ok(settings)
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.engines.len(), self.gauntlet, self.rounds)
    }

    fn apply(&mut self, flag: &str, values: &[&str]) -> Result<()> {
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
            "games" => ensure!(
                value()? == "2",
                "a round is 2 games; set the length with -rounds"
            ),
            // fastchess has to be asked for what is always done here.
            "repeat" | "recover" => _ = bare()?,
            "tournament" => match value()? {
                kind @ ("roundrobin" | "gauntlet") => self.gauntlet = kind == "gauntlet",
                kind => bail!("choose roundrobin or gauntlet, not '{}'", excerpt(kind)),
            },
            "concurrency" => self.concurrency = number("it", value()?, 1..=1024)?,
            "force-concurrency" => self.force_concurrency = bare()?,
            "openings" => self.openings = OpeningSettings::parse(values)?,
            "srand" => self.seed = number("it", value()?, 0..=u64::MAX)?,
            "sprt" => self.sprt = Some(Sprt::parse(values)?),
            "draw" => self.adjudication.draw = Some(DrawRule::parse(values)?),
            "resign" => self.adjudication.resign = Some(ResignRule::parse(values)?),
            "maxmoves" => self.adjudication.max_moves = Some(number("it", value()?, 1..=5000)?),
            "ratinginterval" => self.rating_interval = number("it", value()?, 0..=MOST_GAMES)?,
            "report" => match pairs(&[value()?])?[0] {
                ("penta", value) => self.pentanomial = switch("penta", value)?,
                (key, _) => return Err(unknown_key(key, "penta")),
            },
            "pgnout" => self.read_pgnout(values)?,
            "shard" => self.shard = Shard::parse(value()?)?,
            "resume" => self.resume = bare()?,
            "config" => bail!("to go on with a match, repeat its command with -resume"),
            "log" => bail!("to see what the engines are told and say, set RUST_LOG=debug"),
            _ => bail!("unknown flag; `moara match --help` lists them"),
        }
        Ok(())
    }

    fn read_pgnout(&mut self, words: &[&str]) -> Result<()> {
        for (key, value) in pairs(words)? {
            match key {
                "file" => self.pgn = (!value.is_empty()).then(|| value.into()),
                "append" => self.overwrite = !switch(key, value)?,
                _ => return Err(unknown_key(key, "file, append")),
            }
        }
        ensure!(self.pgn.is_some(), "give file=");
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let engines = self.engines.len();
        ensure!(
            (2..=MOST_ENGINES).contains(&engines),
            "a match needs 2 to {MOST_ENGINES} engines, each given as -engine cmd=PROGRAM"
        );
        ensure!(
            self.schedule().games() <= MOST_GAMES,
            "a match has at most {MOST_GAMES} games"
        );
        ensure!(
            self.sprt.is_none() || engines == 2,
            "-sprt compares 2 engines, not {engines}"
        );
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        ensure!(
            self.concurrency <= cores || self.force_concurrency,
            "-concurrency is above this machine's {cores} cores, which distorts the clocks; \
             add -force-concurrency to insist"
        );
        self.engines
            .iter()
            .try_for_each(|engine| engine.proto.check_variant(self.variant))
    }

    /// Makes sure that the names differ.
    fn name_engines(&mut self) -> Result<()> {
        for place in 0..self.engines.len() {
            let uses = |name: &str| {
                self.engines
                    .iter()
                    .filter(|engine| engine.name == name)
                    .count()
            };
            let engine = &self.engines[place];
            if engine.name.is_empty() {
                let mut name = engine.program_name();
                while uses(&name) > 0 {
                    name = format!("{name}#{}", place + 1);
                }
                self.engines[place].name = name;
            } else {
                ensure!(
                    uses(&engine.name) == 1,
                    "two engines are named '{}'",
                    engine.name
                );
            }
        }
        Ok(())
    }

    /// A checksum of all that shapes the games, given that of the openings. Records carry it, so
    /// a change to this text would keep every older match from resuming.
    pub fn identity(&self, openings: u32) -> String {
        let Adjudication {
            draw,
            resign,
            max_moves,
        } = self.adjudication;
        let mut facts = vec![
            format!(
                "{} {} {} {openings}",
                self.variant, self.gauntlet, self.rounds
            ),
            format!("{} {}", self.pentanomial, max_moves.unwrap_or(0)),
        ];
        facts.extend(self.sprt.map(|sprt| sprt.to_string()));
        facts.extend(
            draw.map(|rule| format!("draw {} {} {}", rule.after_move, rule.moves, rule.score)),
        );
        facts.extend(
            resign.map(|rule| format!("resign {} {} {}", rule.moves, rule.score, rule.two_sided)),
        );
        for engine in &self.engines {
            let (name, proto, margin) =
                (&engine.name, engine.proto.name(), engine.margin.as_millis());
            facts.push(format!(
                "engine {name} {proto} {} {margin} {}",
                engine.limits(),
                engine.restart
            ));
            facts.extend(engine.dir.iter().map(|dir| dir.display().to_string()));
            facts.extend([&engine.cmd].into_iter().chain(&engine.args).cloned());
            facts.extend(
                engine
                    .options
                    .iter()
                    .map(|(name, value)| format!("{name}={value}")),
            );
        }
        format!("{:08x}", crc32fast::hash(facts.join("\n").as_bytes()))
    }
}

/// A negative number is a value, if a wrong one.
fn is_flag(word: &str) -> bool {
    word.starts_with('-')
        && word
            .trim_start_matches('-')
            .starts_with(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO: &str = "-engine cmd=bin/a -engine cmd=b/a.exe nodes=7 -each nodes=5";

    fn parse(line: &str) -> Result<MatchSettings> {
        MatchSettings::parse(Variant::Nine, &shell_words::split(line).unwrap())
    }

    #[test]
    fn an_engines_own_keys_beat_the_shared_ones() {
        let engines = parse(TWO).unwrap().engines;
        let seen: Vec<_> = engines.iter().map(|e| (e.name.as_str(), e.nodes)).collect();
        assert_eq!(seen, [("a", Some(5)), ("a#2", Some(7))]);
    }

    #[test]
    fn errors_name_their_cause() {
        for (extra, cause) in [
            ("-rounds -3", "-rounds: it is a number from 1"),
            ("-rounds", "give one value"),
            ("-games 100", "-rounds"),
            ("-round 3", "-round: unknown flag"),
            ("-shard 0/4", "from 1 to 4"),
            ("-each tc=fast", "tc looks like"),
            ("-each name=x", "two engines are named 'x'"),
            ("-each args=mill uci", "'uci' is not key=value"),
            ("-each 'option.Hash=1\nquit'", "control character"),
            ("-each option.game=six", "-game"),
            ("-each proto=xboard", "uci, ugi, gbgp or sanmill"),
            ("-each proto=gbgp -game six", "cannot play six"),
            ("-engine name=c", "engine 3: give the program"),
            ("-engine cmd=c -sprt elo0=0 elo1=5", "2 engines"),
            ("-sprt elo0=5 elo1=0", "elo0 must be below"),
            ("-sprt elo0=0 elo1=nan", "elo1 is a number"),
            ("-pgnout games.pgn", "not key=value"),
            ("-concurrency 1024", "-force-concurrency"),
        ] {
            let error = format!("{:#}", parse(&format!("{TWO} {extra}")).unwrap_err());
            assert!(error.contains(cause), "{extra}: {error}");
        }
        assert!(format!("{:#}", parse("-engine cmd=a").unwrap_err()).contains("give a limit"));
    }

    #[test]
    fn the_identity_follows_what_shapes_the_games() {
        let identity = |extra| parse(&format!("{TWO} {extra}")).unwrap().identity(0);
        assert_eq!(identity(""), "e3e0d3cb");
        for same in [
            "-resume",
            "-shard 1/2",
            "-concurrency 9 -force-concurrency",
            "-each timeout=9",
        ] {
            assert_eq!(identity(same), identity(""), "{same}");
        }
        for other in [
            "-rounds 3",
            "-game six",
            "-each depth=2",
            "-each option.Hash=1",
            "-maxmoves 9",
        ] {
            assert_ne!(identity(other), identity(""), "{other}");
        }
    }
}
