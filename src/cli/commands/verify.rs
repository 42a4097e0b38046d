//! `moara verify`.

use std::io::{self, Write};

use anyhow::ensure;

use crate::cli::progress::Progress;
use crate::cli::table_folder::{TableFolder, sliding_rules};
use crate::rules::RuleChoice;
use crate::tablebase::solver::verify::{Extent, Flaw, Totals, totals, verify};
use crate::tablebase::{Directory, Kind, Table, TableId, TableRules, Tables, folder};

/// Holds the tables that the moves of one sector lead to.
const CACHE_BYTES: usize = 512 << 20;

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
    let rules = sliding_rules(choice)?;
    let path = arguments.folder.required()?;
    let shown = path.display();
    let mut files = folder::usable(&Directory::shared(&path), &rules)?;
    ensure!(
        !files.is_empty(),
        "{shown} has no tables for {}: run `moara solve`",
        rules.name()
    );
    let extent = if arguments.all {
        Extent::All
    } else {
        Extent::Sample(arguments.sample)
    };

    let progress = Progress::titled("Verifying", files.len() as u64);
    let say = |line: String| progress.suspend(|| writeln!(io::stdout(), "{line}"));
    let mut flaws: Vec<String> = folder::missing(&files)
        .iter()
        .map(|id| format!("{} is missing", id.file_name()))
        .collect();
    if arguments.totals {
        say("table\twins\tdraws\tlosses\tlongest_win\tlongest_loss".into())?;
    }
    let mut derived = 0;
    // Each set is checked by itself, under the rules that it was solved for. The regional switches
    // do not part sets, since a table's name has only those that still matter in its sector.
    let set_of = |id: &TableId| {
        let plain = TableRules {
            game: id.rules.game.morris.into(),
            ..id.rules
        };
        (plain.set_name(), id.kind == Kind::Distances)
    };
    files.sort_by_cached_key(|(id, _)| (set_of(id), id.sector.hands(), id.sector));
    for set in files.chunk_by(|(one, _), (other, _)| set_of(one) == set_of(other)) {
        let ids = set.iter().map(|&(id, _)| id);
        let earliest = ids.max_by_key(|id| (id.sector.hands() > 0, id.sector.most_stones()));
        let solved = earliest.map_or(rules, |id| id.rules);
        let tables = Tables::new(solved, set.to_vec(), CACHE_BYTES);
        for (id, source) in set {
            let name = id.file_name();
            let table = Table::open(*id, source.clone()).map_err(Flaw::from);
            let checked = table.and_then(|table| {
                derived += verify(&table, &tables, extent)?;
                let has_totals = arguments.totals && id.kind != Kind::Dtz;
                has_totals.then(|| totals(&table)).transpose()
            });
            match checked {
                Ok(None) => {}
                Ok(Some(totals)) => say(row(&name, &totals))?,
                Err(flaw @ Flaw::WrongValue { position, .. }) => {
                    let position = id.rules.as_rules().position_text(position);
                    flaws.push(format!("{name} {flaw}, in {position}"));
                }
                Err(flaw) => flaws.push(format!("{name} {flaw}")),
            }
            progress.advance(1);
        }
    }
    drop(progress);
    for flaw in &flaws {
        writeln!(io::stderr(), "{flaw}")?;
    }
    let failed = flaws.len();
    let all = files.len();
    ensure!(
        failed == 0,
        "{failed} of the tables in {shown} failed: delete them and run `moara solve` again"
    );
    let verdict =
        format!("{all} tables are sound: all checksums match, and so do {derived} values.");
    Ok(writeln!(io::stdout(), "{verdict}")?)
}

fn row(name: &str, totals: &Totals) -> String {
    let [losses, draws, wins] = totals.counts;
    let text = |plies: Option<u16>| plies.map_or("-".into(), |plies| plies.to_string());
    let [loss, _, win] = totals.longest.map(text);
    format!("{name}\t{wins}\t{draws}\t{losses}\t{win}\t{loss}")
}
