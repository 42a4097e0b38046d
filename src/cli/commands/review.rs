//! `moara review`.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use crate::cli::progress::Progress;
use crate::cli::table_folder::TableFolder;
use crate::cli::terminal::parse_time;
use crate::engine::{Control, Limits};
use crate::rules::RuleChoice;
use crate::study::record::{ReadError, Reader};
use crate::study::review::{GameReview, Reviewer};
use crate::text::plain;

/// Judge each move of recorded games, and name the move that lost
#[derive(clap::Args)]
pub struct Arguments {
    /// One game or many, as Sanmill, PlayOK or a book writes them; - or none for standard input
    file: Option<PathBuf>,

    /// Search each move to this many plies
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,

    /// The time for each move, as in 2s, or in milliseconds [default: 300, unless a depth is given]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    movetime: Option<Duration>,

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
    let (name, source) = open(arguments.file.as_ref())?;
    let mut reviewer = reviewer(choice, arguments)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut games, mut bad) = (0, 0);
    for record in Reader::new(source, choice.rules()?) {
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
        for note in record.notes() {
            writeln!(io::stderr(), "warning: {name}: game {games}: {note}")?;
        }
        let progress = Progress::titled(&format!("Game {games}"), record.main.turns.len() as u64);
        let control = Control::new();
        let moves = reviewer.moves(&record, &control);
        let moves = moves.inspect(move |_| progress.advance(1)).collect();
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
            let name = plain(&path.to_string_lossy());
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            Ok((name, Box::new(file)))
        }
        _ => Ok(("standard input".into(), Box::new(io::stdin()))),
    }
}

fn reviewer(choice: RuleChoice, arguments: &Arguments) -> anyhow::Result<Reviewer> {
    let mut engine = arguments.folder.engine(choice)?;
    // The hash table is cleared for each game, which would outlast a shallow review of it.
    if arguments.depth.is_some_and(|depth| depth <= 4) {
        engine.set_option("Hash", "1")?;
    }
    let usual_time = arguments
        .depth
        .is_none()
        .then_some(Duration::from_millis(300));
    let limits = Limits {
        depth: arguments.depth,
        move_time: arguments.movetime.or(usual_time),
        ..Limits::default()
    };
    Ok(Reviewer::new(engine, limits))
}
