//! A file of openings: lines of moves or positions, a table of them, or PGN.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use crate::arena::key_values::number;
use crate::protocol::LONGEST_LINE;
use crate::rules::{Referee, Rules, SplitGame};
use crate::study::import::Reader;
use crate::text::Lines;

const MOST_MEBIBYTES: usize = 64;

/// The headings of the column that holds the openings, the best first.
const HEADINGS: [&str; 3] = ["moves", "position", "fen"];

/// How many rows may stand above a table's header.
const MOST_TITLE_ROWS: usize = 10;

/// Openings are kept as text, a line for each, since games would take twenty times the memory.
pub struct Book {
    text: String,
    /// Where each opening starts in `text`, in the order of play.
    pub order: Vec<u32>,
    rules: Rules,
    plies: usize,
}

impl Book {
    /// The openings, cut to `plies`. Unless `is_pgn` says so, the text itself tells its format.
    pub fn read(file: impl Read, is_pgn: Option<bool>, rules: Rules, plies: usize) -> Result<Self> {
        let mut text = String::new();
        for line in Lines::new(file, 16 * LONGEST_LINE) {
            text.extend([&line?, "\n"]);
            let fits = text.len() <= MOST_MEBIBYTES << 20;
            ensure!(fits, "it is over {MOST_MEBIBYTES} MiB");
        }
        let starts_game = |line: &str| ["[", "1."].iter().any(|s| line.trim().starts_with(s));
        if let Some(column) = b"\t;,|".iter().find_map(|&c| read_column(&text, c)) {
            text = column;
        } else if is_pgn.unwrap_or_else(|| text.lines().any(starts_game)) {
            text = read_pgn(&text, rules, plies)?;
        }
        let mut order = Vec::new();
        let mut start = 0;
        for (number, line) in (1_usize..).zip(text.lines()) {
            if !is_blank(line) {
                read_opening(line, rules, plies).with_context(|| format!("line {number}"))?;
                order.push(start);
            }
            start += line.len() as u32 + 1;
        }
        ensure!(!order.is_empty(), "it holds no opening");
        Ok(Self {
            text,
            order,
            rules,
            plies,
        })
    }

    /// After the last opening comes the first again.
    pub fn get(&self, index: u64) -> Referee {
        let start = self.order[(index % self.order.len() as u64) as usize];
        let line = self.text[start as usize..].lines().next().unwrap_or("");
        read_opening(line, self.rules, self.plies).expect("each line has been read once")
    }
}

fn is_blank(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || ",;|\"`".contains(c));
    text.is_empty() || text.starts_with('#')
}

/// The openings of a table, each on the line that it was on, if a header shows where they are.
fn read_column(text: &str, delimiter: u8) -> Option<String> {
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(delimiter).flexible(true);
    format.has_headers(false).trim(csv::Trim::All);
    let rows = format.from_reader(text.as_bytes()).into_records().flatten();
    // A spreadsheet's `#N/A` or `#DIV/0!` in another column makes no comment of a row.
    let is_error =
        |cell: &str| cell == "#N/A" || (cell.ends_with(['!', '?']) && !cell.contains(' '));
    let mut rows =
        rows.filter(|row| !is_blank(row.as_slice()) || (row.len() > 1 && is_error(&row[0])));
    let column_in = |row: &csv::StringRecord| {
        let headed = |name: &str| row.iter().position(|cell| cell.eq_ignore_ascii_case(name));
        HEADINGS.into_iter().find_map(headed)
    };
    let mut top = rows.by_ref().take(MOST_TITLE_ROWS);
    let column = top.find_map(|row| column_in(&row))?;
    let mut openings = String::new();
    let mut line = 1;
    // Files that were pasted together repeat their header.
    for row in rows.filter(|row| column_in(row).is_none()) {
        let number = row.position()?.line();
        openings.extend((line..number).map(|_| '\n'));
        line = number;
        // The keyword keeps an empty cell from passing for a blank line.
        openings.extend([
            "position ",
            &row.get(column).unwrap_or("").replace('\n', " "),
        ]);
    }
    Some(openings)
}

fn read_pgn(text: &str, rules: Rules, plies: usize) -> Result<String> {
    let mut openings = String::new();
    for (number, record) in (1_usize..).zip(Reader::new(text.as_bytes(), rules)) {
        let game = record?.game();
        let theirs = game.rules().variant;
        let ours = rules.variant;
        ensure!(
            theirs == ours,
            "game {number} is {theirs}, but -game is {ours}"
        );
        let moves = game.moves().iter().take(plies);
        let moves: Vec<String> = moves.map(|&mv| rules.move_text(mv)).collect();
        let line = format!(
            "{} moves {}\n",
            rules.setup_text(game.start()),
            moves.join(" ")
        );
        read_opening(&line, rules, plies).with_context(|| format!("game {number}"))?;
        openings += &line;
    }
    Ok(openings)
}

/// Reads moves, or what may follow the protocol's `position`, with or without its keywords.
fn read_opening(line: &str, rules: Rules, plies: usize) -> Result<Referee> {
    let is_keyword = |word: &&str| matches!(*word, "position" | "fen" | "pos");
    let text = line.split(['#', ';']).next().unwrap_or(line);
    let words: Vec<&str> = text.split_whitespace().skip_while(is_keyword).collect();
    let is_position = |word: &str| {
        let is_board = word.contains('/') && !word.contains(|c: char| c.is_ascii_digit());
        is_board || word.contains(':') || word.starts_with("MFEN") || word == "startpos"
    };
    let (start, moves) = match words.iter().position(|&word| word == "moves") {
        Some(at) => (&words[..at], &words[at + 1..]),
        None if words.is_empty() => bail!("the opening is empty; write startpos for the usual one"),
        None if is_position(words[0]) => (&words[..], &[][..]),
        None => (&[][..], &words[..]),
    };
    let mut game = SplitGame::new(match start {
        [] | ["startpos"] => Referee::new(rules),
        _ => read_epd(line, start, rules)?,
    });
    // Sanmill writes a capture as a word of its own.
    for word in moves {
        if game.referee().moves().len() < plies {
            game.play_text(word)?;
        }
    }
    game.require_whole_turn()?;
    let game = game.referee().clone();
    if let Some(outcome) = game.outcome() {
        bail!("the game is already over ({outcome}); plies= cuts openings short");
    }
    Ok(game)
}

/// Reads a position, after which the `line` may have EPD's operations, each ended by a semicolon.
/// Of those only the two counters matter.
fn read_epd(line: &str, words: &[&str], rules: Rules) -> Result<Referee> {
    let is_opcode = |word: &&str| {
        let is_name = word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| c.is_alphanumeric() || c == '_');
        line.contains(';') && is_name && word.len() > 1 && rules.read_move(word).is_err()
    };
    let operations = words.iter().position(is_opcode).unwrap_or(words.len());
    let mut setup = rules.read_position(&words[..operations].join(" "))?;
    let side = setup.position.side_to_move() as u32;
    for operation in line.split(';').filter(|_| operations < words.len()) {
        match Vec::from_iter(operation.split_whitespace())[..] {
            [.., "hmvc", plies] => setup.quiet_plies = number("hmvc", plies, 0..=100_000)?,
            [.., "fmvn", count] => setup.plies = 2 * number("fmvn", count, 1..=100_000)? - 2 + side,
            _ => {}
        }
    }
    Ok(Referee::from_setup(rules, setup))
}
