//! `moara review`.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::app::table_folder::TableFolder;
use crate::engine::{Control, Engine, Limits};
use crate::rules::{Rules, Variant};
use crate::study::record::{ReadError, Reader};
use crate::study::review::{GameReview, Reviewer};

/// Judge each move of recorded games, and name the move that lost
#[derive(clap::Args)]
pub struct Arguments {
    /// One game or many, as Sanmill, PlayOK or a book writes them; - or none for standard input
    file: Option<PathBuf>,

    /// Search each move to this many plies
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,

    /// Spend so many milliseconds on each move [default: 300, unless a depth is given]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    movetime: Option<u64>,

    /// Write annotated PGN
    #[arg(long, conflicts_with = "json")]
    pgn: bool,

    /// Write JSON Lines: one object for each move
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    folder: TableFolder,
}

pub fn run(variant: Option<Variant>, arguments: &Arguments) -> anyhow::Result<()> {
    let (name, source) = open(arguments.file.as_ref())?;
    let mut reviewer = reviewer(arguments)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut progress = Progress::new()?;
    let (mut games, mut bad) = (0, 0);
    for record in Reader::new(source, Rules::new(variant.unwrap_or_default())) {
        games += 1;
        let record = match record {
            Ok(record) => record,
            Err(ReadError::Input(error)) => bail!("cannot read {name}: {error}"),
            Err(error) => {
                bad += 1;
                writeln!(io::stderr(), "error: {name}: game {games}, {error}")?;
                continue;
            }
        };
        let mut moves = Vec::new();
        progress.show(games, 0, record.main.turns.len());
        for assessment in reviewer.moves(&record, &Control::new()) {
            moves.push(assessment);
            progress.show(games, moves.len(), record.main.turns.len());
        }
        progress.bar.finish_and_clear();
        for warning in reviewer.take_warnings() {
            writeln!(io::stderr(), "warning: {warning}")?;
        }
        let review = GameReview::new(&record, moves);
        if arguments.json {
            review
                .json(games)
                .try_for_each(|object| writeln!(out, "{object}"))?;
        } else if arguments.pgn {
            write!(out, "{}", review.annotated())?;
        } else {
            write!(out, "{}", review.table(games))?;
        }
        out.flush()?;
    }
    ensure!(games > 0, "{name} holds no game");
    ensure!(bad == 0, "{bad} of {games} games could not be reviewed");
    Ok(())
}

/// The input, and what to call it.
fn open(file: Option<&PathBuf>) -> anyhow::Result<(String, Box<dyn Read>)> {
    match file {
        None if io::stdin().is_terminal() => bail!("name a file to review, or - to paste a game"),
        Some(path) if path.as_os_str() != "-" => {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            Ok((name, Box::new(file)))
        }
        _ => Ok(("standard input".into(), Box::new(io::stdin()))),
    }
}

fn reviewer(arguments: &Arguments) -> anyhow::Result<Reviewer> {
    let mut engine = Engine::new();
    if let Some(path) = arguments.folder.as_option()? {
        engine.set_option("TablePath", path)?;
    }
    // The hash table is cleared for each game, which would outlast a shallow review of it.
    if arguments.depth.is_some_and(|depth| depth <= 4) {
        engine.set_option("Hash", "1")?;
    }
    let movetime = arguments
        .movetime
        .or(arguments.depth.is_none().then_some(300));
    let limits = Limits {
        depth: arguments.depth,
        move_time: movetime.map(Duration::from_millis),
        ..Limits::default()
    };
    Ok(Reviewer::new(engine, limits))
}

/// On standard error: a bar for a terminal, and a line now and then for a log.
struct Progress {
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    fn new() -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("Game {msg} {bar:30} move {pos} of {len}")?;
        let bar = ProgressBar::new(0).with_style(style);
        Ok(Self {
            bar,
            logged: Instant::now(),
        })
    }

    fn show(&mut self, game: usize, done: usize, moves: usize) {
        if !self.bar.is_hidden() {
            if done == 0 {
                self.bar.reset();
                self.bar.set_length(moves as u64);
                self.bar.set_message(game.to_string());
            }
            self.bar.set_position(done as u64);
        } else if self.logged.elapsed() >= Duration::from_secs(2) {
            self.logged = Instant::now();
            let _ = writeln!(io::stderr(), "Game {game}, move {done} of {moves}");
        }
    }
}
