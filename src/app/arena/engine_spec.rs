//! An engine as the command line describes it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::clock::{TimeControl, seconds};
use super::key_values::{number, switch, unknown_key};
use super::proto::Proto;
use crate::rules::excerpt;

const KEYS: &str =
    "cmd, name, args, dir, proto, option.NAME, tc, st, nodes, depth, timemargin, timeout, restart";
const LONGEST_NAME: usize = 80;

#[derive(Clone, Debug, Default)]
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
    /// Reads an engine's keys, of which later ones win. The name may come out empty.
    pub fn parse<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let mut engine = Self {
            timeout: Duration::from_secs(60),
            ..Self::default()
        };
        let mut margin = None;
        for (key, value) in pairs {
            // A line break would end a command to the engine, or a tag in the record.
            let plain = !key.contains(char::is_control) && !value.contains(char::is_control);
            ensure!(plain, "{}= has a control character", excerpt(key));
            match key {
                "cmd" => engine.cmd = value.into(),
                "name" => engine.name = value.split_whitespace().collect::<Vec<_>>().join(" "),
                "args" => engine.args = shell_words::split(value).context("args")?,
                "dir" => engine.dir = Some(value.into()),
                "proto" => engine.proto = Proto::parse(value)?,
                "tc" => engine.time = TimeControl::parse(value)?,
                "st" => engine.time = TimeControl::EachMove(seconds(key, value, 0.001)?),
                "nodes" => engine.nodes = Some(number(key, value, 1..=u64::MAX)?),
                "depth" | "plies" => engine.depth = Some(number(key, value, 1..=1000)?),
                "timemargin" => margin = Some(number(key, value, 0..=1_000_000_000)?),
                "timeout" => engine.timeout = seconds(key, value, 0.001)?,
                "restart" => engine.restart = switch(key, value)?,
                _ => engine.set_option(key, value)?,
            }
        }
        ensure!(!engine.cmd.is_empty(), "give the program as cmd=");
        ensure!(
            engine.name.chars().count() <= LONGEST_NAME,
            "a name has at most {LONGEST_NAME} characters"
        );
        ensure!(
            !engine.limits().is_empty(),
            "give a limit: tc=, st=, nodes= or depth="
        );
        // An engine that is told to think for some time cannot also answer within it.
        let usual_margin = if matches!(engine.time, TimeControl::EachMove(_)) {
            100
        } else {
            0
        };
        engine.margin = Duration::from_millis(margin.unwrap_or(usual_margin));
        Ok(engine)
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<()> {
        let Some(name) = key.strip_prefix("option.").filter(|name| !name.is_empty()) else {
            return Err(unknown_key(key, KEYS));
        };
        if name.eq_ignore_ascii_case("Game") {
            bail!("choose the game with -game, so that the referee knows it too");
        }
        self.options
            .retain(|(other, _)| !other.eq_ignore_ascii_case(name));
        self.options.push((name.into(), value.into()));
        Ok(())
    }

    /// The program's name, which stands in for a missing `name=`.
    pub fn program_name(&self) -> String {
        let file = Path::new(&self.cmd)
            .file_name()
            .and_then(|name| name.to_str());
        excerpt(file.unwrap_or("engine").trim_end_matches(".exe").trim())
    }

    /// The limits on a search, for people: `10+0.1`, or `5000 nodes`.
    pub fn limits(&self) -> String {
        let time = (self.time != TimeControl::Unlimited).then(|| self.time.to_string());
        let nodes = self.nodes.map(|nodes| format!("{nodes} nodes"));
        let depth = self.depth.map(|depth| format!("{depth} plies"));
        [time, nodes, depth]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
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
