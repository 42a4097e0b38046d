//! `moara stats`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::arena::{SavedMatches, rating_list, ratings};
use crate::rules::RuleChoice;

/// Merge the records of one match into its report, or pool matches into a rating list
#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files that `moara match` wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// Make one rating list of different matches, in which one name is one player
    #[arg(long)]
    pool: bool,

    /// Fix a player's rating, any number of times [default: the average is 0]
    #[arg(long, value_name = "NAME=ELO", requires = "pool", value_parser = anchor)]
    anchor: Vec<(String, f64)>,
}

fn anchor(text: &str) -> Result<(String, f64), &'static str> {
    let (name, elo) = text.rsplit_once('=').unwrap_or_default();
    let elo = elo.parse().ok().filter(|elo: &f64| elo.abs() <= 10_000.0);
    Ok((
        name.into(),
        elo.ok_or("give NAME=ELO, from -10000 to 10000")?,
    ))
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let saved = SavedMatches::read(&arguments.files, choice, arguments.pool)?;
    for warning in &saved.warnings {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    let report = match arguments.pool {
        true => rating_list(&ratings(saved.standings(), &arguments.anchor)?),
        false => saved
            .standings()
            .map(|it| it.to_string() + &it.remarks())
            .collect(),
    };
    Ok(write!(io::stdout(), "{report}")?)
}
