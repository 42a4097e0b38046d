//! What each of fastchess's flags does to a match's settings.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::arena::config::games::{MatchSettings, OutputFile};
use crate::arena::config::schedule::{MOST_ENGINES, MOST_GAMES, Shard};
use crate::arena::engine::affinity;
use crate::arena::flags::commands::{cores, is_flag};
use crate::arena::key_values::{KeyValues, choice, number};
use crate::arena::stats::Sprt;
use crate::arena::store::tags::COMMENT_FIELDS;
use crate::arena::tournament::adjudication::{DrawRule, ResignRule};
use crate::arena::tournament::openings::OpeningSettings;
use crate::rules::excerpt;
use crate::text::plain;

/// What `-quick` stands for, besides its engines and its book.
const QUICK: &str = "-rounds 25000 -concurrency -2 -draw movenumber=30 movecount=8 score=8 -output format=cutechess";

impl MatchSettings {
    pub fn apply(&mut self, flag: &str, values: &[&str]) -> Result<()> {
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
            "wait" => self.pause = Duration::from_millis(count(0, 60_000)?),
            "startup-ms" => self.startup_timeout = Some(milliseconds()?),
            "ucinewgame-ms" => self.new_game_timeout = Some(milliseconds()?),
            "ping-ms" => self.ping_timeout = Some(milliseconds()?),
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
    pub fn read_quick<'a>(&mut self, values: &[&'a str]) -> Result<Vec<KeyValues<'a>>> {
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
}

impl OutputFile {
    fn read(&mut self, keys: &mut KeyValues) -> Result<()> {
        self.path = keys.text("file").map(Into::into).or(self.path.take());
        self.overwrite = keys.switch("append")?.map_or(self.overwrite, |on| !on);
        Ok(())
    }
}
