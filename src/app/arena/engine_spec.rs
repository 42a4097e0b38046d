//! An engine as the command line describes it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::clock::{TimeControl, seconds};
use super::key_values::KeyValues;
use crate::protocol::client::Proto;
use crate::rules::excerpt;

const OPTION: &str = "option.NAME";
const LONGEST_NAME: usize = 80;

#[derive(Clone, Debug)]
pub struct EngineSpec {
    pub name: String,
    pub cmd: String,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    pub proto: Proto,
    pub options: Vec<(String, String)>,
    pub time: TimeControl,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// By how much a search may overrun its time.
    pub margin: Duration,
    /// The longest wait for an answer that no clock limits.
    pub timeout: Duration,
    /// Each game gets a fresh process.
    pub restart: bool,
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
        // An engine that is told to think for some time cannot also answer within it.
        let usual_margin = 100 * u64::from(matches!(time, TimeControl::EachMove(_)));
        let margin = keys.number("timemargin", 0..=1_000_000_000)?;
        let name = keys.text("name").unwrap_or("").split_whitespace();
        let proto = Proto::named(keys.text("proto").unwrap_or("uci"));
        let cmd = keys.text("cmd").filter(|cmd| !cmd.is_empty());
        let engine = Self {
            name: name.collect::<Vec<_>>().join(" "),
            cmd: cmd.context("give the program as cmd=")?.into(),
            args: shell_words::split(keys.text("args").unwrap_or("")).context("args")?,
            dir: keys.text("dir").map(PathBuf::from),
            proto: proto.context("proto is uci, ugi, gbgp or sanmill")?,
            options,
            time,
            nodes: keys.number("nodes", 1..=u64::MAX)?,
            depth: keys.number("depth", 1..=1000)?,
            margin: Duration::from_millis(margin.unwrap_or(usual_margin)),
            timeout: seconds("timeout", keys.text("timeout").unwrap_or("60"), 0.001)?,
            restart: keys.switch("restart")?.unwrap_or(false),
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

    /// The limits on a search, for people: `10+0.1`, or `5000 nodes`.
    pub fn limits(&self) -> String {
        let time = (self.time != TimeControl::Unlimited).then(|| self.time.to_string());
        let nodes = self.nodes.map(|nodes| format!("{nodes} nodes"));
        let depth = self.depth.map(|depth| format!("{depth} plies"));
        let limits: Vec<String> = [time, nodes, depth].into_iter().flatten().collect();
        limits.join(" ")
    }

    pub fn command(&self) -> Command {
        let mut program = PathBuf::from(&self.cmd);
        // Systems differ on where a relative path starts once the directory changes.
        if let Some(dir) = &self.dir {
            let places = [dir.join(&program), program.clone()];
            let found = places.into_iter().find(|path| path.is_file());
            program = found
                .and_then(|path| std::path::absolute(path).ok())
                .unwrap_or(program);
        }
        let mut command = Command::new(program);
        command.args(&self.args);
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }
}
