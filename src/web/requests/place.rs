//! How a request names a position: by a record, which gives the rules and the start, and a path.

use super::refusal::Refusal;
use crate::rules::{Move, Referee, Rules};
use crate::study::pgn;
use crate::study::record::Record;

/// The page sends only PGN that moara wrote, so nothing in it is guessed at.
pub fn read_record(text: &str) -> Result<Record, Refusal> {
    Ok(pgn::read(text)?)
}

/// The game at the end of a path, which need not be one of the record's lines.
pub fn read_place(record: &str, path: &str) -> Result<Referee, Refusal> {
    follow(read_record(record)?.start(), path)
}

pub fn follow(mut game: Referee, path: &str) -> Result<Referee, Refusal> {
    for mv in read_moves(game.rules(), path)? {
        game.play(mv)?;
    }
    Ok(game)
}

/// Moves with spaces between them. They need not be legal.
pub fn read_moves(rules: Rules, text: &str) -> Result<Vec<Move>, Refusal> {
    let words = text.split_whitespace().take(Referee::MAX_PLIES + 1);
    let moves = words.map(|word| rules.read_move(word));
    Ok(moves.collect::<Result<_, _>>()?)
}

pub fn write_moves(rules: Rules, moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(|&mv| rules.move_text(mv))).join(" ")
}
