//! Reads a file of games, in any form that people save.

use serde::{Deserialize, Serialize};

use super::catalogue::read_rules;
use super::game::sheet_of;
use super::place::follow;
use super::refusal::{Cause, Refusal};
use super::sheet::Sheet;
use super::view::Summary;
use crate::study::import::Reader;
use crate::study::record::{ReadError, Record};

/// How many games of a file are read.
const MAX_GAMES: usize = 5_000;

/// Reads the file that follows the request. The rules hold where its tags name none.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Open {
    game: String,
    rules: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    games: Vec<Found>,
    /// The file has more games than were read.
    more: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Found {
    Game {
        record: String,
        sheet: Sheet,
        summary: Summary,
        remarks: Vec<String>,
    },
    Fault(Refusal),
}

impl Open {
    pub fn answer(self, file: &[u8]) -> Result<Opened, Refusal> {
        let rules = read_rules(&self.game, &self.rules.unwrap_or_default())?;
        let mut reader = Reader::new(file, rules);
        let found = |game| Found::new(game).unwrap_or_else(Found::Fault);
        let games = Vec::from_iter(reader.by_ref().take(MAX_GAMES).map(found));
        if games.is_empty() {
            return Err(Refusal::new(Cause::NoGame, "there is no game in it"));
        }
        let more = reader.next().is_some();
        Ok(Opened { games, more })
    }
}

impl Found {
    fn new(game: Result<Record, ReadError>) -> Result<Self, Refusal> {
        let record = game?;
        if record.is_empty() {
            return Err(Refusal::new(Cause::NoMoves, "it has no moves"));
        }
        let sheet = sheet_of(&record);
        let played = follow(record.start(), &sheet.moves)?;
        Ok(Self::Game {
            record: record.to_string(),
            summary: Summary::new(&record, &sheet, &played),
            remarks: record.notes().into(),
            sheet,
        })
    }
}
