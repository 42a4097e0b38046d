//! An engine as the command line describes it.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::arena::engine::clock::{TimeControl, seconds};
use crate::arena::key_values::KeyValues;
use crate::protocol::client::Proto;
use crate::rules::excerpt;

const OPTION: &str = "option.NAME";
const LONGEST_NAME: usize = 80;

/// What ends a search.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchLimits {
    pub time: TimeControl,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// By how much a search may overrun its time.
    pub margin: Duration,
}

impl SearchLimits {
    /// An engine that is told to think for some time cannot also answer within it.
    const MOVE_TIME_MARGIN: Duration = Duration::from_millis(100);

    pub fn is_given(&self) -> bool {
        self.time != TimeControl::Unlimited || self.nodes.is_some() || self.depth.is_some()
    }

    pub fn set_move_time(&mut self, time: Duration) {
        self.time = TimeControl::EachMove(time);
        self.margin = self.margin.max(Self::MOVE_TIME_MARGIN);
    }
}

/// For people: `10+0.1`, or `5000 nodes`.
impl fmt::Display for SearchLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = (self.time != TimeControl::Unlimited).then(|| self.time.to_string());
        let nodes = self.nodes.map(|nodes| format!("{nodes} nodes"));
        let depth = self.depth.map(|depth| format!("{depth} plies"));
        f.pad(&Vec::from_iter([time, nodes, depth].into_iter().flatten()).join(" "))
    }
}

#[derive(Clone, Debug)]
pub struct EngineSpec {
    pub name: String,
    pub cmd: String,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    pub proto: Proto,
    pub options: Vec<(String, String)>,
    pub limits: SearchLimits,
    /// The longest wait for an answer that no clock limits.
    pub timeout: Duration,
    /// Each game gets a fresh process.
    pub restart: bool,
    /// Stands in for the checksum of its files.
    pub build: Option<String>,
}

impl EngineSpec {
    /// The name may come out empty.
    pub fn read(keys: &mut KeyValues) -> Result<Self> {
        let (mut time, mut options) = (TimeControl::Unlimited, Vec::<(String, String)>::new());
        for (key, value) in &mut keys.unread {
            // A line break would end a command to the engine, or a tag in the record.
            let plain = !key.contains(char::is_control) && !value.contains(char::is_control);
            ensure!(plain, "{}= has a control character", excerpt(key));
            match (*key, key.strip_prefix("option.")) {
                ("tc", _) => time = TimeControl::parse(value)?,
                ("st", _) => time = TimeControl::EachMove(seconds(key, value, 0.001)?),
                ("plies", _) => *key = "depth",
                (_, Some(name)) if !name.is_empty() => {
                    let is_game = name.eq_ignore_ascii_case("Game");
                    ensure!(!is_game, "choose the game with -game, for the referee too");
                    options.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
                    options.push((name.into(), (*value).into()));
                    *key = OPTION;
                }
                _ => {}
            }
        }
        for read_above in ["tc", "st", OPTION] {
            keys.text(read_above);
        }
        let margin = match (keys.number("timemargin", 0..=1_000_000_000)?, time) {
            (Some(milliseconds), _) => Duration::from_millis(milliseconds),
            (None, TimeControl::EachMove(_)) => SearchLimits::MOVE_TIME_MARGIN,
            (None, _) => Duration::ZERO,
        };
        let name = keys.text("name").unwrap_or("").split_whitespace();
        let proto = Proto::named(keys.text("proto").unwrap_or("uci"));
        let cmd = keys.text("cmd").filter(|cmd| !cmd.is_empty());
        let engine = Self {
            name: name.collect::<Vec<_>>().join(" "),
            cmd: cmd.context("give the program as cmd=")?.into(),
            args: split_arguments(keys.text("args").unwrap_or("")).context("args")?,
            dir: keys.text("dir").map(PathBuf::from),
            proto: proto.context("proto is uci, ugi, gbgp or sanmill")?,
            options,
            limits: SearchLimits {
                time,
                nodes: keys.number("nodes", 1..=u64::MAX)?,
                depth: keys.number("depth", 1..=1000)?,
                margin,
            },
            timeout: seconds("timeout", keys.text("timeout").unwrap_or("60"), 0.001)?,
            restart: keys.switch("restart")?.unwrap_or(false),
            build: keys.text("build").map(build_name).transpose()?,
        };
        let is_short = engine.name.chars().count() <= LONGEST_NAME;
        ensure!(is_short, "a name has at most {LONGEST_NAME} characters");
        Ok(engine)
    }

    /// The program's name, which stands in for a missing `name=`.
    pub fn program_name(&self) -> String {
        let file = Path::new(&self.cmd).file_name().and_then(OsStr::to_str);
        excerpt(file.unwrap_or("engine").trim_end_matches(".exe").trim())
    }
}

fn build_name(text: &str) -> Result<String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    ensure!(
        (1..=LONGEST_NAME).contains(&text.len()) && text.chars().all(is_plain),
        "build is up to {LONGEST_NAME} letters, digits, dots, dashes and underscores"
    );
    Ok(text.into())
}

/// Splits as a shell does, except that a backslash stays, as paths need. Only on Unix, and only
/// before a space or a quote, is it an escape.
fn split_arguments(text: &str) -> Result<Vec<String>> {
    // No value has a control character, so one can hide the backslashes from the splitter.
    let mut hidden = text.replace('\\', "\0");
    for special in [' ', '"', '\''].iter().filter(|_| cfg!(unix)) {
        hidden = hidden.replace(&format!("\0{special}"), &format!("\\{special}"));
    }
    let words = shell_words::split(&hidden)?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}
