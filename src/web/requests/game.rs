//! A game on the board: a score sheet, and a tree of lines that hang off it. The two are kept as
//! one record, whose main line is always written from the sheet.

use super::place::{follow, read_record};
use super::refusal::{Cause, Refusal};
use super::sheet::Sheet;
use super::tree::Tree;
use crate::rules::Referee;
use crate::study::record::{GameResult, MAX_GAME_BYTES, MAX_NESTING, Record};

/// PGN has no variation without a main line. So where nothing was played, a line that was only
/// tried has to stand there, and this tag says so.
const ONLY_ANALYSIS: [&str; 2] = ["Analysis", "no move was played"];

pub struct Game {
    pub sheet: Sheet,
    /// At the end of the sheet.
    pub played: Referee,
    pub tree: Tree,
    /// The record that it came from, for its tags, rules and start.
    source: Record,
}

impl Game {
    /// With no `sheet`, the game is the one that the record tells of.
    pub fn new(source: Record, sheet: Option<Sheet>) -> Result<Self, Refusal> {
        let sheet = sheet.unwrap_or_else(|| sheet_of(&source));
        Ok(Self {
            played: follow(source.start(), &sheet.moves)?,
            tree: Tree::new(source.main_line(), source.rules()),
            sheet,
            source,
        })
    }

    pub fn read(record: &str, sheet: Option<Sheet>) -> Result<Self, Refusal> {
        Self::new(read_record(record)?, sheet)
    }

    pub fn start(&self) -> Referee {
        self.source.start()
    }

    pub fn record(&mut self) -> Result<Record, Refusal> {
        let mut record = self.source.clone();
        record.main = self.tree.write(self.played.moves()).ok_or_else(too_large)?;
        let [tag, value] = ONLY_ANALYSIS;
        (record.tags).retain(|(name, text)| [name, text] != [tag, value]);
        // A record keeps its own words for its end, for as long as that is the end.
        let stated = sheet_of(&self.source);
        if stated.moves != self.sheet.moves || stated.ending != self.sheet.ending {
            self.sheet.write_result(&mut record);
        }
        if self.played.moves().is_empty() && !record.main.turns.is_empty() {
            record.set_tag(tag, value);
            if self.sheet.ending.is_none() {
                record.set_result(GameResult::Unknown);
            }
        }
        self.sheet.write_players(&mut record);
        match record.to_string().len() {
            ..=MAX_GAME_BYTES => Ok(record),
            _ => Err(too_large()),
        }
    }
}

/// The game that a record tells of.
pub fn sheet_of(record: &Record) -> Sheet {
    let mut sheet = Sheet::of(record);
    let [tag, value] = ONLY_ANALYSIS;
    if record.tag(tag) == Some(value) {
        sheet.moves.clear();
    }
    sheet
}

fn too_large() -> Refusal {
    let megabytes = MAX_GAME_BYTES >> 20;
    let reason =
        format!("a game has at most {megabytes} MiB of text, and variations {MAX_NESTING} deep");
    Refusal::new(Cause::GameTooLarge, reason)
}
