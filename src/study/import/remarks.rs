//! What in a remark may have been meant as part of the game. Nothing must be lost in one unnoticed.

use super::points::Points;
use super::words;
use crate::study::record::GameResult;

/// Whether a text starts with the name of a point of the board.
pub fn starts_with_move(text: &str, points: &Points) -> bool {
    words::point(text).is_ok_and(|(_, name)| !words::is_number(name) && points.find(name).is_some())
}

pub fn names_move(remark: &str, points: &Points) -> bool {
    words_of(remark).any(|word| starts_with_move(word, points))
}

/// The word that made a remark of its line.
pub fn first_word(remark: &str) -> &str {
    let mut words = words_of(remark);
    let word = words.find(|word| words::token(word).is_none());
    word.unwrap_or(remark)
}

/// Whether it is what is left of a move that was cut off: `d`, `2. d`, `-d`, `xb`.
pub fn is_start_of_move(remark: &str) -> bool {
    let rest = words::after_move_number(remark).trim_start_matches([' ', '-', '/', 'x', 'X']);
    matches!(rest.as_bytes(), [b'a'..=b'g' | b'A'..=b'G' | b'R'])
}

pub fn ends_in_result(remark: &str) -> bool {
    let last = remark.rsplit(' ').next().unwrap_or(remark);
    matches!(words::result(last), Ok(("", result)) if result != GameResult::Unknown)
}

fn words_of(remark: &str) -> impl Iterator<Item = &str> {
    remark.split([' ', '.', '('])
}
