//! What the page can do to a game. Each step gives back the new record, ready to draw.

use serde_json::{Value, json};

use super::fields::Fields;
use super::http::Refusal;
use super::view::{game_at, view};
use crate::rules::{Referee, Rules, Variant};
use crate::study::record::{GameResult, Line, ReadError, Reader, Record};

/// How many games of a file are offered.
const MAX_GAMES: usize = 500;

fn standard_rules(name: &str) -> Result<Rules, Refusal> {
    name.parse::<Variant>()
        .map(Rules::new)
        .map_err(Refusal::bad)
}

pub fn start(fields: &Fields) -> Result<Value, Refusal> {
    let rules = standard_rules(fields.text("game")?)?;
    let game = match fields.optional_text("position")? {
        Some(text) => Referee::from_fen(rules, text).map_err(Refusal::bad)?,
        None => Referee::new(rules),
    };
    let mut record = Record::new(&game);
    record.set_tag("Event", "moara serve");
    record.set_tag("Date", crate::app::today());
    for (field, tag) in [("white", "White"), ("black", "Black")] {
        if let Some(name) = fields.optional_text(field)? {
            record.set_tag(tag, name);
        }
    }
    Ok(view(&record, 0))
}

pub fn show(fields: &Fields) -> Result<Value, Refusal> {
    let (record, ply) = fields.record_and_ply()?;
    Ok(view(&record, ply))
}

/// Plays a move in place of whatever followed.
pub fn play(fields: &Fields) -> Result<Value, Refusal> {
    let (mut record, ply) = fields.record_and_ply()?;
    let mut game = game_at(&record, ply);
    let mv = game.play_text(fields.text("move")?).map_err(Refusal::bad)?;
    record.main.turns.truncate(ply);
    record.main.turns.extend(Line::of(&[mv]).turns);
    record.reopen();
    Ok(view(&record, ply + 1))
}

/// Takes back the moves after `ply`, and any resignation.
pub fn undo(fields: &Fields) -> Result<Value, Refusal> {
    let (mut record, ply) = fields.record_and_ply()?;
    record.main.turns.truncate(ply);
    record.reopen();
    Ok(view(&record, ply))
}

/// The side to move gives up.
pub fn resign(fields: &Fields) -> Result<Value, Refusal> {
    let mut record = fields.record()?;
    let game = record.game();
    if game.outcome().is_some() || record.result != GameResult::Unknown {
        return Err(Refusal::bad("the game is over"));
    }
    record.resign();
    Ok(view(&record, game.moves().len()))
}

/// The games in a file's bytes. `game` names the one to assume where no tag does.
pub fn open(bytes: &[u8], game: &str) -> Result<Value, Refusal> {
    let mut reader = Reader::new(bytes, standard_rules(game)?);
    let entry = |game: Result<Record, ReadError>| match game {
        Ok(record) => json!({
            "record": record.to_string(),
            "names": [record.tag("White"), record.tag("Black")],
            "result": record.result.to_string(),
            "plies": record.main.turns.len(),
        }),
        Err(error) => json!({ "error": error.to_string() }),
    };
    let games: Vec<Value> = reader.by_ref().take(MAX_GAMES).map(entry).collect();
    if games.is_empty() {
        return Err(Refusal::bad("there is no game in it"));
    }
    Ok(json!({ "games": games, "more": reader.next().is_some() }))
}
