//! `moara probe`.

use std::io::{self, Write};

use anyhow::ensure;

use crate::app::table_folder::TableFolder;
use crate::protocol::{LONGEST_LINE, session::read_game};
use crate::rules::RuleChoice;
use crate::study::text::{Lines, plain};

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
        // Further columns and a header are passed over, so that a table of values can be fed back.
        let cell = plain(line?.trim().split('\t').next().unwrap_or(""));
        // Spreadsheets quote a cell that has a comma.
        let text = cell.trim_matches('"');
        if text.is_empty() || text.starts_with('#') || text.eq_ignore_ascii_case("position") {
            continue;
        }
        let value = read_game(engine.rules(), text)
            .and_then(|game| (engine.exact(&game)).ok_or("no table has this position".into()));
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
