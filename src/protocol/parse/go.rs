//! The parameters of `go`.

use nom::Parser;
use nom::combinator::{recognize, verify};
use nom::multi::many0_count;

use super::words::{count, expected, milliseconds, move_like, word};
use crate::protocol::command::{Go, SyntaxError};
use crate::protocol::dialect::Dialect;
use crate::rules::excerpt;

pub fn go(mut text: &str) -> Go {
    let mut go = Go::default();
    while let Ok((rest, name)) = word(text) {
        text = parameter(&mut go, name, rest).unwrap_or_else(|fault| {
            go.fault.get_or_insert(fault);
            rest
        });
    }
    go
}

/// Stores one parameter of `go`, and gives back the text after its value.
fn parameter<'a>(go: &mut Go, name: &str, text: &'a str) -> Result<&'a str, SyntaxError> {
    let time = || milliseconds(text).map_err(|_| expected(name, "a number of milliseconds", text));
    // Zero stands for no limit.
    let limit = || {
        let nonzero = count.map(|count| (count > 0).then_some(count)).parse(text);
        nonzero.map_err(|_| expected(name, "a whole number, 0 or more", text))
    };
    let small_limit = || {
        let narrow = |count: u64| count.min(u16::MAX.into()) as u32;
        limit().map(|(rest, count)| (rest, count.map(narrow)))
    };
    let some_time = || time().map(|(rest, time)| (rest, Some(time)));
    let lower = name.to_ascii_lowercase();
    let limits = &mut go.limits;
    let mut rest = text;
    match lower.as_str() {
        "depth" => (rest, limits.depth) = small_limit()?,
        "nodes" => (rest, limits.nodes) = limit()?,
        "mate" => (rest, limits.mate) = small_limit()?,
        "movestogo" => (rest, limits.moves_to_go) = small_limit()?,
        "movetime" => (rest, limits.move_time) = some_time()?,
        "infinite" => limits.infinite = true,
        "ponder" => limits.ponder = true,
        "searchmoves" => {
            let (after, moves) = verify(
                recognize(many0_count(word.and_then(move_like))),
                |moves: &str| !moves.is_empty(),
            )
            .parse(text)
            .map_err(|_| expected(name, "a move", text))?;
            rest = after;
            go.search_moves.push_str(moves);
        }
        other => {
            let side_in = |pair: [&str; 2]| pair.iter().position(|&name| name == other);
            let spellings = || Dialect::ALL.iter().map(|dialect| dialect.spelling());
            if let Some(side) = spellings().find_map(|spelling| side_in(spelling.clocks)) {
                (rest, limits.clocks[side].remaining) = some_time()?;
            } else if let Some(side) = spellings().find_map(|s| side_in(s.increments)) {
                (rest, limits.clocks[side].increment) = time()?;
            } else {
                return Err(SyntaxError::UnknownParameter(excerpt(name)));
            }
        }
    }
    Ok(rest)
}
