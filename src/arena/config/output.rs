//! Where a match's games, reports and log go.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// What `-pgnout` can add to a move's comment: its key there, and its label in the comment.
pub const COMMENT_FIELDS: [(&str, &str); 8] = [
    ("timeleft", "tl"),
    ("latency", "latency"),
    ("nodes", "n"),
    ("seldepth", "sd"),
    ("nps", "nps"),
    ("hashfull", "hashfull"),
    ("tbhits", "tbhits"),
    ("pv", "pv"),
];

#[derive(Debug, Default)]
pub struct OutputFile {
    pub path: Option<PathBuf>,
    pub overwrite: bool,
}

/// Opens a file to write at its end, and makes its folder if need be.
pub fn open_output(path: &Path, overwrite: bool) -> Result<File> {
    let open = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match overwrite {
            true => File::create(path),
            false => File::options().append(true).create(true).open(path),
        }
    };
    open().with_context(|| path.display().to_string())
}

#[derive(Debug)]
pub struct PgnConfig {
    pub file: OutputFile,
    pub resume: bool,
    pub event: String,
    pub site: String,
    /// The moves get no comments.
    pub bare_moves: bool,
    /// The keys of the [`COMMENT_FIELDS`] that are wanted.
    pub comment_fields: Vec<&'static str>,
    /// For the last position of each game.
    pub epd: Option<OutputFile>,
}

impl Default for PgnConfig {
    fn default() -> Self {
        Self {
            file: OutputFile::default(),
            resume: false,
            event: "moara match".into(),
            site: "?".into(),
            bare_moves: false,
            comment_fields: Vec::new(),
            epd: None,
        }
    }
}

#[derive(Debug)]
pub struct ReportConfig {
    /// The statistics count pairs of games, not single ones.
    pub pentanomial: bool,
    /// The pairs between two reports, or 0 for none before the end.
    pub rating_interval: u64,
    pub cutechess: bool,
    /// The games between two of Cute Chess's score lines.
    pub score_interval: u64,
}

impl Default for ReportConfig {
    fn default() -> Self {
        Self {
            pentanomial: true,
            rating_interval: 10,
            cutechess: false,
            score_interval: 1,
        }
    }
}

#[derive(Debug, Default)]
pub struct LogConfig {
    pub file: OutputFile,
    /// Of the engines' lines, only their standard error is logged.
    pub errors_only: bool,
}
