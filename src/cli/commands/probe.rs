//! `moara probe`.

use std::io::{self, Write};

use anyhow::ensure;

use crate::cli::table_folder::TableFolder;
use crate::protocol::{LONGEST_LINE, session::read_game};
use crate::rules::{Referee, RuleChoice, Rules, excerpt};
use crate::text::{LineError, Lines, plain};

/// What parts the cells of a table. The first that gives a cell with a position counts. Tabs come
/// first, since positions have commas, and some have semicolons.
const DELIMITERS: [u8; 3] = *b"\t;,";

/// Read positions from stdin, one a line, and print each with its exact value and distance
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: TableFolder,
}

/// A position as the input gave it, and its game or the reason that it has none.
struct Question {
    text: String,
    game: Result<Referee, String>,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let mut engine = arguments.folder.engine(choice)?;
    engine.new_game();
    let mut out = io::stdout().lock();
    let mut failures = 0;
    for (number, line) in (1..).zip(Lines::new(io::stdin(), LONGEST_LINE)) {
        let question = match line {
            Ok(line) => question_in(&line, engine.rules()),
            Err(LineError::TooLong { start, limit, .. }) => Some(Question {
                text: excerpt(&start),
                game: Err(format!("it is longer than {limit} bytes")),
            }),
            Err(error) => return Err(error.into()),
        };
        let Some(Question { text, game }) = question else {
            continue;
        };
        let unknown = || "no table has this position under these rules".into();
        let value = game.and_then(|game| engine.exact(&game).ok_or_else(unknown));
        for warning in engine.take_warnings() {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        match value {
            Ok(exact) => writeln!(out, "{text}\t{exact:#}")?,
            Err(reason) => {
                failures += 1;
                writeln!(out, "{text}\tunknown\t-")?;
                writeln!(io::stderr(), "error: line {number}: {reason}")?;
            }
        }
    }
    ensure!(failures == 0, "{failures} of the positions got no value");
    Ok(())
}

/// The position on a line, which may be a row of a table, so that values can be fed back. An empty
/// row, a header and a comment ask nothing.
fn question_in(line: &str, rules: Rules) -> Option<Question> {
    let ask = |text: String| Question {
        game: read_game(rules, &text),
        text,
    };
    if line.trim_start().starts_with('#') {
        return None;
    }
    // Setting up a reader costs more than a probe, and a bare position needs none.
    if !line.contains('\t')
        && let question @ Question { game: Ok(_), .. } = ask(plain(line))
        && !question.text.is_empty()
    {
        return Some(question);
    }
    let mut refusals = Vec::new();
    for delimiter in DELIMITERS {
        let cells = cells(line, delimiter);
        if cells.is_empty()
            || cells
                .iter()
                .any(|cell| cell.eq_ignore_ascii_case("position"))
        {
            return None;
        }
        for question in cells.into_iter().map(ask) {
            if question.game.is_ok() {
                return Some(question);
            }
            refusals.push(question);
        }
    }
    refusals.into_iter().next()
}

/// The cells of a row that hold anything.
fn cells(row: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(row.trim().as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    let cells = record.iter().map(plain);
    cells.filter(|cell| !cell.is_empty()).collect()
}
