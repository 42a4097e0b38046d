//! Starts, opens and changes games.

use serde::{Deserialize, Serialize};

use super::catalogue::read_rules;
use super::game::{follow, read_record, read_tree};
use super::moves::{read_moves, write_moves};
use super::refusal::Refusal;
use super::review::{self, Assessed};
use super::view::{Summary, View};
use crate::rules::{Move, Player, Referee, SplitGame};
use crate::study::game_tree::{EditError, GameTree};
use crate::study::record::{ReadError, Reader, Record};

/// How many games of a file are read.
const MAX_GAMES: usize = 5_000;
/// How many moves one request may add.
const MAX_NEW_MOVES: usize = 1_000;

/// A game with no moves yet.
pub fn start(game: &Referee, tags: &[(&str, Option<String>)]) -> View {
    let mut record = Record::new(game);
    for (name, value) in tags {
        value.iter().for_each(|value| record.set_tag(name, value));
    }
    View::new(&record.into())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    game: String,
    #[serde(default)]
    rules: String,
    position: Option<String>,
    date: Option<String>,
    white: Option<String>,
    black: Option<String>,
}

impl NewGame {
    pub fn answer(self) -> Result<View, Refusal> {
        let rules = read_rules(&self.game, &self.rules)?;
        let game = match self.position {
            Some(text) => Referee::from_fen(rules, &text)?,
            None => Referee::new(rules),
        };
        let tags = [
            ("Event", Some("moara serve".into())),
            ("Date", self.date),
            ("White", self.white),
            ("Black", self.black),
        ];
        Ok(start(&game, &tags))
    }
}

/// Shows a position, after any change that is made there.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    record: String,
    path: String,
    change: Option<Change>,
}

/// The first three take moves, of which the last may stop short of its captures.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    /// Adds moves to the current line.
    Play(String),
    /// The same, but the main line gets no longer.
    Try(String),
    /// The same, and the line becomes the main one.
    PlayMain(String),
    Promote,
    Delete,
    Comment(String),
    Resign(u8),
    /// Takes back a resignation or an agreed draw.
    Withdraw,
    /// Writes what a review has found of each move of the main line.
    Review(Vec<Assessed>),
}

impl Edit {
    pub fn answer(self) -> Result<View, Refusal> {
        let mut tree = read_tree(&self.record, &self.path)?;
        let path = tree.game().moves().to_vec();
        match self.change {
            None => {}
            Some(Change::Play(text)) => return play(tree, &text, GameTree::play),
            Some(Change::Try(text)) => return play(tree, &text, try_move),
            Some(Change::PlayMain(text)) => return play(tree, &text, GameTree::play_main),
            Some(Change::Promote) => tree.promote()?,
            Some(Change::Delete) => {
                // Several lines may hold the move, and the page shows them as one.
                while follow(&mut tree, &path).is_ok() {
                    tree.delete()?;
                }
            }
            Some(Change::Comment(text)) => tree.comment(&text)?,
            Some(Change::Resign(side)) => {
                tree.resign(
                    *Player::BOTH
                        .get(usize::from(side))
                        .ok_or("a side is 0 or 1")?,
                )?;
            }
            Some(Change::Withdraw) if tree.record().is_declared() => tree.undo(None)?,
            Some(Change::Withdraw) => Err("nobody has resigned")?,
            Some(Change::Review(found)) => {
                // What is stored must read back. The path may have been on an earlier review's line.
                tree = read_record(&review::annotate(tree.record(), found)?.to_string())?.into();
                if follow(&mut tree, &path).is_err() {
                    follow(&mut tree, &[])?;
                    path.iter().try_for_each(|&mv| try_move(&mut tree, mv))?;
                }
            }
        }
        Ok(View::new(&tree))
    }
}

fn play(
    mut tree: GameTree,
    text: &str,
    add: fn(&mut GameTree, Move) -> Result<(), EditError>,
) -> Result<View, Refusal> {
    let (mut turn, before) = (
        SplitGame::new(tree.game().clone()),
        tree.game().moves().len(),
    );
    let moves = read_moves(turn.rules(), text)?;
    if moves.len() > MAX_NEW_MOVES {
        return Err(format!("at most {MAX_NEW_MOVES} moves can be added at once").into());
    }
    moves.into_iter().try_for_each(|mv| turn.play(mv))?;
    for &mv in &turn.referee().moves()[before..] {
        add(&mut tree, mv)?;
    }
    Ok(View::midway(&tree, &turn))
}

/// Plays a move as a variation, even at the end of a game that is still being played.
fn try_move(tree: &mut GameTree, mv: Move) -> Result<(), EditError> {
    let (from, length) = (tree.node().clone(), tree.record().main.turns.len());
    tree.play(mv)?;
    // PGN has no variation without a move of the main line to hang it on.
    if length > 0 && tree.record().main.turns.len() > length {
        let path = tree.game().moves().to_vec();
        tree.go_to(from)?;
        tree.end_here()?;
        follow(tree, &path)?;
    }
    Ok(())
}

/// Reads the file that follows the request. The rules hold where its tags name none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Open {
    game: String,
    #[serde(default)]
    rules: String,
}

#[derive(Serialize)]
pub struct Opened {
    games: Vec<Found>,
    /// The file has more games than were read.
    more: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found {
    Game {
        record: String,
        summary: Summary,
        remarks: Vec<String>,
        path: String,
    },
    Fault {
        error: String,
    },
}

impl Open {
    pub fn answer(self, file: &[u8]) -> Result<Opened, Refusal> {
        let mut reader = Reader::new(file, read_rules(&self.game, &self.rules)?);
        let games = Vec::from_iter(reader.by_ref().take(MAX_GAMES).map(Found::new));
        let more = reader.next().is_some();
        games.first().ok_or("there is no game in it")?;
        Ok(Opened { games, more })
    }
}

impl Found {
    fn new(game: Result<Record, ReadError>) -> Self {
        let fault = |error| Self::Fault { error };
        match game {
            Err(error) => fault(error.to_string()),
            Ok(record) if record.is_empty() => fault("It has no moves.".into()),
            Ok(record) => Self::Game {
                record: record.to_string(),
                summary: Summary::new(&record),
                remarks: record.notes().into(),
                path: write_moves(record.rules, record.game().moves()),
            },
        }
    }
}
