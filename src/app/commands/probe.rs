//! `moara probe`.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, ensure};

use crate::app::table_folder::{TableFolder, table_rules};
use crate::rules::{Rules, Variant};

/// No position is nearly this long.
const LONGEST_LINE: u64 = 4096;

/// Read positions from stdin, one a line, and print each with its exact value and distance
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: TableFolder,
}

pub fn run(variant: Option<Variant>, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = Rules::new(table_rules(variant)?.variant);
    let mut engine = arguments.folder.engine(rules.variant)?;
    let tables = engine.tables(&rules).context("the game has no tables")?;
    tables.inspect();
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    let (mut bytes, mut failures) = (Vec::new(), 0);
    for number in 1.. {
        bytes.clear();
        if input
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes)?
            == 0
        {
            break;
        }
        let too_long = bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n");
        ensure!(
            !too_long,
            "line {number} is longer than {LONGEST_LINE} bytes"
        );
        ensure!(
            !bytes.contains(&0),
            "line {number} is not UTF-8 text; save it as UTF-8, not UTF-16"
        );
        // Further columns and a header are passed over, so that a table of values can be fed back.
        let line = String::from_utf8_lossy(&bytes);
        let text = line
            .trim_start_matches('\u{feff}')
            .trim()
            .split('\t')
            .next()
            .unwrap_or("")
            .trim();
        // Spreadsheets quote a cell that has a comma.
        let text = text.trim_matches('"');
        if text.is_empty() || text.starts_with('#') || text.eq_ignore_ascii_case("position") {
            continue;
        }
        let value = rules
            .read_position(text)
            .map_err(|error| error.to_string())
            .and_then(|setup| {
                tables
                    .probe(setup.position)
                    .ok_or_else(|| "no table has this position".into())
            });
        for fault in engine.take_warnings() {
            writeln!(io::stderr(), "warning: {fault}")?;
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
