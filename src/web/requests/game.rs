//! Reads the game that a request carries.

use super::moves::read_moves;
use super::refusal::Refusal;
use crate::rules::{Move, Rules};
use crate::study::game_tree::{EditError, GameTree};
use crate::study::record::{Reader, Record};

pub fn read_record(text: &str) -> Result<Record, Refusal> {
    let first = Reader::new(text.as_bytes(), Rules::default()).next();
    Ok(first.ok_or("the record holds no game")??)
}

/// A record's tree, at the end of a path.
pub fn read_tree(record: &str, path: &str) -> Result<GameTree, Refusal> {
    let mut tree = GameTree::from(read_record(record)?);
    let path = read_moves(tree.record().rules, path)?;
    follow(&mut tree, &path)?;
    Ok(tree)
}

pub fn follow(tree: &mut GameTree, path: &[Move]) -> Result<(), EditError> {
    tree.go_to(tree.find(path).ok_or(EditError::NoSuchNode)?)
}
