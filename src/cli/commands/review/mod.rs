//! `moara review`. This thread reads games, a pool reviews them, and one more thread prints them
//! in the order in which they were read.

mod printer;
mod task;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::cli::table_folder::TableFolder;
use crate::cli::terminal::parse_time;
use crate::engine::{Engine, Limits};
use crate::rules::{RuleChoice, Rules};
use crate::study::import::Reader;
use crate::study::record::{ReadError, Record};
use crate::text::plain;
use printer::{Entry, Format, Place, Printer};
use task::Workshop;

const USUAL_MOVE_TIME: Duration = Duration::from_millis(300);
/// How far reading may run ahead of printing, so that a long game keeps no thread idle.
const GAMES_AHEAD_PER_THREAD: usize = 8;
const SEARCH_STACK_BYTES: usize = 8 << 20;

/// Judge each move of recorded games, say why the bad ones are bad, and name the move that lost
#[derive(clap::Args)]
pub struct Arguments {
    /// Files of one game or many, as Sanmill, PlayOK or a book writes them; - or none for standard input
    files: Vec<PathBuf>,

    /// Search each move to this many plies
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,

    /// The time for each move, as in 2s, or in milliseconds [default: 300, unless a depth is given]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    movetime: Option<Duration>,

    /// Review so many games at once [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    /// End with a table by player: results, and errors by phase
    #[arg(long, conflicts_with_all = ["pgn", "json"])]
    players: bool,

    /// Write annotated PGN
    #[arg(long, conflicts_with = "json")]
    pgn: bool,

    /// Write JSON Lines: one object for each move
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    folder: TableFolder,
}

pub fn run(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<()> {
    let rules = choice.rules()?;
    let mut files = arguments.files.clone();
    if files.is_empty() {
        ensure!(
            !io::stdin().is_terminal(),
            "name a file to review, or - to paste a game"
        );
        files.push("-".into());
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = arguments.threads.map_or(cores, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(SEARCH_STACK_BYTES)
        .build()
        .with_context(|| format!("cannot start {threads} threads: ask for fewer with --threads"))?;
    let new_engine = || arguments.engine(choice);
    let workshop = &Workshop::new(&new_engine, arguments.limits())?;
    let printer = Printer::new(arguments.format(), files.len());
    let (queue, entries) = mpsc::sync_channel(GAMES_AHEAD_PER_THREAD * threads);

    thread::scope(|scope| {
        let printing = scope.spawn(move || {
            let printed = printer.print(entries);
            workshop.stop();
            printed
        });
        pool.in_place_scope_fifo(|pool| {
            for game in files.iter().flat_map(|file| games(file, rules)) {
                let entry = match game {
                    Ok((place, record)) => {
                        let (task, pending) = workshop.task(record);
                        pool.spawn_fifo(|_| task.run());
                        Entry::Game(place, pending)
                    }
                    Err(failure) => failure,
                };
                if queue.send(entry).is_err() {
                    break;
                }
            }
            drop(queue);
        });
        printing.join().expect("printing does not panic")
    })
}

/// The games of a file, and whatever is wrong with it or them.
fn games(file: &Path, rules: Rules) -> impl Iterator<Item = Result<(Place, Record), Entry>> {
    let (name, source): (_, io::Result<Box<dyn Read>>) = if file.as_os_str() == "-" {
        ("standard input".into(), Ok(Box::new(io::stdin())))
    } else {
        let source = File::open(file).map(|file| Box::new(file) as _);
        (plain(&file.to_string_lossy()), source)
    };
    let records: Box<dyn Iterator<Item = _>> = match source {
        Ok(source) => Box::new(Reader::new(source, rules)),
        Err(error) => Box::new([Err(ReadError::Input(error))].into_iter()),
    };
    let mut records = records.peekable();
    let no_game =
        (records.peek().is_none()).then(|| Entry::BadFile(format!("{name} holds no game")));
    let games = (1..).zip(records).map(move |(number, record)| {
        let file = name.clone();
        match record {
            Ok(record) => Ok((Place { file, number }, record)),
            Err(ReadError::Input(error)) => {
                Err(Entry::BadFile(format!("cannot read {file}: {error}")))
            }
            Err(error) => Err(Entry::BadGame(format!("{file}: game {number}, {error}"))),
        }
    });
    games.chain(no_game.map(Err))
}

impl Arguments {
    fn engine(&self, choice: RuleChoice) -> anyhow::Result<Engine> {
        let mut engine = self.folder.engine(choice)?;
        // The hash table is cleared for each game, which would outlast a shallow review of it.
        if self.depth.is_some_and(|depth| depth <= 4) {
            engine.set_hash(1)?;
        }
        Ok(engine)
    }

    fn limits(&self) -> Limits {
        let usual_time = self.depth.is_none().then_some(USUAL_MOVE_TIME);
        Limits {
            depth: self.depth,
            move_time: self.movetime.or(usual_time),
            ..Limits::default()
        }
    }

    fn format(&self) -> Format {
        match self {
            Self { json: true, .. } => Format::Json,
            Self { pgn: true, .. } => Format::Pgn,
            Self { players: true, .. } => Format::TablesAndPlayers,
            _ => Format::Tables,
        }
    }
}
