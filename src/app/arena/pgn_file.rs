//! The file that a match saves its games in, and resumes from. There is no other state.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::game_loop::Played;
use super::match_tags::{for_each_saved, from_record, to_record};
use super::schedule::{GameSet, Shard};
use super::settings::MatchSettings;
use super::standings::{GameSummary, Heading, Standings};
use super::truncated_tail::Tail;

/// A written game survives a kill at once. This bounds what a power cut can take.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub struct PgnFile {
    path: PathBuf,
    file: File,
    synced: Instant,
}

impl PgnFile {
    /// Opens the file. When resuming, adds its games to `standings` and gives their numbers.
    pub fn open(settings: &MatchSettings, standings: &mut Standings) -> Result<(Self, GameSet)> {
        let path = settings.pgn.clone().unwrap_or_else(|| {
            let identity = &standings.heading.identity;
            match settings.shard {
                Shard::WHOLE => format!("match-{identity}.pgn").into(),
                Shard { part, count } => format!("match-{identity}-{part}of{count}.pgn").into(),
            }
        });
        let mut open = || -> Result<_> {
            let file = File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(&path)?;
            let done = prepare(&file, settings, standings)?;
            Ok((file, done))
        };
        let (file, done) = open().with_context(|| path.display().to_string())?;
        Ok((
            Self {
                path,
                file,
                synced: Instant::now(),
            },
            done,
        ))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends a game. What is counted is what the record says, as `moara stats` will read it.
    pub fn save(
        &mut self,
        settings: &MatchSettings,
        heading: &Heading,
        played: &Played,
    ) -> Result<GameSummary> {
        let record = to_record(settings, heading, played);
        self.file
            .write_all(record.to_string().as_bytes())
            .with_context(|| self.trouble())?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(from_record(&record)?.entry)
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        if self.file.metadata()?.is_file() {
            self.file.sync_data().with_context(|| self.trouble())?;
        }
        Ok(())
    }

    fn trouble(&self) -> String {
        format!("cannot save the games in {}", self.path.display())
    }
}

/// Locks the file, and leaves it ready for the next game.
fn prepare(
    mut file: &File,
    settings: &MatchSettings,
    standings: &mut Standings,
) -> Result<GameSet> {
    // A device such as /dev/null keeps nothing.
    if !file.metadata()?.is_file() {
        return Ok(GameSet::default());
    }
    // Some network file systems have no locks, which is no reason to stop.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another match is writing to it");
    }
    let (mut done, mut keep) = (GameSet::default(), 0);
    if settings.resume {
        (done, keep) = replay(file, settings, standings)?;
    } else if file.metadata()?.len() > 0 && !settings.overwrite {
        ensure!(
            settings.pgn.is_none() && holds_finished_match(file, settings, &standings.heading),
            "it is not empty: go on with -resume, or start again with -pgnout file=FILE append=false"
        );
    }
    file.set_len(keep)?;
    if keep > 0 {
        file.write_all(b"\n\n")?;
    }
    Ok(done)
}

/// Counts the saved games. Gives their numbers, and the length of their text.
fn replay(
    file: &File,
    settings: &MatchSettings,
    standings: &mut Standings,
) -> Result<(GameSet, u64)> {
    let mut done = GameSet::default();
    let tail = for_each_saved(file, |saved| {
        ensure!(
            saved.heading.identity == standings.heading.identity,
            "it holds a different match ({}); -resume needs the same engines, limits, rounds, \
             openings and rules",
            saved.heading.conditions
        );
        ensure!(
            saved.shard == settings.shard,
            "it holds shard {}, not {}",
            saved.shard,
            settings.shard
        );
        if done.insert(saved.entry.number) {
            standings.add(saved.entry);
        }
        Ok(())
    })?;
    match tail {
        Tail::Clean { whole } | Tail::Torn { whole } => Ok((done, whole)),
        Tail::Foreign => bail!("it ends in text that `moara match` did not write"),
    }
}

/// A file that the user never asked for may make way for a new run, once nothing is left to resume.
fn holds_finished_match(file: &File, settings: &MatchSettings, heading: &Heading) -> bool {
    let mut standings = Standings::new(heading.clone());
    replay(file, settings, &mut standings).is_ok() && standings.is_complete(settings)
}
