//! `moara solve`.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use indicatif::{DecimalBytes, HumanDuration};

use crate::cli::machine::Memory;
use crate::cli::progress::Progress;
use crate::cli::table_folder::{TableFolder, table_rules};
use crate::os::DRAFT;
use crate::rules::RuleChoice;
use crate::tablebase::solver::{Plan, Store};
use crate::tablebase::{Kind, folder};

/// Steps run side by side in up to so much memory. A larger one runs alone.
const SHARED_MEMORY: u64 = 2_000_000_000;

/// Solve the game into tables, which the engine then plays from. Run it again to resume
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: TableFolder,

    /// Solve only the positions in which each side has at most N stones, on the board and in hand
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(3..))]
    max_stones: Option<u32>,

    /// Also find how many plies each win takes
    #[arg(long)]
    distances: bool,

    #[command(flatten)]
    memory: Memory,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let (rules, path) = (table_rules(choice)?, arguments.folder.required()?);
    let kind = Kind::BOTH[usize::from(arguments.distances)];
    let shown = path.display();
    fs::create_dir_all(&path).with_context(|| format!("cannot create {shown}"))?;
    let _lock = lock(&path)?;
    remove_drafts(&path)?;
    let store = Store {
        folder: path.clone(),
        rules,
        kind,
    };
    let plan = Plan::new(store, arguments.max_stones.unwrap_or(u32::MAX))?;

    // A closed pipe must not end a long solve, so what cannot be said is dropped.
    let say = |line: String| drop(writeln!(io::stdout(), "{line}"));
    for fault in &plan.faults {
        say(format!("The {fault}; it will be made again."));
    }
    let (needs, threads) = (plan.needs(), rayon::current_num_threads());
    let (to_make, free_memory) = (plan.tables().count(), arguments.memory.free());
    let shared = (threads as u64 * needs.memory).min(SHARED_MEMORY.min(free_memory));
    if to_make > 0 {
        let (title, tables) = (choice.rules()?.summary(), to_make);
        let [memory, disk] = [needs.memory.max(shared), needs.disk].map(DecimalBytes);
        let time = HumanDuration(Duration::from_secs(1) + plan.time().context("out of memory")?);
        say(format!(
            "Solving {title} into {shown}: {tables} tables to make.\n\
             This needs about {memory} of memory, {disk} of disk and {time} on {threads} threads."
        ));
    }
    let free_disk = fs4::available_space(&path).unwrap_or(u64::MAX);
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

    let (began, progress) = (Instant::now(), Progress::titled("Solving", plan.work()));
    plan.run(shared, move |work| progress.advance(work))
        .context("the solve stopped, and the same command will resume it")?;

    let (seconds, mut tables, mut bytes) = (began.elapsed().as_secs_f64(), 0, DecimalBytes(0));
    for id in folder::list(&path, rules)?
        .iter()
        .filter(|id| id.kind == kind)
    {
        tables += 1;
        bytes.0 += id.path_in(&path).metadata()?.len();
    }
    let earlier = match usize::saturating_sub(tables, to_make) {
        0 => String::new(),
        kept => format!(" {kept} of them were there already."),
    };
    say(format!(
        "Done in {seconds:.1} s: {tables} tables, {bytes} in {shown}.{earlier}"
    ));
    Ok(())
}

/// Clears away what a killed solve was writing.
fn remove_drafts(folder: &Path) -> io::Result<()> {
    for entry in folder.read_dir()?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(DRAFT[0]) && name.ends_with(DRAFT[1]) {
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
