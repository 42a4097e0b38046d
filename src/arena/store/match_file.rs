//! The file that a match saves its games in, and resumes from. There is no other state.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::arena::config::games::{MatchSettings, OutputFile};
use crate::arena::config::schedule::{GameSet, Shard};
use crate::arena::engine::running::Launcher;
use crate::arena::stats::{GameSummary, MatchInfo, Standings};
use crate::arena::store::archive::saved_games;
use crate::arena::store::tags::{from_record, to_record};
use crate::arena::store::tail::Tail;
use crate::arena::tournament::game::MatchGame;

/// A written game survives a kill at once. This bounds what a power cut can take.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub struct PgnFile {
    pub path: PathBuf,
    file: File,
    synced: Instant,
    /// For the last position of each game.
    epd: Option<File>,
}

impl PgnFile {
    /// Opens the file. When resuming, adds its games to `standings` and gives their numbers.
    pub fn open(launcher: &Launcher, standings: &mut Standings) -> Result<(Self, GameSet)> {
        let settings = launcher.settings;
        let path = Self::path(settings, &standings.info.identity);
        let name = || path.display().to_string();
        let (file, synced) = (open_alone(&path).with_context(name)?, Instant::now());
        let done = prepare(&file, launcher, standings).with_context(name)?;
        let epd = settings.epd.as_ref().map(|epd| {
            let path = epd.path.clone().unwrap_or(path.with_extension("epd"));
            let file = OutputFile::append_to(&path, epd.overwrite && !settings.resume);
            file.with_context(|| path.display().to_string())
        });
        let epd = epd.transpose()?;
        Ok((
            Self {
                path,
                file,
                synced,
                epd,
            },
            done,
        ))
    }

    /// Each run of a match has a default file of its own, and `-resume` goes on with the latest.
    fn path(settings: &MatchSettings, identity: &str) -> PathBuf {
        if let Some(path) = &settings.pgn.path {
            return path.clone();
        }
        let stem = match settings.shard {
            Shard::WHOLE => format!("match-{identity}"),
            Shard { part, count } => format!("match-{identity}-{part}of{count}"),
        };
        let path = |run: usize| match run {
            0 | 1 => PathBuf::from(format!("{stem}.pgn")),
            _ => PathBuf::from(format!("{stem}-{run}.pgn")),
        };
        let has_games = |&run: &usize| path(run).metadata().is_ok_and(|file| file.len() > 0);
        let runs = (1..).take_while(has_games).count();
        let is_new_run = !settings.resume && !settings.pgn.overwrite;
        path(runs + usize::from(is_new_run))
    }

    /// Whether the match of this identity has saved a game where these settings would have it.
    pub fn has_begun(settings: &MatchSettings, identity: &str) -> bool {
        let path = Some(Self::path(settings, identity)).filter(|path| path.is_file());
        let file = path.and_then(|path| File::open(path).ok());
        let first = file.and_then(|file| saved_games(&file, Tail::Foreign).next()?.ok());
        first.is_some_and(|game| game.info.identity == identity)
    }

    /// Appends a game. What is counted is what the record says, as `moara stats` will read it.
    pub fn save(
        &mut self,
        launcher: &Launcher,
        info: &MatchInfo,
        played: &MatchGame,
    ) -> Result<GameSummary> {
        let record = to_record(launcher, info, played);
        let written = self.file.write_all(record.to_string().as_bytes());
        written.with_context(|| self.trouble())?;
        if let Some(epd) = &mut self.epd {
            let line = played.game.fen() + "\n";
            epd.write_all(line.as_bytes())
                .context("cannot write to -epdout")?;
        }
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(from_record(&record)?.summary)
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        if is_ordinary(&self.file) {
            self.file.sync_data().with_context(|| self.trouble())?;
        }
        Ok(())
    }

    fn trouble(&self) -> String {
        format!("cannot save the games in {}", self.path.display())
    }
}

/// Opens a file that no other match can then write to, but that anyone can read. Windows cannot
/// shorten a file that is open for appending, so this is not.
fn open_alone(path: &Path) -> Result<File> {
    const BUSY: &str = "another match is writing to it";
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    #[cfg(windows)]
    {
        // A lock would keep readers out too.
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        match options.share_mode(FILE_SHARE_READ).open(path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => bail!(BUSY),
            file => Ok(file?),
        }
    }
    #[cfg(not(windows))]
    {
        let file = options.open(path)?;
        // Some network file systems have no locks, which is no reason to stop.
        let is_busy = || matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        ensure!(!is_ordinary(&file) || !is_busy(), BUSY);
        Ok(file)
    }
}

/// Whether it is no pipe or device. Windows has no metadata for `NUL`.
fn is_ordinary(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Leaves the file ready for the next game.
fn prepare(mut file: &File, launcher: &Launcher, standings: &mut Standings) -> Result<GameSet> {
    let settings = launcher.settings;
    // A device such as /dev/null keeps nothing.
    if !is_ordinary(file) {
        return Ok(GameSet::default());
    }
    let (mut done, mut keep) = (GameSet::default(), 0);
    if settings.resume {
        (done, keep) = replay(file, launcher, standings)?;
    } else if file.metadata()?.len() > 0 && !settings.pgn.overwrite {
        bail!(
            "it is not empty: go on with -resume, or start again with -pgnout file=FILE append=false"
        );
    }
    file.set_len(keep)?;
    file.seek(SeekFrom::Start(keep))?;
    if keep > 0 {
        file.write_all(b"\n\n")?;
    }
    Ok(done)
}

/// Counts the saved games. Gives their numbers, and the length of their text.
fn replay(file: &File, launcher: &Launcher, standings: &mut Standings) -> Result<(GameSet, u64)> {
    let settings = launcher.settings;
    let mut done = GameSet::default();
    let tail = Tail::of(file, Some(&settings.event))?;
    for saved in saved_games(file, tail) {
        let saved = saved?;
        ensure!(
            saved.info.identity == standings.info.identity,
            "it holds a different match ({}); -resume needs the same engines, limits, rounds, \
             openings and rules",
            saved.info.conditions
        );
        let (theirs, ours) = (saved.shard, settings.shard);
        ensure!(theirs == ours, "it holds shard {theirs}, not {ours}");
        for (&seat, saved_build) in saved
            .summary
            .seats
            .iter()
            .zip(saved.builds.iter().flatten())
        {
            let engine = settings.engines.get(seat);
            let name = &engine.context("a MatchSeats tag is damaged")?.name;
            ensure!(
                launcher.build(seat).id == *saved_build,
                "{name} has been rebuilt since it played these games. Start a new match; or, if \
                 it plays the same, give it build={saved_build}"
            );
        }
        if done.insert(saved.summary.number) {
            standings.add(saved.summary);
        }
    }
    match tail {
        Tail::Clean(whole) | Tail::Truncated(whole) => Ok((done, whole)),
        Tail::Foreign => bail!("it ends in text that `moara match` did not write"),
    }
}
