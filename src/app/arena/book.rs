//! Reads a file of openings: lines of moves or positions, a table of them, or PGN.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use crate::rules::{Referee, Rules};
use crate::study::record::Reader;
use crate::study::text::Lines;

const MOST_MEBIBYTES: u64 = 64;

/// The headings of the column that holds the openings, the best first.
const HEADINGS: [&str; 3] = ["moves", "position", "fen"];

/// How many rows of titles may stand above a table's header.
const MOST_TITLE_ROWS: usize = 10;

/// The openings, cut to `plies`. Unless `is_pgn` says so, the text itself tells its format.
pub fn read(
    source: impl Read,
    is_pgn: Option<bool>,
    rules: Rules,
    plies: usize,
) -> Result<Vec<Referee>> {
    let mut bytes = Vec::new();
    source
        .take((MOST_MEBIBYTES << 20) + 1)
        .read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MOST_MEBIBYTES << 20,
        "it is over {MOST_MEBIBYTES} MiB"
    );
    let text = decode(&bytes)?;
    let looks_like_pgn = || {
        text.lines()
            .any(|line| line.trim_start().starts_with('[') || line.trim_start().starts_with("1."))
    };
    let openings = if is_pgn.unwrap_or_else(looks_like_pgn) {
        read_pgn(&bytes, rules, plies)?
    } else {
        read_rows(&text, rules, plies)?
    };
    ensure!(!openings.is_empty(), "it holds no opening");
    Ok(openings)
}

fn read_pgn(bytes: &[u8], rules: Rules, plies: usize) -> Result<Vec<Referee>> {
    let opening = |(number, record): (usize, Result<crate::study::record::Record, _>)| {
        let game = record?.game();
        let variant = game.rules().variant;
        ensure!(
            variant == rules.variant,
            "game {number} is {variant}, but -game is {}",
            rules.variant
        );
        shorten(&game, rules, plies).with_context(|| format!("game {number}"))
    };
    (1..).zip(Reader::new(bytes, rules)).map(opening).collect()
}

fn read_rows(text: &str, rules: Rules, plies: usize) -> Result<Vec<Referee>> {
    let is_blank = |row: &str| row.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
    let rows = (1_usize..).zip(text.lines());
    let rows = rows.filter(|(_, row)| !is_blank(row) && !row.trim_start().starts_with('#'));
    let header = rows
        .clone()
        .take(MOST_TITLE_ROWS)
        .find_map(|(number, row)| Some((number, find_column(row)?)));
    let mut openings = Vec::new();
    for (number, row) in rows {
        let cell = match header {
            Some((header_line, _)) if number <= header_line => continue,
            // Files that were pasted together repeat their header.
            Some(_) if find_column(row).is_some() => continue,
            Some((_, (separator, column))) => cells(row, separator).nth(column).unwrap_or(""),
            None => row.split(['#', ';']).next().unwrap_or(row),
        };
        let opening = read_opening(cell, rules).and_then(|game| shorten(&game, rules, plies));
        openings.push(opening.with_context(|| format!("line {number}"))?);
    }
    Ok(openings)
}

/// The separator of a header row, and the column of the openings.
fn find_column(row: &str) -> Option<(char, usize)> {
    let separator = ['\t', ';', ',', '|']
        .into_iter()
        .find(|&c| row.contains(c))
        .unwrap_or('\t');
    let column =
        |heading: &str| cells(row, separator).position(|cell| cell.eq_ignore_ascii_case(heading));
    Some((separator, HEADINGS.into_iter().find_map(column)?))
}

fn cells(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let splits = move |c| {
        quoted ^= c == '"';
        c == separator && !quoted
    };
    row.split(splits)
        .map(|cell| cell.trim().trim_matches('"').trim())
}

