//! Reads a match's settings from fastchess's flags.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::adjudication::{DrawRule, ResignRule};
use super::affinity;
use super::engine_spec::EngineSpec;
use super::key_values::{KeyValues, choice, number};
use super::match_tags::COMMENT_FIELDS;
use super::openings::OpeningSettings;
use super::schedule::{MOST_ENGINES, MOST_GAMES, Shard};
use super::settings::{MatchSettings, OutputFile};
use super::stats::Sprt;
use crate::rules::{RuleChoice, excerpt};
use crate::study::text::plain;

/// What `-quick` stands for, besides its engines and its book.
const QUICK: &str = "-rounds 25000 -concurrency -2 -draw movenumber=30 movecount=8 score=8 -output format=cutechess";

/// How a command that runs engines differs from `moara match`.
#[derive(Default)]
pub struct Usage {
    /// The flags that it takes, if not all.
    pub flags: Option<&'static [&'static str]>,
    /// Engine keys that the user may override. With any, a missing limit is no error.
    pub keys: &'static [(&'static str, &'static str)],
}

impl MatchSettings {
    /// The settings of `moara match`.
    pub fn parse(choice: RuleChoice, arguments: &[String]) -> Result<Self> {
        let mut settings = Self::read(choice, arguments, Usage::default())?;
        settings.check()?;
        Ok(settings)
    }

