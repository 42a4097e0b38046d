//! The file that a match saves its games in, and resumes from. There is no other state.

use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::game_loop::MatchGame;
use super::match_tags::{SavedGame, from_record, to_record};
use super::schedule::{GameSet, Shard};
use super::settings::MatchSettings;
use super::stats::{GameSummary, MatchInfo, Standings};
use super::truncated_tail::Tail;
use crate::rules::{Rules, Variant};
use crate::study::record::Reader;

/// A written game survives a kill at once. This bounds what a power cut can take.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub struct PgnFile {
    pub path: PathBuf,
    file: File,
    synced: Instant,
}

impl PgnFile {
    /// Opens the file. When resuming, adds its games to `standings` and gives their numbers.
    pub fn open(settings: &MatchSettings, standings: &mut Standings) -> Result<(Self, GameSet)> {
        let identity = &standings.info.identity;
        let path = settings.pgn.clone().unwrap_or(match settings.shard {
            Shard::WHOLE => format!("match-{identity}.pgn").into(),
            Shard { part, count } => format!("match-{identity}-{part}of{count}.pgn").into(),
        });
        let name = || path.display().to_string();
        let file = (File::options().read(true).append(true).create(true)).open(&path);
        let (file, synced) = (file.with_context(name)?, Instant::now());
        let done = prepare(&file, settings, standings).with_context(name)?;
        Ok((Self { path, file, synced }, done))
    }

    /// Appends a game. What is counted is what the record says, as `moara stats` will read it.
    pub fn save(
        &mut self,
        settings: &MatchSettings,
        info: &MatchInfo,
        played: &MatchGame,
    ) -> Result<GameSummary> {
        let record = to_record(settings, info, played);
        let written = self.file.write_all(record.to_string().as_bytes());
        written.with_context(|| self.trouble())?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(from_record(&record)?.summary)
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
        // A file that the user never asked for makes way, once nothing is left to resume.
        let mut old = Standings::new(standings.info.clone());
        let is_ours = settings.pgn.is_none() && replay(file, settings, &mut old).is_ok();
        ensure!(
            is_ours && settings.is_complete(&old),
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
            saved.info.identity == standings.info.identity,
            "it holds a different match ({}); -resume needs the same engines, limits, rounds, \
             openings and rules",
            saved.info.conditions
        );
        let (theirs, ours) = (saved.shard, settings.shard);
        ensure!(theirs == ours, "it holds shard {theirs}, not {ours}");
        if done.insert(saved.summary.number) {
            standings.add(saved.summary);
        }
        Ok(())
    })?;
    match tail {
        Tail::Clean(whole) | Tail::Truncated(whole) => Ok((done, whole)),
        Tail::Foreign => bail!("it ends in text that `moara match` did not write"),
    }
}

/// Shows `visit` each game of a file, but for a last one that was cut short.
fn for_each_saved(file: &File, mut visit: impl FnMut(SavedGame) -> Result<()>) -> Result<Tail> {
    let tail = Tail::of(file)?;
    let text = match tail {
        Tail::Truncated(whole) => file.take(whole),
        _ => file.take(u64::MAX),
    };
    for (place, record) in (1_u64..).zip(Reader::new(text, Rules::default())) {
        visit(from_record(&record?).with_context(|| format!("record {place}"))?)?;
    }
    Ok(tail)
}

/// The standings of the match in `paths`, and what was left out of them.
pub fn merge(paths: &[PathBuf], variant: Option<Variant>) -> Result<(Standings, Vec<String>)> {
    let mut merged: Option<(Standings, &Path)> = None;
    let (mut seen, mut warnings) = (GameSet::default(), Vec::new());
    for path in paths {
        let (name, mut doubled) = (path.display(), 0);
        let count = |saved: SavedGame| {
            let (game, wanted) = (saved.rules.variant, variant.unwrap_or(saved.rules.variant));
            ensure!(game == wanted, "its games are {game}, not {wanted}");
            let (standings, first) =
                merged.get_or_insert_with(|| (Standings::new(saved.info.clone()), path));
            let (ours, theirs) = (&standings.info.identity, &saved.info.identity);
            ensure!(
                ours == theirs,
                "it has games of a different match ({theirs}) than the first game of {} ({ours})",
                first.display()
            );
            match seen.insert(saved.summary.number) {
                true => _ = standings.add(saved.summary),
                false => doubled += 1,
            }
            Ok(())
        };
        let file = File::open(path).with_context(|| name.to_string())?;
        if let Tail::Truncated(_) = for_each_saved(&file, count).context(name.to_string())? {
            warnings.push(format!("{name}: its last game is cut short, and left out"));
        }
        if doubled > 0 {
            warnings.push(format!(
                "{name}: {doubled} doubled games are counted only once"
            ));
        }
    }
    Ok((merged.context("the files hold no games")?.0, warnings))
}
