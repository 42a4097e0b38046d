//! The keys of `-engine` and `-each`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::arena::config::{EngineConfig, SearchLimits, TimeControl, Timeouts, seconds};
use crate::arena::key_values::KeyValues;
use crate::protocol::client::Proto;
use crate::rules::excerpt;

const LONGEST_NAME: usize = 80;

/// An engine that is told to think for some time cannot also answer within it.
const MOVE_TIME_MARGIN: Duration = Duration::from_millis(100);

/// What the command and its other flags say of every engine.
#[derive(Default)]
pub struct EngineDefaults {
    /// Keys that the user may override.
    pub keys: &'static [(&'static str, &'static str)],
    /// The time for each move of an engine that is given no limit. Without this, that is an error.
    pub move_time: Option<Duration>,
    pub startup_timeout: Option<Duration>,
    pub new_game_timeout: Option<Duration>,
    pub ping_timeout: Option<Duration>,
}

/// The name may come out empty.
pub fn read_engine(mut keys: KeyValues, defaults: &EngineDefaults) -> Result<EngineConfig> {
    keys.unread.splice(..0, defaults.keys.iter().copied());
    for (key, value) in &keys.unread {
        // A line break would end a command to the engine, or a tag in the record.
        let is_plain = !key.contains(char::is_control) && !value.contains(char::is_control);
        ensure!(is_plain, "{}= has a control character", excerpt(key));
    }
    let mut engine = keys.read(|keys| read_keys(keys, defaults))?;
    let limits = &mut engine.limits;
    if limits.time == TimeControl::Unlimited && limits.nodes.is_none() && limits.depth.is_none() {
        let time = (defaults.move_time).context("give a limit: tc=, st=, nodes= or depth=")?;
        limits.time = TimeControl::EachMove(time);
        limits.margin = limits.margin.max(MOVE_TIME_MARGIN);
    }
    Ok(engine)
}

fn read_keys(keys: &mut KeyValues, defaults: &EngineDefaults) -> Result<EngineConfig> {
    let time = read_time_control(keys)?;
    let options = read_options(keys)?;
    let name = Vec::from_iter(keys.text("name").unwrap_or("").split_whitespace()).join(" ");
    let is_short = name.chars().count() <= LONGEST_NAME;
    ensure!(is_short, "a name has at most {LONGEST_NAME} characters");
    let cmd = keys.text("cmd").filter(|cmd| !cmd.is_empty());
    let proto = Proto::named(keys.text("proto").unwrap_or("uci"));
    let timeout = seconds("timeout", keys.text("timeout").unwrap_or("60"), 0.001)?;
    Ok(EngineConfig {
        name,
        cmd: cmd.context("give the program as cmd=")?.into(),
        args: split_arguments(keys.text("args").unwrap_or("")).context("args")?,
        dir: keys.text("dir").map(PathBuf::from),
        proto: proto.context("proto is uci, ugi, gbgp or sanmill")?,
        options,
        limits: read_limits(keys, time)?,
        timeouts: Timeouts {
            startup: defaults.startup_timeout.unwrap_or(timeout),
            new_game: defaults.new_game_timeout.unwrap_or(timeout),
            ping: defaults.ping_timeout.unwrap_or(timeout),
            other: timeout,
        },
        restart: keys.switch("restart")?.unwrap_or(false),
        build: keys.text("build").map(build_name).transpose()?,
    })
}

/// Of `tc` and `st`, the later wins.
fn read_time_control(keys: &mut KeyValues) -> Result<TimeControl> {
    let mut time = TimeControl::Unlimited;
    for (key, value) in keys.take("tc, st", |key| matches!(key, "tc" | "st")) {
        time = match key {
            "tc" => TimeControl::parse(value)?,
            _ => TimeControl::EachMove(seconds(key, value, 0.001)?),
        };
    }
    Ok(time)
}

fn read_limits(keys: &mut KeyValues, time: TimeControl) -> Result<SearchLimits> {
    for (key, _) in keys.unread.iter_mut().filter(|(key, _)| *key == "plies") {
        *key = "depth";
    }
    let margin = match (keys.number("timemargin", 0..=1_000_000_000)?, time) {
        (Some(milliseconds), _) => Duration::from_millis(milliseconds),
        (None, TimeControl::EachMove(_)) => MOVE_TIME_MARGIN,
        (None, _) => Duration::ZERO,
    };
    Ok(SearchLimits {
        time,
        nodes: keys.number("nodes", 1..=u64::MAX)?,
        depth: keys.number("depth", 1..=1000)?,
        margin,
    })
}

fn read_options(keys: &mut KeyValues) -> Result<Vec<(String, String)>> {
    const PREFIX: &str = "option.";
    let mut options = Vec::<(String, String)>::new();
    let is_option = |key: &str| key.starts_with(PREFIX) && key != PREFIX;
    for (key, value) in keys.take("option.NAME", is_option) {
        let name = &key[PREFIX.len()..];
        let is_game = name.eq_ignore_ascii_case("Game");
        ensure!(!is_game, "choose the game with -game, for the referee too");
        options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        options.push((name.into(), value.into()));
    }
    Ok(options)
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

/// Names the nameless after their programs, and makes sure that all names differ.
pub fn name_engines(engines: &mut [EngineConfig]) -> Result<()> {
    for seat in 0..engines.len() {
        let uses = |name: &str| engines.iter().filter(|it| it.name == name).count();
        let mut name = engines[seat].name.clone();
        if name.is_empty() {
            let file = Path::new(&engines[seat].cmd).file_name();
            let file = file.and_then(OsStr::to_str).unwrap_or("engine");
            name = excerpt(file.trim_end_matches(".exe").trim());
            while uses(&name) > 0 {
                name = format!("{name}#{}", seat + 1);
            }
        }
        ensure!(uses(&name) <= 1, "two engines are named '{name}'");
        engines[seat].name = name;
    }
    Ok(())
}
