//! What each flag does to the config.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::engine::{EngineDefaults, name_engines, read_engine};
use super::keys;
use super::rules::settle_rules;
use crate::arena::config::{
    COMMENT_FIELDS, MOST_ENGINES, MOST_GAMES, MatchConfig, Shard, TournamentKind,
};
use crate::arena::key_values::{KeyValues, choice, number};
use crate::arena::stats::Sprt;
use crate::rules::{RuleChoice, excerpt};
use crate::text::plain;

/// What `-quick` stands for, besides its engines and its book.
const QUICK: &str = "-rounds 25000 -concurrency -2 -draw movenumber=30 movecount=8 score=8 -output format=cutechess";

#[derive(Default)]
pub struct Parser<'a> {
    pub config: MatchConfig,
    pub warnings: Vec<String>,
    pub defaults: EngineDefaults,
    pub force_concurrency: bool,
    choice: RuleChoice,
    /// The keys of each `-engine`, which wait for the last `-each`.
    engines: Vec<KeyValues<'a>>,
    each: KeyValues<'a>,
}

impl<'a> Parser<'a> {
    pub fn new(choice: RuleChoice) -> Self {
        Self {
            choice,
            ..Self::default()
        }
    }

    /// Reads a whole command line, without asking whether it makes a match. A command may take
    /// `only` some of the flags.
    pub fn read(&mut self, arguments: &'a [String], only: Option<&[&str]>) -> Result<()> {
        let words: Vec<&str> = arguments.iter().flat_map(|word| split_flag(word)).collect();
        self.read_flags(&words, only)?;
        self.read_engines()?;
        self.config.chosen_rules = self.choice.rules()?;
        self.config.rules = settle_rules(self.choice, &self.config.engines, &mut self.warnings)?;
        Ok(())
    }

