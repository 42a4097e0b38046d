//! `moara sample`.

use std::io::{self, BufWriter, Write};

use rayon::prelude::*;

use crate::cli::machine::Memory;
use crate::cli::table_folder::{TableFolder, table_rules};
use crate::engine::Control;
use crate::rules::{RuleChoice, Rules};
use crate::train::sampling::{self, Labelled, Origin, Request, Split, Stage, Stages};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Tab-separated values, under a header
    Tsv,
    /// JSON Lines: an object on each line
    Jsonl,
}

/// Print random positions with their exact values, distances and the moves that keep the result
#[derive(clap::Args)]
pub struct Arguments {
    /// How many positions
    #[arg(value_name = "N", default_value_t = 1000)]
    count: u64,

    #[command(flatten)]
    folder: TableFolder,

    /// Where the positions come from
    #[arg(long, default_value = "uniform")]
    from: Origin,

    /// Only positions in which at most a third of the moves keep the result, none of them a capture
    #[arg(long)]
    critical: bool,

    /// No position twice, not even as a symmetric image or in the other colours
    #[arg(long)]
    distinct: bool,

    /// Only positions of one part. The parts share none, whatever the seeds
    #[arg(long, value_name = "PART")]
    split: Option<Split>,

    /// Only positions of one stage
    #[arg(long)]
    stage: Option<Stage>,

    /// How to print them
    #[arg(long, default_value = "tsv")]
    format: Format,

    /// The same seed and tables give the same positions
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    memory: Memory,
}

#[derive(serde::Serialize)]
struct Row {
    position: String,
    value: String,
    plies: Option<u16>,
    moves_that_keep_it: Vec<String>,
}

fn line(rules: &Rules, labelled: &Labelled, format: Format) -> serde_json::Result<String> {
    let position = rules.position_text(labelled.position);
    let moves = Vec::from_iter(labelled.sound.iter().map(|&mv| rules.move_text(mv)));
    match format {
        Format::Tsv => Ok(format!(
            "{position}\t{:#}\t{}",
            labelled.value,
            moves.join(" ")
        )),
        Format::Jsonl => serde_json::to_string(&Row {
            position,
            value: labelled.value.wdl.to_string(),
            plies: labelled.value.plies,
            moves_that_keep_it: moves,
        }),
    }
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = choice.rules()?;
    let format = arguments.format;
    let tables = (arguments.folder).tables(table_rules(choice)?, arguments.memory.free() / 2)?;
    let request = Request {
        origin: arguments.from,
        stages: Stages::of(arguments.stage),
        only_critical: arguments.critical,
        distinct: arguments.distinct || arguments.critical,
        split: arguments.split,
        count: arguments.count,
        seed: arguments.seed,
        control: Control::new(),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    if format == Format::Tsv {
        writeln!(out, "position\tvalue\tplies\tmoves_that_keep_it")?;
    }
    sampling::draw(&tables, request, |batch| {
        for part in batch.chunks(1 << 14) {
            let lines = part.par_iter().map(|it| line(&rules, it, format));
            for line in lines.collect::<Result<Vec<_>, _>>()? {
                writeln!(out, "{line}")?;
            }
        }
        anyhow::Ok(out.flush()?)
    })?;
    Ok(out.flush()?)
}
