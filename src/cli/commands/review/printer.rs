//! Writes reviews and complaints, in the order of the input.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc::Receiver;

use anyhow::ensure;

use super::task::Pending;
use crate::cli::progress::Progress;
use crate::study::review::{GameReview, PlayerTable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Tables,
    TablesAndPlayers,
    Pgn,
    Json,
}

/// Where a game was read.
pub struct Place {
    pub file: String,
    /// From 1. Bad games count.
    pub number: usize,
}

/// One thing that the input held.
pub enum Entry {
    Game(Place, Pending),
    BadGame(String),
    BadFile(String),
}

pub struct Printer {
    format: Format,
    files: usize,
    last_file: Option<String>,
    players: PlayerTable,
    /// Each engine finds the same faults in the tables.
    warned: HashSet<String>,
}

impl Printer {
    pub fn new(format: Format, files: usize) -> Self {
        Self {
            format,
            files,
            last_file: None,
            players: PlayerTable::default(),
            warned: HashSet::new(),
        }
    }

    /// Prints all the entries, and then fails if any was bad.
    pub fn print(mut self, entries: Receiver<Entry>) -> anyhow::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut good_games = 0;
        let mut bad_games = 0;
        let mut bad_files = 0;
        for entry in entries {
            match entry {
                Entry::Game(place, pending) => {
                    good_games += 1;
                    self.print_game(&mut out, place, pending)?;
                    out.flush()?;
                }
                Entry::BadGame(message) => {
                    bad_games += 1;
                    writeln!(io::stderr(), "error: {message}")?;
                }
                Entry::BadFile(message) => {
                    bad_files += 1;
                    ensure!(self.files > 1, message);
                    writeln!(io::stderr(), "error: {message}")?;
                }
            }
        }
        if self.format == Format::TablesAndPlayers && good_games > 0 {
            write!(out, "{}", self.players)?;
            out.flush()?;
        }
        let files = self.files;
        let games = good_games + bad_games;
        ensure!(
            bad_files == 0,
            "{bad_files} of {files} files could not be reviewed"
        );
        ensure!(
            bad_games == 0,
            "{bad_games} of {games} games could not be reviewed"
        );
        Ok(())
    }

    fn print_game(
        &mut self,
        out: &mut impl Write,
        Place { file, number }: Place,
        pending: Pending,
    ) -> anyhow::Result<()> {
        let progress = Progress::titled(&format!("Game {number}"), pending.moves as u64);
        pending.progress.iter().for_each(|()| progress.advance(1));
        let reviewed = pending.done.recv()??;
        drop(progress);
        for note in reviewed.record.notes() {
            writeln!(io::stderr(), "warning: {file}: game {number}: {note}")?;
        }
        for warning in reviewed.warnings {
            if self.warned.insert(warning.clone()) {
                writeln!(io::stderr(), "warning: {warning}")?;
            }
        }
        let review = GameReview::new(&reviewed.record, reviewed.moves);
        let review = review.with_reasons(reviewed.reasons);
        match self.format {
            Format::Json => {
                for mut object in review.json(number) {
                    object["file"] = file.as_str().into();
                    writeln!(out, "{object}")?;
                }
            }
            Format::Pgn => write!(out, "{}", review.annotated())?,
            Format::Tables | Format::TablesAndPlayers => {
                if self.files > 1 && self.last_file.as_ref() != Some(&file) {
                    writeln!(out, "File: {file}\n")?;
                }
                write!(out, "{}", review.table(number))?;
            }
        }
        if self.format == Format::TablesAndPlayers {
            self.players.add(&review);
        }
        self.last_file = Some(file);
        Ok(())
    }
}
