//! `moara solve`.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use indicatif::DecimalBytes;

use crate::cli::machine::Memory;
use crate::cli::progress::Progress;
use crate::cli::table_folder::{TableFolder, sliding_rules, why_no_placing};
use crate::os;
use crate::rules::RuleChoice;
use crate::tablebase::solver::{Needs, Plan, Store};
use crate::tablebase::{Kind, TableRules};

/// Steps run side by side in up to so much memory. A larger one runs alone.
const SHARED_MEMORY: u64 = 2_000_000_000;

/// Solve the game under its move limit into tables, which the engine then plays from. Run it again to resume
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: TableFolder,

    /// Solve only the positions in which each side has at most N stones, on the board and in hand
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(3..))]
    max_stones: Option<u32>,

    /// Also find how many plies each win takes to the end of the game
    #[arg(long)]
    distances: bool,

    #[command(flatten)]
    memory: Memory,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = sliding_rules(choice)?;
    let path = arguments.folder.required()?;
    fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
    let _lock = lock(&path)?;
    remove_drafts(&path)?;
    if let Some(reason) = why_no_placing(choice)? {
        say(&format!(
            "{reason}. Only the sliding phase is solved, and the search looks into that."
        ));
    }
    if arguments.distances && !has_all_distances(rules) {
        say(
            "Distances are solved only where the sides take turns to the end, and no swing can be banned.",
        );
    }
    let plan = |kind| {
        let store = Store::new(&path, rules, kind);
        Plan::new(store, arguments.max_stones.unwrap_or(u32::MAX))
    };
    let plans = kinds(rules, arguments.distances).iter().copied().map(plan);
    let plans = plans.collect::<Result<Vec<Plan>, _>>()?;
    for fault in plans.iter().flat_map(|plan| &plan.faults) {
        say(&format!("The {fault}; it will be made again."));
    }

    let mut needs = Needs { memory: 0, disk: 0 };
    for own in plans.iter().map(Plan::needs) {
        needs.memory = needs.memory.max(own.memory);
        needs.disk += own.disk;
    }
    let threads = rayon::current_num_threads();
    let to_make: usize = plans.iter().map(|plan| plan.tables().count()).sum();
    let free_memory = arguments.memory.free();
    let shared = (threads as u64 * needs.memory).min(SHARED_MEMORY.min(free_memory));
    let shown = path.display();
    if to_make > 0 {
        let title = choice.rules()?.summary();
        let [memory, disk] = [needs.memory.max(shared), needs.disk].map(DecimalBytes);
        say(&format!(
            "Solving {title} into {shown}: {to_make} tables to make.\n\
             This needs about {memory} of memory and {disk} of disk, on {threads} threads."
        ));
    }
    let free_disk = fs4::available_space(&path).unwrap_or(u64::MAX);
    check_room(&needs, free_memory, free_disk)?;

    let began = Instant::now();
    let progress = Progress::titled("Solving", plans.iter().map(Plan::work).sum());
    for plan in &plans {
        plan.run(shared, |work| progress.advance(work))
            .context("the solve stopped, and the same command will resume it")?;
    }
    drop(progress);

    let seconds = began.elapsed().as_secs_f64();
    let kept: usize = plans.iter().map(|plan| plan.kept().count()).sum();
    let bytes = DecimalBytes(plans.iter().map(Plan::bytes).sum::<io::Result<_>>()?);
    let earlier = match kept - to_make {
        0 => String::new(),
        earlier => format!(" {earlier} of them were there already."),
    };
    say(&format!(
        "Done in {seconds:.1} s: {kept} tables, {bytes} in {shown}.{earlier}"
    ));
    Ok(())
}

/// A closed pipe must not end a long solve, so what cannot be said is dropped.
fn say(line: &str) {
    drop(writeln!(io::stdout(), "{line}"));
}

/// Distances know no move limit. So they tell all only where there is none.
fn kinds(rules: TableRules, wants_distances: bool) -> &'static [Kind] {
    match (wants_distances, rules.limits.as_numbers()) {
        (false, _) => &[Kind::Wdl],
        (true, [0, 0]) if has_all_distances(rules) => &[Kind::Distances],
        (true, _) => &[Kind::Wdl, Kind::Distances],
    }
}

fn has_all_distances(rules: TableRules) -> bool {
    rules
        .sectors()
        .into_iter()
        .all(|sector| rules.has_distances(sector))
}

fn check_room(needs: &Needs, free_memory: u64, free_disk: u64) -> anyhow::Result<()> {
    for (what, needed, free, advice) in [
        (
            "memory",
            needs.memory,
            free_memory,
            ", and --memory says that there is more",
        ),
        ("disk", needs.disk, free_disk, ""),
    ] {
        ensure!(
            needed <= free,
            "not enough {what}: {} is needed and {} is free; --max-stones solves less{advice}",
            DecimalBytes(needed),
            DecimalBytes(free)
        );
    }
    Ok(())
}

/// Clears away what a killed solve was writing.
fn remove_drafts(folder: &Path) -> io::Result<()> {
    for entry in folder.read_dir()?.flatten() {
        if os::is_draft(&entry.file_name()) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Keeps a second solve out of the folder for as long as the result lives.
fn lock(folder: &Path) -> anyhow::Result<File> {
    let file = File::create(folder.join("solve.lock"))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another solve is working in {}", folder.display()),
        // Some file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
