//! `moara stats`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::app::arena;
use crate::rules::RuleChoice;

/// Merge the records of one match, such as its shards, into its report
#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files that `moara match` wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let variant = choice.variant;
    let (standings, warnings) = arena::merge(&arguments.files, variant)?;
    for warning in warnings {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    write!(io::stdout(), "{}", standings.final_report())?;
    Ok(())
}