    /// Reads the flags, without asking whether they make a match.
    pub(super) fn read(choice: RuleChoice, arguments: &[String], usage: Usage) -> Result<Self> {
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
            let engine = keys.read(EngineSpec::read).and_then(|engine| {
                let has_limit = engine.limits.is_given() || !usage.keys.is_empty();
                ensure!(has_limit, "give a limit: tc=, st=, nodes= or depth=");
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

    fn apply(&mut self, flag: &str, values: &[&str]) -> Result<()> {
        let keys = || KeyValues::split(values);
        let value = || match values {
            [value] => Ok(*value),
            _ => bail!("give one value, not {}", values.len()),
        };
        let count = |least, most: u64| number("it", value()?, least..=most);
        let milliseconds = |least| count(least, 3_600_000).map(Duration::from_millis);
        let bare = || match values {
            [] => Ok(true),
            [value, ..] => bail!("it takes no value, but '{}' follows", excerpt(value)),
        };
        match flag {
            "variant" if values == ["standard"] => {}
            "game" | "variant" => self.choice.variant = Some(value()?.parse()?),
            "rule" if values.is_empty() => bail!("give NAME=VALUE"),
            "rule" => (values.iter()).try_for_each(|rule| self.choice.house_rules.assign(rule))?,
            "openings" => self.openings = keys()?.read(OpeningSettings::read)?,
            "srand" => self.seed = count(0, u64::MAX)?,

            "rounds" => self.format.rounds = count(1, MOST_GAMES / 2)?,
            "repeat" if values.is_empty() => self.format.games = 2,
            "games" | "repeat" => self.format.games = count(1, MOST_GAMES / 2)?,
            "noswap" => self.format.no_swap = bare()?,
            "reverse" => self.format.reverse = bare()?,
            "seeds" => self.format.seeds = count(1, MOST_ENGINES as u64)? as usize,
            "tournament" => {
                let kind = choice("it", value()?, &["roundrobin", "gauntlet"])?;
                self.format.gauntlet = kind == "gauntlet";
            }
            "shard" => self.shard = Shard::parse(value()?)?,

            "concurrency" => {
                let count: isize = number("it", value()?, -1024..=1024)?;
                let all_but = cores().saturating_sub(count.unsigned_abs()).max(1);
                self.concurrency = if count > 0 { count as usize } else { all_but };
            }
            "force-concurrency" => self.force_concurrency = bare()?,
            "use-affinity" => match affinity::processors(values)? {
                Some(processors) => self.processors = processors,
                None => self.ignore("-use-affinity", "it works only on Linux"),
            },
            "wait" => self.pause = milliseconds(0)?,
            "startup-ms" => self.startup_timeout = Some(milliseconds(1)?),
            "ucinewgame-ms" => self.new_game_timeout = Some(milliseconds(1)?),
            "ping-ms" => self.ping_timeout = Some(milliseconds(1)?),
            "strict" => self.strict = bare()?,
            // fastchess has to be asked for what is always done here.
            "recover" => _ = bare()?,

            "sprt" => self.sprt = Some(keys()?.read(Sprt::read)?),
            "draw" => self.adjudication.draw = Some(keys()?.read(DrawRule::read)?),
            "resign" => self.adjudication.resign = Some(keys()?.read(ResignRule::read)?),
            "maxmoves" => self.adjudication.max_moves = Some(count(1, 5000)? as u32),

            "ratinginterval" => self.rating_interval = count(0, MOST_GAMES)?,
            "scoreinterval" => self.score_interval = count(0, MOST_GAMES)?,
            "report" => self.pentanomial = keys()?.read(|k| k.switch("penta"))? != Some(false),
            "output" => {
                let format = keys()?.read(|k| k.choice("format", &["fastchess", "cutechess"]))?;
                self.cutechess_output = format == Some("cutechess");
            }
            "event" => self.event = plain(&values.join(" ")),
            "site" => self.site = plain(&values.join(" ")),
            "pgnout" => keys()?.read(|keys| self.read_pgnout(keys))?,
            "epdout" => keys()?.read(|keys| self.epd.get_or_insert_default().read(keys))?,
            "log" => keys()?.read(|keys| self.read_log(keys))?,
            "resume" => self.resume = bare()?,

            "config" if keys()?.text("file").is_some() => {
                bail!("to go on with a match, repeat its command with -resume")
            }
            "config" | "autosaveinterval" => {
                self.ignore(&format!("-{flag}"), "each game is saved as it ends")
            }
            "tb" | "tbpieces" | "tbignore50" | "tbadjudicate" => {
                self.ignore(&format!("-{flag}"), "Syzygy tables are for chess")
            }
            "check-mate-pvs" | "crc32" | "show-latency" | "testEnv" => {
                self.ignore(&format!("-{flag}"), "it is fastchess's own")
            }
            "compliance" => bail!("use `moara check -engine cmd=PROGRAM`"),
            _ => bail!("unknown flag; `moara match --help` lists them"),
        }
        Ok(())
    }

    fn ignore(&mut self, what: &str, why: &str) {
        self.warnings.push(format!("{what} is ignored: {why}"));
    }

    fn read_pgnout(&mut self, keys: &mut KeyValues) -> Result<()> {
        self.pgn.read(keys)?;
        self.bare_moves = keys.switch("min")?.unwrap_or(self.bare_moves);
        for (key, _) in COMMENT_FIELDS {
            self.comment_fields
                .extend(keys.switch(key)?.and_then(|on| on.then_some(key)));
        }
        if keys.choice("notation", &["san", "lan", "uci"])?.is_some() {
            self.ignore("notation=", "Morris has one notation");
        }
        if keys.text("match_line").is_some() {
            self.ignore("match_line=", "-log has all the lines");
        }
        Ok(())
    }

    fn read_log(&mut self, keys: &mut KeyValues) -> Result<()> {
        self.log.read(keys)?;
        ensure!(self.log.path.is_some(), "give file=");
        self.log_errors_only = keys.switch("engine")? == Some(false);
        for key in ["level", "realtime", "compress"] {
            if keys.text(key).is_some() {
                self.ignore(&format!("{key}="), "the log is plain text, written at once");
            }
        }
        Ok(())
    }

    /// Reads `cmd=A cmd=B book=FILE`, and gives the engines.
    fn read_quick<'a>(&mut self, values: &[&'a str]) -> Result<Vec<KeyValues<'a>>> {
        let (programs, rest): (Vec<&str>, _) =
            values.iter().partition(|word| word.starts_with("cmd="));
        ensure!(programs.len() == 2, "give cmd= twice");
        if let Some(book) = KeyValues::split(&rest)?.read(|keys| Ok(keys.text("book")))? {
            self.apply("openings", &[&format!("file={book}"), "order=random"])?;
        }
        let words: Vec<&str> = QUICK.split(' ').collect();
        for group in words.chunk_by(|_, next| !is_flag(next)) {
            self.apply(&group[0][1..], &group[1..])?;
        }
        (programs
            .into_iter()
            .map(|cmd| KeyValues::split(&[cmd, "tc=10+0.1"])))
        .collect()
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

    pub(super) fn check_concurrency(&self) -> Result<()> {
        ensure!(
            self.concurrency <= cores() || self.force_concurrency,
            "-concurrency is above this machine's {} cores, which distorts the clocks; \
             add -force-concurrency to insist",
            cores()
        );
        Ok(())
    }

    /// Names the nameless after their programs, and makes sure that all names differ.
    pub(super) fn name_engines(&mut self) -> Result<()> {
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

impl OutputFile {
    fn read(&mut self, keys: &mut KeyValues) -> Result<()> {
        self.path = keys.text("file").map(Into::into).or(self.path.take());
        self.overwrite = keys.switch("append")?.map_or(self.overwrite, |on| !on);
        Ok(())
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A negative number is a value.
fn is_flag(word: &str) -> bool {
    let name = word.trim_start_matches('-');
    word.starts_with('-') && name.starts_with(char::is_alphabetic)
}

/// `--game=six` is two words.
fn split_flag(word: &str) -> impl Iterator<Item = &str> {
    word.splitn(if word.starts_with("--") { 2 } else { 1 }, '=')
}
