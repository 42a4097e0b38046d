//! `moara verify`.

use std::io::{self, Write};

use anyhow::{Context, ensure};

use crate::app::progress::Progress;
use crate::app::table_folder::{TableFolder, table_rules};
use crate::rules::{Rules, Variant};
use crate::tablebase::solver::verify::{Extent, Flaw, Totals, totals, verify};
use crate::tablebase::{Sources, Tables, folder};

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

pub fn run(variant: Option<Variant>, arguments: &Arguments) -> anyhow::Result<()> {
    let (rules, path) = (table_rules(variant)?, arguments.folder.required()?);
    let ids = folder::list(&path, rules)
        .with_context(|| format!("cannot read the table folder {}", path.display()))?;
    ensure!(
        !ids.is_empty(),
        "{} has no tables for {}: run `moara solve`",
        path.display(),
        rules.variant
    );
    let sources = Sources {
        folder: Some(&path),
        bundles: &[],
        cache_bytes: 512 << 20,
    };
    let tables = Tables::open(rules, sources);
    let extent = if arguments.all {
        Extent::All
    } else {
        Extent::Sample(arguments.sample)
    };

    let progress = Progress::new(ids.len() as u64);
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

        let checked = verify(id, &path, &tables, extent).and_then(|count| {
            derived += count;
            arguments.totals.then(|| totals(id, &path)).transpose()
        });
        match checked {
            Ok(None) => {}
            Ok(Some(Totals {
                counts: [losses, draws, wins],
                longest,
            })) => {
                let [loss, _, win] =
                    longest.map(|plies| plies.map_or("-".into(), |n| n.to_string()));
                say(format!("{name}\t{wins}\t{draws}\t{losses}\t{win}\t{loss}"))?;
            }
            Err(flaw @ Flaw::WrongValue { position, .. }) => {
                let position = Rules::new(rules.variant).position_text(position);
                flaws.push(format!("{name} {flaw}, in {position}"));
            }
            Err(flaw) => flaws.push(format!("{name} {flaw}")),
        }
        progress.advance(1);
    }
    progress.finish();
    for flaw in &flaws {
        writeln!(io::stderr(), "{flaw}")?;
    }
    ensure!(
        flaws.is_empty(),
        "{} of the tables in {} failed: delete them and run `moara solve` again",
        flaws.len(),
        path.display()
    );
    say(format!(
        "{} tables are sound: all checksums match, and so do {derived} values.",
        ids.len()
    ))?;
    Ok(())
}
