//! Starts games, and changes the lines that hang off their sheets.

use serde::Deserialize;

use super::catalogue::read_rules;
use super::comments::set_words;
use super::game::Game;
use super::place::{follow, read_moves, read_record};
use super::refusal::Refusal;
use super::review::{self, Assessed};
use super::sheet::Sheet;
use super::view::View;
use crate::rules::{Referee, SplitGame};
use crate::study::record::Record;

/// How many moves one request may add.
const MAX_NEW_MOVES: usize = 1_000;

/// A game from the first position of `game`, with those of the tags that have a value.
pub fn start(
    game: &Referee,
    tags: &[(&str, Option<String>)],
    sheet: Option<Sheet>,
) -> Result<View, Refusal> {
    let mut record = Record::new(game);
    for (name, value) in tags {
        value.iter().for_each(|value| record.set_tag(name, value));
    }
    View::at_end(Game::new(record, sheet)?)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    game: String,
    rules: Option<String>,
    position: Option<String>,
    event: Option<String>,
    date: Option<String>,
    sheet: Option<Sheet>,
}

impl NewGame {
    pub fn answer(self) -> Result<View, Refusal> {
        let rules = read_rules(&self.game, &self.rules.unwrap_or_default())?;
        let game = match self.position {
            Some(text) => Referee::from_fen(rules, &text)?,
            None => Referee::new(rules),
        };
        let event = self.event.or(Some("moara serve".into()));
        start(&game, &[("Event", event), ("Date", self.date)], self.sheet)
    }
}

/// Shows a position, after any change that is made there.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Edit {
    record: String,
    /// Without one, the record's main line was played.
    sheet: Option<Sheet>,
    path: String,
    change: Option<Change>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Change {
    /// Adds moves, of which the last may stop short of its captures.
    Try(String),
    /// Puts the line before the others that were tried.
    Promote,
    Delete,
    /// Replaces the author's words on the move that `path` ends with.
    Comment {
        path: String,
        preface: String,
        text: String,
    },
    /// Writes what a review has found of each move of the sheet.
    Review(Vec<Assessed>),
}

impl Edit {
    pub fn answer(self) -> Result<View, Refusal> {
        let mut game = Game::read(&self.record, self.sheet)?;
        let mut turn = SplitGame::new(follow(game.start(), &self.path)?);
        let rules = turn.rules();
        let node = game.tree.reach(turn.referee().moves());
        match self.change {
            None => {}
            Some(Change::Try(text)) => {
                let moves = read_moves(rules, &text)?;
                if moves.len() > MAX_NEW_MOVES {
                    let reason = format!("at most {MAX_NEW_MOVES} moves can be added at once");
                    return Err(Refusal::bad_request(reason));
                }
                moves.into_iter().try_for_each(|mv| turn.play(mv))?;
            }
            Some(Change::Promote) => game.tree.promote(node),
            Some(Change::Delete) => {
                if game.played.moves().starts_with(turn.referee().moves()) {
                    return Err("only a move that was tried can be deleted".into());
                }
                game.tree.remove(node);
                turn.undo();
            }
            Some(Change::Comment {
                path,
                preface,
                text,
            }) => {
                let node = game.tree.reach(follow(game.start(), &path)?.moves());
                let node = &mut game.tree.nodes[node];
                set_words(&mut node.preface, &preface, rules);
                set_words(&mut node.comments, &text, rules);
            }
            Some(Change::Review(found)) => {
                let reviewed = review::annotate(&game.record()?, found)?;
                // What is stored must read back.
                game = Game::new(read_record(&reviewed.to_string())?, Some(game.sheet))?;
            }
        }
        View::new(game, &turn)
    }
}