    fn read_flags(&mut self, words: &[&'a str], only: Option<&[&str]>) -> Result<()> {
        for group in words.chunk_by(|_, next| !is_flag(next)) {
            let shown = excerpt(group[0]);
            ensure!(is_flag(group[0]), "'{shown}' follows no flag");
            let flag = group[0].trim_start_matches('-');
            if let Some(known) = only.filter(|known| !known.contains(&flag)) {
                bail!("{shown}: this command takes only -{}", known.join(", -"));
            }
            self.apply(flag, &group[1..]).context(shown)?;
        }
        Ok(())
    }

    fn apply(&mut self, flag: &str, values: &[&'a str]) -> Result<()> {
        let keys = || KeyValues::split(values);
        let value = || match values {
            [value] => Ok(*value),
            _ => bail!("give one value, not {}", values.len()),
        };
        let count = |least, most: u64| number("it", value()?, least..=most);
        let milliseconds = || count(1, 3_600_000).map(Duration::from_millis);
        let bare = || match values {
            [] => Ok(true),
            [value, ..] => bail!("it takes no value, but '{}' follows", excerpt(value)),
        };
        let config = &mut self.config;
        match flag {
            "engine" => self.engines.push(keys()?),
            "each" => self.each.unread.extend(keys()?.unread),
            "quick" => self.read_quick(values)?,
            "startup-ms" => self.defaults.startup_timeout = Some(milliseconds()?),
            "ucinewgame-ms" => self.defaults.new_game_timeout = Some(milliseconds()?),
            "ping-ms" => self.defaults.ping_timeout = Some(milliseconds()?),

            "variant" if values == ["standard"] => {}
            "game" | "variant" => self.choice.variant = Some(value()?.parse()?),
            "rule" if values.is_empty() => bail!("give NAME=VALUE"),
            "rule" => (values.iter()).try_for_each(|rule| self.choice.house_rules.assign(rule))?,
            "openings" => {
                config.openings = keys()?.read(|it| keys::openings(it, config.openings.seed))?
            }
            "srand" => config.openings.seed = count(0, u64::MAX)?,

            "rounds" => config.format.rounds = count(1, MOST_GAMES / 2)?,
            "repeat" if values.is_empty() => config.format.games = 2,
            "games" | "repeat" => config.format.games = count(1, MOST_GAMES / 2)?,
            "noswap" => config.format.no_swap = bare()?,
            "reverse" => config.format.reverse = bare()?,
            "seeds" => config.format.seeds = count(1, MOST_ENGINES as u64)? as usize,
            "tournament" => {
                config.format.kind = match choice("it", value()?, &["roundrobin", "gauntlet"])? {
                    "gauntlet" => TournamentKind::Gauntlet,
                    _ => TournamentKind::RoundRobin,
                }
            }
            "shard" => config.shard = Shard::parse(value()?)?,

            "concurrency" => {
                let count: isize = number("it", value()?, -1024..=1024)?;
                let all_but = cores().saturating_sub(count.unsigned_abs()).max(1);
                config.concurrency.games = if count > 0 { count as usize } else { all_but };
            }
            "force-concurrency" => self.force_concurrency = bare()?,
            "use-affinity" if cfg!(target_os = "linux") => {
                config.concurrency.affinity = Some(keys::processors(values)?)
            }
            "use-affinity" => self.ignore("-use-affinity", "it works only on Linux"),
            "wait" => config.concurrency.pause = Duration::from_millis(count(0, 60_000)?),
            "strict" => config.strict = bare()?,
            // fastchess has to be asked for what is always done here.
            "recover" => _ = bare()?,

            "sprt" => config.sprt = Some(keys()?.read(Sprt::read)?),
            "draw" => config.adjudication.draw = Some(keys()?.read(keys::draw_rule)?),
            "resign" => config.adjudication.resign = Some(keys()?.read(keys::resign_rule)?),
            "maxmoves" => config.adjudication.max_moves = Some(count(1, 5000)? as u32),

            "ratinginterval" => config.report.rating_interval = count(0, MOST_GAMES)?,
            "scoreinterval" => config.report.score_interval = count(0, MOST_GAMES)?,
            "report" => {
                config.report.pentanomial = keys()?.read(|it| it.switch("penta"))? != Some(false)
            }
            "output" => {
                let format = keys()?.read(|it| it.choice("format", &["fastchess", "cutechess"]))?;
                config.report.cutechess = format == Some("cutechess");
            }
            "event" => config.pgn.event = plain(&values.join(" ")),
            "site" => config.pgn.site = plain(&values.join(" ")),
            "pgnout" => keys()?.read(|it| self.read_pgnout(it))?,
            "epdout" => {
                keys()?.read(|it| keys::output_file(it, config.pgn.epd.get_or_insert_default()))?
            }
            "log" => keys()?.read(|it| self.read_log(it))?,
            "resume" => config.pgn.resume = bare()?,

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
        let pgn = &mut self.config.pgn;
        keys::output_file(keys, &mut pgn.file)?;
        pgn.bare_moves = keys.switch("min")?.unwrap_or(pgn.bare_moves);
        for (key, _) in COMMENT_FIELDS {
            if keys.switch(key)? == Some(true) {
                pgn.comment_fields.push(key);
            }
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
        let log = &mut self.config.log;
        keys::output_file(keys, &mut log.file)?;
        ensure!(log.file.path.is_some(), "give file=");
        log.errors_only = keys.switch("engine")? == Some(false);
        for key in ["level", "realtime", "compress"] {
            if keys.text(key).is_some() {
                self.ignore(&format!("{key}="), "the log is plain text, written at once");
            }
        }
        Ok(())
    }

    /// Reads `cmd=A cmd=B book=FILE`.
    fn read_quick(&mut self, values: &[&'a str]) -> Result<()> {
        let (programs, rest): (Vec<&str>, Vec<&str>) =
            values.iter().partition(|word| word.starts_with("cmd="));
        ensure!(programs.len() == 2, "give cmd= twice");
        for cmd in programs {
            self.apply("engine", &[cmd, "tc=10+0.1"])?;
        }
        if let Some(book) = KeyValues::split(&rest)?.read(|keys| Ok(keys.text("book")))? {
            self.config.openings.book = Some(book.into());
            self.config.openings.shuffle = true;
        }
        self.read_flags(&Vec::from_iter(QUICK.split(' ')), None)
    }

    fn read_engines(&mut self) -> Result<()> {
        for (number, mut keys) in (1..).zip(self.engines.drain(..)) {
            for &(key, value) in &keys.unread {
                let shared = self.each.unread.iter().rfind(|pair| pair.0 == key);
                if shared.is_some_and(|pair| pair.1 != value) {
                    self.warnings.push(format!(
                        "engine {number} keeps its own {}=; in fastchess -each would win",
                        excerpt(key)
                    ));
                }
            }
            keys.unread.splice(..0, self.each.unread.iter().copied());
            let engine = read_engine(keys, &self.defaults);
            (self.config.engines).push(engine.with_context(|| format!("engine {number}"))?);
        }
        name_engines(&mut self.config.engines)
    }
}

pub fn cores() -> usize {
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
