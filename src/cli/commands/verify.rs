//! `moara verify`.

use std::io::{self, Write};

use anyhow::ensure;

use crate::cli::progress::Progress;
use crate::cli::table_folder::{TableFolder, table_rules};
use crate::rules::RuleChoice;
use crate::tablebase::solver::verify::{Extent, Flaw, totals, verify};
use crate::tablebase::{Tables, folder};

/// Check the tables' checksums, and derive their values again with the ordinary move generator
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: TableFolder,

    /// Derive about so many values of each table
    #[arg(long, value_name = "N", default_value_t = 200)]
    sample: usize,

    /// Derive every value, which takes hours for the whole game
    #[arg(long, conflicts_with = "sample")]
    all: bool,

    /// Also print each table's wins, draws and losses, and its longest win and loss
    #[arg(long)]
    totals: bool,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let (rules, path) = (table_rules(choice)?, arguments.folder.required()?);
    let (ids, shown, game) = (folder::list(&path, rules)?, path.display(), rules.name());
    ensure!(
        !ids.is_empty(),
        "{shown} has no tables for {game}: run `moara solve`"
    );
    let files = ids.iter().map(|&id| (id, id.file_in(&path))).collect();
    let tables = Tables::new(rules, files, 512 << 20);
    let extent = if arguments.all {
        Extent::All
    } else {
        Extent::Sample(arguments.sample)
    };

    let progress = Progress::titled("Verifying", ids.len() as u64);
    let say = |line: String| progress.suspend(|| writeln!(io::stdout(), "{line}"));
    let mut flaws: Vec<String> = folder::missing(&ids)
        .iter()
        .map(|id| format!("{} is missing", id.file_name()))
        .collect();
    if arguments.totals {
        say("table\twins\tdraws\tlosses\tlongest_win\tlongest_loss".into())?;
    }
    let mut derived = 0;
    for &id in &ids {
        let name = id.file_name();
        let checked = id.open_in(&path).map_err(Flaw::from).and_then(|table| {
            derived += verify(&table, &tables, extent)?;
            arguments.totals.then(|| totals(&table)).transpose()
        });
        match checked {
            Ok(None) => {}
            Ok(Some(totals)) => {
                let [losses, draws, wins] = totals.counts;
                let text = |plies: Option<u16>| plies.map_or("-".into(), |plies| plies.to_string());
                let [loss, _, win] = totals.longest.map(text);
                say(format!("{name}\t{wins}\t{draws}\t{losses}\t{win}\t{loss}"))?;
            }
            Err(flaw @ Flaw::WrongValue { position, .. }) => {
                let position = rules.as_rules().position_text(position);
                flaws.push(format!("{name} {flaw}, in {position}"));
            }
            Err(flaw) => flaws.push(format!("{name} {flaw}")),
        }
        progress.advance(1);
    }
    drop(progress);
    for flaw in &flaws {
        writeln!(io::stderr(), "{flaw}")?;
    }
    let (failed, all) = (flaws.len(), ids.len());
    ensure!(
        failed == 0,
        "{failed} of the tables in {shown} failed: delete them and run `moara solve` again"
    );
    let verdict =
        format!("{all} tables are sound: all checksums match, and so do {derived} values.");
    Ok(writeln!(io::stdout(), "{verdict}")?)
}
