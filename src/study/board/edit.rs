//! Starts, opens and changes games. Each step gives back the record, ready to draw.

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::view::{View, game_at};
use crate::rules::{Referee, Rules};
use crate::study::record::{Line, Reader, Record};

/// How many games of a file are offered.
const MAX_GAMES: usize = 500;

pub fn read_record(text: &str) -> Result<Record, Refusal> {
    let first = Reader::new(text.as_bytes(), Rules::default()).next();
    Ok(first.ok_or("the record holds no game")??)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    game: String,
    position: Option<String>,
    date: Option<String>,
    white: Option<String>,
    black: Option<String>,
}

impl NewGame {
    pub fn answer(self) -> Result<View, Refusal> {
        let rules = Rules::new(self.game.parse()?);
        let mut record = Record::new(&match self.position {
            Some(text) => Referee::from_fen(rules, &text)?,
            None => Referee::new(rules),
        });
        record.set_tag("Event", "moara serve");
        let tags = [
            ("Date", self.date),
            ("White", self.white),
            ("Black", self.black),
        ];
        (record.tags).extend(
            tags.into_iter()
                .filter_map(|(tag, value)| Some((tag.into(), value?))),
        );
        Ok(View::new(&record, 0))
    }
}

/// A change to the game after `ply` moves, or after all of them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    record: String,
    ply: Option<usize>,
    change: Option<Change>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Play(String),
    Undo,
    Resign,
}

impl Edit {
    pub fn answer(self) -> Result<View, Refusal> {
        let mut record = read_record(&self.record)?;
        let mut game = game_at(&record, self.ply.unwrap_or(usize::MAX));
        match self.change {
            None => {}
            Some(Change::Resign) if record.ending().is_some() => Err("the game is over")?,
            Some(Change::Resign) => record.resign(),
            Some(change) => {
                record.main.turns.truncate(game.moves().len());
                if let Change::Play(text) = change {
                    (record.main.turns).extend(Line::of(&[game.play_text(&text)?]).turns);
                }
                record.reopen();
            }
        }
        Ok(View::new(&record, game.moves().len()))
    }
}

/// Reads the file that follows the request. `game` is assumed where no tag names one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Open {
    game: String,
}

#[derive(Serialize)]
pub struct Opened {
    games: Vec<Result<View, Refusal>>,
    more: bool,
}

impl Open {
    pub fn answer(self, file: &[u8]) -> Result<Opened, Refusal> {
        let mut reader = Reader::new(file, Rules::new(self.game.parse()?));
        let games = reader.by_ref().take(MAX_GAMES);
        let games: Vec<_> = games
            .map(|game| Ok(View::new(&game?, usize::MAX)))
            .collect();
        let more = reader.next().is_some();
        games.first().ok_or("there is no game in it")?;
        Ok(Opened { games, more })
    }
}
