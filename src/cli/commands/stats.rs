//! `moara stats`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::tournament::warn_of;
use crate::arena::{Anchor, Archive};
use crate::rules::RuleChoice;

/// Rate the players in any PGN files, or merge the files of one match into its report
#[derive(clap::Args)]
pub struct Arguments {
    /// Files of games, with the tags White and Black and a result
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// Make one rating list of different matches, in which one name is one player
    #[arg(long)]
    pool: bool,

    /// Fix a player's rating, any number of times [default: the average is 0]
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor)]
    anchor: Vec<Anchor>,
}

fn anchor(text: &str) -> Result<Anchor, &'static str> {
    let (name, elo) = text.rsplit_once('=').unwrap_or_default();
    let elo = elo.parse().ok().filter(|elo: &f64| elo.abs() <= 10_000.0);
    Ok(Anchor {
        name: name.into(),
        elo: elo.ok_or("give NAME=ELO, from -10000 to 10000")?,
    })
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let mut archive = Archive::new(choice, arguments.pool);
    archive.read(&arguments.files)?;
    warn_of(&archive.warnings)?;
    let report = archive.report(&arguments.anchor)?;
    Ok(write!(io::stdout(), "{report}")?)
}
