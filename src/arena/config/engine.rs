//! One engine: its program, its options and its limits.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use super::time_control::TimeControl;
use crate::protocol::client::Proto;

#[derive(Clone, Debug)]
pub struct EngineConfig {
    pub name: String,
    pub cmd: String,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    pub proto: Proto,
    pub options: Vec<(String, String)>,
    pub limits: SearchLimits,
    pub timeouts: Timeouts,
    /// Each game gets a fresh process.
    pub restart: bool,
    /// Stands in for the checksum of its files.
    pub build: Option<String>,
}

impl EngineConfig {
    /// The value that the user has given an option.
    pub fn option(&self, name: &str) -> Option<&str> {
        let found = (self.options.iter()).find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }
}

/// The longest waits for answers that no clock limits.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    pub startup: Duration,
    pub new_game: Duration,
    /// For the `readyok` before a search.
    pub ping: Duration,
    pub other: Duration,
}

/// What ends a search.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchLimits {
    pub time: TimeControl,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// By how much a search may overrun its time.
    pub margin: Duration,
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
