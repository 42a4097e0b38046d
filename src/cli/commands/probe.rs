//! `moara probe`.

use std::io::{self, Write};

use anyhow::ensure;

use crate::cli::table_folder::TableFolder;
use crate::protocol::{LONGEST_LINE, session::read_game};
use crate::rules::RuleChoice;
use crate::text::{Lines, plain};

/// Read positions from stdin, one a line, and print each with its exact value and distance
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: TableFolder,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let mut engine = arguments.folder.engine(choice)?;
    engine.new_game();
    let (mut out, mut failures) = (io::stdout().lock(), 0);
    for (number, line) in (1..).zip(Lines::new(io::stdin(), LONGEST_LINE)) {
        // Other columns and a header are passed over, so that a table of values can be fed back.
        // A position has a comma of its own, so where commas part the cells it stands in quotes.
        let line = line?;
        let cells = line.split(['\t', ';', '"']).map(plain);
        let cells: Vec<String> = cells.filter(|cell| !cell.is_empty()).collect();
        let mut titles = cells.iter().flat_map(|cell| cell.split(','));
        let is_header = titles.any(|title| title.trim().eq_ignore_ascii_case("position"));
        let Some(first) = cells
            .first()
            .filter(|it| !it.starts_with('#') && !is_header)
        else {
            continue;
        };
        let read = |text| (text, read_game(engine.rules(), String::as_str(text)));
        let found = cells.iter().map(read).find(|(_, game)| game.is_ok());
        let (text, game) = found.unwrap_or_else(|| read(first));
        let unknown = || "no table has this position".into();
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