/// Reads moves, or what may follow the protocol's `position`, with or without its keywords.
fn read_opening(text: &str, rules: Rules) -> Result<Referee> {
    let is_keyword = |word: &&str| matches!(*word, "position" | "fen" | "pos");
    let words: Vec<&str> = text.split_whitespace().skip_while(is_keyword).collect();
    let is_position = |word: &str| {
        let is_board = word.contains('/') && !word.contains(|c: char| c.is_ascii_digit());
        is_board || word.contains(':') || word.starts_with("MFEN")
    };
    let (start, moves) = match words.iter().position(|&word| word == "moves") {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => match words[..] {
            [] => bail!("the opening is empty; write startpos for the usual start"),
            [first, ..] if first == "startpos" || is_position(first) => (&words[..], &[][..]),
            _ => (&[][..], &words[..]),
        },
    };
    let mut game = match start {
        [] | ["startpos"] => Referee::new(rules),
        _ => Referee::from_fen(rules, &start.join(" "))?,
    };
    // Sanmill writes a capture as a word of its own.
    for turn in moves.chunk_by(|_, next| next.starts_with(['x', 'X'])) {
        game.play_text(&turn.concat())?;
    }
    Ok(game)
}

fn shorten(game: &Referee, rules: Rules, plies: usize) -> Result<Referee> {
    let mut opening = Referee::from_setup(rules, game.start());
    for &mv in game.moves().iter().take(plies) {
        opening.play(mv)?;
    }
    if let Some(outcome) = opening.outcome() {
        bail!("the game is already over ({outcome}); plies= cuts openings short");
    }
    Ok(opening)
}

/// Text with plain line ends, from any encoding that records may have.
fn decode(bytes: &[u8]) -> Result<String> {
    let mut text = String::new();
    for line in Lines::new(bytes, 2 << 20) {
        text.extend([&line?, "\n"]);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn positions(bytes: &[u8], plies: usize) -> Result<Vec<String>> {
        let openings = read(bytes, None, Rules::default(), plies)?;
        Ok(openings.iter().map(Referee::fen).collect())
    }

    #[test]
    fn every_format_gives_the_same_openings() {
        let expected = [
            "....WWW./B......./........ b 6,7",
            "......../.W....../........ b 8,9",
        ];
        for text in [
            "a1 b6 d1 d6 g1xd6\nd6",
            "\u{feff}# sharp\r\n\r\nA1 B6 D1 D6 G1 xD6 ; a mill\r\nposition startpos moves d6\r\n",
            "....WWW./B......./........ b 6,7\nb:wd6:b:1\n",
            "fen .....WW./BB....../........ w 7,7 moves g1xd6\rd6\r",
            "moves\tposition\na1 b6 d1 d6 g1xd6\tany\nd6\tthing\n",
            "My book\n;\nnote;Moves\n\"a;b\";\"a1 b6 d1 d6 g1xd6\"\nc;d6\n",
            "[Event \"x\"]\n\n1. a1 b6 2. d1 d6 3. g1xd6 *\n\n[Event \"y\"]\n\n1. d6 *\n",
            "1. a1 b6 2. d1 d6 3. g1xd6\n1. d6\n",
        ] {
            assert_eq!(positions(text.as_bytes(), 99).unwrap(), expected, "{text}");
            let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(positions(&wide, 99).unwrap(), expected, "{text}");
        }
        assert_eq!(positions(b"d6 a1 b4", 1).unwrap(), expected[1..]);
    }

    #[test]
    fn a_bad_opening_is_named() {
        for (text, cause) in [
            ("# nothing\n", "no opening"),
            ("d6\n\nd6 d6\n", "line 3: illegal move 'd6'"),
            ("moves\tnote\n\tlost\n", "line 2: the opening is empty"),
            (
                "WW....../BBB...../........ w 0,0",
                "line 1: the game is already over",
            ),
            ("[Variant \"Six Men's Morris\"]\n\n1. a1 *", "game 1 is six"),
        ] {
            let error = format!("{:#}", positions(text.as_bytes(), 99).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}
